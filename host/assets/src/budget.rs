//! Counts what building costs, so that no project can exhaust time or memory.

/// How much a project's assets may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetLimits {
    /// The vertices of all meshes. A mesh with more triangles than vertices counts its triangles.
    pub vertices: u64,
    /// The texels of all textures, not counting their smaller mip levels.
    pub texels: u64,
}

impl Default for AssetLimits {
    fn default() -> Self {
        Self {
            vertices: 4_000_000,
            texels: 64 << 20,
        }
    }
}

impl AssetLimits {
    /// The work allowed, in steps of a few nanoseconds. It grows with limits above the defaults.
    fn steps(&self) -> u64 {
        let default = Self::default();
        let for_meshes = self.vertices.max(default.vertices).saturating_mul(96);
        for_meshes.saturating_add(self.texels.max(default.texels).saturating_mul(8))
    }
}

/// A limit that some asset would pass.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum OverBudget {
    #[error("takes the project's models past the {0} vertices allowed; use fewer or simpler parts")]
    Vertices(u64),
    #[error("takes the project's images past the {0} texels allowed; use fewer or smaller ones")]
    Texels(u64),
    #[error(
        "takes the project's assets past the {0} steps of work allowed; use fewer, smaller or simpler ones"
    )]
    Work(u64),
}

impl From<OverBudget> for String {
    fn from(over: OverBudget) -> Self {
        over.to_string()
    }
}

/// What has been used. A refused charge leaves it as it was.
pub(crate) struct Budget {
    pub limits: AssetLimits,
    pub vertices: u64,
    pub texels: u64,
    steps: u64,
}

impl Budget {
    pub fn new(limits: AssetLimits) -> Self {
        Self {
            limits,
            vertices: 0,
            texels: 0,
            steps: 0,
        }
    }

    /// Checks that `count` more vertices would fit, without taking them.
    pub fn expect_vertices(&self, count: u64) -> Result<u64, OverBudget> {
        let limit = self.limits.vertices;
        within(self.vertices, count, limit).ok_or(OverBudget::Vertices(limit))
    }

    pub fn take_mesh(&mut self, vertices: usize, triangles: usize) -> Result<(), OverBudget> {
        self.vertices = self.expect_vertices(vertices.max(triangles) as u64)?;
        Ok(())
    }

    pub fn take_texels(&mut self, count: u64) -> Result<(), OverBudget> {
        let limit = self.limits.texels;
        self.texels = within(self.texels, count, limit).ok_or(OverBudget::Texels(limit))?;
        Ok(())
    }

    pub fn work(&mut self, steps: u64) -> Result<(), OverBudget> {
        let limit = self.limits.steps();
        self.steps = within(self.steps, steps, limit).ok_or(OverBudget::Work(limit))?;
        Ok(())
    }
}

/// The work of any mesh, however small. It also bounds the memory that many tiny ones take.
pub(crate) const STEPS_PER_MESH: u64 = 2048;

pub(crate) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn within(used: u64, more: u64, limit: u64) -> Option<u64> {
    used.checked_add(more).filter(|&total| total <= limit)
}

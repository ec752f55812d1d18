//! Counts what building costs, so that no project can exhaust time or memory.

/// How much a project's assets may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetLimits {
    /// The vertices of all meshes. A mesh with more triangles than vertices counts its triangles.
    pub vertices: u64,
    /// The texels of all textures, not counting their smaller mip levels.
    pub texels: u64,
    /// The memory of the assets, and of building them.
    pub bytes: u64,
}

impl Default for AssetLimits {
    fn default() -> Self {
        Self {
            vertices: 4_000_000,
            texels: 64 << 20,
            bytes: vitrine_format::Project::DEFAULT_ROOM,
        }
    }
}

impl AssetLimits {
    /// The most memory for each vertex that is counted, with its colour and its share of indices.
    pub const VERTEX_BYTES: u64 = 80;
    /// The most memory for each texel that is counted, with its share of the mip levels.
    pub const TEXEL_BYTES: u64 = 7;
    /// The most memory of a mesh, material or texture, however small.
    pub const ASSET_BYTES: u64 = 1024;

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
    #[error("takes the project past the limit `run_bytes`; use fewer or smaller assets")]
    Bytes,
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
    pub bytes: u64,
    steps: u64,
}

impl Budget {
    pub fn new(limits: AssetLimits) -> Self {
        Self {
            limits,
            vertices: 0,
            texels: 0,
            bytes: 0,
            steps: 0,
        }
    }

    /// Checks that a mesh of `count` vertices could be built, without taking them.
    pub fn expect_vertices(&self, count: u64) -> Result<u64, OverBudget> {
        let limit = self.limits.vertices;
        let total = within(self.vertices, count, limit).ok_or(OverBudget::Vertices(limit))?;
        self.expect_bytes(count.saturating_mul(BYTES_TO_BUILD_A_VERTEX))?;
        Ok(total)
    }

    pub fn take_mesh(&mut self, vertices: usize, triangles: usize) -> Result<(), OverBudget> {
        let count = vertices.max(triangles) as u64;
        let total = self.expect_vertices(count)?;
        self.take_bytes(AssetLimits::ASSET_BYTES + count * AssetLimits::VERTEX_BYTES)?;
        self.vertices = total;
        Ok(())
    }

    pub fn take_texels(&mut self, count: u64) -> Result<(), OverBudget> {
        let limit = self.limits.texels;
        let total = within(self.texels, count, limit).ok_or(OverBudget::Texels(limit))?;
        self.take_bytes(AssetLimits::ASSET_BYTES + count * AssetLimits::TEXEL_BYTES)?;
        self.texels = total;
        Ok(())
    }

    /// Checks that there is memory for `count` more bytes, which are needed only for a moment.
    pub fn expect_bytes(&self, count: u64) -> Result<u64, OverBudget> {
        within(self.bytes, count, self.limits.bytes).ok_or(OverBudget::Bytes)
    }

    pub fn take_bytes(&mut self, count: u64) -> Result<(), OverBudget> {
        self.bytes = self.expect_bytes(count)?;
        Ok(())
    }

    /// Gives back memory that was taken.
    pub fn free_bytes(&mut self, count: u64) {
        self.bytes -= count;
    }

    pub fn work(&mut self, steps: u64) -> Result<(), OverBudget> {
        let limit = self.limits.steps();
        self.steps = within(self.steps, steps, limit).ok_or(OverBudget::Work(limit))?;
        Ok(())
    }
}

const BYTES_TO_BUILD_A_VERTEX: u64 = 200;

/// The work of any mesh, however small.
pub(crate) const STEPS_PER_MESH: u64 = 2048;

pub(crate) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn within(used: u64, more: u64, limit: u64) -> Option<u64> {
    used.checked_add(more).filter(|&total| total <= limit)
}

//! Why a file is refused, and the limits on converting.

/// The width and height of the largest texture.
pub const MOST_SIDE: u32 = 4096;
/// The pixels of a cel, of all tilesets, of the groups being mixed, and of a project's sheets.
pub const MOST_PIXELS: u64 = 32 << 20;
/// The pixels that are inflated or mixed for a project.
const MOST_WORK: u64 = 1 << 28;
/// The groups around a layer.
pub const MOST_DEPTH: usize = 64;
/// The steps of a file's tags, with their repeats, and the keys of its slices.
pub const MOST_STEPS: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not an Aseprite file")]
    Foreign,
    #[error("it is cut short; save or copy it again")]
    CutShort,
    #[error("it is damaged: {0}; save or copy it again")]
    Damaged(String),
    #[error("it has the {0} {1}, which is unknown; is it from a newer Aseprite?")]
    Unknown(&'static str, u32),
    #[error("its tileset {0} is in another file; embed it")]
    ExternalTileset(String),
    #[error(
        "its {0} frames of {1} by {2} pixels do not fit a texture of {MOST_SIDE} by {MOST_SIDE}; use fewer or smaller ones"
    )]
    TooLarge(usize, u32, u32),
    #[error("{0} would take more than the {MOST_PIXELS} pixels allowed; use fewer or smaller ones")]
    TooManyPixels(&'static str),
    #[error(
        "it takes the project's Aseprite files past the {MOST_WORK} pixels of layers allowed; merge some"
    )]
    TooMuchWork,
    #[error("its groups are more than {MOST_DEPTH} deep; flatten some")]
    TooDeep,
    #[error(
        "its tags and slices have more than {MOST_STEPS} steps and keys; use fewer, or fewer repeats"
    )]
    TooManySteps,
    #[error("its sheet cannot be made: {0}")]
    Encoding(#[from] png::EncodingError),
}

/// What converting a project's files has taken. A refused charge leaves it as it was.
#[derive(Default)]
pub struct Budget {
    work: u64,
    texels: u64,
}

impl Budget {
    pub fn work(&mut self, pixels: u64) -> Result<(), Fault> {
        if self.work + pixels > MOST_WORK {
            return Err(Fault::TooMuchWork);
        }
        self.work += pixels;
        Ok(())
    }

    pub fn take_texels(&mut self, texels: u64) -> Result<(), Fault> {
        check_pixels("the project's Aseprite sheets", self.texels + texels)?;
        self.texels += texels;
        Ok(())
    }
}

pub fn check_pixels(what: &'static str, pixels: u64) -> Result<(), Fault> {
    if pixels > MOST_PIXELS {
        return Err(Fault::TooManyPixels(what));
    }
    Ok(())
}

pub fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

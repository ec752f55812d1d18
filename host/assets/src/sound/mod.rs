//! Sounds. No run depends on one, so they are decoded only to be played or checked.

mod codebooks;
mod container;
mod decode;
mod wav;

use vitrine_format::{AssetKind, FileError, FileErrors, Location, Project};

/// A decoded sound. It has at least one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// Frames a second.
    pub rate: u32,
    /// The left and right samples, from −1 to 1. A mono file gives the same for both.
    pub frames: Vec<[f32; 2]>,
}

/// A project's sounds, not yet decoded.
#[derive(Clone, Copy)]
pub struct Sounds<'a> {
    project: &'a Project,
    most_frames: usize,
}

impl<'a> Sounds<'a> {
    /// The most sounds in a project.
    pub const MOST: usize = 4096;
    /// The most frames in all of them together.
    pub const MOST_FRAMES: usize = 1 << 25;

    /// The sounds of `project`.
    pub fn of(project: &'a Project) -> Self {
        Self {
            project,
            most_frames: Self::MOST_FRAMES,
        }
    }

    /// Allows another number of frames than [`Self::MOST_FRAMES`].
    #[must_use]
    pub fn within(self, most_frames: usize) -> Self {
        Self {
            most_frames,
            ..self
        }
    }

    /// Decodes one sound after another, in the order of [`Project::imported`].
    pub fn decode(self) -> impl Iterator<Item = Result<(&'a str, Sound), FileError>> {
        let mut budget = decode::FrameBudget::new(self.most_frames);
        let files = self.project.imported(AssetKind::Sound).enumerate();
        files.map(move |(index, (name, path))| {
            let bytes = self.project.files.get(path).unwrap_or_default();
            let sound = match index < Self::MOST {
                true => decode::decode(bytes, &mut budget),
                false => Err(Refusal::TooMany),
            };
            sound
                .map(|sound| (name, sound))
                .map_err(|why| FileError::new(path, Location::START, why.to_string()))
        })
    }

    /// Decodes every sound and keeps none.
    ///
    /// # Errors
    /// One for each file that is damaged, is of another format, or would pass a limit.
    pub fn check(self) -> Result<(), FileErrors> {
        let mut errors = FileErrors::default();
        for error in self.decode().filter_map(Result::err) {
            errors.add(|| error);
        }
        errors.into_result()
    }
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("is not WAV, Ogg Vorbis, MP3 or FLAC; export it as one of them")]
    OtherFormat,
    #[error("cannot be decoded ({0}); export it again as PCM WAV or Ogg Vorbis")]
    Damaged(String),
    #[error("has {0} channels; export it as mono or stereo")]
    Channels(usize),
    #[error("has a rate of {0} Hz; use 1000 to 192000")]
    Rate(u32),
    #[error("holds no samples; remove it or export it again")]
    Empty,
    #[error("takes the project's sounds past the {0} frames allowed; use fewer or shorter ones")]
    TooLong(usize),
    #[error("is past the {} sounds allowed; use fewer", Sounds::MOST)]
    TooMany,
}

fn check_channels(count: usize) -> Result<(), Refusal> {
    match count {
        1..=8 => Ok(()),
        _ => Err(Refusal::Channels(count)),
    }
}

impl Refusal {
    fn cut_short() -> Self {
        Self::damaged("it is cut short")
    }

    fn damaged(why: &str) -> Self {
        Self::Damaged(why.into())
    }
}

impl From<symphonia::core::errors::Error> for Refusal {
    fn from(error: symphonia::core::errors::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

//! The clips of a texture.

use serde_json::Value as Json;

use crate::{
    field::{Field, Object},
    table::{Bool, Counted, Custom, Integer, NAME, Number, Table, ValueType, non_empty, record},
};

/// How long each of some frames shows, in milliseconds.
pub(crate) const TIMES: Counted<Integer<u32>> = Counted(1, 1 << 16, "times", Integer(1, 3_600_000));

record! {
    /// An animation through the cells of a texture.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Clip, const CLIP: ClipKeys {
        /// Cells, counted from 0 by rows.
        /// There is at least one.
        pub frames: Vec<u16> =
            Custom(|field| cells(field, u16::MAX), || non_empty(Integer(0, u16::MAX).schema())),
            required;
        /// Frames a second; required without ms or the texture's frame_ms.
        fps: f32 = Number::Above(0.0, 1000.0), optional;
        /// How long each step shows, in milliseconds.
        ms: Vec<u32> = TIMES, optional;
        /// When it steps.
        pub pace: Pace;
        /// Otherwise it holds its last frame or goes on to next.
        pub looping as "loop": bool = Bool, or true;
        /// The clip that follows; only without loop.
        pub next: Option<String> = NAME, optional;
    }
}

/// When a clip steps from one of its frames to the next.
#[derive(Clone, Debug, PartialEq)]
pub enum Pace {
    /// This many times a second.
    Fps(f32),
    /// At these milliseconds from its start: one for each frame, rising.
    Ends(Vec<u64>),
}

impl Clip {
    /// How long each step shows, in milliseconds.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        (0..self.frames.len()).map(|step| match &self.pace {
            Pace::Fps(fps) => 1000.0 / f64::from(*fps),
            Pace::Ends(ends) => (ends[step] - ends[..step].last().unwrap_or(&0)) as f64,
        })
    }
}

/// What a clip is checked against.
pub(crate) struct Sheet<'a> {
    pub last_cell: u16,
    /// Of its clips, sorted.
    pub names: &'a [&'a str],
    pub frame_ms: Option<&'a [u32]>,
}

pub(crate) fn schema() -> Json {
    CLIP.schema()
}

pub(crate) fn read(field: Field<'_>, sheet: &Sheet<'_>) -> Option<Clip> {
    let clip = CLIP.open(field)?;
    let looping = CLIP.looping.value(clip);
    if looping {
        CLIP.next.refuse(clip, "needs \"loop\": false");
    }
    let next = CLIP.next.read_with(clip, |field| name(field, sheet.names));
    let frames = (CLIP.frames).read_with(clip, |field| cells(field, sheet.last_cell));
    let pace = pace(clip, frames.as_deref().unwrap_or_default(), sheet);
    Some(Clip {
        frames: frames?,
        pace: pace?,
        looping,
        next,
    })
}

fn pace(clip: Object<'_>, frames: &[u16], sheet: &Sheet<'_>) -> Option<Pace> {
    let times = match (CLIP.ms.given(clip), sheet.frame_ms) {
        (Some(field), _) => {
            CLIP.fps.refuse(clip, "cannot go with ms; remove one");
            field.count(frames.len()..=frames.len(), "times, one for each frame")?;
            TIMES.read(field)?
        }
        (None, Some(times)) if CLIP.fps.given(clip).is_none() => {
            let time = |&cell: &u16| times.get(usize::from(cell)).copied();
            frames.iter().map(time).collect::<Option<_>>()?
        }
        (None, _) => {
            clip.require(CLIP.fps.name)?;
            return CLIP.fps.read(clip).map(Pace::Fps);
        }
    };
    let ends = times.into_iter().scan(0, |end, ms| {
        *end += u64::from(ms);
        Some(*end)
    });
    Some(Pace::Ends(ends.collect()))
}

fn cells(field: Field<'_>, last_cell: u16) -> Option<Vec<u16>> {
    field.ensure(field.elements()?.len() > 0, "needs at least one frame")?;
    Some(field.list(|cell| cell.integer(0..=last_cell)))
}

pub(crate) fn name(field: Field<'_>, sorted_names: &[&str]) -> Option<String> {
    let name = field.string()?;
    if sorted_names.binary_search(&name).is_err() {
        field.report_unknown("clip", name, sorted_names.iter().copied());
    }
    Some(name.to_owned())
}

//! What the pad's buttons choose: the job of the D-pad, and a feature to leave out.

use vitrine_sdk::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DpadJob {
    #[default]
    Orbit,
    Aim,
    Zoom,
}

/// A part of the picture that can be switched off, to show what it adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Shadows,
    Fog,
    Bloom,
    Searchlight,
    Impostors,
    DebugMarks,
}

#[derive(Default)]
pub struct Controls {
    pub job: DpadJob,
    pub off: Option<Feature>,
}

impl Controls {
    pub fn update(&mut self) {
        if input::just_pressed(Button::B) {
            self.job = match self.job {
                DpadJob::Orbit => DpadJob::Aim,
                DpadJob::Aim => DpadJob::Zoom,
                DpadJob::Zoom => DpadJob::Orbit,
            };
        }
        if input::just_pressed(Button::Select) {
            self.off = match self.off {
                None => Some(Feature::Shadows),
                Some(Feature::Shadows) => Some(Feature::Fog),
                Some(Feature::Fog) => Some(Feature::Bloom),
                Some(Feature::Bloom) => Some(Feature::Searchlight),
                Some(Feature::Searchlight) => Some(Feature::Impostors),
                Some(Feature::Impostors) => Some(Feature::DebugMarks),
                Some(Feature::DebugMarks) => None,
            };
        }
        if input::just_pressed(Button::Cancel) {
            run::quit();
        }
    }

    /// The D-pad's direction while it has this job, or else zero.
    pub fn dpad(&self, job: DpadJob) -> Vec2 {
        if self.job == job {
            input::dpad()
        } else {
            Vec2::ZERO
        }
    }
}

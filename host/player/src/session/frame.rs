//! Drawing a session's frame.

use std::time::Instant;

use vitrine_host::assets::Image;
use vitrine_host::format::write_atomic;
use vitrine_host::render::{Frame, Picture};
use vitrine_host::{Run, Shot, ShotError, Studio};

use super::{Session, Stop};
use crate::display::Subject;
use crate::link::lock;
use crate::notes::shown;
use crate::{PlayError, Viewport};

/// The frame that a studio has composed of a run.
struct Composed<'a>(&'a mut Studio, &'a mut Run, Shot<'a>);

impl Subject for Composed<'_> {
    fn for_gpu(&mut self) -> Result<&Frame, ShotError> {
        self.0.admit(self.1)
    }

    fn in_software(&mut self) -> Result<&Picture, ShotError> {
        self.0.develop(self.1, &self.2)
    }
}

impl Session<'_> {
    /// Shows the run as it stands, unless the screen has no area.
    pub(super) fn draw(&mut self, forces_shot: bool) -> Result<(), Stop> {
        if let Some(mut together) = self.together.take() {
            let drawn = together
                .predicted()
                .map(|run| self.draw_run(Some(run), forces_shot));
            self.together = Some(together);
            match drawn {
                // What fails on a guess may never happen, so the confirmed run stands in.
                None | Some(Err(Stop::Error(PlayError::Failed(_)))) => {}
                Some(drawn) => return drawn,
            }
            // The match reports this itself, once the others have reached it too.
            if self.play.run().failure().is_some() {
                self.link.state().needs_frame = false;
                return Ok(());
            }
        }
        self.draw_run(None, forces_shot)
    }

    fn draw_run(&mut self, mut predicted: Option<&mut Run>, forces_shot: bool) -> Result<(), Stop> {
        let (shared, game) = (self.shared, self.play.run().game());
        let (resolution, budget) = (game.project().manifest.resolution, self.clock.period());
        let mut state = self.link.state();
        state.needs_frame = false;
        let (screen, menu, frames) = (state.screen, state.controller.shown(), state.frames);
        drop(state);
        let Some(viewport) = Viewport::new(resolution, screen) else {
            return Ok(());
        };
        let size = viewport.frame_size(lock(&shared.display).is_on_gpu());
        let mut shot = Shot::new(size[0], size[1]);
        (shot.has_display, shot.batched) = (true, !shared.settings.no_batch);
        if self.pace.is_some() && !forces_shot {
            shot.between = self.clock.share(self.clock_began.elapsed());
        }

        let began = Instant::now();
        let frame = if self.halted {
            self.card.clear(size)
        } else {
            let run = predicted.as_deref_mut().unwrap_or(self.play.run_mut());
            let compose = || self.studio.compose(run, &shot).map(drop);
            let composed = self.link.in_game(compose)?;
            self.publish();
            composed?;
            self.studio.frame()
        };
        let composed_at = Instant::now();
        let takes_screenshot = std::mem::take(&mut self.wants_screenshot);
        if !takes_screenshot {
            self.hud.draw(frame, &menu, budget);
        }
        let overlay = composed_at.elapsed();

        let takes_shot = forces_shot || shared.shot_is_due(frames);
        let mut copy = (takes_shot || takes_screenshot).then(Image::default);
        let subject: &mut dyn Subject = match self.halted {
            true => &mut self.card,
            false => &mut Composed(
                &mut self.studio,
                predicted.unwrap_or(self.play.run_mut()),
                shot,
            ),
        };
        let mut display = lock(&shared.display);
        if shared.settings.lose_gpu_at == Some(frames) {
            display.lose_gpu();
        }
        let mut cost = display.show(subject, (screen, viewport.place), copy.as_mut())?;
        drop(display);

        cost.build += composed_at - began;
        cost.overlay = overlay;
        self.hud
            .count_frame([self.perf.frame(&cost), cost.render(), cost.present]);
        self.link.state().frames += 1;
        if let Some(image) = copy {
            if takes_screenshot {
                self.keep_screenshot(&image);
            }
            if takes_shot {
                shared.write_shot(&image)?;
            }
        }
        Ok(())
    }

    fn keep_screenshot(&mut self, image: &Image) {
        let (path, notes) = (self.files.next_screenshot(), &self.shared.notes);
        match write_atomic(&path, &image.encode_png()) {
            Ok(()) => {
                notes.say(format_args!("the screenshot is {}", shown(&path)));
                self.hud.notify("Screenshot saved");
            }
            Err(error) => {
                notes.warn_once("screenshot", error);
                self.hud.notify("The screenshot cannot be written");
            }
        }
    }
}

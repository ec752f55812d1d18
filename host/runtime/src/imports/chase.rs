//! The part of `feel` that steers a third-person camera.

use super::call::Call;
use super::declare::imports;
use super::scenery::{Filter, Point, checked, tags_of};
use crate::feel::chase::{Chase, Orbit, Settings};
use crate::wit::Vec3;

const INTERFACE: &str = "feel";

imports!(
    #[cost(SEARCH)]
    fn chase(
        call: Call,
        target: u32,
        distance: f32,
        offset: Point,
        lag: f32,
        pitches: Point,
        tags: Filter,
    ) {
        call.entity(target)?;
        let settings = Settings {
            target,
            offset: offset.into(),
            lag,
            pitches: pitches.into(),
            tags: tags_of(call, &tags, &[])?
                .into_iter()
                .map(String::from)
                .collect(),
        };
        settings.check()?;
        let orbit = orbit(call);
        let feel = &mut call.change()?.state.feel;
        let trail = feel.chase.as_ref().and_then(|chase| chase.trail);
        let mut chase = Chase {
            settings,
            orbit,
            trail,
        };
        chase.aim(Orbit { distance, ..orbit })?;
        feel.chase = Some(chase);
        feel.follow = None;
        Ok(())
    }

    fn angles(call: Call) -> (f32, f32, f32) {
        let Orbit {
            yaw,
            pitch,
            distance,
        } = orbit(call);
        Ok((yaw, pitch, distance))
    }

    fn aim(call: Call, yaw: f32, pitch: f32, distance: f32) {
        if let Some(chase) = &mut call.change()?.state.feel.chase {
            chase.aim(Orbit {
                yaw,
                pitch,
                distance,
            })?;
        }
        Ok(())
    }

    fn turn(call: Call, right: f32, up: f32) {
        if let Some(chase) = &mut call.change()?.state.feel.chase {
            let Orbit {
                yaw,
                pitch,
                distance,
            } = chase.orbit;
            chase.aim(Orbit {
                yaw: yaw - right,
                pitch: pitch - up,
                distance,
            })?;
        }
        Ok(())
    }

    fn relative(call: Call, right: f32, forward: f32) -> Vec3 {
        Ok(orbit(call).relative(checked("a stick", [right, forward])?))
    }
);

fn orbit(call: &Call) -> Orbit {
    let chase = call.host.state.feel.chase.as_ref();
    chase.map_or_else(|| Orbit::of(&call.world().camera()), |chase| chase.orbit)
}

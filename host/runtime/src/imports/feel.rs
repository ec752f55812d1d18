//! The interface `feel`.

use vitrine_format::{Aabb, Particles, quote};
use vitrine_math::{Curve, Ease, atan2};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::failure::unknown;
use crate::feel::follow::{Follow, Settings};
use crate::feel::shake::Shake;
use crate::wit::{Text, Vec3};
use crate::words::{COORDINATE, within};

const INTERFACE: &str = "feel";

imports!(
    fn follow(
        call: Call,
        target: u32,
        lag: f32,
        slack: (f32, f32),
        offset: (f32, f32),
        bounds: Option<Aabb>,
    ) {
        call.entity(target)?;
        let settings = Settings {
            target,
            lag,
            slack: slack.into(),
            offset: offset.into(),
            bounds: bounds.map(|Aabb { min, max }| [min[0], min[1], max[0], max[1]]),
        };
        let feel = &mut call.change()?.state.feel;
        feel.follow = Some(Follow {
            settings: settings.checked()?,
            center: feel.follow.and_then(|follow| follow.center),
        });
        feel.chase = None;
        Ok(())
    }

    fn unfollow(call: Call) {
        let feel = &mut call.change()?.state.feel;
        feel.follow = None;
        feel.chase = None;
        Ok(())
    }

    fn shake(call: Call, strength: f32, seconds: f32) {
        within("a shake's strength", [strength], 0.0..=1e9)?;
        within("a shake's seconds", [seconds], 0.0..=60.0)?;
        let ticks = call.manifest().ticks_in(seconds);
        let began = call.world().clock();
        let shake = &mut call.change()?.state.feel.shake;
        if ticks > 0 && shake.is_none_or(|old| old.reach(began) <= strength.into()) {
            *shake = Some(Shake {
                strength,
                began,
                ticks,
            });
        }
        Ok(())
    }

    #[cost(SEARCH)]
    fn emit(call: Call, name: Text, position: Vec3, degrees: f32) -> u64 {
        within("an angle", [degrees], COORDINATE)?;
        start(call, &name, position, |_| (degrees, [0.0; 3]))
    }

    #[cost(SEARCH)]
    fn emit_toward(call: Call, name: Text, position: Vec3, direction: Vec3) -> u64 {
        let [x, y, _] = within("a direction", direction, COORDINATE)?.map(f64::from);
        start(call, &name, position, |effect| match effect.volume {
            Some(_) => (0.0, direction),
            None => (atan2(y, x).to_degrees() as f32, [0.0; 3]),
        })
    }

    #[cost(SEARCH)]
    fn stop_emitting(call: Call, effect: u64) {
        let host = call.change()?;
        host.state.feel.emitters.stop(effect, host.world.clock());
        Ok(())
    }

    fn ease(_call: Call, curve: Text, t: f32) -> f32 {
        Ease::named(&curve).map(|ease| ease.at(t)).ok_or_else(|| {
            let curves = Curve::ALL.map(|(name, _)| name).join(", ");
            misuse(format!(
                "there is no curve {}; use linear, or in-, out- or in-out- before one of {curves}",
                quote(&curve)
            ))
        })
    }

    fn between(call: Call) -> f32 {
        call.on_stage(|_, stage| Ok(stage.between))
    }
);

/// `aim` gives the effect its degrees and its direction.
fn start(
    call: &mut Call,
    name: &str,
    position: [f32; 3],
    aim: impl FnOnce(&Particles) -> (f32, [f32; 3]),
) -> Reply<u64> {
    within("a position", position, COORDINATE)?;
    call.charge(call.host.state.feel.emitters.list().len(), cost::ITEM)?;
    let host = call.change()?;
    let effects = &host.content.particles;
    let Ok(effect) = effects.binary_search_by_key(&name, |(name, _)| name.as_str()) else {
        let known = effects.iter().map(|(name, _)| name.as_str());
        return Err(misuse(unknown("particle effect", name, known)));
    };
    let (degrees, direction) = aim(&effects[effect].1);
    let clock = host.world.clock();
    let emitters = &mut host.state.feel.emitters;
    Ok(emitters.start(
        &host.content,
        effect as u32,
        (position, degrees, direction),
        clock,
    ))
}

//! The game of Veduta's `scripttest` project. On that project's files it gives Veduta's own trace
//! hash, which checks the host's arithmetic and printing against another engine.

use vitrine_sdk::prelude::*;

#[derive(Default)]
struct ReferenceRun {
    score: i64,
}

impl Game for ReferenceRun {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Hero>("hero").behaviour::<Coin>("coin");
        game.invariant("score_non_negative", |game| game.score >= 0);
    }

    fn init(&mut self) -> Result {
        event!(
            "started",
            coins = scene::tagged("coin").len(),
            scene = "main"
        );
        Ok(())
    }

    fn update(&mut self) {
        if !input::just_pressed(Button::B) {
            return;
        }
        let bonus = Spawn::new("coin")
            .model("quad")
            .material("coin")
            .at(vec3(-3.0, -3.0, 0.0))
            .scale(vec3(0.5, 0.5, 1.0))
            .tag("coin")
            .spawn();
        bonus.with(|coin: &mut Coin| {
            coin.bonus = Some(true);
            // Veduta updates what the game's `update` spawns in that same tick; Vitrine does not.
            coin.update(bonus, self);
        });
        event!("spawned", name = bonus.name(), bonus = true);
    }
}

#[derive(Default, Serialize)]
struct Hero {
    steps: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
}

impl Behaviour<ReferenceRun> for Hero {
    fn update(&mut self, me: Entity, game: &mut ReferenceRun) {
        let dpad = input::dpad();
        me.translate(
            (dpad.as_dvec2() * 4.0 * f64::from(dt()))
                .as_vec2()
                .extend(0.0),
        );
        self.steps += u32::from(dpad != Vec2::ZERO);
        if input::just_pressed(Button::A) {
            let at = me.position().as_dvec3();
            event!("jump", x = at.x, y = at.y);
        }
        for coin in me.overlapping_tagged("coin") {
            game.score += 1;
            event!("coin_collected", coin = coin.name(), score = game.score);
            coin.despawn();
        }
        self.score = Some(game.score);
    }
}

#[derive(Default, Serialize)]
struct Coin {
    spin: f64,
    value: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    bonus: Option<bool>,
}

impl Behaviour<ReferenceRun> for Coin {
    fn start(&mut self, _me: Entity) {
        self.value = 1;
    }

    fn update(&mut self, me: Entity, _game: &mut ReferenceRun) {
        self.spin = (self.spin + 90.0 * f64::from(dt())) % 360.0;
        me.set_rotation_degrees(vec3(0.0, 0.0, self.spin as f32));
    }
}

vitrine_sdk::export!(ReferenceRun);

//! The camera, which circles the valley.

use vitrine_sdk::prelude::*;

use crate::Valley;
use crate::controls::DpadJob;

const TARGET: Vec3 = vec3(0.0, 2.0, 0.0);
const RADIANS_PER_PIXEL: f32 = 0.005;
const METRES_PER_NOTCH: f32 = 2.0;
/// These three are per second.
const DRIFT: f32 = 0.05;
const PAD_TURN: f32 = 1.0;
const PAD_ZOOM: f32 = 30.0;

#[derive(Serialize)]
pub struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
    eye: [f32; 3],
    #[serde(skip)]
    last_pointer: IVec2,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            yaw: 0.6,
            pitch: 0.42,
            distance: 48.0,
            eye: [0.0; 3],
            last_pointer: IVec2::ZERO,
        }
    }
}

impl Orbit {
    fn place_camera(&mut self) {
        let camera = view::camera().orbit(TARGET, self.yaw, self.pitch, self.distance);
        view::set_camera(camera);
        self.eye = camera.position.into();
    }
}

impl Behaviour<Valley> for Orbit {
    fn start(&mut self, _: Entity) {
        self.place_camera();
    }

    fn update(&mut self, _: Entity, game: &mut Valley) {
        let (pointer, controls) = (input::pointer(), &game.controls);
        let moved = pointer.position().as_vec2() - self.last_pointer.as_vec2();
        self.last_pointer = pointer.position();

        let mut turn = controls.dpad(DpadJob::Orbit) * PAD_TURN * dt();
        if pointer.down(PointerButton::Right) {
            // The way to where the button went down is no part of the drag.
            if !pointer.just_pressed(PointerButton::Right) {
                turn -= moved * RADIANS_PER_PIXEL;
            }
        } else if turn == Vec2::ZERO && controls.job != DpadJob::Aim {
            turn.x = DRIFT * dt();
        }
        let zoom = pointer.wheel() as f32 * METRES_PER_NOTCH
            + controls.dpad(DpadJob::Zoom).y * PAD_ZOOM * dt();

        self.yaw += turn.x;
        self.pitch = (self.pitch + turn.y).clamp(0.1, 1.4);
        self.distance = (self.distance - zoom).clamp(10.0, 120.0);
        self.place_camera();
    }
}

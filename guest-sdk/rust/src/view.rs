//! How the scene is seen and lit. None of it is traced, and a scene load resets it.

use glam::{Vec2, Vec3};

use crate::host::view as host;
use crate::{Color, math};

/// How a camera maps the world to the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Things shrink with distance.
    Perspective {
        /// The vertical field of view.
        fov_degrees: f32,
    },
    /// They do not.
    Orthographic {
        /// How many metres are shown vertically.
        height: f32,
    },
}

/// A camera. Up is +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The eye.
    pub position: Vec3,
    /// The point in the middle of the frame.
    pub look_at: Vec3,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The least distance drawn.
    pub near: f32,
    /// The greatest.
    pub far: f32,
}

impl Camera {
    /// A perspective camera with a 60° field that draws from 0.1 to 200 metres.
    pub fn looking_at(position: Vec3, look_at: Vec3) -> Self {
        let projection = Projection::Perspective { fov_degrees: 60.0 };
        Self {
            position,
            look_at,
            projection,
            near: 0.1,
            far: 200.0,
        }
    }

    /// The camera of a 2D game: it shows `height` metres around `center` in the XY plane.
    pub fn two_d(center: Vec2, height: f32) -> Self {
        let projection = Projection::Orthographic { height };
        Self {
            projection,
            ..Self::looking_at(center.extend(100.0), center.extend(0.0))
        }
    }

    /// This camera at `eye`, turned left from −Z by `yaw` and raised by `pitch`, in degrees.
    pub fn look_from(self, eye: Vec3, yaw: f32, pitch: f32) -> Self {
        let [yaw, pitch] = [yaw, pitch].map(|degrees| f64::from(degrees).to_radians());
        let level = math::cos(pitch);
        let ahead = [
            -math::sin(yaw) * level,
            math::sin(pitch),
            -math::cos(yaw) * level,
        ];
        Self {
            position: eye,
            look_at: eye + Vec3::from_array(ahead.map(|v| v as f32)),
            ..self
        }
    }

    /// This camera at `distance` from `target` and looking at it, turned from +Z toward +X by `yaw`
    /// and raised by `pitch`, in radians. The pitch is kept within ±1.55.
    pub fn orbit(self, target: Vec3, yaw: f32, pitch: f32, distance: f32) -> Self {
        let position = host::orbit(target.into(), yaw, pitch, distance).into();
        Self {
            position,
            look_at: target,
            ..self
        }
    }

    /// The ray through a place in a picture of `size`, from its top left.
    pub fn screen_ray(self, size: Vec2, place: Vec2) -> Ray {
        let (origin, direction) = host::screen_ray(self.into(), size.into(), place.into());
        Ray {
            origin: origin.into(),
            direction: direction.into(),
        }
    }

    /// Where a point falls in a picture of `size`, unless it is behind the camera.
    pub fn project(self, size: Vec2, point: Vec3) -> Option<Vec2> {
        host::project(self.into(), size.into(), point.into()).map(Vec2::from)
    }

    /// Whether a sphere may show in a picture of `size`.
    pub fn sees_sphere(self, size: Vec2, center: Vec3, radius: f32) -> bool {
        host::sees_sphere(self.into(), size.into(), center.into(), radius)
    }
}

/// A half line from a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// On the near plane.
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

/// The scene's one directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the light travels.
    pub direction: Vec3,
    /// Its colour.
    pub color: Color,
    /// The light that reaches every surface.
    pub ambient: Color,
}

impl From<host::CameraState> for Camera {
    fn from(camera: host::CameraState) -> Self {
        Self {
            position: camera.position.into(),
            look_at: camera.look_at.into(),
            projection: match camera.projection {
                host::Projection::Perspective(fov_degrees) => {
                    Projection::Perspective { fov_degrees }
                }
                host::Projection::Orthographic(height) => Projection::Orthographic { height },
            },
            near: camera.near,
            far: camera.far,
        }
    }
}

impl From<Camera> for host::CameraState {
    fn from(camera: Camera) -> Self {
        Self {
            position: camera.position.into(),
            look_at: camera.look_at.into(),
            projection: match camera.projection {
                Projection::Perspective { fov_degrees } => {
                    host::Projection::Perspective(fov_degrees)
                }
                Projection::Orthographic { height } => host::Projection::Orthographic(height),
            },
            near: camera.near,
            far: camera.far,
        }
    }
}

/// The scene's camera.
pub fn camera() -> Camera {
    host::camera().into()
}

/// Replaces the scene's camera.
pub fn set_camera(camera: Camera) {
    host::set_camera(camera.into());
}

/// The scene's light.
pub fn light() -> Light {
    let (direction, color, ambient) = host::light();
    Light {
        direction: direction.into(),
        color: color.into(),
        ambient: ambient.into(),
    }
}

/// Replaces the scene's light.
pub fn set_light(light: Light) {
    host::set_light(
        light.direction.into(),
        light.color.into(),
        light.ambient.into(),
    );
}

/// The colour of empty pixels.
pub fn background() -> Color {
    host::background().into()
}

/// Replaces the colour of empty pixels.
pub fn set_background(color: Color) {
    host::set_background(color.into());
}

/// Fades surfaces to a colour over a range of distances from the eye. An empty range turns it off.
pub fn set_fog(color: Color, distances: std::ops::Range<f32>) {
    host::set_fog(color.into(), distances.start, distances.end);
}

//! A camera as matrices.

use std::array::from_fn;

use vitrine_format::{Camera, Projection};

use crate::vector::{
    Affine, Mat4, Vec3, along, axes, compose, cross, dot, length, normalize, sub, transform,
};

/// A camera for a frame of one shape.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The camera.
    pub camera: Camera,
    /// From the world to the eye, by rows: right, up and back.
    pub to_eye: Affine,
    /// From the eye to clip space as OpenGL has it, by rows.
    pub projection: Mat4,
    /// Both.
    pub to_clip: Mat4,
}

pub(crate) fn tan_degrees(degrees: f32) -> f32 {
    libm::tan(f64::from(degrees).to_radians()) as f32
}

/// Right, up and back for a camera that looks along `forward`.
pub(crate) fn basis(forward: Vec3) -> [Vec3; 3] {
    let up = if forward[1].abs() > 0.9999 {
        [0.0, 0.0, -1.0]
    } else {
        [0.0, 1.0, 0.0]
    };
    let right = normalize(cross(forward, up));
    [right, cross(right, forward), forward.map(|value| -value)]
}

impl View {
    /// The view of `camera` in a frame whose width over height is `aspect`.
    pub fn new(camera: Camera, aspect: f32) -> Self {
        let Camera {
            projection,
            near,
            far,
            position,
            look_at,
        } = camera;
        let to_eye = basis(normalize(sub(look_at, position)))
            .map(|axis| [axis[0], axis[1], axis[2], -dot(axis, position)]);
        let range = near - far;
        let (scale, depth, divisor) = match projection {
            Projection::Perspective { fov_deg } => (
                1.0 / tan_degrees(fov_deg / 2.0),
                [0.0, 0.0, (far + near) / range, 2.0 * far * near / range],
                [0.0, 0.0, -1.0, 0.0],
            ),
            Projection::Orthographic { size } => (
                2.0 / size,
                [0.0, 0.0, 2.0 / range, (far + near) / range],
                [0.0, 0.0, 0.0, 1.0],
            ),
        };
        let projection = [
            [scale / aspect, 0.0, 0.0, 0.0],
            [0.0, scale, 0.0, 0.0],
            depth,
            divisor,
        ];
        Self {
            camera,
            to_eye,
            projection,
            to_clip: compose(&projection, &to_eye),
        }
    }

    /// Whether things keep their size at any distance.
    pub fn is_orthographic(&self) -> bool {
        matches!(self.camera.projection, Projection::Orthographic { .. })
    }

    /// How far a point lies along the view axis.
    #[inline]
    pub fn depth_of(&self, point: Vec3) -> f32 {
        -transform(&[self.to_eye[2]], point)[0]
    }

    /// The distance along the view axis that a value of the depth buffer stands for.
    pub fn linear_depth(&self, depth: f32) -> f32 {
        let [near, far, depth] = [self.camera.near, self.camera.far, depth].map(f64::from);
        let linear = match self.is_orthographic() {
            true => near + depth * (far - near),
            false => near * far / (far - depth * (far - near)),
        };
        linear as f32
    }

    /// The point of the world at `depth` behind a place given as shares of the frame's width and
    /// height from its top left.
    pub fn unproject(&self, place: [f32; 2], depth: f32) -> Vec3 {
        self.point_at(place, self.linear_depth(depth))
    }

    /// As [`unproject`](Self::unproject), at a distance along the view axis.
    pub fn point_at(&self, [x, y]: [f32; 2], distance: f32) -> Vec3 {
        let spread = if self.is_orthographic() {
            1.0
        } else {
            distance
        };
        let sideways = (2.0 * x - 1.0) * spread / self.projection[0][0];
        let upwards = (1.0 - 2.0 * y) * spread / self.projection[1][1];
        let [right, up, back] = self.to_eye.each_ref().map(axes);
        along(
            along(along(self.camera.position, right, sideways), up, upwards),
            back,
            -distance,
        )
    }

    /// The ray through a place given as shares of the frame's width and height: where it leaves
    /// the near plane, and its unit direction.
    pub fn ray(&self, place @ [x, y]: [f32; 2]) -> [Vec3; 2] {
        let ([right, up, back], [wide, high]) = (self.to_eye.each_ref().map(axes), self.spread());
        let level = along(back.map(|value| -value), right, (2.0 * x - 1.0) * wide);
        let direction = normalize(along(level, up, (1.0 - 2.0 * y) * high));
        [self.point_at(place, self.camera.near), direction]
    }

    /// Where a point falls in a frame of `size`, unless it is behind the camera.
    pub fn project(&self, point: Vec3, size: [f32; 2]) -> Option<[f32; 2]> {
        let [x, y, _, w] = transform(&self.to_clip, point);
        let place = [(x / w + 1.0) / 2.0 * size[0], (1.0 - y / w) / 2.0 * size[1]];
        (self.depth_of(point) > 0.0 && place.iter().all(|value| value.is_finite())).then_some(place)
    }

    /// The distance from the eye to a point.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        length(sub(point, self.camera.position))
    }

    /// The twelve edges of the volume that is in view.
    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> + use<> {
        let corners: [Vec3; 8] = from_fn(|bits| {
            let distance = [self.camera.near, self.camera.far][bits >> 2];
            self.point_at([bits & 1, bits >> 1 & 1].map(|bit| bit as f32), distance)
        });
        let steps = (0..8).flat_map(|from| [1, 2, 4].map(|step| (from, from | step)));
        steps
            .filter(|(from, to)| from != to)
            .map(move |(from, to)| [corners[from], corners[to]])
    }

    /// The part of a line that is in view, as shares of the frame's width and height.
    pub fn project_segment(&self, ends: [Vec3; 2]) -> Option<[[f32; 2]; 2]> {
        let [a, b] = ends.map(|end| transform(&self.to_clip, end));
        let (mut enter, mut leave) = (0.0f32, 1.0f32);
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (first, second) = (a[3] + a[axis] * sign, b[3] + b[axis] * sign);
            match (first >= 0.0, second >= 0.0) {
                (true, true) => {}
                (false, false) => return None,
                (false, true) => enter = enter.max(first / (first - second)),
                (true, false) => leave = leave.min(first / (first - second)),
            }
        }
        (enter <= leave).then_some([enter, leave].map(|share| {
            let [x, y, w] = [0, 1, 3].map(|index| a[index] + (b[index] - a[index]) * share);
            [(x / w + 1.0) / 2.0, (1.0 - y / w) / 2.0]
        }))
    }

    /// How far the view's right and top edges lean out for each unit of depth.
    pub fn spread(&self) -> [f32; 2] {
        match self.is_orthographic() {
            true => [0.0; 2],
            false => [0, 1].map(|axis| 1.0 / self.projection[axis][axis]),
        }
    }

    /// Whether a sphere lies wholly outside one of the six planes, or is not finite.
    #[inline]
    pub fn excludes_sphere(&self, center: Vec3, radius: f32) -> bool {
        let [x, y, z] = transform(&self.to_eye, center);
        let beside = |axis: usize, offset: f32| {
            let scale = self.projection[axis][axis];
            match self.is_orthographic() {
                true => offset.abs() - 1.0 / scale,
                false => (offset.abs() * scale + z) / (scale * scale + 1.0).sqrt(),
            }
        };
        let (near, far) = (self.camera.near, self.camera.far);
        let outside = [beside(0, x), beside(1, y), z + near, -z - far];
        !outside
            .iter()
            .fold(true, |all, &distance| all & (distance <= radius))
    }

    /// Whether a box, given by its centre and half extents, lies wholly outside one of the six
    /// planes, or is not finite.
    #[inline]
    pub fn excludes(&self, (center, half): (Vec3, Vec3)) -> bool {
        let [x, y, z, w] = &self.to_clip;
        // The planes lie side by side, so that the compiler can test them at once.
        let reaches = |sign: f32| {
            let mut sums = [[0.0; 4]; 2];
            let plane = |at: usize| [x[at], y[at], z[at], z[at]].map(|value| w[at] + value * sign);
            let [a, b, c, d] = [plane(0), plane(1), plane(2), plane(3)];
            for lane in 0..4 {
                sums[0][lane] = dot([a[lane], b[lane], c[lane]], center) + d[lane];
                sums[1][lane] = dot([a[lane].abs(), b[lane].abs(), c[lane].abs()], half);
            }
            (0..4).fold(true, |all, lane| {
                all & (sums[0][lane] + sums[1][lane] >= 0.0)
            })
        };
        !(reaches(1.0) & reaches(-1.0))
    }

    /// The distance that picks a level of detail for such a box.
    pub fn detail_distance(&self, (center, half): (Vec3, Vec3)) -> f32 {
        match self.camera.projection {
            Projection::Orthographic { size } => 0.866 * size,
            Projection::Perspective { .. } => {
                const TAN_30: f32 = 0.577_350_26;
                let offset = sub(center, self.camera.position);
                length(from_fn(|axis| (offset[axis].abs() - half[axis]).max(0.0)))
                    / (self.projection[1][1] * TAN_30)
            }
        }
    }
}

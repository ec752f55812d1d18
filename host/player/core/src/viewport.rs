//! Where the picture goes on a screen.

use vitrine_format::Manifest;

/// A resolution of at most this many pixels is drawn as it is and scaled by a whole number.
const LOW_RESOLUTION: u32 = 640 * 360;
/// No frame is drawn with a longer side, unless the project's resolution has one.
const LONGEST_SIDE: u32 = 4096;

/// A game's picture on a screen: centred, in the aspect of its resolution, between black bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    resolution: [u32; 2],
    /// Left, top, width and height, in the screen's pixels.
    pub place: [u32; 4],
}

fn is_low([width, height]: [u32; 2]) -> bool {
    width * height <= LOW_RESOLUTION
}

fn whole_scale(resolution: [u32; 2], room: [u32; 2]) -> u32 {
    (room[0] / resolution[0]).min(room[1] / resolution[1])
}

/// The largest size of the aspect of `shape` that fits in `room`.
fn fit(shape: [u32; 2], room: [u32; 2]) -> [u32; 2] {
    let scaled = |side: u32, to: u32, from: u32| {
        let [side, to, from] = [side, to, from].map(u64::from);
        ((side * to + from / 2) / from).max(1)
    };
    match u32::try_from(scaled(shape[1], room[0], shape[0])) {
        Ok(height) if height < room[1] => [room[0], height],
        _ => {
            let width = scaled(shape[0], room[1], shape[1]).min(room[0].into());
            [width as u32, room[1]]
        }
    }
}

/// Which of `source` pixels lies under the centre of pixel `index` of `stretched`.
pub fn nearest(index: u32, stretched: u32, source: u32) -> usize {
    ((2 * u64::from(index) + 1) * u64::from(source) / (2 * u64::from(stretched))) as usize
}

impl Viewport {
    /// Places a manifest's `resolution` on a screen, if the screen has any pixels.
    pub fn new(resolution: [u32; 2], screen: [u32; 2]) -> Option<Self> {
        if screen.contains(&0) {
            return None;
        }
        let [width, height] = match whole_scale(resolution, screen) {
            scale @ 1.. if is_low(resolution) => resolution.map(|side| side * scale),
            _ => fit(resolution, screen),
        };
        let [left, top] = [(screen[0] - width) / 2, (screen[1] - height) / 2];
        Some(Self {
            resolution,
            place: [left, top, width, height],
        })
    }

    /// The size at which a window opens.
    pub fn first_window(resolution: [u32; 2]) -> [u32; 2] {
        match whole_scale(resolution, [1280, 720]) {
            scale @ 1.. if is_low(resolution) => resolution.map(|side| side * scale),
            _ => Manifest::drawable(resolution),
        }
    }

    /// The size to draw at. Only a GPU draws more pixels than the resolution has.
    pub fn frame_size(&self, on_gpu: bool) -> [u32; 2] {
        let [.., width, height] = self.place;
        let most = match on_gpu && !is_low(self.resolution) {
            true => fit(self.resolution, [LONGEST_SIDE; 2]).max(self.resolution),
            false => self.resolution,
        };
        if width <= most[0] && height <= most[1] {
            [width, height]
        } else {
            most
        }
    }

    /// A point of the screen in the game's resolution. Over a bar it lies outside the picture.
    pub fn to_game(&self, point: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let from_edge = point[axis] - f64::from(self.place[axis]);
            let scaled = from_edge * f64::from(self.resolution[axis]);
            (scaled / f64::from(self.place[axis + 2])).floor() as i32
        })
    }
}

//! Entities as sprites, in two dimensions.

use glam::{UVec2, Vec2};

use crate::host::scene as host;
use crate::{Aabb, Entity};

const FLIP_X: u32 = 1;
const FLIP_Y: u32 = 2;
const ADD: u32 = 4;
const Y_SORT: u32 = 8;

/// What a sprite does to what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It covers it, by its alpha.
    #[default]
    Alpha,
    /// It adds its light.
    Add,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Where it starts.
    pub top_left: UVec2,
    /// Its width and height.
    pub size: UVec2,
}

impl Region {
    /// From its left, top, width and height.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self {
            top_left: UVec2::new(x, y),
            size: UVec2::new(width, height),
        }
    }

    pub(crate) fn of((x, y, width, height): (u32, u32, u32, u32)) -> Self {
        Self::new(x, y, width, height)
    }

    pub(crate) fn words(self) -> [u32; 4] {
        [self.top_left.x, self.top_left.y, self.size.x, self.size.y]
    }
}

/// How a sprite is shown. The methods of [`Entity`] with these names say what each part means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteStyle {
    /// In pixels; by default its region's or its frame's.
    pub size: Option<Vec2>,
    /// As shares of its size from its top left; by default its centre.
    pub pivot: Vec2,
    /// The part of its frame to show.
    pub region: Option<Region>,
    /// Whether it is mirrored from left to right.
    pub flip_x: bool,
    /// Whether it is mirrored from top to bottom.
    pub flip_y: bool,
    /// What it does to what lies behind it.
    pub blend: Blend,
    /// Whether it goes in front of the sprites that are higher up.
    pub y_sort: bool,
}

impl Default for SpriteStyle {
    fn default() -> Self {
        Self {
            size: None,
            pivot: Vec2::splat(0.5),
            region: None,
            flip_x: false,
            flip_y: false,
            blend: Blend::Alpha,
            y_sort: false,
        }
    }
}

impl SpriteStyle {
    pub(crate) fn options(&self) -> u32 {
        u32::from(self.flip_x) * FLIP_X
            + u32::from(self.flip_y) * FLIP_Y
            + u32::from(self.blend == Blend::Add) * ADD
            + u32::from(self.y_sort) * Y_SORT
    }

    /// Sets only what is not the default, since each call costs fuel.
    pub(crate) fn give_to_new(&self, entity: Entity) {
        if self.size.is_some() {
            entity.set_size(self.size);
        }
        if self.pivot != Self::default().pivot {
            entity.set_pivot(self.pivot);
        }
        if self.region.is_some() {
            entity.set_region(self.region);
        }
        if self.options() != 0 {
            host::set_sprite_options(entity.checked(), self.options());
        }
    }
}

impl Aabb {
    /// A rectangle in XY, as deep as a sprite's bounds.
    pub fn rect(min: Vec2, max: Vec2) -> Self {
        const REACH: f32 = 100.0;
        Self {
            min: min.extend(-REACH),
            max: max.extend(REACH),
        }
    }
}

impl Entity {
    /// The x and y of its position.
    #[inline]
    pub fn xy(self) -> Vec2 {
        self.position().truncate()
    }

    /// Moves it to a position, keeping its z.
    #[inline]
    pub fn set_xy(self, xy: Vec2) {
        self.set_position(xy.extend(self.position().z));
    }

    /// Moves it by an offset in x and y.
    #[inline]
    pub fn translate_xy(self, offset: Vec2) {
        self.set_xy(self.xy() + offset);
    }

    /// The name of the texture that it shows in place of a model, or an empty string.
    pub fn sprite(self) -> String {
        host::sprite(self.checked())
    }

    /// Sets that texture; an empty name removes it.
    pub fn set_sprite(self, texture: &str) {
        host::set_sprite(self.checked(), texture);
    }

    /// Its sprite's width and height in pixels.
    pub fn size(self) -> Vec2 {
        host::sprite_size(self.checked()).into()
    }

    /// Sets them, or with `None` has them follow its region or its frame.
    pub fn set_size(self, size: impl Into<Option<Vec2>>) {
        let size = size.into().unwrap_or_default();
        host::set_sprite_size(self.checked(), size.x, size.y);
    }

    /// The point of its sprite that lies at its position, as shares of the size from the top left.
    pub fn pivot(self) -> Vec2 {
        host::pivot(self.checked()).into()
    }

    /// Sets that point. With (0.5, 1) it stands on its position.
    pub fn set_pivot(self, pivot: Vec2) {
        host::set_pivot(self.checked(), pivot.x, pivot.y);
    }

    /// The part of its frame that its sprite shows, unless that is all of it.
    pub fn region(self) -> Option<Region> {
        Some(Region::of(host::region(self.checked()))).filter(|it| it.size != UVec2::ZERO)
    }

    /// Sets that part.
    pub fn set_region(self, region: impl Into<Option<Region>>) {
        let [x, y, width, height] = region.into().unwrap_or_default().words();
        host::set_region(self.checked(), x, y, width, height);
    }

    /// Whether its sprite is mirrored from left to right.
    pub fn flip_x(self) -> bool {
        self.has_option(FLIP_X)
    }

    /// Mirrors its sprite about the pivot, but not its hitbox.
    pub fn set_flip_x(self, flip: bool) {
        self.set_option(FLIP_X, flip);
    }

    /// Whether its sprite is mirrored from top to bottom.
    pub fn flip_y(self) -> bool {
        self.has_option(FLIP_Y)
    }

    /// As [`set_flip_x`](Self::set_flip_x), from top to bottom.
    pub fn set_flip_y(self, flip: bool) {
        self.set_option(FLIP_Y, flip);
    }

    /// What its sprite does to what lies behind it.
    pub fn blend(self) -> Blend {
        if self.has_option(ADD) {
            Blend::Add
        } else {
            Blend::Alpha
        }
    }

    /// Sets that.
    pub fn set_blend(self, blend: Blend) {
        self.set_option(ADD, blend == Blend::Add);
    }

    /// Whether it is drawn in front of the sprites of its layer and z that are higher up.
    pub fn y_sort(self) -> bool {
        self.has_option(Y_SORT)
    }

    /// Turns that on or off.
    pub fn set_y_sort(self, y_sort: bool) {
        self.set_option(Y_SORT, y_sort);
    }

    /// The local box of a slice of its sprite in its frame, which can serve as its hitbox.
    pub fn slice(self, name: &str) -> Option<Aabb> {
        host::slice_box(self.checked(), name).map(Aabb::from)
    }

    /// How many times faster its clips play.
    pub fn anim_speed(self) -> f32 {
        host::anim_speed(self.checked())
    }

    /// Sets that, from 0 to 1000. The clip that is playing goes on from where it is.
    pub fn set_anim_speed(self, speed: f32) {
        host::set_anim_speed(self.checked(), speed);
    }

    fn has_option(self, bit: u32) -> bool {
        host::sprite_options(self.checked()) & bit != 0
    }

    fn set_option(self, bit: u32, is_on: bool) {
        let options = host::sprite_options(self.checked());
        if (options & bit != 0) != is_on {
            host::set_sprite_options(self.checked(), options ^ bit);
        }
    }
}

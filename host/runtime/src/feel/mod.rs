//! The part of a run that only moves the picture: a following camera, its shaking, and particles.

pub mod chase;
pub mod emitters;
pub mod follow;
pub mod shake;

use vitrine_format::Sections;
use vitrine_format::binary::{Malformed, Writer};

use self::chase::Chase;
use self::emitters::Emitters;
use self::follow::Follow;
use self::shake::Shake;
use crate::content::Content;

#[derive(Clone, Default)]
pub struct Feel {
    pub follow: Option<Follow>,
    /// Never together with `follow`.
    pub chase: Option<Chase>,
    pub shake: Option<Shake>,
    pub emitters: Emitters,
}

impl Feel {
    pub fn leave_scene(&mut self) {
        self.follow = None;
        self.chase = None;
        self.shake = None;
        self.emitters.clear();
    }

    pub fn write(&self, out: &mut Writer) {
        let Self {
            follow,
            chase,
            shake,
            emitters,
        } = self;
        if let Some(follow) = follow {
            out.section(b"FOLW", |out| follow.write(out));
        }
        if let Some(chase) = chase {
            out.section(b"CHAS", |out| chase.write(out));
        }
        if let Some(shake) = shake {
            out.section(b"SHAK", |out| shake.write(out));
        }
        if emitters.is_used() {
            out.section(b"PART", |out| emitters.write(out));
        }
    }

    pub fn read(sections: &mut Sections, content: &Content) -> Result<Self, Malformed> {
        let emitters = sections.optional(b"PART", |from| Emitters::read(from, content))?;
        Ok(Self {
            follow: sections.optional(b"FOLW", Follow::read)?,
            chase: sections.optional(b"CHAS", Chase::read)?,
            shake: sections.optional(b"SHAK", Shake::read)?,
            emitters: emitters.unwrap_or_default(),
        })
    }
}

//! A whole moment of a run, in memory and as a file. `docs/snapshots.md` gives the file's layout.

use std::fmt;
use std::sync::Arc;

use miniz_oxide::{deflate, inflate};
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Buttons, Hash, Input, InvariantSpec, Pointer};
use vitrine_render::Fog;
use vitrine_sandbox::{GuestState, Image, PAGE_BYTES};

use crate::animation::Animations;
use crate::header::Header;
use crate::host::{LONGEST_TITLE, Session};
use crate::sound::Voices;
use crate::{Game, Limits, RestoreError};

const HEADER: Header = Header {
    magic: b"VITRSNAP",
    version: 1,
};
/// Quick, and on a game's memory nearly as small as the best.
const COMPRESSION_LEVEL: u8 = 2;

/// Everything in a run at the end of one tick. It shares what has not changed with the run and
/// with other snapshots, so a ring of recent ones costs little.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) game_name: Arc<str>,
    pub(crate) game_hash: Hash,
    pub(crate) invariants: Arc<[InvariantSpec]>,
    pub(crate) session: Session,
    pub(crate) world: vitrine_world::Snapshot,
    pub(crate) guest: GuestState,
}

impl Snapshot {
    /// The tick at whose end it was taken.
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// The snapshot as a compressed file, which any later host on any CPU can restore.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.host_state();
        body.bytes(&self.guest.slots);
        body.u32((self.guest.memory.byte_len() / PAGE_BYTES) as u32);
        body.list(self.guest.memory.used_pages(), |body, (number, page)| {
            body.u32(number as u32);
            body.0.extend_from_slice(page);
        });

        let mut checked = Writer(self.game_hash.0.to_vec());
        checked.text(&self.game_name);
        checked.u64(body.0.len() as u64);
        checked
            .0
            .extend(deflate::compress_to_vec(&body.0, COMPRESSION_LEVEL));
        HEADER.wrap(&checked.0)
    }

    /// Reads a snapshot file of `game`. It is safe to read a stranger's.
    ///
    /// # Errors
    /// If the file is damaged, newer than this host, of another game, or past the game's limits.
    pub fn from_bytes(file: &[u8], game: &Game) -> Result<Self, RestoreError> {
        let newer = |version| RestoreError::NewerFormat { version };
        let mut header = HEADER.open(file, RestoreError::NotASnapshot, newer)?;
        let (game_hash, game_name) = (Hash(*header.array()?), header.text()?);
        check_game(game, game_hash, game_name)?;

        let (limits, length) = (game.limits(), header.u64()?);
        Malformed::unless(
            length <= largest_body(limits),
            "it is larger than the limits allow",
        )?;
        let body = inflate::decompress_to_vec_with_limit(header.0, length as usize);
        let body = body.map_err(|_| Malformed("it does not decompress".into()))?;
        let mut from = Reader(&body);
        let snapshot = Self {
            game_name: game_name.into(),
            game_hash,
            invariants: vitrine_world::read_invariants(&mut from)?.into(),
            session: read_session(&mut from, game)?,
            world: vitrine_world::Snapshot::read(&mut from, &limits.world())?,
            guest: read_guest(&mut from, limits)?,
        };
        from.finish()?;
        Ok(snapshot)
    }

    /// Names the first part in which two snapshots differ.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.guest, &other.guest);
        if ours.slots != theirs.slots {
            Some("the game's globals")
        } else if ours.memory.byte_len() != theirs.memory.byte_len()
            || !ours.memory.used_pages().eq(theirs.memory.used_pages())
        {
            Some("the game's memory")
        } else {
            (self.host_state().0 != other.host_state().0).then_some("the host's state")
        }
    }

    fn host_state(&self) -> Writer {
        let mut out = Writer::default();
        out.list(self.invariants.iter(), |out, spec| {
            out.text(&spec.to_string())
        });
        write_session(&self.session, &mut out);
        self.world.write(&mut out);
        out
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Snapshot");
        fields
            .field("game", &self.game_name)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}

pub fn check_game(game: &Game, made_by: Hash, name: &str) -> Result<(), RestoreError> {
    if made_by == game.hash() {
        return Ok(());
    }
    let this_name = game.project().manifest.name.clone();
    Err(RestoreError::OtherGame {
        name: name.into(),
        made_by,
        this_name,
        this: game.hash(),
    })
}

/// The most that a snapshot can hold under these limits, before compression.
fn largest_body(limits: &Limits) -> u64 {
    let entity = limits
        .tags_per_entity
        .saturating_mul(68)
        .saturating_add(600);
    let memory = limits.memory_bytes.min(1 << 32);
    [
        memory,
        memory / 1024,
        limits.entities.saturating_mul(entity),
        limits.total_save_bytes,
        limits.vertices.saturating_mul(60),
        limits.texels.saturating_mul(4),
        limits.made_assets.saturating_mul(1500),
        limits.sound_loops.saturating_mul(100),
        4 << 20,
    ]
    .into_iter()
    .fold(0, u64::saturating_add)
    // Whatever is stored counts at least twice toward a run's memory.
    .min(limits.run_bytes / 2 + (4 << 20))
}

fn write_session(session: &Session, out: &mut Writer) {
    let Session {
        library,
        animations,
        fog,
        voices,
        seed,
        input,
        title,
        wants_to_quit,
        fuel,
    } = session;
    library.write(out);
    out.list(animations.0.iter(), |out, (&id, &start)| {
        out.u32(id);
        out.u64(start);
    });
    out.option(
        *fog,
        |out,
         Fog {
             color: [r, g, b],
             start,
             end,
         }| out.floats(&[r, g, b, start, end]),
    );
    voices.write(out);
    out.u64(*seed);
    out.u64(*fuel);
    out.option(title.as_deref(), Writer::text);
    out.bool(*wants_to_quit);
    for Buttons {
        pressed,
        held,
        released,
    } in input.players
    {
        out.0.extend([pressed, held, released]);
    }
    let Pointer {
        x,
        y,
        wheel,
        pressed,
        held,
        released,
    } = input.pointer;
    [x, y, wheel].into_iter().for_each(|value| out.i32(value));
    out.0.extend([pressed, held, released]);
}

fn read_session(from: &mut Reader, game: &Game) -> Result<Session, Malformed> {
    let mut library = game.library();
    library.read(from)?;
    let playing = |from: &mut Reader| Ok::<_, Malformed>((from.u32()?, from.u64()?));
    let animations = from.list(("clips playing", game.limits().entities as usize), playing)?;
    let animations = Animations(Arc::new(animations.into_iter().collect()));
    let fog = from
        .option(Reader::floats)?
        .map(|[r, g, b, start, end]| Fog {
            color: [r, g, b],
            start,
            end,
        });
    let voices = Voices::read(from, game.limits().sound_loops)?;
    let (seed, fuel, title) = (from.u64()?, from.u64()?, from.option(Reader::text)?);
    Malformed::unless(
        title.is_none_or(|title| title.len() <= LONGEST_TITLE),
        "its title is too long",
    )?;
    let (wants_to_quit, mut input) = (from.bool()?, Input::default());
    for player in &mut input.players {
        let &[pressed, held, released] = from.array()?;
        *player = Buttons {
            pressed,
            held,
            released,
        };
    }
    let (x, y, wheel, &[pressed, held, released]) =
        (from.i32()?, from.i32()?, from.i32()?, from.array()?);
    input.pointer = Pointer {
        x,
        y,
        wheel,
        pressed,
        held,
        released,
    };
    Ok(Session {
        library,
        animations,
        fog,
        voices,
        seed,
        input,
        title: title.map(Arc::from),
        wants_to_quit,
        fuel,
    })
}

fn read_guest(from: &mut Reader, limits: &Limits) -> Result<GuestState, Malformed> {
    let (slots, pages) = (from.bytes()?.to_vec(), from.u32()? as usize);
    let fits = (pages * PAGE_BYTES) as u64 <= limits.memory_bytes.min(1 << 32);
    Malformed::unless(fits, "its memory is past the limit `memory_bytes`")?;
    let mut memory = Image::zeroed(pages);
    from.list(("pages", pages), |from| {
        let number = from.u32()? as usize;
        memory.set_page(number, from.array()?);
        Malformed::unless(number < pages, "a page lies outside its memory")
    })?;
    Ok(GuestState { memory, slots })
}

//! A snapshot as a file.

use std::sync::Arc;

use miniz_oxide::{deflate, inflate};
use vitrine_format::AssetKind;
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Hash, Input, Sections, Wishes};
use vitrine_world::{Naming, read_invariants, write_invariants};

use super::header::Header;
use super::version_1;
use crate::engine::GuestState;
use crate::error::RestoreError;
use crate::feel::Feel;
use crate::game::Game;
use crate::host::{HostState, LONGEST_TITLE};
use crate::image::{Image, PAGE_BYTES};
use crate::limits::{Limits, as_count};
use crate::map::CurrentMap;
use crate::snapshot::{Snapshot, check_game};
use crate::sound::fades::Fades;
use crate::sound::placed::Placed;
use crate::sound::voices::Voices;
use crate::streamed::Streamed;

const HEADER: Header = Header {
    magic: b"VITRSNAP",
    version: 2,
};
/// Quick, and on a game's memory nearly as small as the best.
const COMPRESSION_LEVEL: u8 = 2;

impl Snapshot {
    /// The snapshot as a compressed file, which any later host on any CPU can restore.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.without_guest();
        write_guest(&self.guest, &mut body);

        let mut checked = Writer(self.game_hash.0.to_vec());
        checked.text(&self.game_name);
        checked.u64(body.0.len() as u64);
        let packed = deflate::compress_to_vec(&body.0, COMPRESSION_LEVEL);
        checked.0.extend(packed);
        HEADER.wrap(&checked.0)
    }

    /// Reads a snapshot file of `game`. It is safe to read a stranger's.
    ///
    /// # Errors
    /// If the file is damaged, newer than this host, of another game, or past the game's limits.
    pub fn from_bytes(file: &[u8], game: &Game) -> Result<Self, RestoreError> {
        let newer = |version| RestoreError::NewerFormat { version };
        let (version, mut header) = HEADER.open(file, RestoreError::NotASnapshot, newer)?;
        let game_hash = Hash(*header.array()?);
        let game_name = header.text()?;
        check_game(game, game_hash, game_name)?;

        let limits = game.limits();
        let length = header.u64()?;
        Malformed::unless(
            length <= largest_body(game),
            "it is larger than the limits allow",
        )?;
        let body = inflate::decompress_to_vec_with_limit(header.0, as_count(length));
        let body = body.map_err(|_| Malformed("it does not decompress".into()))?;
        let mut sections = match version {
            1 => version_1::snapshot(&body, game.project())?,
            _ => Sections::parse(&body)?,
        };
        let host = read_host(&mut sections, game)?;
        // A world gives its entities longer names than a game may.
        let naming = match host.streamed {
            Some(_) => Naming::Open,
            None => game.content().naming,
        };
        let snapshot = Self {
            game_name: game_name.into(),
            game_hash,
            invariants: sections.required(b"INVS", read_invariants)?.into(),
            host,
            world: vitrine_world::Snapshot::read(&mut sections, &limits.world(), naming)?,
            guest: GuestState {
                slots: sections.required(b"GLOB", |from| from.bytes().map(<[u8]>::to_vec))?,
                memory: sections.required(b"MEMO", |from| read_memory(from, limits))?,
            },
        };
        sections.finish()?;
        Ok(snapshot)
    }

    /// Names the first part in which two snapshots differ.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let ours = &self.guest;
        let theirs = &other.guest;
        if ours.slots != theirs.slots {
            Some("the game's globals")
        } else if ours.memory.byte_len() != theirs.memory.byte_len()
            || !ours.memory.used_pages().eq(theirs.memory.used_pages())
        {
            Some("the game's memory")
        } else {
            (self.without_guest().0 != other.without_guest().0).then_some("the host's state")
        }
    }

    fn without_guest(&self) -> Writer {
        let mut out = Writer::default();
        out.section(b"INVS", |out| write_invariants(&self.invariants, out));
        write_host(&self.host, &mut out);
        self.world.write(&mut out);
        out
    }
}

/// The most that a snapshot can hold under a game's limits, before compression.
fn largest_body(game: &Game) -> u64 {
    /// An entity's fades, layers and hidden nodes, with the longest names.
    const POSING_BYTES: u64 = 22_000;
    let limits = game.limits();
    let project = game.project();
    let (tag, rest) = match game.content().naming {
        Naming::Strict => (68, 900),
        Naming::Open => (260, 1900),
    };
    let entity = (limits.tags_per_entity.saturating_mul(tag)).saturating_add(rest);
    let has_rigs = project.imported(AssetKind::Model).next().is_some();
    let memory = limits.memory_bytes.min(1 << 32);
    [
        memory,
        memory / 1024,
        limits.entities.saturating_mul(entity),
        u64::from(has_rigs) * limits.entities.saturating_mul(POSING_BYTES),
        limits.total_save_bytes,
        limits.vertices.saturating_mul(60),
        limits.texels.saturating_mul(4),
        limits.made_assets.saturating_mul(1500),
        limits.sound_loops.saturating_mul(180),
        u64::from(!project.maps.is_empty()) * CurrentMap::MOST_STORED_BYTES,
        // Only `run_bytes` bounds a world's lists of ids, since those of the dead stay in them.
        u64::from(!project.worlds.is_empty()) * limits.run_bytes,
        4 << 20,
    ]
    .into_iter()
    .fold(0, u64::saturating_add)
    // Whatever is stored counts at least twice toward a run's memory.
    .min(limits.run_bytes / 2 + (4 << 20))
}

fn write_host(state: &HostState, out: &mut Writer) {
    // Naming every field means that a new one does not compile until it is stored.
    let HostState {
        library,
        map,
        streamed,
        runs_passes,
        voices,
        fades,
        placed,
        feel,
        seed,
        input,
        wishes,
        title,
        wants_to_quit,
        fuel,
        debt,
    } = state;
    library.write(out);
    if let Some(map) = map {
        out.section(b"TMAP", |out| map.write(out));
    }
    if let Some(streamed) = streamed {
        out.section(b"STRM", |out| streamed.write(out));
    }
    if *runs_passes {
        out.section(b"PASS", |_| {});
    }
    if *debt != 0 {
        out.section(b"DEBT", |out| out.u64(*debt));
    }
    out.section(b"SNDS", |out| voices.write(out));
    if fades.is_used() {
        out.section(b"FADE", |out| fades.write(out));
    }
    if placed.is_used() {
        out.section(b"SPOT", |out| placed.write(out));
    }
    feel.write(out);
    out.section(b"INPT", |out| input.write(out));
    if *wishes != Wishes::default() {
        out.section(b"WISH", |out| wishes.write(out));
    }
    out.section(b"PLAY", |out| {
        out.u64(*seed);
        out.u64(*fuel);
        out.option(title.as_deref(), Writer::text);
        out.bool(*wants_to_quit);
    });
}

fn read_host(sections: &mut Sections, game: &Game) -> Result<HostState, Malformed> {
    let mut library = game.library();
    library.read(sections)?;
    let map = sections.optional(b"TMAP", |from| CurrentMap::read(from, game.content()))?;
    let streamed = sections.optional(b"STRM", |from| Streamed::read(from, game.content()))?;
    Malformed::unless(
        map.is_none() || streamed.is_none(),
        "it has a map in a world",
    )?;
    let runs_passes = sections.optional(b"PASS", |_| Ok::<_, Malformed>(()))?;
    let debt = sections.optional(b"DEBT", |from| from.u64())?;
    let voices = sections.required(b"SNDS", |from| {
        Voices::read(from, game.limits().sound_loops)
    })?;
    let fades = sections.optional(b"FADE", |from| Fades::read(from, &voices))?;
    let placed = sections.optional(b"SPOT", |from| Placed::read(from, &voices))?;
    let feel = Feel::read(sections, game.content())?;
    let input = sections.required(b"INPT", Input::read)?;
    let wishes = sections.optional(b"WISH", Wishes::read)?;
    sections.required(b"PLAY", |from| {
        Ok(HostState {
            library,
            map,
            streamed,
            runs_passes: runs_passes.is_some(),
            debt: debt.unwrap_or(0),
            voices,
            fades: fades.unwrap_or_default(),
            placed: placed.unwrap_or_default(),
            feel,
            input,
            wishes: wishes.unwrap_or_default(),
            seed: from.u64()?,
            fuel: from.u64()?,
            title: from.option(read_title)?,
            wants_to_quit: from.bool()?,
        })
    })
}

fn read_title(from: &mut Reader) -> Result<Arc<str>, Malformed> {
    let title = from.text()?;
    Malformed::unless(title.len() <= LONGEST_TITLE, "its title is too long")?;
    Ok(title.into())
}

fn write_guest(GuestState { memory, slots }: &GuestState, out: &mut Writer) {
    out.section(b"GLOB", |out| out.bytes(slots));
    out.section(b"MEMO", |out| {
        out.u32((memory.byte_len() / PAGE_BYTES) as u32);
        out.list(memory.used_pages(), |out, (number, page)| {
            out.u32(number as u32);
            out.0.extend_from_slice(page);
        });
    });
}

fn read_memory(from: &mut Reader, limits: &Limits) -> Result<Image, Malformed> {
    let pages = from.u32()? as usize;
    let most_bytes = as_count(limits.memory_bytes.min(1 << 32));
    let fits = pages <= most_bytes / PAGE_BYTES;
    Malformed::unless(fits, "its memory is past the limit `memory_bytes`")?;
    let mut memory = Image::zeroed(pages);
    from.list(("pages", pages), |from| {
        let number = from.u32()? as usize;
        memory.set_page(number, from.array()?);
        Malformed::unless(number < pages, "a page lies outside its memory")
    })?;
    Ok(memory)
}

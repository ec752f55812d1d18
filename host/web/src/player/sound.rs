//! Turns a run's sounds into orders for the page, which alone can play them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use js_sys::{Array, Float32Array};
use serde::Serialize;
use vitrine_assets::Sound;
use vitrine_player_core::mixer::{self, Mixer};
use vitrine_runtime::{Run, SoundCommand, SoundSettings, Voice};
use wasm_bindgen::JsValue;

/// `page/protocol.d.ts` explains each.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Order {
    Start {
        voice: u32,
        sound: u32,
        loops: bool,
        settings: [f32; 3],
    },
    Adjust {
        voice: u32,
        settings: [f32; 3],
    },
    Stop {
        voice: u32,
    },
}

fn numbers(settings: SoundSettings) -> [f32; 3] {
    [settings.volume, settings.pitch, settings.pan]
}

/// What is on its way to the page, and what is known of the voices there.
#[derive(Default)]
struct Mailbox {
    orders: Vec<Order>,
    decoded: Vec<Array>,
    sounding: BTreeSet<u32>,
    /// The last number that was given to a sound or a voice.
    number: u32,
}

impl Mailbox {
    fn next_number(&mut self) -> u32 {
        self.number = self.number.wrapping_add(1);
        self.number
    }
}

#[derive(Clone, Default)]
struct Output(Rc<RefCell<Mailbox>>);

struct Handle(Output, u32);

impl mixer::Output for Output {
    type Sound = u32;
    type Handle = Handle;

    fn prepare(&mut self, sound: &Sound) -> u32 {
        let mut mailbox = self.0.borrow_mut();
        let number = mailbox.next_number();
        let side = |side: usize| -> JsValue {
            let samples: Vec<f32> = sound.frames.iter().map(|frame| frame[side]).collect();
            Float32Array::from(&samples[..]).into()
        };
        let parts = [number.into(), sound.rate.into(), side(0), side(1)];
        mailbox.decoded.push(parts.iter().collect());
        number
    }

    fn start(&mut self, &sound: &u32, settings: SoundSettings, loops: bool) -> Option<Handle> {
        let mut mailbox = self.0.borrow_mut();
        let voice = mailbox.next_number();
        let settings = numbers(settings);
        mailbox.sounding.insert(voice);
        mailbox.orders.push(Order::Start {
            voice,
            sound,
            loops,
            settings,
        });
        Some(Handle(self.clone(), voice))
    }
}

impl mixer::Handle for Handle {
    fn adjust(&mut self, settings: SoundSettings) {
        let voice = self.1;
        let settings = numbers(settings);
        self.0
            .0
            .borrow_mut()
            .orders
            .push(Order::Adjust { voice, settings });
    }

    fn is_sounding(&self) -> bool {
        self.0.0.borrow().sounding.contains(&self.1)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let mut mailbox = self.0.0.borrow_mut();
        let is_its_start =
            |it: &Order| matches!(it, Order::Start { voice, .. } if *voice == self.1);
        let is_sounding = mailbox.sounding.remove(&self.1);
        // A game that starts and stops voices without end must not keep the page busy.
        if let Some(unsent) = mailbox.orders.iter().rposition(is_its_start) {
            mailbox.orders.remove(unsent);
        } else if is_sounding {
            mailbox.orders.push(Order::Stop { voice: self.1 });
        }
    }
}

pub struct Speaker {
    mixer: Mixer<Output>,
    output: Output,
    /// What the decoded sounds take, which counts toward each run's memory.
    bytes: u64,
}

impl Default for Speaker {
    fn default() -> Self {
        let output = Output::default();
        Self {
            mixer: Mixer::new(output.clone()),
            output,
            bytes: 0,
        }
    }
}

impl Speaker {
    /// Decodes the sounds of a run's game, and plays those of its last tick. Returns them for the
    /// page, with what is wrong with the others.
    pub fn load(&mut self, run: &mut Run) -> (Array, Vec<String>) {
        run.count_kept_bytes(0);
        self.bytes = self.mixer.load(run.game().project(), run.spare_bytes());
        self.take_up(run);
        self.play(run.sounds());
        let decoded = std::mem::take(&mut self.output.0.borrow_mut().decoded);
        let refused = self.mixer.refused().iter().map(ToString::to_string);
        (decoded.iter().collect(), refused.collect())
    }

    /// Follows a run that has just started.
    pub fn begin(&mut self, run: &mut Run) {
        self.play(&[SoundCommand::StopAll]);
        self.play(run.sounds());
        self.take_up(run);
    }

    /// Follows a run that has jumped.
    pub fn take_up(&mut self, run: &mut Run) {
        run.count_kept_bytes(self.bytes);
        self.follow(run.loops());
    }

    pub fn play(&mut self, commands: &[SoundCommand]) {
        self.mixer.play(commands);
    }

    /// Plays exactly these loops.
    pub fn follow(&mut self, loops: &[Voice]) {
        self.mixer.follow(loops);
    }

    pub fn note_end(&mut self, voice: u32) {
        self.output.0.borrow_mut().sounding.remove(&voice);
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.output.0.borrow_mut().orders)
    }
}

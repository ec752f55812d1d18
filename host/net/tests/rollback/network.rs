//! A seeded network that delays, reorders and loses packets.

use std::sync::{Arc, Mutex, MutexGuard};

use vitrine_host::Hash;
use vitrine_host::world::Rng;
use vitrine_net::peers::Wire;

/// Gives the packets that arrive in place of one that was sent by a seat.
pub type Meddler = Box<dyn FnMut(usize, &[u8]) -> Vec<Vec<u8>> + Send>;

struct Flight {
    due: usize,
    from: usize,
    to: usize,
    bytes: Vec<u8>,
}

pub struct Air {
    pub turn: usize,
    pub meddler: Meddler,
    dice: Rng,
    flights: Vec<Flight>,
}

#[derive(Clone)]
pub struct Network(Arc<Mutex<Air>>);

impl Network {
    pub fn new() -> Self {
        let meddler: Meddler = Box::new(|_, bytes| vec![bytes.to_vec()]);
        Self(Arc::new(Mutex::new(Air {
            turn: 0,
            meddler,
            dice: Rng::new(1),
            flights: Vec::new(),
        })))
    }

    pub fn air(&self) -> MutexGuard<'_, Air> {
        self.0.lock().unwrap()
    }
}

pub struct Plug(pub Network, pub usize);

impl Wire for Plug {
    fn send(&mut self, to: usize, packet: &[u8]) {
        let (mut air, from) = (self.0.air(), self.1);
        let due = air.turn + 5 + air.dice.u32() as usize % 3;
        if air.dice.chance(0.9) {
            for bytes in (air.meddler)(from, packet) {
                air.flights.push(Flight {
                    due,
                    from,
                    to,
                    bytes,
                });
            }
        }
    }

    fn receive(&mut self) -> Vec<(usize, Vec<u8>)> {
        let mut air = self.0.air();
        let turn = air.turn;
        let arrived = air
            .flights
            .extract_if(.., |it| it.to == self.1 && it.due <= turn);
        arrived.map(|it| (it.from, it.bytes)).collect()
    }
}

/// A packet without its signature and its checksum.
pub fn content(packet: &[u8]) -> Vec<u8> {
    packet[..packet.len() - 24].to_vec()
}

/// Signs it as one without a secret does, by the definition of HMAC for an empty key.
pub fn signed(content: &[u8]) -> Vec<u8> {
    let inner = Hash::of(&[&[0x36; 64], content].concat());
    let outer = Hash::of(&[&[0x5c; 64][..], &inner.0].concat());
    sealed(&[content, &outer.0[..16]].concat())
}

/// A packet without its checksum.
pub fn opened(packet: &[u8]) -> Vec<u8> {
    packet[..packet.len() - 8].to_vec()
}

pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &Hash::of(body).0[..8]].concat()
}

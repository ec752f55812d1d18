//! A seeded network that delays, reorders and loses packets.

use std::sync::{Arc, Mutex, MutexGuard};

use vitrine_host::Hash;
use vitrine_net::rollback::Wire;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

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
    dice: Dice,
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
            dice: Dice(1),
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
        let due = air.turn + 5 + air.dice.below(3);
        if air.dice.below(10) > 0 {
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

/// A packet without its checksum.
pub fn opened(packet: &[u8]) -> Vec<u8> {
    packet[..packet.len() - 8].to_vec()
}

pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &Hash::of(body).0[..8]].concat()
}

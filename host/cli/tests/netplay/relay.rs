//! Stands between two players on loopback: 100 ms each way, jitter, 10% loss and malformed packets.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use vitrine_host::Hash;
use vitrine_host::world::Rng;

pub struct Relay {
    /// Each player's `--peers`.
    pub peers: [String; 2],
    is_over: Arc<AtomicBool>,
}

impl Relay {
    pub fn start() -> Self {
        let open = || [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        // Each player talks to its own side. The players' ports are found and then let go.
        let sides = open();
        let players = open().map(|socket| socket.local_addr().unwrap());
        let [first, second] = sides.each_ref().map(|side| side.local_addr().unwrap());
        let is_over = Arc::new(AtomicBool::new(false));
        let flag = is_over.clone();
        std::thread::spawn(move || carry(&sides, players, &flag));
        let peers = [
            format!("local:{},{first}", players[0]),
            format!("{second},local:{}", players[1]),
        ];
        Self { peers, is_over }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}

fn carry(sides: &[UdpSocket; 2], players: [SocketAddr; 2], is_over: &AtomicBool) {
    let (mut dice, mut flights, mut buffer) = (Rng::new(3), Vec::new(), [0; 2048]);
    sides
        .iter()
        .for_each(|side| side.set_nonblocking(true).unwrap());
    while !is_over.load(Ordering::Relaxed) {
        for (from, side) in sides.iter().enumerate() {
            while let Ok(length) = side.recv(&mut buffer) {
                let due = Instant::now() + Duration::from_millis(100 + dice.u64() % 30);
                let packet = &buffer[..length];
                match dice.u32() % 10 {
                    0 => continue,
                    1 => flights.push((due, 1 - from, malformed(packet, &mut dice))),
                    _ => {}
                }
                flights.push((due, 1 - from, packet.to_vec()));
            }
        }
        for (_, to, packet) in flights.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let _ = sides[to].send_to(&packet, players[to]);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn malformed(packet: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (packet.to_vec(), dice.u32() as usize % packet.len());
    match dice.u32() % 4 {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 0x10,
        2 => bytes.resize(4000, 0xff),
        _ => {
            // A change to its last input, with a good checksum and the old signature.
            bytes.truncate(packet.len() - 8);
            bytes[packet.len() - 27] ^= 0x10;
            bytes.extend(&Hash::of(&bytes).0[..8]);
        }
    }
    bytes
}

//! The players' addresses, and the socket between them.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::str::FromStr;

use vitrine_format::{MAX_PLAYERS, quote};

use super::packet::MAX_BYTES;
use super::wire::Wire;

/// So that a flood cannot hold up a tick.
const MOST_PER_TURN: usize = 1024;

/// Every player's address, in seat order. It parses from a list such as
/// `local:7000,192.0.2.5:7000`, in which this machine is `local:PORT` or `local:IP:PORT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peers {
    addresses: Vec<SocketAddr>,
    local: usize,
}

/// Why a list of peers cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PeersError {
    /// There are too few or too many.
    #[error("a match has 2 to {MAX_PLAYERS} players, not {0}")]
    Count(usize),
    /// None is this machine, or several are.
    #[error("give exactly one seat, your own, as local:PORT")]
    Local,
    /// One is no address.
    #[error("{} is no address: use HOST:PORT, local:PORT or local:IP:PORT, with a port above 0", quote(.0))]
    Address(String),
    /// Two seats have one address.
    #[error("{0} is listed twice")]
    Twice(SocketAddr),
    /// One socket cannot reach them all.
    #[error("the addresses must be all IPv4 or all IPv6")]
    Families,
    /// The local address cannot be used.
    #[error("cannot listen on {0}: {1}; choose another local address")]
    Bind(SocketAddr, io::Error),
}

impl FromStr for Peers {
    type Err = PeersError;

    fn from_str(list: &str) -> Result<Self, PeersError> {
        let entries: Vec<&str> = list.split(',').map(str::trim).collect();
        if !(2..=MAX_PLAYERS).contains(&entries.len()) {
            return Err(PeersError::Count(entries.len()));
        }
        let mut locals = (0..entries.len()).filter(|&seat| entries[seat].starts_with("local:"));
        let (Some(local), None) = (locals.next(), locals.next()) else {
            return Err(PeersError::Local);
        };
        let any: IpAddr = match list.contains('[') {
            true => Ipv6Addr::UNSPECIFIED.into(),
            false => Ipv4Addr::UNSPECIFIED.into(),
        };
        let is_other_family = |address: &SocketAddr| address.is_ipv4() != any.is_ipv4();
        let mut addresses = Vec::new();
        for entry in entries {
            let found = match entry.strip_prefix("local:") {
                Some(own) => own
                    .parse()
                    .ok()
                    .or_else(|| Some((any, own.parse().ok()?).into())),
                None => entry
                    .to_socket_addrs()
                    .ok()
                    .and_then(|all| all.min_by_key(is_other_family)),
            };
            let address = found.filter(|address| address.port() != 0);
            let address = address.ok_or_else(|| PeersError::Address(entry.into()))?;
            if is_other_family(&address) {
                return Err(PeersError::Families);
            } else if addresses.contains(&address) {
                return Err(PeersError::Twice(address));
            }
            addresses.push(address);
        }
        Ok(Self { addresses, local })
    }
}

impl Peers {
    /// How many play.
    pub fn seats(&self) -> usize {
        self.addresses.len()
    }

    /// This machine's seat.
    pub fn local(&self) -> usize {
        self.local
    }

    /// Opens the local address.
    ///
    /// # Errors
    /// If it is taken, or is not this machine's.
    pub fn bind(&self) -> Result<UdpWire, PeersError> {
        let address = self.addresses[self.local];
        let socket = UdpSocket::bind(address)
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket))
            .map_err(|error| PeersError::Bind(address, error))?;
        Ok(UdpWire {
            socket,
            addresses: self.addresses.clone(),
            stranger: None,
        })
    }
}

/// A socket that talks to the [`Peers`] and to nobody else.
pub struct UdpWire {
    socket: UdpSocket,
    addresses: Vec<SocketAddr>,
    stranger: Option<SocketAddr>,
}

impl Wire for UdpWire {
    fn send(&mut self, seat: usize, packet: &[u8]) {
        if let Some(address) = self.addresses.get(seat) {
            // One that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(packet, address);
        }
    }

    fn receive(&mut self) -> Vec<(usize, Vec<u8>)> {
        // The spare byte shows a packet that is too long.
        let (mut packets, mut buffer) = (Vec::new(), [0; MAX_BYTES + 1]);
        for _ in 0..MOST_PER_TURN {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, sender)) => {
                    match self.addresses.iter().position(|&known| known == sender) {
                        Some(seat) => packets.push((seat, buffer[..length].to_vec())),
                        None => self.stranger = Some(sender),
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier packet found nobody.
                Err(_) => {}
            }
        }
        packets
    }

    fn take_stranger(&mut self) -> Option<SocketAddr> {
        self.stranger.take()
    }
}

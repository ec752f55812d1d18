//! Accepts connections, up to a number in all and a number for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use prometheus_client::metrics::gauge::Gauge;

use crate::error::ServeError;
use crate::sync::lock;

const MOST_IN_ALL: u64 = 10_000;
const MOST_FOR_ONE: u32 = 128;
/// For a request's head, and between two requests.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const LARGEST_HEAD: usize = 32 << 10;

pub fn bind(address: SocketAddr) -> Result<std::net::TcpListener, ServeError> {
    let socket = std::net::TcpListener::bind(address);
    let socket = socket.and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
    socket.map_err(|error| ServeError::Listen(address, error))
}

/// What limits count by. One subscriber has a whole IPv6 network of 64 bits.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
        short => short,
    }
}

/// Each request has its connection's, which counts for as long as any is kept.
pub struct Peer {
    pub address: IpAddr,
    listener: Arc<Listener>,
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.listener.connections.dec();
        let key = subscriber(self.address);
        let mut counts = self.listener.counts();
        let left = counts.remove(&key).unwrap_or(1) - 1;
        counts.extend((left > 0).then_some((key, left)));
    }
}

pub struct Listener {
    most_for_one: u32,
    most_in_all: u64,
    proxies: Vec<IpAddr>,
    connections: Gauge,
    counts: Mutex<HashMap<IpAddr, u32>>,
}

/// Takes as many open files as the system allows.
#[cfg(unix)]
fn most_files() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    let current = Some(maximum.unwrap_or(u64::MAX).min(2 * MOST_IN_ALL));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn most_files() -> u64 {
    u64::MAX
}

impl Listener {
    pub fn new(rate: u32, proxies: Vec<IpAddr>, connections: Gauge) -> Self {
        Self {
            most_for_one: MOST_FOR_ONE.saturating_mul(rate),
            // The rest are for downloads, helpers and the database.
            most_in_all: MOST_IN_ALL.min(most_files() / 2),
            proxies,
            connections,
            counts: Mutex::default(),
        }
    }

    fn counts(&self) -> MutexGuard<'_, HashMap<IpAddr, u32>> {
        lock(&self.counts)
    }

    fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Peer> {
        let mut counts = self.counts();
        let count = counts.get(&subscriber(address)).copied().unwrap_or(0);
        let is_greedy = count >= self.most_for_one && !self.proxies.contains(&address);
        if is_greedy || self.connections.get().unsigned_abs() >= self.most_in_all {
            return None;
        }
        counts.insert(subscriber(address), count + 1);
        self.connections.inc();
        let listener = self.clone();
        Some(Peer { address, listener })
    }

    /// Serves for ever.
    pub async fn serve(
        self: Arc<Self>,
        socket: std::net::TcpListener,
        router: Router,
    ) -> std::io::Result<()> {
        let socket = tokio::net::TcpListener::from_std(socket)?;
        loop {
            let Ok((stream, from)) = socket.accept().await else {
                // The system is out of something, and asking again at once would not help.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let Some(peer) = self.admit(from.ip().to_canonical()).map(Arc::new) else {
                continue;
            };
            // A tick's few bytes must not wait for more.
            let _ = stream.set_nodelay(true);
            let router = TowerToHyperService::new(router.clone());
            let service = service_fn(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(peer.clone());
                router.call(request)
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(LONGEST_SILENCE)
                .max_buf_size(LARGEST_HEAD)
                .serve_connection(TokioIo::new(stream), service);
            tokio::spawn(connection.with_upgrades());
        }
    }
}

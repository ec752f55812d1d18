//! A worker's `/healthz` and `/metrics`.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::routing::get;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use vitrine_net::queue::Event;

use crate::error::ServeError;
use crate::http::listener::{self, Listener};
use crate::metrics::{self, Counters, add};

/// Counts a worker's events, and reports them over HTTP on a thread of its own.
pub struct Monitor {
    address: SocketAddr,
    jobs: Counters,
    running: Gauge,
    job_seconds: Histogram,
    loads: Counter,
    troubles: Counter,
    connected: Gauge,
    ready: Gauge,
}

impl Monitor {
    /// Begins to listen.
    ///
    /// # Errors
    /// If the address is taken, or is not this machine's.
    pub fn start(address: SocketAddr) -> Result<Self, ServeError> {
        let socket = listener::bind(address)?;
        let mut registry = Registry::with_prefix("vitrine_worker");
        let all = &mut registry;
        let job_seconds = metrics::seconds();
        all.register(
            "job_seconds",
            "How long the jobs that are done took",
            job_seconds.clone(),
        );
        let monitor = Self {
            address: socket.local_addr()?,
            jobs: add(all, "jobs", "Jobs, by outcome"),
            running: add(all, "running_jobs", "Jobs in hand"),
            job_seconds,
            loads: add(all, "loads", "Games downloaded and compiled"),
            troubles: add(
                all,
                "troubles",
                "Times that the NATS server did not do as asked",
            ),
            connected: add(all, "connected", "Whether it is connected to a NATS server"),
            ready: add(all, "ready", "Whether it takes jobs"),
        };
        let needed = [monitor.connected.clone(), monitor.ready.clone()];
        let health = async move || {
            if needed.iter().all(|gauge| gauge.get() == 1) {
                (StatusCode::OK, "ok\n")
            } else {
                (StatusCode::SERVICE_UNAVAILABLE, "it is not taking jobs\n")
            }
        };
        let router = metrics::route(registry).route("/healthz", get(health));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = Arc::new(Listener::new(1, Vec::new(), Gauge::default()));
        let serve = move || runtime.block_on(listener.serve(socket, router));
        std::thread::Builder::new()
            .name("monitor".into())
            .spawn(serve)?;
        Ok(monitor)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Counts an event.
    pub fn note(&self, event: &Event) {
        let settle = |outcome| {
            self.running.dec();
            metrics::count(&self.jobs, "outcome", outcome);
        };
        match event {
            Event::Connected => _ = self.connected.set(1),
            Event::Disconnected => _ = self.connected.set(0),
            Event::Ready { .. } => _ = self.ready.set(1),
            Event::Draining | Event::Stopped => _ = self.ready.set(0),
            Event::Loaded { .. } => _ = self.loads.inc(),
            Event::Trouble { .. } => _ = self.troubles.inc(),
            Event::Started { .. } => _ = self.running.inc(),
            Event::Done { ms, .. } => {
                self.job_seconds.observe(*ms as f64 / 1000.0);
                settle("done");
            }
            Event::Duplicate { .. } => settle("duplicate"),
            Event::Retry { .. } => settle("retry"),
            Event::Failed { .. } => settle("failed"),
            _ => {}
        }
    }
}

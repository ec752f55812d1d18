//! What `/metrics` reports. No label comes from a game or a player.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Counters that are told apart by one label.
pub type Counters = Family<[(&'static str, String); 1], Counter>;

pub fn count(counters: &Counters, label: &'static str, value: impl ToString) {
    counters.get_or_create(&[(label, value.to_string())]).inc();
}

/// From 5 ms to 82 s.
pub fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.005, 2.0, 15))
}

pub fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

pub fn route(registry: Registry) -> Router {
    let registry = Arc::new(registry);
    let report = async move || {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry)
            .expect("a string takes any text");
        ([(header::CONTENT_TYPE, MEDIA_TYPE)], text)
    };
    Router::new().route("/metrics", get(report))
}

pub struct Metrics {
    pub requests: Counters,
    pub connections: Gauge,
    pub games: Gauge,
    pub rooms: Gauge,
    pub room_bytes: Gauge,
    pub ticks: Counter,
    pub late_ticks: Counter,
    pub matches: Counters,
    pub runs: Counters,
    pub waiting_runs: Gauge,
    pub replay_seconds: Histogram,
    pub lost_helpers: Counter,
}

impl Metrics {
    pub fn new() -> (Self, Registry) {
        let mut registry = Registry::with_prefix("vitrine");
        let all = &mut registry;
        let replay_seconds = seconds();
        all.register(
            "replay_seconds",
            "How long replays took",
            replay_seconds.clone(),
        );
        let metrics = Self {
            requests: add(all, "requests", "HTTP requests, by status"),
            connections: add(all, "connections", "Open connections"),
            games: add(all, "games", "Listed games"),
            rooms: add(
                all,
                "rooms",
                "Rooms of this process whose match is not over",
            ),
            room_bytes: add(all, "room_bytes", "The memory of their runs"),
            ticks: add(all, "room_ticks", "Ticks played in rooms"),
            late_ticks: add(
                all,
                "room_late_ticks",
                "Those that were not played before the next was due",
            ),
            matches: add(all, "matches", "Matches, by how they ended"),
            runs: add(all, "runs", "Replayed runs, by status"),
            waiting_runs: add(all, "waiting_runs", "Runs that wait for a verdict"),
            replay_seconds,
            lost_helpers: add(all, "lost_helpers", "Helper processes that hung or died"),
        };
        (metrics, registry)
    }
}

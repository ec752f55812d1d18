//! What every request passes: the limits of its address on the way in, and the policy on the way out.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use vitrine_host::format::escape;
use vitrine_host::{Hash, MAX_RECORDING_BYTES};

use super::listener::{Peer, subscriber};
use crate::metrics::{self, Metrics};
use crate::random::digest;
use crate::refusal::{Kind, Refusal, Result, internal};
use crate::settings::Settings;

/// For a stranger's whole request, with its body.
const LONGEST_REQUEST: Duration = Duration::from_secs(90);
const HEADERS: [(&str, &str); 5] = [
    ("x-content-type-options", "nosniff"),
    // A room's address is all that it takes to join it.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The content security policy of a page that may also connect to `more`.
pub fn policy(more: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; style-src 'self'; \
         img-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self' {more}"
    )
    .trim_end()
    .into()
}

/// It is among the extensions of a request that has the owner's token.
#[derive(Clone, Copy)]
pub struct IsOwner;

/// The secret in a request's `Authorization`.
pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

/// What one address may do.
struct Allowance {
    what: &'static str,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
}

impl Allowance {
    fn new(what: &'static str, an_hour: u32, at_once: u32, rate: u32) -> Self {
        let scaled =
            |count: u32| NonZeroU32::new(count.saturating_mul(rate)).unwrap_or(NonZeroU32::MIN);
        let limiter =
            RateLimiter::keyed(Quota::per_hour(scaled(an_hour)).allow_burst(scaled(at_once)));
        Self { what, limiter }
    }

    /// Takes some of it, or else gives the answer.
    fn refusal(&self, client: IpAddr, count: u64) -> Option<Response> {
        let count = NonZeroU32::new(count.try_into().ok()?)?;
        let denied = self.limiter.check_key_n(&client, count).ok()?.err()?;
        let seconds = denied.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
        let why = format!(
            "there are too many {} from your address; try again in {seconds} s",
            self.what
        );
        Some(([(header::RETRY_AFTER, seconds)], Kind::TooMany.because(why)).into_response())
    }
}

pub struct Guard {
    settings: Arc<Settings>,
    metrics: Arc<Metrics>,
    owner: Option<Hash>,
    reads: Allowance,
    writes: Allowance,
    players: Allowance,
    rooms: Allowance,
    /// In KiB. Runs are kept, so without it one address could fill the disk in an hour.
    uploads: Allowance,
}

impl Guard {
    pub fn new(settings: Arc<Settings>, metrics: Arc<Metrics>, owner_token: Option<&str>) -> Self {
        let rate = settings.rate;
        Self {
            settings,
            metrics,
            owner: owner_token.map(digest),
            reads: Allowance::new("requests", 36_000, 600, rate),
            writes: Allowance::new("changes and connections to rooms", 3600, 60, rate),
            players: Allowance::new("new players", 20, 10, rate),
            rooms: Allowance::new("new rooms", 60, 20, rate),
            uploads: Allowance::new("bytes of runs", 32 << 10, 32 << 10, rate),
        }
    }

    /// Forgets the addresses that have been quiet, for ever.
    pub async fn tidy(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            for allowance in [
                &self.reads,
                &self.writes,
                &self.players,
                &self.rooms,
                &self.uploads,
            ] {
                allowance.limiter.retain_recent();
                allowance.limiter.shrink_to_fit();
            }
        }
    }

    /// A proxy adds the address that it saw to the end. What stands before that is anyone's claim.
    fn client(&self, request: &Request) -> Option<IpAddr> {
        let mut address = request.extensions().get::<Arc<Peer>>()?.address;
        let lines = request.headers().get_all("x-forwarded-for").into_iter();
        let mut forwarded = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
        while self.settings.proxies.contains(&address)
            && let Some(Ok(before)) = forwarded.next_back().map(|it| it.trim().parse::<IpAddr>())
        {
            address = before.to_canonical();
        }
        Some(subscriber(address))
    }

    /// Any site can have its own name lead to loopback, and could then read what is served there.
    fn check_host(&self, headers: &HeaderMap) -> Result {
        let authority = headers
            .get(header::HOST)
            .and_then(|it| Authority::try_from(it.as_bytes()).ok());
        let name = authority
            .as_ref()
            .map_or(String::new(), |it| it.host().to_lowercase());
        let is_known = !self.settings.listen.ip().is_loopback()
            || name == "localhost"
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self
                .settings
                .url
                .as_ref()
                .is_some_and(|url| url.host() == name);
        let why = "this server does not answer to that name; its owner can give it with --url";
        is_known
            .then_some(())
            .ok_or_else(|| Kind::Forbidden.because(why))
    }

    fn allowance(&self, request: &Request) -> &Allowance {
        let path = request.uri().path();
        match *request.method() {
            Method::GET | Method::HEAD if !path.ends_with("/socket") => &self.reads,
            Method::POST if path == "/api/players" => &self.players,
            Method::POST if path.ends_with("/rooms") => &self.rooms,
            _ => &self.writes,
        }
    }

    async fn answer(&self, mut request: Request, next: Next) -> Result<Response> {
        self.check_host(request.headers())?;
        if self.owner.is_some() && bearer(request.headers()).map(digest) == self.owner {
            request.extensions_mut().insert(IsOwner);
            return explained(next.run(request).await).await;
        }
        let client = self
            .client(&request)
            .ok_or_else(|| internal("a request has no address"))?;
        let refusal = self.allowance(&request).refusal(client, 1);
        if let Some(refusal) =
            refusal.or_else(|| self.uploads.refusal(client, uploaded_kib(&request)))
        {
            return Ok(refusal);
        }
        let answered = tokio::time::timeout(LONGEST_REQUEST, next.run(request)).await;
        explained(answered.map_err(|_| Kind::Timeout.because("the request took too long"))?).await
    }
}

/// A run that does not tell its length counts as the largest.
fn uploaded_kib(request: &Request) -> u64 {
    let is_run = request.method() == Method::POST && request.uri().path().ends_with("/run");
    let bytes = request.body().size_hint().exact().unwrap_or(u64::MAX);
    bytes.min(MAX_RECORDING_BYTES).div_ceil(1024) * u64::from(is_run)
}

/// Gives axum's own refusals, of a path, a query or a body, the shape of ours.
async fn explained(response: Response) -> Result<Response> {
    let status = response.status();
    if !status.is_client_error() || response.extensions().get::<Refusal>().is_some() {
        return Ok(response);
    }
    let text = axum::body::to_bytes(response.into_body(), 4096)
        .await
        .unwrap_or_default();
    let why = String::from_utf8_lossy(&text);
    Ok(match status {
        StatusCode::METHOD_NOT_ALLOWED => (
            status,
            Kind::Invalid.because("this address does not take that method"),
        )
            .into_response(),
        StatusCode::PAYLOAD_TOO_LARGE => Kind::TooLarge.because(why).into_response(),
        _ => Kind::Invalid.because(why).into_response(),
    })
}

pub async fn guard(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = guard.answer(request, next).await.into_response();
    let refusal = response.extensions().get::<Refusal>();
    if let Some(cause) = refusal.filter(|refusal| refusal.kind == Kind::Internal) {
        (guard.settings.log)(format!("error: {}", escape(&cause.error)));
        response = Kind::Internal
            .because("the server has failed; its log says why")
            .into_response();
    }
    metrics::count(
        &guard.metrics.requests,
        "status",
        response.status().as_u16(),
    );
    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    if let Ok(policy) = policy("").try_into() {
        headers
            .entry(header::CONTENT_SECURITY_POLICY)
            .or_insert(policy);
    }
    response
}

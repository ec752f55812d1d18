//! Puts a server together, and runs it until it is told to stop.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use futures_util::FutureExt;
use vitrine_host::format::{decode_text, read_file};
use vitrine_net::queue::Signals;

use crate::arcade::{self, Arcade};
use crate::cluster::Cluster;
use crate::error::{ServeError, shown};
use crate::http::guard::{self, Guard};
use crate::http::listener::{self, Listener};
use crate::judging::Judging;
use crate::library::Library;
use crate::metrics::{self, Metrics};
use crate::pages::Assets;
use crate::refusal::{Kind, no_such};
use crate::rooms::{Keeper, Rooms};
use crate::settings::Settings;
use crate::store::Store;
use crate::{api, pages, random};

type Result<T> = std::result::Result<T, ServeError>;

const SHORTEST_TOKEN: usize = 16;
const LARGEST_JSON: usize = 4 << 10;
const LONGEST_STOP: Duration = Duration::from_secs(15);
/// For the last messages to reach the players.
const LAST_WORDS: Duration = Duration::from_millis(300);

/// Serves until the process gets `SIGTERM` or `SIGINT`. It then ends its matches, and keeps their
/// results; a second signal cuts that short.
///
/// # Errors
/// If it cannot start. Later trouble is logged and outlasted.
pub fn serve(settings: Settings) -> Result<()> {
    if let Some(folder) = &settings.games {
        folder
            .read_dir()
            .map_err(|error| ServeError::Games(folder.clone(), error))?;
    }
    let _lock = claim(&settings.data)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()?;
    let served = runtime.block_on(run(Arc::new(settings)));
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

/// Makes the data folder, for this user alone, and keeps other servers out of it.
fn claim(folder: &Path) -> Result<File> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    let lock = made.and_then(|()| File::create(folder.join("lock")));
    let lock = lock.map_err(|error| ServeError::Data(folder.into(), error))?;
    lock.try_lock().map_err(|error| match error {
        std::fs::TryLockError::WouldBlock => ServeError::InUse(folder.into()),
        std::fs::TryLockError::Error(error) => ServeError::Data(folder.into(), error),
    })?;
    Ok(lock)
}

fn owner_token(settings: &Settings) -> Result<String> {
    let path = settings.data.join("owner-token");
    let token = match &settings.owner_token {
        Some(token) => token.clone(),
        None => {
            if !path.exists() {
                write_token(&settings.data, &path)
                    .map_err(|error| ServeError::Data(path.clone(), error))?;
            }
            (settings.log)(format!("the owner's token is in {}", shown(&path)));
            decode_text(&read_file(&path, 4096)?)
                .unwrap_or_default()
                .trim()
                .into()
        }
    };
    let is_strong = token.len() >= SHORTEST_TOKEN && token.chars().all(|it| it.is_ascii_graphic());
    is_strong.then_some(token).ok_or(ServeError::WeakToken)
}

/// A temporary file can be read only by its owner, and stays so.
fn write_token(folder: &Path, path: &Path) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", random::token())?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

async fn run(settings: Arc<Settings>) -> Result<()> {
    let socket = listener::bind(settings.listen)?;
    let mut signals = Signals::listen()?;
    let (metrics, registry) = Metrics::new();
    let metrics = Arc::new(metrics);
    let cluster = match &settings.queue {
        Some(connection) => Some(Arc::new(
            Cluster::connect(connection, settings.clone()).await?,
        )),
        None => None,
    };
    let token = settings
        .games
        .as_ref()
        .map(|_| owner_token(&settings))
        .transpose()?;
    let with_assets = |folder| (folder, Arc::new(Assets::new(settings.web)));
    let site = settings.games.as_ref().map(with_assets);
    let (rooms, routes) = match &site {
        Some((folder, assets)) => {
            start_arcade(folder, &settings, &metrics, cluster.clone(), assets).await?
        }
        None => start_host(&settings, &metrics, cluster.clone()).await?,
    };
    let health = async move || match cluster {
        Some(cluster) if !cluster.is_connected() => {
            Err(Kind::Busy.because("the NATS server is away"))
        }
        _ => Ok("ok\n"),
    };
    let guard = Arc::new(Guard::new(
        settings.clone(),
        metrics.clone(),
        token.as_deref(),
    ));
    tokio::spawn(guard.clone().tidy());
    let mut router = routes
        .merge(metrics::route(registry))
        .route("/healthz", get(health))
        .fallback(async || no_such("page"))
        .layer(DefaultBodyLimit::max(LARGEST_JSON))
        .layer(from_fn_with_state(guard, guard::guard));
    if let Some((_, assets)) = site {
        router = router.layer(from_fn_with_state(assets, pages::finish));
    }

    let address = socket.local_addr()?;
    let public = settings
        .url
        .as_ref()
        .map(|url| format!("and {}/ ", url.origin()));
    let place = format!("http://{address}/ {}", public.unwrap_or_default());
    (settings.log)(match &settings.games {
        Some(_) => format!("the arcade is at {place}; Ctrl+C stops it"),
        None => format!("holding rooms at {place}; Ctrl+C stops that"),
    });
    let listener = Listener::new(
        settings.rate,
        settings.proxies.clone(),
        metrics.connections.clone(),
    );
    tokio::select! {
        failed = Arc::new(listener).serve(socket, router) => failed?,
        () = signals.next() => {}
    }
    tokio::select! {
        _ = tokio::time::timeout(LONGEST_STOP, rooms.close_all()) => tokio::time::sleep(LAST_WORDS).await,
        () = signals.next() => {}
    }
    Ok(())
}

async fn start_arcade(
    folder: &Path,
    settings: &Arc<Settings>,
    metrics: &Arc<Metrics>,
    cluster: Option<Arc<Cluster>>,
    assets: &Arc<Assets>,
) -> Result<(Arc<Rooms>, Router)> {
    let store = Arc::new(Store::open(
        &settings.data.join("arcade.sqlite"),
        settings.data_bytes,
    )?);
    let keep = {
        let store = store.clone();
        move |closed| {
            let store = store.clone();
            async move { arcade::keep(&store, closed).await }
        }
    };
    if let Some(cluster) = &cluster {
        cluster.be_arcade(keep.clone()).await?;
    }
    let log = settings.log.clone();
    let keeper: Keeper = Box::new(move |closed| {
        let log = log.clone();
        let warn = move |why| log(format!("error: a match's result is lost: {why}"));
        keep(closed).map(|kept| kept.unwrap_or_else(warn)).boxed()
    });
    let rooms = Arc::new(Rooms::new(settings.clone(), metrics.clone(), keeper));
    let library = Arc::new(Library::new(
        folder,
        settings.clone(),
        store.clone(),
        metrics.clone(),
    ));
    library.look().await;
    if library.preparing() == 0 && library.all().is_empty() {
        (settings.log)(format!(
            "there are no games yet; `vitrine build --out {}/NAME.wasm` adds one",
            shown(folder)
        ));
    }
    tokio::spawn(library.clone().watch());
    let judging = Judging::start(
        settings.clone(),
        store.clone(),
        metrics.clone(),
        cluster.clone(),
    );
    let arcade = Arc::new(Arcade {
        settings: settings.clone(),
        judging: judging.await.map_err(std::io::Error::other)?,
        rooms: rooms.clone(),
        store,
        library,
        cluster,
    });
    let routes = api::routes()
        .merge(pages::routes(assets.clone()))
        .with_state(arcade);
    Ok((rooms.clone(), routes.merge(api::rooms::socket_route(rooms))))
}

async fn start_host(
    settings: &Arc<Settings>,
    metrics: &Arc<Metrics>,
    cluster: Option<Arc<Cluster>>,
) -> Result<(Arc<Rooms>, Router)> {
    let (cluster, url) = cluster.zip(settings.url.clone()).ok_or(ServeError::Idle)?;
    let reporter = cluster.clone();
    let keeper: Keeper = Box::new(move |closed| {
        let cluster = reporter.clone();
        async move { cluster.report(closed).await }.boxed()
    });
    let rooms = Arc::new(Rooms::new(settings.clone(), metrics.clone(), keeper));
    cluster.be_host(rooms.clone(), url).await?;
    Ok((rooms.clone(), api::rooms::socket_route(rooms)))
}

//! Starting and stopping. Every task that begins here is waited for here.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail};
use futures_util::future::OptionFuture;
use tokio::{
    net::TcpListener,
    time::{interval, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    app::App,
    catalog::Catalog,
    commands::AdminKey,
    config::Config,
    http::{self, Assets},
    hub::Driver,
    lan::lan_url,
    limits::Limits,
    metrics::Metrics,
    secrets::TokenHash,
    store::Store,
    workers::Workers,
};

/// With the second that closing the database may take, a stop is over within five.
const LONGEST_GOODBYE: Duration = Duration::from_secs(3);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
const PRUNE_EVERY: Duration = Duration::from_secs(3600);

/// A server that has its address and its database, and has restored what was in play.
pub(crate) struct Server {
    app: Arc<App>,
    driver: Driver,
    listener: TcpListener,
    metrics_listener: Option<TcpListener>,
    address: SocketAddr,
    admin_key: AdminKey,
}

impl Server {
    /// Does all that can fail at start-up.
    pub(crate) async fn open(config: Config) -> Result<Self> {
        let config = Arc::new(config);
        let catalog = Catalog::load(config.stages.as_deref())?;
        let store = Store::open(&config.database).await?;
        let listener = http::bind(config.listen, "--listen")?;
        let metrics_listener =
            config.metrics_listen.map(|address| http::bind(address, "--metrics-listen")).transpose()?;
        let address = listener.local_addr()?;
        let admin_key = AdminKey::create(&config.database, local_url(address))?;

        let open_files = rlimit::increase_nofile_limit(u64::MAX).map_or(1024, |limit| limit.min(1 << 30) as usize);
        let limits = Limits::new(&config.limits, open_files);
        if limits.most_sockets() < config.limits.max_connections {
            tracing::info!(
                open_files,
                sockets = limits.most_sockets(),
                "the limit on open files allows fewer sockets than --max-connections"
            );
        }
        let metrics = Arc::new(Metrics::new());
        let (driver, hub) = Driver::new(config.clone(), metrics.clone(), store.clone()).await?;
        let app = App {
            public_url: config
                .public_url
                .clone()
                .or_else(|| lan_url(address).filter(|_| !config.no_lan_address))
                .map(|url| url + "/"),
            admin_token: TokenHash::of(admin_key.token()),
            assets: Assets::new(),
            workers: Workers::new("popfall-slow", 2)?,
            sockets: TaskTracker::new(),
            stopping: CancellationToken::new(),
            config,
            store,
            hub,
            catalog,
            limits,
            metrics,
        };
        Ok(Self { app: Arc::new(app), driver, listener, metrics_listener, address, admin_key })
    }

    /// Where this machine reaches it.
    pub(crate) fn url(&self) -> String {
        local_url(self.address)
    }

    /// Where other machines reach it, if that is known.
    pub(crate) fn public_url(&self) -> Option<&str> {
        self.app.public_url.as_deref()
    }

    /// Where its metrics are, if they are on.
    pub(crate) fn metrics_url(&self) -> Option<String> {
        Some(format!("{}/metrics", local_url(self.metrics_listener.as_ref()?.local_addr().ok()?)))
    }

    /// Serves until `stop`. Returns once the players have been told and every write has landed.
    pub(crate) async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { app, driver, listener, metrics_listener, admin_key, .. } = self;
        let mut hub = tokio::spawn(driver.run(app.stopping.clone().cancelled_owned()));
        let shared = app.clone();
        let mut rest = tokio::spawn(async move {
            let metrics = OptionFuture::from(
                metrics_listener.map(|listener| http::serve(listener, http::metrics_router(&shared), &shared)),
            );
            tokio::join!(
                http::serve(listener, http::router(&shared), &shared),
                metrics,
                shared.stopping.run_until_cancelled(tidy(&shared))
            );
            shared.sockets.close();
            shared.sockets.wait().await;
        });
        tokio::select! {
            () = stop => tracing::info!("stopping"),
            // All that was acknowledged is stored, so a restart is the best repair.
            _ = &mut hub => bail!("the hub failed; restart the server"),
        }
        app.stopping.cancel();
        tokio::select! {
            _ = async { tokio::join!(&mut hub, &mut rest) } => {}
            () = sleep(LONGEST_GOODBYE) => tracing::warn!("some connections did not close in time"),
        }
        hub.abort();
        rest.abort();
        drop(admin_key);
        let _ = timeout(Duration::from_secs(1), app.store.close()).await;
        Ok(())
    }
}

async fn tidy(app: &App) {
    let (mut sweeps, mut prunings) = (interval(SWEEP_EVERY), interval(PRUNE_EVERY));
    loop {
        tokio::select! {
            _ = sweeps.tick() => drop(app.limits.sweep()),
            _ = prunings.tick() => match app.store.prune(&app.config.retention).await {
                Ok(0) => {}
                Ok(removed) => tracing::info!(removed, "removed what had been kept for long enough"),
                Err(error) => tracing::warn!(%error, "cannot remove old records"),
            },
        }
    }
}

pub(crate) fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}")
}

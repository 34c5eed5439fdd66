//! Accepting connections. axum's own loop has no header timeout, no `TCP_NODELAY` and a short backlog.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use axum::{Router, extract::Request};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::task::TaskTracker;

use crate::{
    app::App,
    limits::{Origin, is_trusted},
};

/// After a restart, everyone comes back at once.
const BACKLOG: u32 = 8192;
/// Left alone, the kernel would hold megabytes for each client that has stopped reading.
const SEND_BUFFER: u32 = 128 * 1024;
const LONGEST_HEADERS: usize = 16 * 1024;

pub(crate) fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("the address {address} is already in use; stop what uses it, or choose another with {flag}")
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

/// Returns when the server is stopping and the requests in progress have been answered.
pub(crate) async fn serve(listener: TcpListener, router: Router, app: &Arc<App>) {
    let connections = TaskTracker::new();
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(Duration::from_secs(app.config.limits.hello_seconds.into()))
        .max_buf_size(LONGEST_HEADERS);
    while let Some(accepted) = app.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                // Most likely no file is left to open, and trying again at once would spin.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let origin = (!is_trusted(peer.ip(), &app.config.trusted_proxies)).then(|| Origin::of(peer.ip()));
        let Ok(pass) = app.limits.http.enter(origin).inspect_err(|&code| app.metrics.count_refusal(code)) else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(peer);
            router.call(request)
        });
        let (connection, stopping) =
            (builder.serve_connection(TokioIo::new(stream), service).with_upgrades(), app.stopping.clone());
        connections.spawn(async move {
            let (_pass, mut connection) = (pass, std::pin::pin!(connection));
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        });
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}

//! Accepting connections. axum's own loop has no timeouts, no `TCP_NODELAY` and a short backlog.

use std::{convert::Infallible, io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use axum::{Router, extract::Request, response::Response};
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
use tokio_io_timeout::TimeoutWriter;
use tokio_util::task::TaskTracker;

use crate::{
    base::address::{Address, is_trusted},
    services::{Caller, Services},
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
pub(crate) async fn serve(listener: TcpListener, router: Router, services: &Arc<Services>) {
    let (config, connections, mut builder) = (&services.config, TaskTracker::new(), http1::Builder::new());
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(Duration::from_secs(config.limits.hello_seconds.into()))
        .max_buf_size(LONGEST_HEADERS);
    while let Some(accepted) = services.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                // Most likely no file is left to open, and trying again at once would spin.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let address = (!is_trusted(peer.ip(), &config.trusted_proxies)).then(|| Address::of(peer.ip()));
        let Ok(pass) = services.limits.http.enter(address, 1).inspect_err(|&code| services.metrics.count_refusal(code))
        else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        // A client that has stopped reading is cut off, before and after an upgrade.
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(Duration::from_secs(config.limits.silence_seconds.into())));
        let (router, shared, stopping) = (router.clone(), services.clone(), services.stopping.clone());
        let service = service_fn(move |request| arrive(request, peer, router.clone(), shared.clone()));
        let connection = builder.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades();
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

async fn arrive(
    mut request: Request<Incoming>,
    peer: SocketAddr,
    router: Router,
    services: Arc<Services>,
) -> Result<Response, Infallible> {
    let address = Address::of_request(peer.ip(), request.headers(), &services.config.trusted_proxies);
    // However many connections an address floods with requests, only a few start before all other tasks have run.
    let place = services.limits.lanes.arrivals.enter(address, None).await;
    tokio::task::yield_now().await;
    drop(place);
    request.extensions_mut().insert(Caller { services, address });
    TowerToHyperService::new(router).call(request).await
}

//! The one TLS library that the socket and the API share.

/// rustls picks no provider by itself here. If the program has chosen one, that stays, and serves as well.
pub(crate) fn choose_tls_provider() {
    #[allow(deprecated, reason = "the successor adds post-quantum key exchange, but takes minutes to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

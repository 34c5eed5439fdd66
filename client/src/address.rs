//! Where a server is.

use std::{fmt, str::FromStr};

use tokio_tungstenite::tungstenite::http::Uri;

use crate::Error;

/// A server's base address, such as `http://127.0.0.1:8080` or `https://example.org/games/popfall`.
///
/// `ws://` and `wss://` mean the same as `http://` and `https://`, and no scheme means `http://`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    secure: bool,
    host: String,
    /// Host, port and path prefix, with no slash at the end.
    rest: String,
}

impl Address {
    /// The host's name or IP address.
    pub fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}://{}/ws", if self.secure { "wss" } else { "ws" }, self.rest)
    }

    pub(crate) fn unreachable(&self, cause: impl ToString) -> Error {
        Error::Unreachable { server: self.to_string(), cause: cause.to_string() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}://{}", if self.secure { "https" } else { "http" }, self.rest)
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::BadAddress(text.into());
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return Err(bad()),
        };
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| bad())?;
        let authority = uri.authority().filter(|authority| !authority.host().is_empty()).ok_or_else(bad)?;
        let path = uri.path().trim_end_matches('/');
        let prefix = path.strip_suffix("/ws").filter(|_| scheme.starts_with(['w', 'W'])).unwrap_or(path);
        Ok(Self { secure, host: authority.host().to_ascii_lowercase(), rest: format!("{authority}{prefix}") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_tls_and_the_path_prefix() {
        for (text, socket) in [
            ("localhost:8080", "ws://localhost:8080/ws"),
            ("http://[::1]:8080/", "ws://[::1]:8080/ws"),
            ("https://example.org/games/popfall/#/room/ABCDEF", "wss://example.org/games/popfall/ws"),
            ("wss://example.org/popfall/ws", "wss://example.org/popfall/ws"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().socket_url(), socket);
        }
        for text in ["", "ftp://example.org", "http://", "not an address"] {
            assert_eq!(text.parse::<Address>(), Err(Error::BadAddress(text.into())));
        }
    }
}

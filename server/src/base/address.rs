//! Finding out whom a limit counts against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// A client's address. An IPv6 network hands each customer a whole /64, so that counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Address(IpAddr);

impl Address {
    pub(crate) fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Self(address),
        }
    }

    /// Walks `X-Forwarded-For` from the right, for as long as a trusted proxy wrote the entry.
    pub(crate) fn of_request(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let entries =
            headers.get_all("x-forwarded-for").iter().rev().flat_map(|value| value.to_str().unwrap_or("").rsplit(','));
        let parse = |entry: &str| entry.parse().ok().or_else(|| Some(entry.parse::<SocketAddr>().ok()?.ip()));
        let mut forwarded = entries.map(|entry| parse(entry.trim()));
        let mut client = peer;
        while is_trusted(client, proxies)
            && let Some(Some(earlier)) = forwarded.next()
        {
            client = earlier;
        }
        Self::of(client)
    }
}

pub(crate) fn is_trusted(address: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|range| range.contains(&address.to_canonical()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let client = |peer: &str, forwarded: &str| {
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            Address::of_request(peer.parse().unwrap(), &headers, &["127.0.0.0/8".parse().unwrap()]).0.to_string()
        };
        assert_eq!(client("192.0.2.1", "198.51.100.7"), "192.0.2.1");
        assert_eq!(client("127.0.0.1", "203.0.113.9, 198.51.100.7"), "198.51.100.7");
        assert_eq!(client("::ffff:127.0.0.1", "203.0.113.9, 198.51.100.7:4000, 127.0.0.2"), "198.51.100.7");
        assert_eq!(client("127.0.0.1", "203.0.113.9, nonsense"), "127.0.0.1");
        assert_eq!(client("127.0.0.1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
    }
}

//! Limits on addresses and players, and finding out a client's address.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use popfall_protocol::{Code, PlayerId};

use crate::config;

const CHAT_BURST: NonZeroU32 = NonZeroU32::new(5).unwrap();
const ACTION_BURST: NonZeroU32 = NonZeroU32::new(40).unwrap();
/// A browser opens this many plain connections to load a page.
const HTTP_CONNECTIONS_PER_PLAYER: usize = 6;

/// Whom a limit counts against. An IPv6 network hands each customer a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin(IpAddr);

impl Origin {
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
        let parse = |entry: &str| entry.parse().ok().or_else(|| Some(entry.parse::<std::net::SocketAddr>().ok()?.ip()));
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

/// A rate for each key, or no limit at all.
pub(crate) struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>);

impl<K: Hash + Eq + Clone> Rate<K> {
    pub(crate) fn check(&self, key: K) -> Result<(), Code> {
        self.0.as_ref().map_or(Ok(()), |limiter| limiter.check_key(&key).map_err(|_| Code::RateLimited))
    }

    fn sweep(&self) -> usize {
        self.0.as_ref().map_or(0, |limiter| {
            limiter.retain_recent();
            limiter.shrink_to_fit();
            limiter.len()
        })
    }
}

/// Counts what is open at once.
pub(crate) struct Gate {
    most: usize,
    most_per_origin: usize,
    open: Mutex<(usize, HashMap<Origin, usize>)>,
}

/// A place that is given back when this is dropped.
pub(crate) struct Pass(Arc<Gate>, Option<Origin>);

impl Gate {
    /// Without an origin, only the total counts.
    pub(crate) fn enter(self: &Arc<Self>, origin: Option<Origin>) -> Result<Pass, Code> {
        let (total, by_origin) = &mut *self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if *total >= self.most {
            return Err(Code::ServerFull);
        }
        if let Some(origin) = origin {
            if by_origin.get(&origin).copied().unwrap_or(0) >= self.most_per_origin {
                return Err(Code::TooManyConnections);
            }
            *by_origin.entry(origin).or_default() += 1;
        }
        *total += 1;
        Ok(Pass(self.clone(), origin))
    }

    /// How many places are taken, and by how many origins.
    pub(crate) fn usage(&self) -> (usize, usize) {
        let (total, by_origin) = &*self.open.lock().unwrap_or_else(PoisonError::into_inner);
        (*total, by_origin.len())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let (total, by_origin) = &mut *self.0.open.lock().unwrap_or_else(PoisonError::into_inner);
        *total -= 1;
        if let Some(origin) = self.1
            && let Some(count) = by_origin.get_mut(&origin)
        {
            *count -= 1;
            if *count == 0 {
                by_origin.remove(&origin);
            }
        }
    }
}

pub(crate) struct Limits {
    pub(crate) sockets: Arc<Gate>,
    /// Connections that have not become sockets.
    pub(crate) http: Arc<Gate>,
    pub(crate) requests: Rate<Origin>,
    pub(crate) guests: Rate<Origin>,
    pub(crate) logins: Rate<Origin>,
    pub(crate) joins: Rate<Origin>,
    /// By address too, so that nobody can lock a player out by guessing.
    pub(crate) guesses: Rate<(PlayerId, Origin)>,
    pub(crate) actions: Rate<PlayerId>,
    pub(crate) starts: Rate<PlayerId>,
    pub(crate) chats: Rate<PlayerId>,
}

impl Limits {
    /// `open_files` is what the system allows; sockets leave some of it for pages and the database.
    pub(crate) fn new(config: &config::Limits, open_files: usize) -> Self {
        fn rate<K: Hash + Eq + Clone>(is_on: bool, quota: Quota) -> Rate<K> {
            Rate(is_on.then(|| RateLimiter::keyed(quota)))
        }
        let is_on = !config.no_rate_limits;
        let per_origin = if is_on { config.max_connections_per_address } else { usize::MAX };
        let gate = |most, most_per_origin| Arc::new(Gate { most, most_per_origin, open: Mutex::default() });
        let usable = open_files.saturating_sub(64);
        let sockets = config.max_connections.min(usable - usable / 20);
        let guesses = NonZeroU32::new(config.logins_per_minute.get() / 10).unwrap_or(NonZeroU32::MIN);
        Self {
            sockets: gate(sockets, per_origin),
            http: gate(usable, per_origin.max(10).saturating_mul(HTTP_CONNECTIONS_PER_PLAYER)),
            requests: rate(is_on, Quota::per_minute(config.requests_per_minute)),
            guests: rate(is_on, Quota::per_hour(config.guests_per_hour)),
            logins: rate(is_on, Quota::per_minute(config.logins_per_minute)),
            joins: rate(is_on, Quota::per_minute(config.joins_per_minute)),
            guesses: rate(is_on, Quota::per_minute(guesses)),
            starts: rate(is_on, Quota::per_minute(config.starts_per_minute)),
            actions: rate(is_on, Quota::per_minute(config.actions_per_minute).allow_burst(ACTION_BURST)),
            chats: rate(true, Quota::per_minute(config.chats_per_minute).allow_burst(CHAT_BURST)),
        }
    }

    pub(crate) fn most_sockets(&self) -> usize {
        self.sockets.most
    }

    /// Forgets every key whose allowance is whole again, and returns how many are left.
    pub(crate) fn sweep(&self) -> usize {
        let by_origin = [&self.requests, &self.guests, &self.logins, &self.joins].map(Rate::sweep);
        let by_player = [&self.actions, &self.starts, &self.chats].map(Rate::sweep);
        by_origin.into_iter().chain(by_player).sum::<usize>() + self.guesses.sweep() + self.sockets.usage().1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let origin = |peer: &str, forwarded: &str| {
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            Origin::of_request(peer.parse().unwrap(), &headers, &["127.0.0.0/8".parse().unwrap()]).0.to_string()
        };
        assert_eq!(origin("192.0.2.1", "198.51.100.7"), "192.0.2.1");
        assert_eq!(origin("127.0.0.1", "203.0.113.9, 198.51.100.7"), "198.51.100.7");
        assert_eq!(origin("::ffff:127.0.0.1", "203.0.113.9, 198.51.100.7:4000, 127.0.0.2"), "198.51.100.7");
        assert_eq!(origin("127.0.0.1", "203.0.113.9, nonsense"), "127.0.0.1");
        assert_eq!(origin("127.0.0.1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
    }
}

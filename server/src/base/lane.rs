//! Fair queues for costly work. Past a bound, work waits.
//!
//! A job queues first among its account's, then among its address's, and only then among everyone's. So however many
//! jobs one address has waiting, another's job has only a few of them ahead of it.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, Weak},
};

use popfall_protocol::PlayerId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{address::Address, lock};

/// One kind of work. Each kind has its own, so that a flood of one holds up no other.
pub(crate) struct Lane {
    accounts: Keyed<PlayerId, Semaphore>,
    addresses: Keyed<Address, Semaphore>,
    per_address: usize,
    everyone: Arc<Semaphore>,
}

/// Leave to work, until this is dropped.
pub(crate) struct Place {
    _permits: (Option<OwnedSemaphorePermit>, OwnedSemaphorePermit, OwnedSemaphorePermit),
}

impl Lane {
    pub(super) fn new(at_once: usize, per_address: usize) -> Self {
        let (accounts, addresses) = Default::default();
        Self { accounts, addresses, per_address: per_address.min(at_once), everyone: Semaphore::new(at_once).into() }
    }

    /// An account has one job at a time.
    pub(crate) async fn enter(&self, address: Address, account: Option<PlayerId>) -> Place {
        let own = match account {
            Some(account) => Some(acquire(self.accounts.get(account, || Semaphore::new(1))).await),
            None => None,
        };
        let local = acquire(self.addresses.get(address, || Semaphore::new(self.per_address))).await;
        Place { _permits: (own, local, acquire(self.everyone.clone()).await) }
    }

    pub(super) fn sweep(&self) -> usize {
        self.accounts.sweep() + self.addresses.sweep()
    }
}

pub(super) async fn acquire(semaphore: Arc<Semaphore>) -> OwnedSemaphorePermit {
    semaphore.acquire_owned().await.expect("no semaphore is ever closed")
}

/// A value for each key, which lives for as long as someone holds it.
pub(super) struct Keyed<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Keyed<K, V> {
    pub(super) fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut values = lock(&self.0);
        let known = values.entry(key).or_default();
        known.upgrade().unwrap_or_else(|| {
            let value = Arc::new(make());
            *known = Arc::downgrade(&value);
            value
        })
    }

    /// Forgets the keys whose values are gone, and gives how many are left.
    pub(super) fn sweep(&self) -> usize {
        let mut values = lock(&self.0);
        values.retain(|_, value| value.strong_count() > 0);
        values.shrink_to_fit();
        values.len()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_late_job_goes_ahead_of_the_crowd_of_another_address_or_account() {
        let (lane, order) = (Lane::new(1, 1), RefCell::new(Vec::new()));
        let jobs = [(1, 1); 20].into_iter().chain([(1, 2), (2, 3)]);
        join_all(jobs.map(async |(address, account)| {
            let _place = lane.enter(Address::of([10, 0, 0, address].into()), Some(PlayerId::from_bits(account))).await;
            tokio::task::yield_now().await;
            order.borrow_mut().push(account);
        }))
        .await;
        assert_eq!((&order.borrow()[..4], lane.sweep()), (&[1, 3, 2, 1][..], 0));
    }
}

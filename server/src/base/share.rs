//! Fair shares of the one task that plays every game.
//!
//! An address has only a few requests with that task at a time, so another's move never waits behind more than those.
//! A costly request, such as a huge cascade, also runs up a debt of time for its address, and whoever made it waits
//! for that to be paid before their next. Nothing is refused, and cheap requests run up no debt.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use popfall_protocol::PlayerId;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, sleep_until},
};

use super::{
    address::Address,
    lane::{Shared, acquire},
    lock,
};

const REQUESTS_AT_ONCE: usize = 4;
/// In the long run, an address's costly requests get a fifth of the task's time, and make 20 MB a second.
const DEBT_PER_TIME: u32 = 5;
const DEBT_PER_BYTE: Duration = Duration::from_nanos(50);
const LEAST_DEBT: Duration = Duration::from_millis(1);
/// So much debt makes nobody wait.
const CREDIT: Duration = Duration::from_secs(1);
/// No request takes longer, unless the process itself was stopped.
const LONGEST_WORK: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Pacer {
    addresses: Shared<Address, AddressShare>,
    /// Kept past a player's connection, so that reconnecting pays no debt.
    players: Mutex<HashMap<(Address, PlayerId), Arc<PlayerShare>>>,
}

struct AddressShare {
    requests: Arc<Semaphore>,
    paid_at: Mutex<Instant>,
}

struct PlayerShare {
    address: Arc<AddressShare>,
    waits_until: Mutex<Option<Instant>>,
}

/// One player's way to turns. The default has no limit.
#[derive(Default)]
pub(crate) struct Pace(Option<Arc<PlayerShare>>);

/// Leave for one request, until this is dropped. The default is for what the server does of its own accord.
#[derive(Default)]
pub(crate) struct Turn(Option<(Arc<PlayerShare>, OwnedSemaphorePermit)>);

impl Pacer {
    pub(super) fn pace(&self, address: Address, player: PlayerId) -> Pace {
        let fresh =
            || AddressShare { requests: Semaphore::new(REQUESTS_AT_ONCE).into(), paid_at: Instant::now().into() };
        let share =
            || PlayerShare { address: self.addresses.get(address, fresh), waits_until: Mutex::default() }.into();
        Pace(Some(lock(&self.players).entry((address, player)).or_insert_with(share).clone()))
    }

    pub(super) fn sweep(&self) -> usize {
        let mut players = lock(&self.players);
        players.retain(|_, share| Arc::strong_count(share) > 1 || share.wait().is_some());
        players.len() + self.addresses.sweep()
    }
}

impl PlayerShare {
    fn wait(&self) -> Option<Instant> {
        let mut until = lock(&self.waits_until);
        *until = until.filter(|&until| until > Instant::now());
        *until
    }
}

impl Pace {
    pub(crate) fn try_turn(&self) -> Option<Turn> {
        let Some(share) = &self.0 else { return Some(Turn(None)) };
        let permit = share.wait().is_none().then(|| share.address.requests.clone().try_acquire_owned().ok())??;
        Some(Turn(Some((share.clone(), permit))))
    }

    pub(crate) async fn turn(&self) -> Turn {
        while let Some(until) = self.0.as_ref().and_then(|share| share.wait()) {
            sleep_until(until).await;
        }
        self.turn_despite_debt().await
    }

    pub(crate) async fn turn_despite_debt(&self) -> Turn {
        let Some(share) = &self.0 else { return Turn(None) };
        Turn(Some((share.clone(), acquire(share.address.requests.clone()).await)))
    }
}

impl Turn {
    /// `work` is how long the request took, and `bytes` what it gave to send and to store.
    pub(crate) fn charge(&self, work: Duration, bytes: usize, is_exempt: impl FnOnce() -> bool) {
        let Some((share, _)) = &self.0 else { return };
        let debt = (work.min(LONGEST_WORK) * DEBT_PER_TIME).max(DEBT_PER_BYTE * bytes.try_into().unwrap_or(u32::MAX));
        if debt >= LEAST_DEBT && !is_exempt() {
            let mut paid_at = lock(&share.address.paid_at);
            *paid_at = Instant::now().max(*paid_at) + debt;
            *lock(&share.waits_until) = paid_at.checked_sub(CREDIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(pacer: &Pacer, address: u8, player: u64) -> Pace {
        pacer.pace(Address::of([10, 0, 0, address].into()), PlayerId::from_bits(player))
    }

    #[test]
    fn only_the_maker_of_a_costly_request_waits_and_reconnecting_does_not_help() {
        let pacer = Pacer::default();
        pace(&pacer, 1, 1).try_turn().unwrap().charge(Duration::ZERO, 2_000_000_000, || false);
        pace(&pacer, 1, 2).try_turn().unwrap().charge(Duration::from_micros(20), 2000, || false);
        pace(&pacer, 2, 3).try_turn().unwrap().charge(Duration::from_millis(5), 700_000, || false);
        pacer.sweep();
        let has_turn =
            [(1, 1), (1, 2), (2, 3)].map(|(address, player)| pace(&pacer, address, player).try_turn().is_some());
        assert_eq!(has_turn, [false, true, true]);
    }

    #[test]
    fn an_address_has_only_a_few_requests_at_a_time() {
        let pacer = Pacer::default();
        let turns: Vec<_> = (0..50).filter_map(|player| pace(&pacer, 1, player).try_turn()).collect();
        assert!(turns.len() == REQUESTS_AT_ONCE && pace(&pacer, 2, 50).try_turn().is_some());
        drop(turns);
        assert_eq!(pacer.sweep(), 0);
    }
}

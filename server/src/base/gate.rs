//! Bounds on what is held at once, in all and by one address: connections, or bytes. Past a bound, it refuses.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex},
};

use popfall_protocol::Code;

use super::{address::Address, lock};

pub(crate) struct Gate {
    most: usize,
    most_per_address: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// An amount that is given back when this is dropped.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    address: Option<Address>,
    amount: usize,
}

impl Gate {
    pub(crate) fn new(most: usize, most_per_address: usize) -> Arc<Self> {
        Arc::new(Self { most, most_per_address, held: Mutex::default() })
    }

    /// Without an address, only the total counts.
    pub(crate) fn enter(self: &Arc<Self>, address: Option<Address>, amount: usize) -> Result<Pass, Code> {
        let mut pass = self.empty_pass(address);
        pass.resize(amount).map(|()| pass)
    }

    pub(crate) fn empty_pass(self: &Arc<Self>, address: Option<Address>) -> Pass {
        Pass { gate: self.clone(), address, amount: 0 }
    }

    pub(crate) fn most(&self) -> usize {
        self.most
    }

    pub(crate) fn total(&self) -> usize {
        lock(&self.held).total
    }

    pub(super) fn addresses(&self) -> usize {
        lock(&self.held).by_address.len()
    }
}

impl Pass {
    /// Shrinking never fails, and a failure changes nothing.
    pub(crate) fn resize(&mut self, amount: usize) -> Result<(), Code> {
        if amount == self.amount {
            return Ok(());
        }
        let mut held = lock(&self.gate.held);
        let total = held.total - self.amount + amount;
        if total > self.gate.most {
            return Err(Code::ServerFull);
        }
        if let Some(address) = self.address {
            let own = held.by_address.get(&address).unwrap_or(&0) - self.amount + amount;
            match held.by_address.entry(address) {
                _ if own > self.gate.most_per_address => return Err(Code::TooManyConnections),
                Entry::Occupied(entry) if own == 0 => drop(entry.remove()),
                entry => drop(entry.insert_entry(own)),
            }
        }
        (held.total, self.amount) = (total, amount);
        Ok(())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let _ = self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_bounded_before_the_whole_is_and_nothing_is_left_over() {
        let (gate, [first, second]) = (Gate::new(10, 6), [1, 2].map(|last| Some(Address::of([10, 0, 0, last].into()))));
        let mut large = gate.enter(first, 6).unwrap();
        assert_eq!(gate.enter(first, 1).err(), Some(Code::TooManyConnections));
        assert_eq!(gate.enter(second, 5).err(), Some(Code::ServerFull));
        large.resize(5).unwrap();
        drop((gate.enter(second, 5).unwrap(), large));
        assert_eq!((gate.total(), gate.addresses()), (0, 0));
    }
}

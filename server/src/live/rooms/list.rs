//! The public list of rooms. It is kept in order as rooms change, so that reading it costs the same for any number.

use std::{collections::BTreeSet, sync::Arc};

use popfall_protocol::{
    api::RoomListing,
    wire::{ServerMessage, topic},
};

use super::Room;
use crate::{
    live::{ConnectionId, Map, Tick, context::Context, timers::Timer},
    model::RoomCode,
};

const LONGEST: usize = 100;
const UPDATED_EVERY_MS: Tick = 1000;

type Rooms = Map<RoomCode, Box<Room>>;

/// Lobbies come before matches, and those with a free seat first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Order {
    pub(super) is_playing: bool,
    pub(super) is_full: bool,
}

#[derive(Default)]
pub(super) struct RoomList {
    ordered: BTreeSet<(Order, RoomCode)>,
    orders: Map<RoomCode, Order>,
    /// Until a listed room changes.
    top: Option<Arc<[RoomListing]>>,
    followers: BTreeSet<ConnectionId>,
    /// What all the followers have, if they have the same.
    followers_have: Option<Arc<[RoomListing]>>,
    next_update: Tick,
}

impl RoomList {
    /// Notes that a room has changed. Without an order, it is not listed.
    pub(super) fn place(&mut self, code: RoomCode, order: Option<Order>, context: &mut Context) {
        let earlier = self.orders.remove(&code).inspect(|&earlier| _ = self.ordered.remove(&(earlier, code)));
        if let Some(order) = order {
            self.orders.insert(code, order);
            self.ordered.insert((order, code));
        }
        if earlier.or(order).is_some() {
            self.top = None;
            if !self.followers.is_empty() {
                context.timers.wake_by(Timer::RoomList, self.next_update);
            }
        }
    }

    pub(super) fn top(&mut self, rooms: &Rooms) -> Arc<[RoomListing]> {
        let listings = || self.ordered.iter().take(LONGEST).map(|(_, code)| rooms[code].listing()).collect();
        self.top.get_or_insert_with(listings).clone()
    }

    pub(super) fn follow(&mut self, follower: ConnectionId, rooms: &Rooms, context: &mut Context) {
        let top = self.top(rooms);
        self.followers.insert(follower);
        context.out.send([follower], update(&top));
        self.followers_have =
            Some(top).filter(|top| self.followers.len() == 1 || self.followers_have.as_ref() == Some(top));
    }

    pub(super) fn unfollow(&mut self, follower: ConnectionId) {
        self.followers.remove(&follower);
    }

    pub(super) fn update_followers(&mut self, rooms: &Rooms, context: &mut Context) {
        let top = self.top(rooms);
        self.next_update = context.now.tick + UPDATED_EVERY_MS;
        if self.followers_have.as_ref() != Some(&top) {
            context.out.send(self.followers.iter().copied(), update(&top));
            self.followers_have = Some(top);
        }
    }

    #[cfg(test)]
    pub(super) fn check(&self, rooms: &Rooms) {
        let listed: BTreeSet<_> = rooms.values().filter_map(|room| Some((room.rank()?, room.code()))).collect();
        assert!(listed == self.ordered && listed.len() == self.orders.len());
        let listings = listed.iter().take(LONGEST).map(|(_, code)| rooms[code].listing());
        assert!(self.top.as_ref().is_none_or(|top| top.iter().cloned().eq(listings)), "the list is out of date");
    }
}

fn update(listings: &[RoomListing]) -> ServerMessage {
    let body = serde_json::to_value(listings).expect("listings have string keys");
    ServerMessage::Update { topic: topic::ROOMS.into(), body }
}

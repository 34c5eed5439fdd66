//! Bringing rooms and matches back after a restart.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Hub, RoomCode, Scope, Table, room::Room, table::void_saved};
use crate::{
    config::Config,
    metrics::Metrics,
    store::{Recovered, Write},
};

impl Hub {
    /// A room or a match that cannot be read is closed or voided, and takes no other with it.
    pub(super) fn recover(config: Arc<Config>, metrics: Arc<Metrics>, recovered: Recovered) -> Self {
        let mut hub = Self::new(config.clone(), metrics, recovered.next_batch);
        for (code, record) in recovered.rooms {
            match RoomCode::parse(&code).zip(record) {
                Some((code, record)) => hub.insert_room(Room::restore(code, record, hub.desk.now)),
                None => {
                    tracing::error!(room = code, "a room cannot be read, and is closed");
                    hub.desk.out.write(Write::CloseRoom { code });
                }
            }
        }
        let restore = |saved: crate::store::SavedGame| {
            (saved.room.as_deref().and_then(RoomCode::parse), Table::restore(saved, &config))
        };
        let restored: Vec<_> = recovered.matches.into_par_iter().map(restore).collect();
        for (code, table) in restored {
            match (code.and_then(|code| hub.rooms.get_mut(&code)).filter(|room| room.running.is_none()), table) {
                (Some(room), Ok(table)) => room.restore_match(table, hub.desk.now),
                (None, Ok(table)) => drop(table.void(&mut hub.desk)),
                (_, Err(saved)) => drop(void_saved(*saved, &mut hub.desk)),
            }
        }
        for code in hub.rooms.keys().copied().collect::<Vec<_>>() {
            hub.guarded(Scope::Room(code), |hub| hub.with_room(code, |_, _| ()).unwrap_or(()));
        }
        hub.desk.schedule_journal_trim();
        let matches = hub.rooms.values().filter(|room| room.running.is_some()).count();
        tracing::info!(rooms = hub.rooms.len(), matches, "restored what was in play");
        hub
    }
}

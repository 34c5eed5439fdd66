//! The migrations, embedded. They are listed here because sqlx's macro would have SQLite compiled twice.

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

/// Each one's version is its place, from 1.
const MIGRATIONS: &[(&str, &str)] = &[("initial", include_str!("../../../migrations/0001_initial.sql"))];

pub(super) fn migrator() -> Migrator {
    let migration = |(&(name, sql), version): (&(&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect())
}

//! The migrations, embedded. They are listed here because sqlx's macro would have SQLite compiled twice.

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

/// Each one's version is its place, from 1.
const MIGRATIONS: &[(&str, &str)] = &[
    ("initial", include_str!("../../../migrations/0001_initial.sql")),
    ("names deletions uptime", include_str!("../../../migrations/0002_names_deletions_uptime.sql")),
];

pub(super) fn migrator() -> Migrator {
    let migration = |(&(name, sql), version): (&(&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_is_listed_in_order() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../migrations")).unwrap();
        let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let files = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
        assert!(files.eq(super::MIGRATIONS.iter().map(|&(_, sql)| sql)));
    }
}

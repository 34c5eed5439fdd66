-- Ids are random 60-bit numbers, and times are milliseconds since 1970.

CREATE TABLE accounts (
    id            BIGINT PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE, -- the name, case-folded
    password_hash TEXT,                 -- none for a guest
    banned        BOOLEAN NOT NULL DEFAULT FALSE,
    created_at    BIGINT NOT NULL,
    seen_at       BIGINT NOT NULL       -- at most a day behind
);
CREATE INDEX accounts_idle_guests ON accounts (seen_at) WHERE password_hash IS NULL;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY, -- SHA-256
    account    BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_by_account ON tokens (account, created_at);

-- The rules of a game, once for each distinct content.
CREATE TABLE headers (
    id   BIGINT PRIMARY KEY, -- from the SHA-256 of the body
    body TEXT NOT NULL
);

CREATE TABLE rooms (
    code      TEXT PRIMARY KEY,
    record    TEXT,  -- none once it has closed
    closed_at BIGINT
);
CREATE INDEX rooms_closed ON rooms (closed_at) WHERE closed_at IS NOT NULL;

-- Games in progress: a match has a room, and a stage an account.
-- The whole log is `log` followed by the game's later entries in the journal.
CREATE TABLE games (
    id         BIGINT PRIMARY KEY,
    room       TEXT,
    account    BIGINT REFERENCES accounts (id) ON DELETE CASCADE,
    stage      TEXT,
    header     BIGINT NOT NULL,
    seed       BLOB NOT NULL,
    record     TEXT NOT NULL,
    touched_at BIGINT NOT NULL,
    entries    BIGINT NOT NULL, -- how many `log` holds
    log        BLOB NOT NULL
);
CREATE INDEX games_by_account ON games (account, stage) WHERE account IS NOT NULL;
CREATE INDEX games_abandoned ON games (touched_at) WHERE account IS NOT NULL;

-- One row a commit, holding the new entries of every game. It has no index and no constraint, so
-- that an append is cheap and no game's entry can fail another's.
CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
);

-- Finished games, each with its replay.
CREATE TABLE results (
    id          BIGINT PRIMARY KEY,
    finished_at BIGINT NOT NULL,
    header      BIGINT NOT NULL,
    seed        BLOB NOT NULL,
    record      TEXT NOT NULL,
    log         BLOB NOT NULL
);
CREATE INDEX results_by_age ON results (finished_at);

CREATE TABLE result_players (
    account       BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    finished_at   BIGINT NOT NULL,
    game          BIGINT NOT NULL,
    is_match      BOOLEAN NOT NULL,
    rated_against BIGINT,
    PRIMARY KEY (account, finished_at, game)
) WITHOUT ROWID;
CREATE INDEX result_players_by_age ON result_players (finished_at);

CREATE TABLE progress (
    account    BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    stage      TEXT NOT NULL,
    stars      INTEGER NOT NULL DEFAULT 0,
    best_score BIGINT NOT NULL DEFAULT 0,
    attempts   BIGINT NOT NULL,
    PRIMARY KEY (account, stage)
) WITHOUT ROWID;

-- `listed` repeats "registered and not banned", so that a leaderboard is one index scan.
CREATE TABLE scores (
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    stage   TEXT NOT NULL,
    content BIGINT NOT NULL, -- an edit that affects play starts a new table
    score   BIGINT NOT NULL,
    game    BIGINT NOT NULL,
    set_at  BIGINT NOT NULL,
    listed  BOOLEAN NOT NULL,
    PRIMARY KEY (account, stage, content)
) WITHOUT ROWID;
CREATE INDEX scores_ranked ON scores (stage, content, listed, score DESC, set_at, account);

CREATE TABLE ratings (
    account    BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    queue      TEXT NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches    BIGINT NOT NULL,
    wins       BIGINT NOT NULL,
    rated_at   BIGINT NOT NULL,
    listed     BOOLEAN NOT NULL,
    PRIMARY KEY (account, queue)
) WITHOUT ROWID;
CREATE INDEX ratings_ranked ON ratings (queue, listed, rating DESC, account);

-- Times are milliseconds since 1970, and hashes are lowercase hex.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name in lowercase, without spaces or punctuation.
    folded TEXT NOT NULL UNIQUE,
    secret_hash TEXT NOT NULL UNIQUE,
    created INTEGER NOT NULL
) STRICT;

-- The file itself is builds/HASH.wasm.
CREATE TABLE builds (
    hash TEXT PRIMARY KEY,
    facts TEXT NOT NULL,
    icon BLOB,
    picture BLOB
) STRICT;

-- Every build that a game has had.
CREATE TABLE versions (
    build TEXT NOT NULL REFERENCES builds,
    game TEXT NOT NULL,
    PRIMARY KEY (build, game)
) STRICT;

CREATE TABLE rules (
    hash TEXT PRIMARY KEY,
    file TEXT NOT NULL
) STRICT;

CREATE TABLE tickets (
    id TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    build TEXT NOT NULL REFERENCES builds,
    rules TEXT NOT NULL REFERENCES rules,
    -- Names what the score is, and which end of it is best.
    board TEXT NOT NULL,
    seed INTEGER NOT NULL,
    tick_rate REAL NOT NULL,
    issued INTEGER NOT NULL,
    -- Null once it is used.
    expires INTEGER
) STRICT;
CREATE INDEX tickets_by_expiry ON tickets (expires) WHERE expires IS NOT NULL;
CREATE INDEX tickets_by_player ON tickets (player, game, board);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    ticket TEXT NOT NULL UNIQUE REFERENCES tickets ON DELETE CASCADE,
    ticks INTEGER NOT NULL,
    claim REAL,
    submitted INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('pending', 'ranked', 'rejected', 'failed')),
    -- These three are JSON.
    rejection TEXT,
    score TEXT,
    found_values TEXT,
    -- The score, or its negative, so that less is always better.
    cost REAL
) STRICT;
CREATE INDEX runs_to_judge ON runs (number) WHERE status IN ('pending', 'failed');

CREATE TABLE recordings (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    file BLOB NOT NULL
) STRICT;

-- Each player's best run on each board.
CREATE TABLE entries (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    player INTEGER NOT NULL,
    cost REAL NOT NULL,
    UNIQUE (player, game, board)
) STRICT;
CREATE INDEX entries_by_rank ON entries (game, board, cost, run);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    build TEXT NOT NULL REFERENCES builds,
    -- The address and id of the process that holds it; null for the arcade's own.
    host_url TEXT,
    host_id TEXT,
    listed INTEGER NOT NULL,
    created INTEGER NOT NULL,
    start TEXT NOT NULL,
    -- JSON, once it is over.
    result TEXT,
    recording BLOB
) STRICT;
CREATE INDEX listed_rooms ON rooms (game, created) WHERE listed;

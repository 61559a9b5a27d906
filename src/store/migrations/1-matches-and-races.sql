CREATE TABLE rosters (
    id   INTEGER PRIMARY KEY,
    json TEXT NOT NULL UNIQUE
);

-- Small rows, so that listing never reads a match's history.
CREATE TABLE matches (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    roster_id     INTEGER NOT NULL REFERENCES rosters,
    rules_version INTEGER NOT NULL,
    started_ms    INTEGER NOT NULL,
    updated_ms    INTEGER NOT NULL,
    finished      INTEGER NOT NULL DEFAULT 0,
    -- The window had it open last, and opens it again at its next start.
    in_window     INTEGER NOT NULL DEFAULT 0,
    -- When the user last asked on the command line for it to play in the window.
    go_ahead_ms   INTEGER,
    summary       TEXT NOT NULL
);
CREATE INDEX matches_by_time ON matches (finished, updated_ms);

CREATE TABLE match_states (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    -- JSON, compressed with zlib.
    state    BLOB NOT NULL
);

CREATE TABLE match_log (
    id       INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    entry    TEXT NOT NULL
);
CREATE INDEX match_log_by_match ON match_log (match_id);

CREATE TABLE races (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game       TEXT NOT NULL,
    level      TEXT NOT NULL,
    outcome    TEXT NOT NULL,
    started_ms INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    excerpt    TEXT NOT NULL,
    project    TEXT NOT NULL,
    mid_task   INTEGER NOT NULL,
    -- What the game adds, as JSON: [[name, number], ...].
    facts      TEXT NOT NULL
);

-- The minigame board in progress, in a form that only the window knows.
CREATE TABLE board (
    slot INTEGER PRIMARY KEY CHECK (slot = 1),
    json TEXT NOT NULL
);

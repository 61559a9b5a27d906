CREATE TABLE chat_lines (
    id       INTEGER PRIMARY KEY,
    pet      TEXT NOT NULL,
    by_user  INTEGER NOT NULL,
    text     TEXT NOT NULL,
    sticker  TEXT,
    is_whole INTEGER NOT NULL,
    at_ms    INTEGER NOT NULL
);
CREATE INDEX chat_lines_by_time ON chat_lines (pet, at_ms);

-- An id is never used twice, so an order about an erased fact cannot reach another.
CREATE TABLE pet_facts (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    pet  TEXT NOT NULL,
    text TEXT NOT NULL
);

-- A flag is set while it has a row.
CREATE TABLE pet_flags (
    name TEXT PRIMARY KEY
);

-- The timer's requests, by local date.
CREATE TABLE murmur_days (
    day   TEXT PRIMARY KEY,
    count INTEGER NOT NULL
);

CREATE TABLE tokens (
    slot         INTEGER PRIMARY KEY CHECK (slot = 1),
    since_ms     INTEGER NOT NULL,
    agent_input  INTEGER NOT NULL DEFAULT 0,
    agent_output INTEGER NOT NULL DEFAULT 0,
    chat         INTEGER NOT NULL DEFAULT 0,
    murmurs      INTEGER NOT NULL DEFAULT 0,
    matches      INTEGER NOT NULL DEFAULT 0,
    desk         INTEGER NOT NULL DEFAULT 0
);
INSERT INTO tokens (slot, since_ms) VALUES (1, CAST(unixepoch('subsec') * 1000 AS INTEGER));

-- The last entry of each session's log that was counted, by whichever of our processes saw it first.
CREATE TABLE token_marks (
    session TEXT PRIMARY KEY,
    entry   INTEGER NOT NULL,
    at_ms   INTEGER NOT NULL
);

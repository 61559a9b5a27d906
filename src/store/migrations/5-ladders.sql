CREATE TABLE ladders (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    roster_id     INTEGER NOT NULL REFERENCES rosters,
    rules_version INTEGER NOT NULL,
    started_ms    INTEGER NOT NULL,
    plan          TEXT NOT NULL,
    allowance     TEXT NOT NULL,
    -- Why it last stopped. While it runs this says "paused", which is how it comes back if the process dies.
    halt          TEXT NOT NULL
);

-- A ladder's matches are stored like any other, but stay out of the record book.
ALTER TABLE matches ADD COLUMN ladder_id INTEGER REFERENCES ladders ON DELETE CASCADE;
ALTER TABLE matches ADD COLUMN fixture INTEGER;
CREATE UNIQUE INDEX matches_by_ladder ON matches (ladder_id, fixture) WHERE ladder_id IS NOT NULL;
DROP INDEX matches_by_time;
CREATE INDEX matches_by_time ON matches (finished, updated_ms) WHERE ladder_id IS NULL;

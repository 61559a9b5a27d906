-- A session in the normal mode has no row.
CREATE TABLE desk_modes (
    session TEXT PRIMARY KEY,
    mode TEXT NOT NULL,
    since_ms INTEGER NOT NULL
) STRICT;

-- With neither a report nor a reason for none, it is still running in the relay `instance`.
CREATE TABLE desk_reviews (
    session TEXT NOT NULL,
    turn INTEGER NOT NULL,
    instance TEXT NOT NULL,
    report TEXT,
    unavailable TEXT,
    sent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, turn)
) STRICT;

CREATE TABLE desk_routes (
    session TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;

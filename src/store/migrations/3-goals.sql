-- LoopX's goals that are bound to a session. A session has one goal at most, and a goal one session.
CREATE TABLE goals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL UNIQUE,
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    state TEXT NOT NULL, -- JSON
    UNIQUE (folder, name)
) STRICT;

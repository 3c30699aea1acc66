INSERT INTO records (key, json) VALUES ('stale-columns', 'true') ON CONFLICT DO NOTHING;

-- JSON; NULL where the game does not tell.
ALTER TABLE games ADD COLUMN speed TEXT;

-- JSON: what the review says of the owner's play. NULL until it has been checked deeply.
ALTER TABLE analyses ADD COLUMN digest TEXT;

-- Positions to spar from. Their scores are worked out from the games that began there.
CREATE TABLE saved_positions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position_key INTEGER NOT NULL,
    side TEXT NOT NULL CHECK (side IN ('white', 'black')),
    name TEXT NOT NULL,
    line TEXT NOT NULL, -- JSON
    opponent TEXT NOT NULL, -- JSON
    UNIQUE (position_key, side, opponent)
) STRICT;

CREATE TABLE drills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position_key INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('mistake', 'repertoire')),
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    exercise TEXT NOT NULL, -- JSON
    need REAL NOT NULL, -- orders the new ones; 0 sets a drill aside and keeps its schedule
    -- FSRS's memory, and dates as 2024-03-09. All are NULL until the first answer.
    stability REAL,
    difficulty REAL,
    first_seen TEXT,
    last_seen TEXT,
    due TEXT,
    UNIQUE (position_key, kind)
) STRICT;
CREATE INDEX drills_by_game ON drills (game_id);

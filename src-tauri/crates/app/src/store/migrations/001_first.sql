-- One database holds one account. Ids are never reused, as saved games name them.

CREATE TABLE account (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    name TEXT NOT NULL,
    password_hash TEXT,
    failed_tries INTEGER NOT NULL DEFAULT 0,
    last_failure_ms INTEGER NOT NULL DEFAULT 0,
    signed_in INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Small JSON documents: the game in progress, settings.
CREATE TABLE records (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

-- The library. Rows are narrow, so that a search reads little; the moves are in game_texts.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    duplicate_key INTEGER UNIQUE, -- NULL for games played here, which are never duplicates
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    white_rating INTEGER,
    black_rating INTEGER,
    result TEXT NOT NULL,
    date TEXT NOT NULL, -- sorts as text; empty when unknown
    opening TEXT NOT NULL, -- the family, without the variation
    plies INTEGER NOT NULL,
    search TEXT NOT NULL,
    own_side TEXT CHECK (own_side IN ('white', 'black')),
    opponent TEXT -- JSON; set for games played here
) STRICT;
CREATE INDEX games_by_date ON games (date, id);
CREATE INDEX games_by_opponent ON games (opponent) WHERE opponent IS NOT NULL;

CREATE TABLE game_texts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;

-- What features know about a game beyond its moves, as JSON.
CREATE TABLE game_notes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (game_id, key)
) STRICT;

CREATE TABLE rivals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    recipe TEXT NOT NULL -- JSON: whom to copy, and the filter
) STRICT;

CREATE TABLE rival_sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rival_id INTEGER NOT NULL REFERENCES rivals ON DELETE CASCADE,
    source TEXT NOT NULL, -- JSON
    cursor TEXT, -- JSON: how far its downloads have come
    report TEXT, -- JSON: what they left out
    due INTEGER NOT NULL -- whether the next job downloads from it
) STRICT;

-- A rival's own copy of its games, so that tidying the library never weakens a model.
CREATE TABLE rival_games (
    id INTEGER PRIMARY KEY,
    rival_id INTEGER NOT NULL REFERENCES rivals ON DELETE CASCADE,
    duplicate_key INTEGER NOT NULL,
    source_id INTEGER, -- NULL for the games that came in a model file
    side TEXT NOT NULL CHECK (side IN ('white', 'black')),
    player TEXT NOT NULL, -- who had that side
    date TEXT NOT NULL,
    pgn TEXT NOT NULL,
    UNIQUE (rival_id, duplicate_key)
) STRICT;
CREATE INDEX rival_games_by_source ON rival_games (source_id);

CREATE TABLE models (
    rival_id INTEGER PRIMARY KEY REFERENCES rivals ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    games INTEGER NOT NULL,
    card TEXT NOT NULL, -- JSON: what the rivals screen shows
    file BLOB NOT NULL
) STRICT;

-- A job lasts until its model is stored; one with a failure waits for a retry.
CREATE TABLE jobs (
    rival_id INTEGER PRIMARY KEY REFERENCES rivals ON DELETE CASCADE,
    position INTEGER NOT NULL,
    failure TEXT, -- JSON
    checkpoint BLOB
) STRICT;

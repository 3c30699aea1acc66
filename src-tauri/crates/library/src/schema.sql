-- What the owner has. Times are in milliseconds since 1970.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL, -- the same on every device
    changed INTEGER NOT NULL,
    own_side TEXT CHECK (own_side IN ('white', 'black')), -- of a game played here
    opponent TEXT, -- JSON; likewise
    packed BLOB NOT NULL
) STRICT;
CREATE INDEX games_by_opponent ON games (opponent) WHERE opponent IS NOT NULL;

-- What features know about a game beyond its moves, as JSON.
CREATE TABLE IF NOT EXISTS game_notes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (game_id, key)
) STRICT;

-- Games in the bin. With a time of 0 they have left it, and stay only for a rival.
CREATE TABLE deleted_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    deleted INTEGER NOT NULL
) STRICT;

CREATE TABLE erased_games (uid INTEGER NOT NULL, deleted INTEGER NOT NULL) STRICT;
CREATE INDEX erased_games_by_uid ON erased_games (uid);

-- The names and usernames that are the owner's, as JSON.
CREATE TABLE claims (alias TEXT PRIMARY KEY, changed INTEGER NOT NULL) STRICT;

-- All the rest is worked out from the games, so backups and rescues leave it out.

-- A spelling or a username. Those of one person have the same `person`.
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    fide_id INTEGER NOT NULL, -- 0 for none
    site TEXT NOT NULL, -- JSON
    games INTEGER NOT NULL,
    person INTEGER NOT NULL,
    family INTEGER NOT NULL, -- all the names that could be one person's
    newest_date INTEGER NOT NULL, -- as in a summary
    newest_game INTEGER NOT NULL,
    UNIQUE (name, fide_id, site)
) STRICT;
CREATE INDEX names_by_family ON names (family);
CREATE INDEX names_by_games ON names (games);
CREATE TABLE family_keys (
    key TEXT PRIMARY KEY,
    name_id INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE appearances (
    name_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (name_id, game_id)
) STRICT, WITHOUT ROWID;

-- An event with its site, or an opening with its family.
CREATE TABLE labels (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE, family TEXT) STRICT;
-- The words of each name, and under the negative of its id, of each label.
CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = "ascii tokenchars '_'");

-- Hashes that copies of a game share.
CREATE TABLE copy_keys (
    key INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (key, game_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE summaries (block INTEGER PRIMARY KEY, packed BLOB NOT NULL) STRICT;

CREATE TABLE facts (segment INTEGER PRIMARY KEY, games INTEGER NOT NULL, packed BLOB NOT NULL) STRICT;

CREATE TABLE positions (
    page INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    packed BLOB NOT NULL,
    PRIMARY KEY (page, segment)
) STRICT;

-- Columns that are worked out from a game's text are filled in after the last migration.
INSERT INTO records (key, json) VALUES ('stale-columns', 'true') ON CONFLICT DO NOTHING;

ALTER TABLE games ADD COLUMN moves_key INTEGER NOT NULL DEFAULT 0;
-- As `alias_key` writes them; NULL for nobody, and in games played here.
ALTER TABLE games ADD COLUMN white_alias TEXT;
ALTER TABLE games ADD COLUMN black_alias TEXT;
ALTER TABLE games ADD COLUMN rating_pool TEXT NOT NULL DEFAULT '';
-- A game that only rivals need is kept out of the library, so that tidying never weakens a model.
ALTER TABLE games ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
CREATE INDEX own_games_by_date ON games (date, id) WHERE own_side IS NOT NULL;
CREATE INDEX listed_games ON games (id, listed) WHERE listed = 1;
CREATE INDEX games_by_moves ON games (moves_key);
CREATE INDEX games_by_white ON games (listed, white_alias);
CREATE INDEX games_by_black ON games (listed, black_alias);

UPDATE records
SET key = 'me', json = json_object('aliases', json((
    SELECT json_group_array(json_object('name', value ->> 'username', 'site', value ->> 'site'))
    FROM json_each(records.json))))
WHERE key = 'linked-usernames';

-- Whether it is made of the owner's own games.
ALTER TABLE rivals ADD COLUMN own INTEGER NOT NULL DEFAULT 0;
UPDATE rivals SET own = 1
WHERE (name, recipe ->> 'subject') IN (VALUES ('Me', 'player'), ('Those who beat me', 'nemesis'))
  AND id IN (SELECT rival_id FROM rival_sources WHERE source ->> 'kind' = 'online');

-- JSON: the filter that the present model was trained under.
ALTER TABLE rivals ADD COLUMN trained_filter TEXT;
UPDATE rivals SET trained_filter = recipe -> 'filter' WHERE id IN (SELECT rival_id FROM models);

-- A change that the present model does not have yet.
ALTER TABLE rival_sources ADD COLUMN pending TEXT CHECK (pending IN ('added', 'removed'));
UPDATE rival_sources
SET source = json_object('kind', 'pgn', 'player', json_object('name', source ->> 'player'))
WHERE source ->> 'kind' = 'pgn';
UPDATE rival_sources SET source = '{"kind":"pgn","player":{"name":"Anonymous"}}'
WHERE source ->> 'kind' = 'winner' AND source ->> '$.handle.username' = 'Anonymous';
INSERT INTO rival_sources (rival_id, source, due)
SELECT DISTINCT rival_id, '{"kind":"modelFile"}', 0 FROM rival_games
WHERE source_id IS NULL OR source_id NOT IN (SELECT id FROM rival_sources);

-- Each game is stored once, and a rival's sources point to it.
INSERT INTO games (duplicate_key, white, black, result, date, opening, plies, search, listed)
SELECT duplicate_key, '', '', '*', date, '', 0, '', 0 FROM rival_games WHERE true
ORDER BY id ON CONFLICT DO NOTHING;
INSERT INTO game_texts (game_id, pgn)
SELECT games.id, pgn FROM rival_games JOIN games USING (duplicate_key) WHERE NOT listed
ON CONFLICT DO NOTHING;

CREATE TABLE source_games (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES rival_sources ON DELETE CASCADE,
    game_id INTEGER NOT NULL REFERENCES games,
    side TEXT NOT NULL CHECK (side IN ('white', 'black')),
    UNIQUE (source_id, game_id)
) STRICT;
CREATE INDEX source_games_by_game ON source_games (game_id);
INSERT INTO source_games (id, source_id, game_id, side)
SELECT old.id, coalesce(
           (SELECT id FROM rival_sources WHERE id = old.source_id),
           (SELECT id FROM rival_sources WHERE rival_id = old.rival_id AND source ->> 'kind' = 'modelFile')),
       games.id, side
FROM rival_games AS old JOIN games USING (duplicate_key);
DROP TABLE rival_games;

-- A job lasts until its work is stored; one with a failure waits for a retry.
ALTER TABLE jobs RENAME TO old_jobs;
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    task TEXT NOT NULL, -- JSON
    title TEXT NOT NULL,
    chore INTEGER NOT NULL, -- whether it gives way to all others
    rival_id INTEGER REFERENCES rivals ON DELETE CASCADE,
    position INTEGER NOT NULL,
    failure TEXT, -- JSON
    checkpoint BLOB,
    UNIQUE (kind, task)
) STRICT;
INSERT INTO jobs (kind, task, title, chore, rival_id, position, failure, checkpoint)
SELECT 'train', CAST(rival_id AS TEXT), name, 0, rival_id, position, failure, checkpoint
FROM old_jobs JOIN rivals ON rivals.id = rival_id;
DROP TABLE old_jobs;

-- A game's review. The stamp names the engine and all else that went into it.
CREATE TABLE analyses (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    json TEXT NOT NULL
) STRICT;

-- The index from positions to games: see positions.rs.
CREATE TABLE position_segments (segment INTEGER PRIMARY KEY, last_id INTEGER NOT NULL) STRICT;
CREATE TABLE position_pages (
    page INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (page, segment)
) STRICT;

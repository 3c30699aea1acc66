UPDATE sqlite_sequence SET name = 'games' WHERE name = 'old_games';

INSERT INTO claims SELECT value, 0 FROM records, json_each(records.json, '$.aliases')
WHERE records.key = 'me' ON CONFLICT DO NOTHING;
INSERT INTO records SELECT 'own-rating', json -> 'rating' FROM records
WHERE key = 'me' AND json ->> 'rating' IS NOT NULL;
DELETE FROM records WHERE key IN ('me', 'people-revision');
DELETE FROM jobs WHERE kind = 'index';

-- An unfinished import and an unfinished series become jobs. The series stays stopped.
INSERT INTO records SELECT 'import/' || file.key, json_object('address', file.value)
FROM records, json_each(records.json, '$.addresses') AS file WHERE records.key = 'unfinished-import';
INSERT INTO jobs (kind, task, title, chore, position)
SELECT 'import', 'null', 'The import', -1, 0 FROM records WHERE key = 'unfinished-import';
DELETE FROM records WHERE key = 'unfinished-import';
INSERT INTO jobs (kind, task, title, chore, position, failure)
SELECT 'series', 'null', 'The series', -1, 0, '{"kind":"cancelled","message":"Cancelled."}' FROM records
WHERE key = 'series-1' AND json_array_length(json, '$.games') < json ->> 'length';

-- The rivals' cards and the drills are worked out again at the next sign-in.
INSERT INTO records VALUES ('stale-columns', 'true') ON CONFLICT DO NOTHING;

-- Times are in milliseconds since 1970.
ALTER TABLE records ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivals ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivals ADD COLUMN deleted INTEGER; -- set while it is in the bin
ALTER TABLE saved_positions ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;

-- Lines of a repertoire in the bin, each as PGN from the first move.
CREATE TABLE deleted_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    side TEXT NOT NULL CHECK (side IN ('white', 'black')),
    title TEXT NOT NULL,
    pgn TEXT NOT NULL,
    deleted INTEGER NOT NULL
) STRICT;

-- The first answer of each day, with FSRS's memory after it. Dates are as 2024-03-09.
CREATE TABLE drill_answers (
    position_key INTEGER NOT NULL,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    is_right INTEGER, -- NULL where an earlier version kept only the schedule
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    due TEXT NOT NULL,
    changed INTEGER NOT NULL,
    PRIMARY KEY (position_key, kind, day)
) STRICT;
INSERT INTO drill_answers
SELECT position_key, kind, last_seen, NULL, stability, difficulty, due, 0 FROM drills WHERE due IS NOT NULL
UNION
SELECT position_key, kind, first_seen, NULL, stability, difficulty, due, 0 FROM drills WHERE due IS NOT NULL;

-- Each game that earns a drill has a row of its own. A repertoire's drill has no game.
ALTER TABLE drills RENAME TO old_drills;
DROP INDEX drills_by_game;
CREATE TABLE drills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position_key INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('mistake', 'repertoire')),
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    exercise TEXT NOT NULL, -- JSON
    need REAL NOT NULL -- orders the new ones
) STRICT;
CREATE INDEX drills_by_game ON drills (game_id);
INSERT INTO drills SELECT id, position_key, kind, game_id, exercise, need FROM old_drills WHERE need > 0;
DROP TABLE old_drills;

-- A repertoire is its colour's chapters, in order. Each is one game with variations.
CREATE TABLE chapters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE, -- the same on every device
    side TEXT NOT NULL CHECK (side IN ('white', 'black')),
    name TEXT NOT NULL,
    pgn TEXT NOT NULL,
    study TEXT NOT NULL, -- JSON: the Lichess study that it came from, or null
    is_edited INTEGER NOT NULL, -- whether it has been changed here
    changed INTEGER NOT NULL,
    deleted INTEGER, -- set while it is in the bin
    place INTEGER NOT NULL -- orders them, with the uid
) STRICT;

INSERT INTO chapters
SELECT NULL, key, substr(key, 12), 'My lines', json ->> '$', 'null', 1, changed, NULL, 0 FROM records
WHERE key IN ('repertoire-white', 'repertoire-black') ORDER BY key DESC;
DELETE FROM records WHERE key IN ('repertoire-white', 'repertoire-black', 'repertoire-revision');

ALTER TABLE deleted_lines ADD COLUMN chapter_id INTEGER;
UPDATE deleted_lines SET chapter_id = (SELECT id FROM chapters WHERE chapters.side = deleted_lines.side);

-- What is kept of the preparation against one opponent with one colour. All the text is JSON.
CREATE TABLE preparations (
    opponent TEXT NOT NULL,
    side TEXT NOT NULL,
    part TEXT NOT NULL CHECK (part IN ('plan', 'notes', 'revised', 'opened')),
    rival_id INTEGER REFERENCES rivals ON DELETE CASCADE,
    json TEXT NOT NULL,
    changed INTEGER NOT NULL,
    PRIMARY KEY (opponent, side, part)
) STRICT;

-- What the reference games have beyond a library's tables.

-- Tags that many games have together, such as an event's. The id is a hash of the text, or the
-- next that was free.
CREATE TABLE tag_sets (id INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;

-- A file, or a month of broadcasts. `state` is JSON.
CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL) STRICT;
-- A source's games, as runs of ids. A game can be in several.
CREATE TABLE source_games (
    source_id INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (source_id, first)
) STRICT, WITHOUT ROWID;

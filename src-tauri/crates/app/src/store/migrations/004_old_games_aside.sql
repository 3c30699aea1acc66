-- The games wait here while the library's tables are made, and are moved in before the last step.
CREATE TABLE old_games (
    id INTEGER PRIMARY KEY,
    own_side TEXT,
    opponent TEXT,
    listed INTEGER NOT NULL
) STRICT;
INSERT INTO old_games SELECT id, iif(opponent IS NULL, NULL, own_side), opponent, listed FROM games;

-- A restored database had each table's last id twice.
DELETE FROM sqlite_sequence WHERE rowid NOT IN (
    SELECT rowid FROM (SELECT rowid, max(seq) FROM sqlite_sequence GROUP BY name));
UPDATE sqlite_sequence SET name = 'old_games' WHERE name = 'games';

-- Only its games told a deepened nemesis's winners from those whom they beat.
UPDATE rival_sources SET source = json_set(source, '$.kind', 'libraryWinner')
WHERE source ->> 'kind' = 'pgn'
  AND rival_id IN (SELECT id FROM rivals WHERE recipe ->> 'subject' = 'deepNemesis')
  AND EXISTS (SELECT 1 FROM source_games JOIN games ON games.id = game_id
              WHERE source_id = rival_sources.id
                AND instr(iif(side = 'white', white, black), source ->> '$.player.name'));

-- A source finds its games in the library. It points only to those that it could not find there.
DELETE FROM source_games
WHERE game_id IN (SELECT id FROM games WHERE listed)
  AND source_id NOT IN (SELECT id FROM rival_sources WHERE source ->> 'kind' = 'modelFile');

DROP TABLE games;
DROP TABLE position_pages;
DROP TABLE position_segments;

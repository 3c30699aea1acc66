INSERT INTO records (key, json) VALUES ('stale-columns', 'true') ON CONFLICT DO NOTHING;

-- Finds a copy of a game that has fewer or more moves. NULL for a game that can have none.
ALTER TABLE games ADD COLUMN beginning_key INTEGER;
CREATE INDEX games_by_beginning ON games (beginning_key) WHERE beginning_key IS NOT NULL;

-- Ratings, speeds and sites are read from more tags, so each game's are worked out again.
INSERT INTO records (key, json) VALUES ('stale-columns', 'true') ON CONFLICT DO NOTHING;

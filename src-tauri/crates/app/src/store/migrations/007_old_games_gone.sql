DROP TABLE old_games;
DROP TABLE game_texts;

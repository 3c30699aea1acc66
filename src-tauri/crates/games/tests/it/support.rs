use copychess_chess::Game;
use copychess_games::{SkipReason, prelude::*, read_bytes};
use shakmaty::san::San;

/// A game with castling on both sides, en passant, a promotion and two knights that reach one square.
pub const MOVES: &str = "1. e4 Nf6 2. e5 d5 3. exd6 Bg4 4. dxc7 Nc6 5. cxd8=Q+ Rxd8 6. Nf3 e5 \
    7. Be2 Bc5 8. d3 O-O 9. Nbd2 Rfe8 10. Nb3 Bb6 11. Be3 h6 12. Qd2 Kh7 13. O-O-O";

pub fn pgn(tags: &[(&str, &str)], moves: &str) -> String {
    let tags: String = tags
        .iter()
        .map(|(name, value)| format!("[{name} \"{value}\"]\n"))
        .collect();
    format!("{tags}\n{moves}\n\n")
}

pub fn game(tags: &[(&str, &str)]) -> Game {
    Game::from_pgn(&pgn(tags, MOVES)).unwrap()
}

pub fn read(bytes: impl Into<Vec<u8>>) -> Vec<Result<Game, SkipReason>> {
    let entries = read_bytes(bytes.into()).unwrap().enumerate();
    let check_index = |(index, entry): (usize, Result<copychess_games::Entry, _>)| {
        let entry = entry.unwrap();
        assert_eq!(entry.index, index);
        entry.game
    };
    entries.map(check_index).collect()
}

pub fn only_game(bytes: impl Into<Vec<u8>>) -> Game {
    let mut games = read(bytes);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

pub fn san(game: &Game) -> String {
    let moves = game
        .positions()
        .map(|(before, ply)| San::from_move(&before, ply.mv).to_string());
    moves.collect::<Vec<_>>().join(" ")
}

/// The notes on the first game.
pub fn notes(text: &str) -> Vec<String> {
    let entry = read_bytes(text.into()).unwrap().next().unwrap().unwrap();
    entry.notes.iter().map(ToString::to_string).collect()
}

/// The moves of a written game, on one line.
pub fn movetext(pgn: &str) -> String {
    let moves = pgn.split("\n\n").nth(1).unwrap();
    moves.replace('\n', " ").replace(" )", ")")
}

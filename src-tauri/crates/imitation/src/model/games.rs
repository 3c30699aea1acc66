//! A player's games in a few bytes a move, in a form that no library's
//! internals decide.

use std::time::Duration;

use copychess_chess::{Game, Ply, Tags, fen_of};
use copychess_games::PlayerGame;
use serde::{Deserialize, Serialize};
use shakmaty::{
    CastlingMode, Chess, Color, Position, PositionError, Role, Square, fen::Fen, uci::UciMove,
};

/// `limits` measures one by walking these fields.
#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    plays_white: bool,
    tags: Vec<(String, String)>,
    /// None for the usual start.
    fen: Option<String>,
    /// The from-square, plus 64 times the to-square, plus 4,096 times the promotion.
    moves: Vec<u16>,
    /// Milliseconds left after each ply; empty in a game without clocks.
    clocks: Vec<Option<u32>>,
}

impl StoredGame {
    pub fn new(PlayerGame { game, side }: &PlayerGame) -> Self {
        let code = |ply: &Ply| match ply.mv.to_uci(CastlingMode::Standard) {
            UciMove::Normal {
                from,
                to,
                promotion,
            } => from as u16 | (to as u16) << 6 | promotion.map_or(0, |role| role as u16) << 12,
            _ => 0,
        };
        let milliseconds = |ply: &Ply| ply.clock.and_then(|left| left.as_millis().try_into().ok());
        let has_clocks = game.plies.iter().any(|ply| ply.clock.is_some());
        Self {
            plays_white: side.is_white(),
            tags: game
                .tags
                .iter()
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            fen: (game.start != Chess::default()).then(|| fen_of(&game.start)),
            moves: game.plies.iter().map(code).collect(),
            clocks: game
                .plies
                .iter()
                .filter(|_| has_clocks)
                .map(milliseconds)
                .collect(),
        }
    }

    /// None if the position or a move is not legal.
    pub fn restore(self) -> Option<PlayerGame> {
        let start: Chess = match self.fen {
            Some(fen) => (fen
                .parse::<Fen>()
                .ok()?
                .into_position(CastlingMode::Standard))
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check)
            .ok()?,
            None => Chess::default(),
        };
        let mut position = start.clone();
        let mut plies = Vec::with_capacity(self.moves.len());
        for (index, code) in self.moves.into_iter().map(u32::from).enumerate() {
            let (from, to) = (Square::new(code & 63), Square::new(code >> 6 & 63));
            let promotion = Role::try_from(code >> 12).ok();
            let mut ply = Ply::new(
                UciMove::Normal {
                    from,
                    to,
                    promotion,
                }
                .to_move(&position)
                .ok()?,
            );
            ply.clock = self
                .clocks
                .get(index)
                .copied()
                .flatten()
                .map(|left| Duration::from_millis(left.into()));
            position.play_unchecked(ply.mv);
            plies.push(ply);
        }
        let mut tags = Tags::default();
        self.tags
            .into_iter()
            .for_each(|(name, value)| tags.set(name, value));
        Some(PlayerGame {
            game: Game {
                tags,
                start,
                plies,
                ..Game::default()
            },
            side: Color::from_white(self.plays_white),
        })
    }
}

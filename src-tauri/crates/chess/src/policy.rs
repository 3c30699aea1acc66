use shakmaty::Move;

use crate::Game;

/// A model of a person's choice of move.
pub trait Policy: Sync {
    /// The legal moves at the end of `so_far` with their probabilities, likeliest first.
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)>;

    /// The same, with no more weight on errors than people give them. A model's own doubt would
    /// otherwise have a master leave a queen untaken two times in five.
    fn policy_in_play(&self, so_far: &Game) -> Vec<(Move, f32)> {
        self.policy(so_far)
    }

    /// The probability that each move of `game` had before it was played.
    fn odds_of_moves(&self, game: &Game) -> Vec<f32> {
        let played = |ply| probability_of(&self.policy(&game.beginning(ply)), game.plies[ply].mv);
        (0..game.plies.len()).map(played).collect()
    }
}

/// Zero for a move that `policy` does not list.
pub fn probability_of(policy: &[(Move, f32)], wanted: Move) -> f32 {
    let found = policy.iter().find(|&&(mv, _)| mv == wanted);
    found.map_or(0.0, |&(_, probability)| probability)
}

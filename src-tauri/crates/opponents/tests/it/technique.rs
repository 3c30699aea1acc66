use copychess_chess::{BoardEnding, Ply};
use copychess_engine::{Engine, Limit};
use copychess_opponents::Player;
use rand::{SeedableRng, rngs::StdRng};

use crate::{Shares, built_in, from_fen};

fn from_1200_up() -> impl Iterator<Item = Player> {
    let named = [
        "morphy",
        "steady-eddie",
        "prodigy",
        "old-reliable",
        "engine:3",
        "engine:4:human",
    ];
    named
        .map(built_in)
        .into_iter()
        .chain([1200, 1500].map(Player::typical))
}

#[test]
fn every_kind_of_opponent_mates_with_a_queen_or_a_rook() {
    let (mut defender, rng) = (Engine::built_in(), &mut StdRng::seed_from_u64(1));
    for player in from_1200_up() {
        for fen in [
            "8/8/8/4k3/8/8/8/KQ6 w - - 0 1",
            "8/8/8/4k3/8/8/8/KR6 w - - 0 1",
        ] {
            let mut ending = from_fen(fen);
            while ending.board_ending().is_none() {
                let mv = match ending.plies.len() % 2 {
                    0 => player.choose(&ending, rng).unwrap().mv,
                    _ => defender.best_move(&ending, Limit::nodes(5_000)).unwrap(),
                };
                ending.plies.push(Ply::new(mv));
            }
            let name = player.name();
            assert_eq!(
                ending.board_ending(),
                Some(BoardEnding::Checkmate),
                "{name}: {fen}"
            );
        }
    }
}

#[test]
fn nobody_abandons_a_pawn_or_stalemates_where_only_a_rook_wins() {
    let promotion = from_fen("8/1P6/k7/8/1K6/8/8/8 w - - 0 55");
    for player in from_1200_up() {
        assert_eq!(
            Shares::of(&player, &promotion, 8).moves(),
            ["b7b8r"],
            "{}",
            player.name()
        );
    }
}

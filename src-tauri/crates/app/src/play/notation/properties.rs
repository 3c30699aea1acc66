//! The typed-move reader on random games and random text. To fuzz it for longer:
//! `PROPTEST_CASES=20000 PROPTEST_RNG_SEED=$RANDOM cargo test --profile quick --workspace --lib notation`

use copychess_chess::uci_of;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use shakmaty::{Chess, Position, san::SanPlus};

use super::{TypedMove, read_move};

fn positions() -> impl Strategy<Value = Chess> {
    prop::collection::vec(any::<Index>(), 0..160).prop_map(|choices| {
        choices.iter().fold(Chess::new(), |mut position, choice| {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                position.play_unchecked(*choice.get(&moves));
            }
            position
        })
    })
}

fn config() -> ProptestConfig {
    let config = ProptestConfig {
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    match config.rng_seed {
        RngSeed::Random => ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..config
        },
        RngSeed::Fixed(_) => config,
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_way_of_writing_a_move_plays_another(position in positions()) {
        for mv in position.legal_moves() {
            let san = SanPlus::from_move(position.clone(), mv).to_string();
            for exact in [san.clone(), uci_of(mv)] {
                prop_assert_eq!(read_move(&position, &exact), TypedMove::Move(mv), "{}", exact);
            }
            let bare = san.replace(['x', '+', '#', '=', '-'], "");
            for loose in [bare.to_lowercase(), bare.to_uppercase(), san.to_uppercase(), bare] {
                let reading = read_move(&position, &loose);
                let offered = matches!(&reading, TypedMove::Unsure(moves) if moves.contains(&mv));
                // "b1c3" is from b1, even where it could be a bishop's move from the first rank.
                let is_coordinates = san.starts_with('B') && san[1..].starts_with(char::is_numeric);
                prop_assert!(reading == TypedMove::Move(mv) || offered || is_coordinates, "{}: {:?}", loose, reading);
            }
        }
    }

    #[test]
    fn any_text_gives_only_legal_moves(
        position in positions(),
        texts in prop::collection::vec("[KQRBNbnp]?[a-h]?[1-8]?x?[a-h][1-8]?[qnk]?|[a-hoO0-9x.=+ -]{0,8}|\\PC{0,6}", 40),
    ) {
        for text in texts {
            match read_move(&position, &text) {
                TypedMove::Move(mv) => prop_assert!(position.is_legal(mv)),
                TypedMove::Unsure(moves) => prop_assert!(moves.iter().all(|&mv| position.is_legal(mv))),
                TypedMove::Illegal(why) => prop_assert!(why != super::illegal::UNEXPLAINED, "{}", text),
                TypedMove::NotAMove => {}
            }
        }
    }
}

use copychess_chess::Game;
use copychess_opponents::{BuiltIn, Legend};

use crate::{Shares, built_in, game};

#[test]
fn every_legend_is_small_and_was_tuned_on_the_embedded_base() {
    for legend in Legend::ALL {
        let model = legend.model();
        assert_eq!(model.player(), legend.name());
        assert!(legend.file().len() <= 1_000_000, "{legend:?}");
        assert!(!model.needs_retraining(), "{legend:?}");
    }
}

#[test]
fn fischer_opens_with_the_kings_pawn_and_answers_it_with_the_sicilian() {
    let fischer = built_in("fischer");
    assert!(Shares::of(&fischer, &Game::default(), 40).get("e2e4") > 0.8);
    assert!(Shares::of(&fischer, &game("1. e4"), 40).get("c7c5") > 0.7);
}

#[test]
fn names_are_read_loosely_and_a_wrong_one_lists_the_right_ones() {
    for name in ["polgar", "Judit Polgar", "JUDIT-POLGAR"] {
        assert_eq!(name.parse().ok(), Some(BuiltIn::Legend(Legend::Polgar)));
    }
    let error = |name: &str| name.parse::<BuiltIn>().unwrap_err().to_string();
    assert!(error("fisher").contains("the names are fischer, carlsen"));
    assert!(error("engine:11").contains("a level from 1 to 10"));
}

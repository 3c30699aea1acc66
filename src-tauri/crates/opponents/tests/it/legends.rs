use copychess_chess::Game;
use copychess_opponents::Legend;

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

use copychess_chess::Game;
use copychess_coach::{GameStyle, History, StyleProfile, style::Field};
use copychess_games::PlayerGame;
use shakmaty::Color;

use crate::{game, games, go_on};

const QUIET: &str = "[TimeControl \"300+0\"]\n\n1. Nf3 {[%clk 0:04:50]} d5 2. g3 {[%clk 0:00:20]} c5 3. Bg2 Nc6 4. O-O e5 5. d3 Be7 \
    6. Nbd2 Nf6 7. e4 O-O 8. exd5 Nxd5 9. Re1 f6 10. c3 Be6 11. Qc2 Qd7 12. Nc4 Rad8 1/2-1/2";
const WILD: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 g6 4. Bxf7+ Kxf7 5. Qf3+ Nf6 6. Qb3+ d5 7. Qf3 Bg4 8. Qg3 dxe4 \
    9. h3 Be6 10. Qh4 Nd4 11. Qg5 Nxc2+ 12. Kd1 Nxa1 0-1";

fn profile(games: &[PlayerGame]) -> StyleProfile {
    StyleProfile::of(
        "Ada",
        copychess_games::RatingPool::COMMON.rating(1500),
        games,
        &mut go_on,
    )
    .unwrap()
}

fn reading(profile: &StyleProfile, id: &str) -> Option<(String, u32)> {
    let row = profile.traits.iter().find(|row| row.about.id == id)?;
    Some((row.reading.text.clone(), row.reading.sample))
}

#[test]
fn traits_count_what_their_definitions_say() {
    let quiet = profile(&games(Color::White, &[(1, QUIET)]));
    for (id, text, sample) in [
        ("development", "30%", 10),
        ("pawnPlay", "42%", 12),
        ("fianchetto", "100%", 1),
        ("modestKnights", "50%", 2),
        ("castling", "100%", 1),
        ("castlingMove", "4.0", 1),
        ("longStrides", "25%", 4),
        ("pawnTrading", "100%", 1),
        ("queenActivity", "50%", 2),
        ("checks", "0%", 12),
        ("timeTrouble", "50%", 2),
    ] {
        assert_eq!(reading(&quiet, id), Some((text.to_owned(), sample)), "{id}");
    }
    assert_eq!(reading(&quiet, "converting"), None);
}

#[test]
fn breadth_counts_changed_choices_in_known_positions() {
    let varied = games(
        Color::White,
        &[(2, "1. e4 e5 2. Nf3 *"), (1, "1. d4 d5 2. c4 *")],
    );
    assert_eq!(
        reading(&profile(&varied), "openingBreadth"),
        Some(("33%".to_owned(), 3))
    );
}

#[test]
fn more_games_narrow_the_interval_and_make_a_portrait() {
    let [few, many] =
        [1, 30].map(|count| profile(&games(Color::White, &[(count, QUIET), (count, WILD)])));
    let row = |profile: &StyleProfile, id| {
        profile
            .traits
            .iter()
            .find(|row| row.about.id == id)
            .unwrap()
            .clone()
    };
    let width = |profile| row(profile, "pawnPlay").interval.1 - row(profile, "pawnPlay").interval.0;
    assert!(width(&many) < width(&few));
    let queen = row(&many, "earlyQueen");
    assert!(queen.percentile > 90);
    assert_eq!(queen.examples[0].played.text, "2. Qh5");
    assert!(
        many.portrait
            .starts_with("Beside others rated about 1500 Lichess blitz, Ada tends to"),
        "{}",
        many.portrait
    );
}

#[test]
fn one_game_is_too_early_and_stays_near_the_typical() {
    let profile = profile(&games(Color::White, &[(1, WILD)]));
    assert!(profile.portrait.starts_with("It is too early") && profile.nearest_legend.is_none());
    for row in &profile.traits {
        assert!(
            row.too_early && row.interval.1 - row.interval.0 >= 10,
            "{}",
            row.about.id
        );
    }
}

#[test]
fn games_picked_for_being_won_show_no_skill_and_no_attack() {
    let groups =
        |profile: StyleProfile| Vec::from_iter(profile.traits.iter().map(|row| row.about.group));
    let [won, mixed] =
        [0, 6].map(|drawn| groups(profile(&games(Color::Black, &[(6, WILD), (drawn, QUIET)]))));
    assert!(
        mixed.contains(&"Skill")
            && won.contains(&"Pawns")
            && !won.contains(&"Skill")
            && !won.contains(&"Attack")
    );
}

#[test]
fn a_player_over_the_board_is_compared_with_others_there() {
    let typical = |field: Field| field.norms().0["middlegameAccuracy"].typical(2200);
    assert!(
        typical(Field::Board) > typical(Field::Blitz)
            && typical(Field::Blitz) > typical(Field::Bullet)
    );
}

#[test]
fn the_winners_habits_are_told_from_those_of_the_beaten() {
    let lost =
        "1. e4 g6 2. d4 Bg7 3. Nc3 b6 4. Be3 Bb7 5. Nf3 d6 6. Bd3 e6 7. O-O Ne7 8. Re1 O-O 0-1";
    let won =
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 d6 5. Be3 Bg4 6. Nc3 Nf6 7. O-O O-O 8. Re1 Re8 1-0";
    let contrast = profile(&games(Color::White, &[(12, lost), (12, won)]))
        .contrast
        .unwrap();
    assert_eq!((contrast.losses, contrast.wins), (12, 12));
    let fianchetto = contrast
        .differences
        .iter()
        .find(|difference| difference.about.id == "fianchetto")
        .unwrap();
    assert_eq!(
        [&fianchetto.winners, &fianchetto.player, &fianchetto.beaten].map(|group| group.value),
        [1.0, 0.0, 0.0]
    );
}

#[test]
fn one_game_stands_beside_the_usual_or_else_the_typical() {
    let earlier = games(Color::White, &[(6, QUIET)]);
    let style = GameStyle::of(&game(WILD), |side| History {
        rating: copychess_games::RatingPool::COMMON.rating(1500),
        games: side.fold_wb(&earlier, &[]),
    });
    let development = style
        .traits
        .iter()
        .find(|row| row.about.id == "development")
        .unwrap();
    assert_eq!(development.played.white.as_ref().unwrap().text, "10%");
    assert_eq!(
        (
            development.usual.white.text.as_str(),
            development.usual.white.sample
        ),
        ("30%", 60)
    );
    let (white, black) = (&style.sides.white, &style.sides.black);
    assert_eq!(
        (white.baseline.as_str(), black.baseline.as_str()),
        ("usual over 6 games", "typical at 1500 Lichess blitz")
    );
    assert_eq!((white.typicality, black.typicality), (Some(0), None));
    assert!(
        white
            .differences
            .iter()
            .any(|remark| remark.starts_with("Aggression")),
        "{:?}",
        white.differences
    );
    assert!(white.telling);
}

#[test]
fn a_game_without_moves_shows_no_style() {
    let style = GameStyle::of(&Game::default(), |side| {
        History::from_tags(&Game::default(), side)
    });
    assert!(style.traits.is_empty() && style.sides.white.nearest_legend.is_none());
    assert!(profile(&[]).traits.is_empty());
}

#[test]
fn a_berserk_clock_is_measured_against_its_own_half() {
    let moves = (0..15).map(|n| {
        let (ours, theirs) = [("Nf3", "Nf6"), ("Ng1", "Ng8")][n % 2];
        format!("{ours} {{[%clk 0:00:{}]}} {theirs} ", 150 - 9 * n)
    });
    let tags = r#"[Site "lichess.org"] [TimeControl "300+2"]"#;
    let pgn = format!("{tags} {}", String::from_iter(moves));
    let berserk = profile(&games(Color::White, &[(1, &pgn)]));
    assert_eq!(reading(&berserk, "openingTime"), Some(("84%".into(), 1)));
    assert_eq!(reading(&berserk, "timeTrouble"), Some(("0%".into(), 15)));
}

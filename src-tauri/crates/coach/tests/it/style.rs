use copychess_chess::{BothSides, Game};
use copychess_coach::{
    Cancelled, GameStyle, History, Person, Policy, StyleProfile,
    style::{BeatenBy, Field},
};
use copychess_games::{Alias, PlayerGame};
use shakmaty::{Color, Move, Position};

use crate::{game, games, go_on, indifferent};

const QUIET: &str = "[TimeControl \"300+0\"]\n\n1. Nf3 {[%clk 0:04:50]} d5 2. g3 {[%clk 0:00:20]} c5 3. Bg2 Nc6 4. O-O e5 5. d3 Be7 \
    6. Nbd2 Nf6 7. e4 O-O 8. exd5 Nxd5 9. Re1 f6 10. c3 Be6 11. Qc2 Qd7 12. Nc4 Rad8 1/2-1/2";
const WILD: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 g6 4. Bxf7+ Kxf7 5. Qf3+ Nf6 6. Qb3+ d5 7. Qf3 Bg4 8. Qg3 dxe4 \
    9. h3 Be6 10. Qh4 Nd4 11. Qg5 Nxc2+ 12. Kd1 Nxa1 0-1";

const CLASSICAL: &str = "1. e4 e5 2. d4 exd4 3. Qxd4 Nc6 4. Qe3 Nf6 5. Nc3 Bb4 6. Bd2 O-O 7. O-O-O Re8 \
    8. Bc4 d6 9. f3 Be6 10. g4 Bxc4 0-1";

fn profile(games: &[PlayerGame]) -> StyleProfile {
    StyleProfile::of(
        "Ada",
        copychess_games::RatingPool::COMMON.rating(1500),
        games,
        &|_| Ok::<_, Cancelled>(Vec::new()),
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

/// Plays as White did in `QUIET` while it can, and else the first legal move.
struct Creature;

impl Policy for Creature {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let (known, legal) = (game(QUIET).moves(), so_far.final_position().legal_moves());
        let usual = known
            .get(so_far.plies.len())
            .filter(|mv| legal.contains(mv));
        vec![(*usual.unwrap_or(&legal[0]), 1.0)]
    }
}

fn style_of(game: &Game, earlier: &[PlayerGame]) -> GameStyle {
    let peers = indifferent(1500);
    GameStyle::of(
        game,
        &BothSides::new(|side| Person {
            history: History {
                games: side.fold_wb(earlier, &[]),
                ..History::from_tags(game, side)
            },
            peers: &peers,
            model: side.is_white().then_some(&Creature as &dyn Policy),
        }),
    )
}

#[test]
fn one_game_has_a_kind_and_moves_that_were_like_its_player_or_not() {
    let earlier = games(Color::White, &[(30, QUIET)]);
    let [quiet, classical] = [QUIET, CLASSICAL].map(|pgn| style_of(&game(pgn), &earlier).sides);
    assert!(
        quiet
            .white
            .remarks
            .contains(&"Hypermodern: 1 fianchettoed bishop.".into()),
        "{:?}",
        quiet.white.remarks
    );
    assert_eq!(
        (quiet.white.most_like.len(), quiet.white.least_like.len()),
        (3, 0)
    );
    let centre = classical.white.places[0];
    assert!(centre.game < 50 && centre.usual > Some(50));
    let unlike = &classical.white.least_like[0];
    assert_eq!(
        (unlike.played.text.as_str(), unlike.odds.as_str()),
        (
            "1. e4",
            "Its odds were under 1%; 1. Nf3 was expected (over 99%)."
        )
    );
    assert!(classical.black.places[0].usual.is_none() && classical.black.least_like.is_empty());
}

#[test]
fn a_game_without_moves_shows_no_style() {
    assert_eq!(style_of(&Game::default(), &[]).to_string(), "");
    let nobody = profile(&[]);
    assert!(nobody.traits.is_empty() && nobody.axes.iter().all(|axis| !axis.measured));
}

#[test]
fn the_axes_come_in_one_order_and_tell_players_apart() {
    let [quiet, classical] =
        [QUIET, CLASSICAL].map(|pgn| profile(&games(Color::White, &[(20, pgn)])));
    let ids = Vec::from_iter(quiet.axes.iter().map(|row| row.axis.id));
    assert_eq!(
        ids,
        ["centre", "theory", "position", "king", "risk", "fight"]
    );
    let places = |index: usize| [&quiet, &classical].map(|it| it.axes[index].place.percentile);
    assert!(places(0)[0] > 90 && places(0)[1] < 50, "{:?}", places(0));
    let uncastled = profile(&games(Color::White, &[(20, WILD)])).axes[3]
        .place
        .percentile;
    assert!(places(3)[0] < 20 && uncastled > 50, "{uncastled}");
    assert!(
        quiet.axes[0].games[0]
            .title
            .ends_with("1 fianchettoed bishop")
    );
    assert!(!quiet.to_string().contains("Converting"));
}

#[test]
fn a_legend_is_named_only_if_both_halves_agree() {
    let legend = |list| profile(&games(Color::White, list)).nearest_legend;
    let (quiet, classical) = (legend(&[(20, QUIET)]), legend(&[(20, CLASSICAL)]));
    assert!(quiet.is_some() && quiet != classical);
    assert_eq!(legend(&[(20, QUIET), (20, CLASSICAL)]), None);
}

#[test]
fn structures_are_named_from_the_players_side() {
    let isolated = "1. e4 c6 2. d4 d5 3. exd5 cxd5 4. c4 Nf6 5. Nc3 e6 6. Nf3 Be7 7. cxd5 Nxd5 8. Bd3 Nc6 \
        9. O-O O-O 10. Re1 Bf6 11. Be4 Nce7 12. Ne5 g6 1-0";
    for (side, name, wins) in [(Color::White, "With", 4), (Color::Black, "Against", 0)] {
        let found = profile(&games(side, &[(4, isolated), (2, QUIET)])).structures;
        assert_eq!(found.len(), 1);
        assert_eq!(
            (found[0].name, found[0].record.wins),
            (format!("{name} the isolated queen's pawn").as_str(), wins)
        );
    }
}

#[test]
fn those_who_won_are_known_by_their_other_games() {
    let met = |number: usize| {
        let (name, result) = [("Flank", "1-0"), ("Centre", "0-1")][number % 2];
        games(
            Color::Black,
            &[(1, &format!(r#"[White "{name}{number}"] 1. e4 e5 {result}"#))],
        )
    };
    let own = Vec::from_iter((0..30).flat_map(met));
    let games_of = |alias: &Alias| {
        games(
            Color::White,
            &[(
                10,
                if alias.name.starts_with('F') {
                    QUIET
                } else {
                    CLASSICAL
                },
            )],
        )
    };
    assert_eq!(
        BeatenBy::of(&own, 1500, &|_| Err("unreadable")).err(),
        Some("unreadable")
    );
    let found = BeatenBy::of(&own, 1500, &|alias| Ok::<_, ()>(games_of(alias)))
        .unwrap()
        .unwrap();
    assert_eq!((found.players, found.games), (15, 150));
    assert!(found.portrait.contains("fianchetto"), "{}", found.portrait);
    let against = found
        .kinds
        .iter()
        .find(|it| it.label == "Against hypermodern players")
        .unwrap();
    assert_eq!((against.record.losses, against.record.games()), (15, 15));
    assert_eq!(found.kinds.iter().filter(|it| it.significant).count(), 1);
    let unknown = BeatenBy::of(&own, 1500, &|_| Ok::<_, Cancelled>(Vec::new()))
        .unwrap()
        .unwrap();
    assert!(unknown.kinds.is_empty() && unknown.places.iter().all(Option::is_none));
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

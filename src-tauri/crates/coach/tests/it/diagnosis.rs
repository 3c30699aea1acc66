use copychess_coach::{Diagnosis, Digest, diagnosis::FindingCause};
use copychess_games::PlayerGame;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use shakmaty::Color;

use crate::{games, go_on};

const MATED: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn unreviewed(games: &[PlayerGame]) -> Diagnosis {
    Diagnosis::of(games, &vec![None; games.len()])
}

fn lopsided() -> Vec<PlayerGame> {
    games(
        Color::Black,
        &[
            (13, "1. e4 c5 0-1"),
            (2, "1. e4 c5 1/2-1/2"),
            (6, "1. e4 e6 1-0"),
            (1, "1. d4 d5 0-1"),
            (7, "1. c4 e5 1/2-1/2"),
            (9, "1. d4 Nf6 1-0"),
            (6, "1. Nf3 d5 1-0"),
        ],
    )
}

#[test]
fn an_opening_that_costs_points_leads_the_findings() {
    let diagnosis = unreviewed(&lopsided());
    let finding = &diagnosis.findings[0];
    assert_eq!(
        (finding.cause, finding.title.as_str()),
        (
            FindingCause::Results,
            "As Black against all but 1. e4, the results are poor"
        )
    );
    assert!(
        finding.text.starts_with("The score is +1 =7 -15") && finding.text.contains("+13 =2 -6"),
        "{}",
        finding.text
    );
    assert_eq!(
        (finding.sample.as_str(), finding.games.len()),
        ("23 of 44 games", 15)
    );
}

#[test]
fn shuffled_results_seldom_give_a_finding() {
    let (mut games, rng) = (lopsided(), &mut StdRng::seed_from_u64(1));
    let mut results: Vec<_> = games
        .iter()
        .map(|own| own.game.outcome().as_str())
        .collect();
    let alarms = (0..200).filter(|_| {
        results.shuffle(rng);
        games
            .iter_mut()
            .zip(&results)
            .for_each(|(own, result)| own.game.tags.set("Result", result));
        let diagnosis = unreviewed(&games);
        !diagnosis.findings.is_empty() || diagnosis.periods.unwrap().verdict.contains("clearly")
    });
    assert!(alarms.count() <= 20);
}

#[test]
fn a_tactic_allowed_again_and_again_decides_games_and_becomes_a_drill() {
    let diagnosis =
        Diagnosis::with_newest_reviewed(&games(Color::Black, &[(4, MATED)]), 3, &mut go_on)
            .unwrap();
    assert_eq!(
        (
            diagnosis.counted,
            diagnosis.reviewed,
            diagnosis.tactics[0].count
        ),
        (4, 3, 3)
    );
    let titles: Vec<_> = diagnosis
        .findings
        .iter()
        .map(|finding| finding.title.as_str())
        .collect();
    assert!(
        titles.contains(&"Allowing the opponent a forced mate")
            && titles.contains(&"Games lost by one move in the opening"),
        "{titles:?}"
    );
    assert!(
        diagnosis.losses[0]
            .note
            .starts_with("3... Nf6 decides it in the opening"),
        "{}",
        diagnosis.losses[0].note
    );
    assert_eq!(diagnosis.work_on[0].title, "Guard against the forced mate");
    assert_eq!(diagnosis.work_on[0].drills[0].played.text, "3... Nf6");
}

#[test]
fn a_win_let_go_and_a_flag_are_counted() {
    let thrown =
        "1. e4 e5 2. Nf3 Qg5 3. Nxg5 Nc6 4. Nf3 Nf6 5. Nc3 Bc5 6. Nd4 Nxd4 7. Qh5 Nxh5 0-1";
    let flagged = "[Termination \"Time forfeit\"] 1. e4 e5 2. Nf3 Nc6 0-1";
    let resigned = "[Termination \"Timeo won by resignation\"] 1. e4 e5 2. Nf3 Nc6 0-1";
    let diagnosis = Diagnosis::with_newest_reviewed(
        &games(Color::White, &[(3, thrown), (3, flagged), (2, resigned)]),
        8,
        &mut go_on,
    )
    .unwrap();
    let sample = |cause| {
        diagnosis
            .findings
            .iter()
            .find(|finding| finding.cause == cause)
            .map(|finding| finding.sample.as_str())
    };
    assert_eq!(
        sample(FindingCause::Conversion),
        Some("3 of 3 winning positions")
    );
    assert_eq!(sample(FindingCause::Clock), Some("3 of 8 reviewed games"));
}

#[test]
fn a_piece_that_both_sides_ignore_over_the_board_is_a_bad_record() {
    let mistakes = |tags: &str| {
        let pgn = format!(
            "{tags} [WhiteElo \"2100\"] [BlackElo \"2100\"] 1. e4 e5 2. Nf3 Qg5 3. a3 a6 4. b3 b6 *"
        );
        Digest::of_each(&games(Color::White, &[(1, &pgn)]), &mut go_on).unwrap()[0]
            .mistakes
            .len()
    };
    assert_eq!(
        [
            mistakes("[Site \"Oslo\"]"),
            mistakes("[Site \"lichess.org\"]")
        ],
        [0, 2]
    );
}

#[test]
fn a_kind_of_mistake_that_stops_is_seen_to_become_rarer() {
    let played = games(
        Color::Black,
        &[
            (1, MATED),
            (1, "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3 Nf6 0-1"),
        ],
    );
    let digests = Digest::of_each(&played, &mut go_on).unwrap();
    let (games, digests): (Vec<_>, Vec<_>) = (0..24)
        .map(|at| (played[at / 12].clone(), Some(digests[at / 12].clone())))
        .unzip();
    let diagnosis = Diagnosis::of(&games, &digests);
    let trend = &diagnosis.trends.kinds[0];
    assert_eq!(
        (trend.kind.as_str(), trend.direction, trend.rates[1]),
        (
            "forced mate allowed",
            copychess_coach::diagnosis::TrendDirection::Rarer,
            0.0
        )
    );
    assert_eq!(
        diagnosis.periods.unwrap().verdict,
        "The score has clearly risen. Mistakes have become rarer."
    );
}

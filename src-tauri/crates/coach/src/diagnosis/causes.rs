//! Where the points went, by the engine: the opening, the deciding move, wins let go, tactics and the clock.

use std::{collections::BTreeMap, time::Duration};

use copychess_games::prelude::*;
use shakmaty::Position;

use super::{
    Case, Finding, FindingCause, GameMention, K_FACTOR, MIN_GAMES, Mistake, lessons::count_tactics,
};
use crate::{
    GamePhase, TacticRole,
    notation::{counted, how_often, listed},
    replay::Replay,
    results::points_of,
};

/// Winning chances under which a player stands clearly worse, and over which they should win.
pub(super) const WORSE: f32 = 35.0;
pub(super) const WINNING: f32 = 80.0;
/// The opening is over after this move.
const OPENING_MOVES: u32 = 12;
/// Time trouble begins with this share of the clock left.
const SHORT_OF_TIME: u32 = 10;

/// A game, and the points that something cost in it.
type Toll = (GameMention, f32);

impl Case<'_> {
    pub(super) fn chances(&self) -> impl DoubleEndedIterator<Item = f32> + ExactSizeIterator {
        let chances = self.digest.map_or(&[][..], |digest| &digest.chances);
        chances.iter().map(|&chances| f32::from(chances))
    }

    pub(super) fn mistakes(&self) -> &[Mistake] {
        self.digest.map_or(&[], |digest| &digest.mistakes)
    }

    /// The player's moves that were judged.
    pub(super) fn judged_plies(&self) -> impl Iterator<Item = usize> {
        let judged = self.chances().len();
        (self.own.game.plies_chosen_by(self.own.side)).take_while(move |&ply| ply < judged)
    }

    /// The last ply of the opening, and the winning chances then.
    pub(super) fn out_of_opening(&self) -> Option<(usize, f32)> {
        let game = Some(&self.own.game)
            .filter(|game| game.start.fullmoves().get() == 1 && game.given_plies() == 0)?;
        let ply = (2 * OPENING_MOVES as usize)
            .min(game.plies.len())
            .checked_sub(1)?;
        Some((ply, self.chances().nth(ply)?))
    }

    /// What was not won of the point. An error that went unpunished cost nothing.
    fn dropped(&self) -> f32 {
        points_of(self.own).map_or(0.0, |points| 1.0 - points)
    }

    /// For a game lost on the board: the move after which the player stood worse to the end, and
    /// what it cost if it was a mistake. None if they lost with chances left, or the record cannot be trusted.
    fn turning_point(&self) -> Option<(usize, Option<f32>)> {
        let chances: Vec<_> = self.chances().collect();
        let game = &self.own.game;
        if self.dropped() < 1.0 || chances.len() + 1 < game.plies.len() || game.is_cut_short() {
            return None;
        }
        let last_fair = chances.iter().rposition(|&chances| chances >= WORSE);
        // The engine may see the damage only after the reply.
        let from = last_fair.filter(|ply| ply + 1 < chances.len())?;
        let ply = self.judged_plies().find(|&ply| ply >= from)?;
        // The damage may have been done a move before the engine's chances fall.
        let is_it = |mistake: &&Mistake| mistake.ply == ply || mistake.ply + 2 == ply;
        Some(
            self.mistakes()
                .iter()
                .rfind(is_it)
                .map_or((ply, None), |it| (it.ply, Some(it.loss))),
        )
    }

    fn phase_at(&self, ply: usize) -> GamePhase {
        Replay::new(&self.own.game).phases[ply]
    }

    fn is_short_of_time(&self, ply: usize) -> Option<bool> {
        let control = self.own.game.time_control_of(self.own.side)?;
        let left: Duration = self.own.game.plies[ply].clock?;
        Some(left < control.initial / SHORT_OF_TIME)
    }

    /// The cost of the mistakes of one kind, shown by the worst.
    pub(super) fn toll(&self, is_of_kind: impl Fn(&Mistake) -> bool) -> Option<Toll> {
        let of_kind = || self.mistakes().iter().filter(|mistake| is_of_kind(mistake));
        let worst = of_kind().max_by(|a, b| a.loss.total_cmp(&b.loss))?;
        let cost = of_kind()
            .map(|mistake| mistake.loss / 100.0)
            .sum::<f32>()
            .min(self.dropped());
        Some((self.mention(Some(worst.ply), costing(worst.loss)), cost))
    }
}

fn costing(loss: f32) -> String {
    format!("costs {loss:.0}% in winning chances")
}

fn finding(
    cause: FindingCause,
    title: String,
    text: String,
    mut tolls: Vec<Toll>,
    among: String,
) -> Option<Finding> {
    tolls.sort_by(|a, b| b.1.total_cmp(&a.1));
    let cost = K_FACTOR * tolls.iter().map(|(_, cost)| cost).sum::<f32>();
    (tolls.len() >= MIN_GAMES && cost >= 1.0).then(|| Finding {
        cause,
        title,
        text,
        sample: format!("{} of {among}", tolls.len()),
        cost,
        games: tolls.into_iter().map(|(mention, _)| mention).collect(),
    })
}

/// Each reviewed loss, the newest first, with its deciding move if it had one.
pub(super) fn losses(cases: &[Case<'_>]) -> Vec<GameMention> {
    let lost = cases
        .iter()
        .rev()
        .filter(|case| case.digest.is_some() && case.dropped() == 1.0);
    let mention = |case: &Case<'_>| match case.turning_point() {
        Some((ply, Some(loss))) => case.mention(
            Some(ply),
            format!(
                "decides it in the {}, and {}",
                case.phase_at(ply).name(),
                costing(loss)
            ),
        ),
        Some((ply, _)) => case.mention(
            Some(ply),
            format!(
                "is where it slid away in the {}, with no one deciding move",
                case.phase_at(ply).name()
            ),
        ),
        None => case.mention(None, "no deciding move was found".into()),
    };
    lost.map(mention).collect()
}

/// `cases` are all reviewed.
pub(super) fn causes(cases: &[&Case<'_>]) -> Vec<Finding> {
    let games = counted(cases.len(), "reviewed game");
    let all = [
        opening(cases, &games),
        phase(cases),
        thrown(cases),
        tactic(cases, &games),
        clock(cases),
    ];
    all.into_iter().flatten().collect()
}

fn opening(cases: &[&Case<'_>], games: &str) -> Option<Finding> {
    let starts = || {
        cases
            .iter()
            .filter_map(|case| Some((case, case.out_of_opening()?)))
    };
    let toll = |(case, (ply, chances)): (&&Case<'_>, (usize, f32))| {
        let note = format!("leaves {chances:.0}% winning chances");
        (
            case.mention(Some(ply), note),
            ((50.0 - chances) / 100.0).min(case.dropped()),
        )
    };
    let tolls: Vec<_> = starts()
        .filter(|(_, (_, chances))| *chances < WORSE)
        .map(toll)
        .collect();
    let better = starts()
        .filter(|(_, (_, chances))| *chances > 100.0 - WORSE)
        .count();
    let text = format!(
        "The position after move {OPENING_MOVES} was clearly worse in {}, and clearly better in {better}.",
        counted(tolls.len(), "game")
    );
    finding(
        FindingCause::Opening,
        "Bad positions out of the opening".into(),
        text,
        tolls,
        games.into(),
    )
}

fn phase(cases: &[&Case<'_>]) -> Option<Finding> {
    let mut by_phase = BTreeMap::<_, Vec<Toll>>::new();
    for case in cases {
        if let Some((ply, Some(loss))) = case.turning_point() {
            let mention = case.mention(Some(ply), costing(loss));
            by_phase
                .entry(case.phase_at(ply))
                .or_default()
                .push((mention, loss / 100.0));
        }
    }
    let lost = cases.iter().filter(|case| case.dropped() == 1.0).count();
    let counts =
        (by_phase.iter()).map(|(phase, tolls)| format!("{} in the {}", tolls.len(), phase.name()));
    let text = format!(
        "Of {}, one move decided {}.",
        counted(lost, "lost game"),
        listed(counts)
    );
    let (phase, tolls) = by_phase.into_iter().max_by_key(|(_, tolls)| tolls.len())?;
    let title = format!("Games lost by one move in the {}", phase.name());
    finding(
        FindingCause::DecidingMove,
        title,
        text,
        tolls,
        counted(lost, "lost game"),
    )
}

fn thrown(cases: &[&Case<'_>]) -> Option<Finding> {
    let (mut winning, mut tolls) = (0, Vec::new());
    for case in cases {
        let chances: Vec<_> = case.chances().collect();
        // It must hold for a move of each side, so that one missed shot is not called a won game.
        let Some(held) = chances
            .windows(3)
            .rposition(|held| held.iter().all(|&chances| chances >= WINNING))
        else {
            continue;
        };
        winning += usize::from(points_of(case.own).is_some());
        if case.dropped() > 0.0 {
            let ply = case.judged_plies().find(|&ply| {
                ply >= held + 2 && chances[ply..].iter().take(2).any(|&now| now < WINNING)
            });
            let note = ply.map_or("it ended in a winning position", |_| "lets the win slip");
            tolls.push((
                case.mention(ply, note.into()),
                case.dropped() - (1.0 - chances[held + 1] / 100.0),
            ));
        }
    }
    let text = format!(
        "Winning chances stood at {WINNING}% or more in {}, and {} of them were drawn or lost.",
        counted(winning, "game"),
        tolls.len()
    );
    finding(
        FindingCause::Conversion,
        "Winning positions that were not won".into(),
        text,
        tolls,
        counted(winning, "winning position"),
    )
}

fn tactic(cases: &[&Case<'_>], games: &str) -> Option<Finding> {
    let findings = count_tactics(cases).into_iter().filter_map(|tactic| {
        let (role, motif, times) = (tactic.role, tactic.motif, tactic.count);
        let tolls: Vec<_> = cases
            .iter()
            .filter_map(|case| case.toll(|mistake| mistake.tactic == Some((role, motif))))
            .collect();
        let not_won = tolls.iter().filter(|(_, cost)| *cost > 0.0).count();
        let (title, verb) = match role {
            TacticRole::Missed => (format!("Missing a {motif}"), "missed"),
            _ => (format!("Allowing the opponent a {motif}"), "allowed"),
        };
        let text = format!(
            "It was {verb} {}, and {not_won} of those {} were not won.",
            how_often(times),
            counted(tolls.len(), "game")
        );
        finding(FindingCause::Tactic, title, text, tolls, games.into())
    });
    findings.max_by(|a, b| a.cost.total_cmp(&b.cost))
}

/// Mistakes and moves with time to spare, and in time trouble.
pub(super) fn by_clock(cases: &[&Case<'_>]) -> [(usize, usize); 2] {
    let mut counts = [(0, 0); 2];
    for case in cases {
        for (ply, is_short) in case
            .judged_plies()
            .filter_map(|ply| Some((ply, case.is_short_of_time(ply)?)))
        {
            let (mistakes, moves) = &mut counts[usize::from(is_short)];
            *mistakes += usize::from(case.mistakes().iter().any(|mistake| mistake.ply == ply));
            *moves += 1;
        }
    }
    counts
}

pub(super) fn describe_clock([spare, short]: [(usize, usize); 2]) -> String {
    let rate =
        |(mistakes, moves): (usize, usize)| format!("{mistakes} in {}", counted(moves, "move"));
    match (spare.1, short.1) {
        (0, 0) => "These games have no clock times, so nothing can be said of the clock.".into(),
        (moves, 0) => format!(
            "None of {} was made with under a tenth of the time left.",
            counted(moves, "timed move")
        ),
        _ => format!(
            "Mistakes with under a tenth of the time left: {}. With more time: {}.",
            rate(short),
            rate(spare)
        ),
    }
}

fn clock(cases: &[&Case<'_>]) -> Option<Finding> {
    let counts @ [spare, short] = by_clock(cases);
    let errs_more = 2 * short.0 * spare.1 >= 3 * spare.0 * short.1;
    let toll = |case: &&Case<'_>| {
        let ending = case.own.game.termination();
        match case
            .chances()
            .last()
            .filter(|_| !case.own.game.is_cut_short())
        {
            Some(chances @ WORSE..) if case.dropped() == 1.0 && ending.contains("time") => Some((
                case.mention(
                    None,
                    format!("lost on time with {chances:.0}% winning chances"),
                ),
                chances / 100.0,
            )),
            _ => case.toll(|mistake| errs_more && case.is_short_of_time(mistake.ply) == Some(true)),
        }
    };
    let tolls: Vec<_> = cases.iter().filter_map(toll).collect();
    let flags = tolls
        .iter()
        .filter(|(mention, _)| mention.ply.is_none())
        .count();
    let text = format!(
        "{} Lost on time in a playable position: {}.",
        describe_clock(counts),
        counted(flags, "game")
    );
    finding(
        FindingCause::Clock,
        "Time trouble".into(),
        text,
        tolls,
        counted(cases.len(), "reviewed game"),
    )
}

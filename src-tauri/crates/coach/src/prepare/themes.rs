//! What usually happens next in a position: the pawn breaks, piece routes and trades of other games.

use std::collections::{BTreeMap, BTreeSet};

use copychess_chess::{Game, PlayerSide, PositionKey, listed, side_name};
use copychess_engine::material::role_name;
use serde::Serialize;
use shakmaty::{Bitboard, Chess, Color, Position, Role, Square, attacks};
use ts_rs::TS;

const MIN_GAMES: usize = 10;
const PLIES_AHEAD: usize = 24;
/// The share of the games that a break or a trade needs, and that a route does.
const COMMON: f32 = 0.35;
const COMMON_ROUTE: f32 = 0.25;

#[derive(Clone, Serialize, TS)]
pub struct Themes {
    pub text: String,
    /// Each in UCI, with the side that makes it.
    pub arrows: Vec<(String, PlayerSide)>,
}

/// Unlike a colour, it can be sorted.
type IsWhite = bool;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Theme {
    /// A pawn, from where it stands now, advances to attack another.
    Break(IsWhite, Square, Square),
    /// A knight's or a bishop's next two moves.
    Route(IsWhite, Role, [Square; 3]),
    /// The pieces that stand on these squares now, White's first, are given for each other.
    Trade(Square, Square),
}

fn themes_in(game: &Game, start: &Chess) -> Option<BTreeSet<Theme>> {
    let key = PositionKey::of(start);
    let onward = game
        .positions()
        .skip_while(|(at, _)| PositionKey::of(at) != key);
    let onward = Vec::from_iter(onward.take(PLIES_AHEAD));
    // The squares that each piece has stood on, by the one that it is on.
    let mut paths = BTreeMap::from_iter(
        start
            .board()
            .occupied()
            .into_iter()
            .map(|square| (square, vec![square])),
    );
    let (mut themes, mut last_taken) = (BTreeSet::new(), None);
    for (position, ply) in &onward {
        let (mv, side) = (ply.mv, position.turn());
        let taken = paths
            .remove(&mv.to())
            .filter(|_| mv.is_capture())
            .map(|path| path[0]);
        let Some(mut path) = mv
            .from()
            .and_then(|from| paths.remove(&from))
            .filter(|_| !mv.is_castle())
        else {
            last_taken = None;
            continue;
        };
        path.push(mv.to());
        let their_pawns = position.board().pawns() & position.them();
        match (mv.role(), &path[..]) {
            _ if mv.is_capture() => {}
            (Role::Pawn, _)
                if (attacks::pawn_attacks(side, mv.to()) & their_pawns) != Bitboard::EMPTY =>
            {
                themes.insert(Theme::Break(side.is_white(), path[0], mv.to()));
            }
            (role @ (Role::Knight | Role::Bishop), &[from, over, to]) if from != to => {
                themes.insert(Theme::Route(side.is_white(), role, [from, over, to]));
            }
            _ => {}
        }
        if let (Some((square, first)), Some(second)) = (last_taken, taken)
            && square == mv.to()
        {
            let kind = |square| {
                start.board().role_at(square).map(|role| {
                    if role == Role::Knight {
                        Role::Bishop
                    } else {
                        role
                    }
                })
            };
            if kind(first) == kind(second)
                && matches!(kind(first), Some(Role::Bishop | Role::Queen))
            {
                themes
                    .insert(side.fold_wb(Theme::Trade(first, second), Theme::Trade(second, first)));
            }
        }
        last_taken = taken.map(|taken| (mv.to(), taken));
        paths.insert(mv.to(), path);
    }
    (onward.len() == PLIES_AHEAD).then_some(themes)
}

impl Themes {
    /// None unless enough of `games` go on from `position`, and have something in common.
    pub(super) fn of<'a>(position: &Chess, games: impl Iterator<Item = &'a Game>) -> Option<Self> {
        let each = Vec::from_iter(games.filter_map(|game| themes_in(game, position)));
        let mut counts = BTreeMap::<Theme, usize>::new();
        each.iter()
            .flatten()
            .for_each(|&theme| *counts.entry(theme).or_default() += 1);
        let commonest = |is_it: &dyn Fn(Theme) -> bool, share: f32| {
            let (&theme, &games) = counts
                .iter()
                .filter(|it| is_it(*it.0))
                .max_by_key(|it| it.1)?;
            (each.len() >= MIN_GAMES && games as f32 >= share * each.len() as f32)
                .then_some((theme, 100 * games / each.len()))
        };
        let (mut clauses, mut arrows) = (Vec::new(), Vec::new());
        for side in Color::ALL {
            let mut plans = Vec::new();
            let breaks = commonest(
                &|it| matches!(it, Theme::Break(by, ..) if by == side.is_white()),
                COMMON,
            );
            if let Some((Theme::Break(_, from, to), percent)) = breaks {
                plans.push(format!(
                    "breaks with {}{to} ({percent}%)",
                    side.fold_wb("", "...")
                ));
                arrows.push((format!("{from}{to}"), side.into()));
            }
            let routes = commonest(
                &|it| matches!(it, Theme::Route(by, ..) if by == side.is_white()),
                COMMON_ROUTE,
            );
            if let Some((Theme::Route(_, role, [from, over, to]), percent)) = routes {
                plans.push(format!(
                    "plays {}{}{from}–{over}–{to} ({percent}%)",
                    side.fold_wb("", "..."),
                    role.upper_char()
                ));
                arrows.extend(
                    [format!("{from}{over}"), format!("{over}{to}")].map(|uci| (uci, side.into())),
                );
            }
            clauses.extend(
                (!plans.is_empty()).then(|| format!("{} {}", side_name(side), listed(plans))),
            );
        }
        if let Some((Theme::Trade(white, black), percent)) =
            commonest(&|it| matches!(it, Theme::Trade(..)), COMMON)
        {
            let [ours, theirs] = [white, black].map(|square| position.board().role_at(square));
            clauses.push(match ours {
                Some(Role::Queen) => format!("the queens come off ({percent}%)"),
                _ => format!(
                    "White's {} on {white} is traded for the {} on {black} ({percent}%)",
                    ours.map_or("piece", role_name),
                    theirs.map_or("piece", role_name)
                ),
            });
        }
        let text = format!(
            "In the next {} moves of {} strong games, {}.",
            PLIES_AHEAD / 2,
            each.len(),
            clauses.join("; ")
        );
        (!clauses.is_empty()).then_some(Self { text, arrows })
    }
}

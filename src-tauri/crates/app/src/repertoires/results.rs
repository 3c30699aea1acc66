//! The repertoires beside the owner's real games.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use copychess_chess::{Game, MoveLine, PlayerSide, PositionKey, Tree, side_name};
use copychess_coach::{
    GAMES_MEASURED, ResultsRecord,
    notation::{counted, last_numbered, numbered},
    points,
    prepare::chapter,
};
use copychess_games::{PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Chess, Color, Position};
use ts_rs::TS;

use super::{ChapterId, Repertoires, repertoire_of};
use crate::Result;

const HABITS_SHOWN: usize = 4;
/// Older games with a colour were probably played before the repertoire was.
const RECENT_GAMES: usize = 30;

#[derive(Clone, Debug, Serialize, TS)]
pub struct RepertoireList {
    pub chapters: Vec<ChapterSummary>,
    /// Where the owner's games have left it more than once, the commonest first.
    pub habits: Vec<AfterGame>,
    /// What can be undone.
    pub undo: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChapterSummary {
    pub id: ChapterId,
    pub side: PlayerSide,
    pub name: String,
    pub lines: usize,
    /// In the owner's real games whose last prepared position is in this chapter alone.
    pub record: ResultsRecord,
    pub is_from_study: bool,
    pub is_model_game: bool,
    /// No line leads to its starting position.
    pub is_unreached: bool,
}

/// How a game went beside the repertoire.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AfterGame {
    pub side: PlayerSide,
    pub text: String,
    /// The owner's move that left it, and the moves before.
    pub mine: Option<MoveLine>,
    /// Or the opponent's move to which it has no answer, and the moves before.
    pub theirs: Option<MoveLine>,
    /// The plies up to the one that `text` names.
    pub plies: usize,
}

fn after_game(repertoire: &copychess_coach::Repertoire, game: &Game) -> Option<AfterGame> {
    let (known, position) = repertoire
        .last_known(game)
        .filter(|_| game.start == Chess::new())?;
    let (side, up_to) = (repertoire.side, |plies| {
        Some(MoveLine::of(&game.beginning(plies)))
    });
    let (text, plies, is_mine, is_theirs) = match repertoire.leaving(game) {
        Some(leaving) => (
            leaving.describe(game),
            known + 1,
            leaving.is_own,
            !leaving.is_own,
        ),
        None if known == 0 => return None,
        None => {
            let last = last_numbered(&game.start, &game.moves()[..known]);
            let plies = known + usize::from(position.turn() != side);
            let is_open = plies < game.plies.len();
            let text = if is_open {
                format!("You both followed your repertoire to its end, {last}.")
            } else {
                format!(
                    "The game never left your repertoire as {}.",
                    side_name(side)
                )
            };
            (text, plies.min(game.plies.len()), false, is_open)
        }
    };
    Some(AfterGame {
        side: side.into(),
        text,
        mine: up_to(plies).filter(|_| is_mine),
        theirs: up_to(plies).filter(|_| is_theirs),
        plies,
    })
}

impl Repertoires {
    /// None without a repertoire for that colour.
    pub(crate) fn after_game(&self, game: &Game, side: Color) -> Result<Option<AfterGame>> {
        Ok(after_game(&self.repertoire(side)?, game))
    }

    pub fn list(&self) -> Result<RepertoireList> {
        let (chapters, mut games) = (
            self.chapters()?,
            self.library.own_games(GAMES_MEASURED as u32)?,
        );
        games.retain(|own| !own.game.is_from_app());
        let (mut summaries, mut habits) = (Vec::new(), HashMap::<_, (usize, AfterGame)>::new());
        for side in Color::ALL {
            let (repertoire, own) = (
                repertoire_of(side, &chapters),
                Vec::from_iter(chapters.iter().filter(|it| it.is_for(side))),
            );
            let keys = |tree: &Tree| {
                HashSet::<_>::from_iter(tree.ids().map(|id| PositionKey::of(&tree[id].position)))
            };
            let (keys, mut scored) = (
                Vec::from_iter(own.iter().map(|it| keys(&it.tree))),
                vec![Vec::new(); own.len()],
            );
            for (age, PlayerGame { game, .. }) in games
                .iter()
                .rev()
                .filter(|own| own.side == side)
                .enumerate()
            {
                let Some((plies, end)) = repertoire.last_known(game) else {
                    continue;
                };
                let key = PositionKey::of(&end);
                if let ([only], 2..) = (
                    &Vec::from_iter((0..own.len()).filter(|&it| keys[it].contains(&key)))[..],
                    plies,
                ) {
                    scored[*only].extend(points(game.outcome(), side));
                }
                // Another first move is a choice, and no lapse.
                let is_lapse = repertoire
                    .leaving(game)
                    .is_some_and(|it| it.ply > 1 || !it.is_own);
                if let Some(after) =
                    after_game(&repertoire, game).filter(|_| is_lapse && age < RECENT_GAMES)
                {
                    let line = game.beginning(after.plies);
                    let (count, habit) = habits
                        .entry((side, PositionKey::of(&line.final_position())))
                        .or_insert((0, after));
                    *count += 1;
                    let (games, line) = (
                        counted(*count, "game"),
                        numbered(&line.start, &line.moves()),
                    );
                    habit.text = match repertoire.main_move(&end).filter(|_| habit.mine.is_some()) {
                        Some(main) => format!(
                            "In {games} you played {line}, where your repertoire has {}.",
                            numbered(&end, &[main])
                        ),
                        None => {
                            format!("In {games} you met {line}, and your repertoire has no answer.")
                        }
                    };
                }
            }
            summaries.extend(own.into_iter().zip(scored).map(|(it, points)| {
                ChapterSummary {
                    id: it.row.id,
                    side: side.into(),
                    name: it.row.name.clone(),
                    lines: it
                        .tree
                        .ids()
                        .skip(1)
                        .filter(|&id| it.tree[id].children().is_empty())
                        .count(),
                    record: points.into_iter().collect(),
                    is_from_study: it.row.study.is_some(),
                    is_model_game: chapter::is_model_game(&it.tree),
                    is_unreached: !repertoire.leads_to(&it.tree[Tree::ROOT].position),
                }
            }));
        }
        let mut habits = Vec::from_iter(habits.into_values().filter(|it| it.0 > 1));
        habits.sort_by_key(|(games, habit)| {
            (habit.mine.is_none(), Reverse(*games), habit.text.clone())
        });
        let of_side = |side: Color| {
            habits
                .iter()
                .map(|it| it.1.clone())
                .filter(move |it| it.side == side.into())
                .take(HABITS_SHOWN)
        };
        Ok(RepertoireList {
            chapters: summaries,
            habits: Color::ALL.into_iter().flat_map(of_side).collect(),
            undo: self.undoable()?,
        })
    }
}

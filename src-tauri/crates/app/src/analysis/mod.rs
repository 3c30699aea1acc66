//! The analysis board: any game, position or repertoire as a tree, saved at every change.

mod edit;
mod engine;
mod mend;
mod position;
mod record;
mod tags;
mod view;

use std::sync::{Arc, Mutex};

use copychess_chess::{Game, MoveLine, NodeId, PlayerSide, Tree, TreeError, side_name};
use copychess_games::{Alias, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

pub use self::{
    edit::BoardEdit,
    engine::EngineLines,
    mend::{Mending, mend},
    position::{MoveReading, Playable, playable, read_typed},
    view::TreeView,
};
use crate::{
    Error, OpponentId, Result, Session,
    library::Library,
    lock,
    people::People,
    prepare::Repertoires,
    reports::{GameRef, Reports},
};

/// Undo forgets its oldest steps once they hold so many moves between them.
const MAX_UNDONE_MOVES: usize = 200_000;

/// The library note of a game that was entered as a scoresheet.
const SCORESHEET_NOTE: &str = "scoresheet";

/// What is on the board. Whatever is stored nowhere yet enters the library at its first change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BoardSubject {
    Game {
        game: GameRef,
    },
    Repertoire {
        side: PlayerSide,
    },
    Analysis {
        line: MoveLine,
    },
    /// A game that the owner played with this side, to be entered.
    Scoresheet {
        side: PlayerSide,
    },
}

#[derive(Clone)]
pub struct Analysis {
    session: Session,
    people: People,
    library: Library,
    reports: Reports,
    repertoires: Repertoires,
    open: Arc<Mutex<Option<Open>>>,
}

/// The one subject that is on the board.
struct Open {
    subject: BoardSubject,
    tree: Tree,
    /// As it is stored, to tell whether something else has changed it since.
    game: Game,
    owner: Option<Color>,
    opponent: Option<OpponentId>,
    /// Whether the owner entered its moves, and so may have more to enter.
    is_scoresheet: bool,
    /// Whether it had no moves when it was opened, so that they are being entered now.
    was_empty: bool,
    /// Tells this tree's ids from those of any other.
    serial: u32,
    /// The trees before each change, with the move that was shown.
    undo: Vec<(Tree, NodeId)>,
}

impl From<TreeError> for Error {
    fn from(error: TreeError) -> Self {
        Self::invalid(match error {
            TreeError::PassInMainLine => "A line in which a side passes cannot be the main line.",
            TreeError::TooDeep => "Variations cannot nest any deeper.",
        })
    }
}

impl Analysis {
    pub(crate) fn new(
        session: &Session,
        people: &People,
        library: &Library,
        reports: &Reports,
        repertoires: &Repertoires,
    ) -> Self {
        Self {
            session: session.clone(),
            people: people.clone(),
            library: library.clone(),
            reports: reports.clone(),
            repertoires: repertoires.clone(),
            open: Arc::default(),
        }
    }

    fn load(&self, subject: &BoardSubject) -> Result<(Game, Option<Color>, Option<OpponentId>)> {
        self.session.ensure_open()?;
        let (mut game, side) = match subject {
            BoardSubject::Game { game } => return self.reports.resolve(*game),
            BoardSubject::Repertoire { side } => {
                return Ok((
                    self.repertoires.game((*side).into())?,
                    Some((*side).into()),
                    None,
                ));
            }
            BoardSubject::Analysis { line } => (line.to_game()?, None),
            BoardSubject::Scoresheet { side } => (Game::default(), Some(Color::from(*side))),
        };
        game.tags.set(
            "Date",
            jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string(),
        );
        match side {
            Some(side) => {
                game.tags.set(side_name(side), self.own_alias()?.name);
                let rating = self.people.me()?.rating;
                if rating.pool == game.rating_pool() {
                    game.tags.set(
                        side.fold_wb("WhiteElo", "BlackElo"),
                        rating.value.to_string(),
                    );
                }
            }
            None => game.tags.set("Event", "Analysis"),
        }
        Ok((game, side, None))
    }

    /// The name under which the owner plays over the board, or else the account's.
    fn own_alias(&self) -> Result<Alias> {
        let known = self
            .people
            .me()?
            .aliases
            .into_iter()
            .find(|alias| alias.site.is_none());
        Ok(known.unwrap_or(Alias {
            name: self.session.name()?,
            ..Alias::default()
        }))
    }

    /// Opening the same subject again keeps what can be undone.
    pub fn open_board(&self, subject: BoardSubject) -> Result<TreeView> {
        let mut open = lock(&self.open);
        let (game, owner, opponent) = self.load(&subject)?;
        let is_scoresheet = match subject {
            BoardSubject::Game {
                game: GameRef::Library { id },
            } => game.is_cut_short() || self.library.note(id, SCORESHEET_NOTE)? == Some(true),
            _ => matches!(subject, BoardSubject::Scoresheet { .. }),
        };
        let same = open
            .take()
            .filter(|open| open.subject == subject && open.game == game);
        let opened = same.unwrap_or_else(|| Open {
            subject,
            tree: Tree::of(&game),
            was_empty: game.plies.is_empty(),
            game,
            owner,
            opponent,
            is_scoresheet,
            serial: rand::random(),
            undo: Vec::new(),
        });
        Ok(TreeView::of(
            open.insert(Open { owner, ..opened }),
            Tree::ROOT,
            None,
        ))
    }

    /// Changes the tree at the move `at`, and saves it. The moves of a game that was played stay as
    /// they are unless the owner is `correcting` them.
    pub fn edit_board(
        &self,
        serial: u32,
        at: NodeId,
        edit: BoardEdit,
        correcting: bool,
    ) -> Result<TreeView> {
        let mut open = lock(&self.open);
        let outdated =
            || Error::invalid("This has changed elsewhere since it was opened. Open it again.");
        let open = open
            .as_mut()
            .filter(|open| open.serial == serial)
            .ok_or_else(outdated)?;
        let is_stored = matches!(
            open.subject,
            BoardSubject::Game {
                game: GameRef::Library { .. }
            } | BoardSubject::Repertoire { .. }
        );
        if !open.tree.ids().any(|id| id == at)
            || is_stored && self.load(&open.subject)?.0 != open.game
        {
            return Err(outdated());
        }
        let (is_undo, mut warning) = (matches!(edit, BoardEdit::Undo), None);
        let (tree, cursor) = match edit {
            BoardEdit::Undo => open
                .undo
                .last()
                .cloned()
                .ok_or_else(|| Error::invalid("There is nothing to undo."))?,
            edit => {
                let (mut tree, is_deletion) =
                    (open.tree.clone(), matches!(edit, BoardEdit::Delete));
                let cursor = edit.apply(&mut tree, at, open.main_line(correcting))?;
                if is_deletion && let BoardSubject::Repertoire { side } = open.subject {
                    self.repertoires.bin_line(side.into(), &open.tree, at)?;
                }
                // Striking moves out must not bring back those of an old line.
                if open.is_record() && !is_deletion && tree.last_move() != open.tree.last_move() {
                    let is_correction = tree.variation_of(open.tree.last_move()).is_some();
                    warning = record::settle(&mut tree).filter(|_| is_correction);
                }
                (tree, cursor)
            }
        };
        let game = tree.to_game()?;
        let has_changed = game != open.tree.to_game()?;
        if has_changed {
            self.save(open, &game)?;
        }
        let before = std::mem::replace(&mut open.tree, tree);
        if is_undo {
            open.undo.pop();
        } else if has_changed {
            open.undo.push((before, at));
            let steps = (MAX_UNDONE_MOVES / open.tree.size()).max(1);
            open.undo.drain(..open.undo.len().saturating_sub(steps));
        }
        Ok(TreeView::of(open, cursor, warning))
    }

    fn save(&self, open: &mut Open, game: &Game) -> Result<()> {
        if open.is_scoresheet && game.plies.is_empty() && game.comment.is_empty() {
            return self.unfile(open, game);
        }
        match open.subject {
            BoardSubject::Repertoire { side } => self.repertoires.store(side.into(), game)?,
            BoardSubject::Game {
                game: GameRef::Library { id },
            } => drop(self.library.store_edited(Some(id), game)?),
            _ => {
                if matches!(open.subject, BoardSubject::Scoresheet { .. }) {
                    self.people.claim(self.own_alias()?)?;
                }
                let id = self.library.store_edited(None, game)?;
                open.subject = BoardSubject::Game {
                    game: GameRef::Library { id },
                };
            }
        }
        if let BoardSubject::Game {
            game: GameRef::Library { id },
        } = open.subject
            && open.is_scoresheet
        {
            self.library.save_note(id, SCORESHEET_NOTE, &true)?;
        }
        (open.game, open.owner, _) = self.load(&open.subject)?;
        Ok(())
    }

    /// A scoresheet with no moves is not in the library. Its tags wait on the board for the first.
    fn unfile(&self, open: &mut Open, game: &Game) -> Result<()> {
        if let BoardSubject::Game {
            game: GameRef::Library { id },
        } = open.subject
        {
            self.library.erase_games(&[id])?;
            let side = open.owner.unwrap_or(Color::White).into();
            open.subject = BoardSubject::Scoresheet { side };
        }
        open.game = game.clone();
        Ok(())
    }

    /// A name for its file, and its PGN.
    pub fn export_board(&self, subject: &BoardSubject) -> Result<(String, String)> {
        let (game, ..) = self.load(subject)?;
        let title = match Color::ALL.map(|side| game.player(side)) {
            ["?", "?"] => game.tags.known("Event").unwrap_or("Game").to_owned(),
            [white, black] => format!("{white} vs {black}"),
        };
        Ok((title, game.to_pgn()))
    }
}

impl Open {
    fn is_record(&self) -> bool {
        let has_players = Color::ALL
            .into_iter()
            .any(|side| self.game.player(side) != "?");
        has_players || self.game.outcome().is_known()
    }

    fn main_line(&self, correcting: bool) -> edit::MainLine {
        // A game that was left unfinished here is continued by playing it.
        let lacks_result = !self.game.outcome().is_known() && self.opponent.is_none();
        if !self.is_record() {
            edit::MainLine::Free
        } else if correcting {
            edit::MainLine::Corrected
        } else if self.is_scoresheet || self.was_empty || lacks_result {
            edit::MainLine::Unfinished
        } else {
            edit::MainLine::Kept
        }
    }
}

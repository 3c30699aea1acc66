//! The analysis board: any game, position or chapter as a tree.

mod chapter;
mod edit;
mod engine;
mod mend;
mod position;
mod record;
mod tags;
mod view;

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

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
    view::{BoardNode, TreeView},
};
use crate::{
    Error, OpponentId, Result, Session,
    library::{GameId, Library},
    lock,
    people::People,
    prepare::{NextGame, next_game, rival_in_tags},
    repertoires::{ChapterId, Repertoires},
    reports::{GameRef, Reports},
};

/// Undo forgets its oldest steps once they hold so many moves between them.
const MAX_UNDONE_MOVES: usize = 200_000;

/// The library note of a game that was entered as a scoresheet.
const SCORESHEET_NOTE: &str = "scoresheet";

/// What is on the board. A game of the library and a scoresheet are saved at every change.
/// Anything else enters the library only when it is kept, or gets a note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BoardSubject {
    Game {
        game: GameRef,
    },
    /// Its new moves are only tried, until they are kept.
    Chapter {
        id: ChapterId,
    },
    Analysis {
        line: MoveLine,
    },
    /// A game that the owner played with this side, to be entered.
    Scoresheet {
        side: PlayerSide,
    },
    /// The scoresheet of the next game.
    Pairing,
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
    /// The moves that a chapter does not have.
    tried: Tried,
    /// A chapter's name, and its text as it is stored.
    chapter: Option<(String, String)>,
    /// What was there before each change, with the move that was shown.
    undo: Vec<(Tree, Tried, NodeId)>,
}

type Tried = HashSet<NodeId>;

impl BoardSubject {
    fn is_scoresheet(&self) -> bool {
        matches!(self, Self::Scoresheet { .. } | Self::Pairing)
    }

    fn in_library(id: GameId) -> Self {
        Self::Game {
            game: GameRef::Library { id },
        }
    }

    fn library_id(&self) -> Option<GameId> {
        match *self {
            Self::Game {
                game: GameRef::Library { id },
            } => Some(id),
            _ => None,
        }
    }

    fn is_in_library(&self) -> bool {
        self.library_id().is_some()
    }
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
            BoardSubject::Chapter { id } => {
                let chapter = self.repertoires.chapter(*id)?;
                return Ok((chapter.to_game()?, Some(chapter.row.side.into()), None));
            }
            BoardSubject::Pairing => self.session.store().read(|db| {
                let NextGame {
                    rival,
                    side,
                    event,
                    round,
                    ..
                } = next_game(db)?.ok_or_else(|| Error::not_found("There is no next game."))?;
                let mut game = Game::default();
                for (name, value) in [("Event", event), ("Round", round)]
                    .into_iter()
                    .filter(|it| !it.1.is_empty())
                {
                    game.tags.set(name, value);
                }
                rival_in_tags(db, rival, &mut game, !Color::from(side))?;
                Ok((game, Some(side.into())))
            })?,
            BoardSubject::Analysis { line } => (line.to_game()?, None),
            BoardSubject::Scoresheet { side } => (Game::default(), Some(Color::from(*side))),
        };
        game.tags.set(
            "Date",
            crate::local_time::now().strftime("%Y.%m.%d").to_string(),
        );
        match side {
            Some(side) => {
                let alias = self.own_alias()?;
                game.tags.set(side_name(side), alias.name);
                if let Some(id) = alias.fide_id {
                    game.tags
                        .set(side.fold_wb("WhiteFideId", "BlackFideId"), id.to_string());
                }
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
        if let BoardSubject::Chapter { id } = subject {
            return Ok(TreeView::whole(open.insert(self.open_chapter(id)?)));
        }
        let (game, owner, opponent) = self.load(&subject)?;
        let is_scoresheet = match subject.library_id() {
            Some(id) => {
                game.is_cut_short() || self.library.note(id, SCORESHEET_NOTE)? == Some(true)
            }
            None => subject.is_scoresheet(),
        };
        let same = open
            .take()
            .filter(|open| open.subject == subject && open.game == game);
        let opened = same.unwrap_or_else(|| Open {
            was_empty: game.plies.is_empty(),
            opponent,
            is_scoresheet,
            ..Open::new(subject, Tree::of(&game), game)
        });
        Ok(TreeView::whole(open.insert(Open { owner, ..opened })))
    }

    /// Changes the tree at the move `at`, and gives the moves that differ. The moves of a game that was played stay as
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
        let is_outdated = match &open.subject {
            BoardSubject::Chapter { id } => {
                open.chapter.as_ref().map(|it| &it.1)
                    != Some(&self.repertoires.chapter(*id)?.row.pgn)
            }
            subject => subject.is_in_library() && self.load(subject)?.0 != open.game,
        };
        if is_outdated || !open.tree.ids().any(|id| id == at) {
            return Err(outdated());
        }
        let (is_undo, is_deletion) = (
            matches!(edit, BoardEdit::Undo),
            matches!(edit, BoardEdit::Delete),
        );
        let (is_kept, mut warning) = (edit.keeps(), None);
        let (tree, tried, cursor) = match edit {
            BoardEdit::Undo => open
                .undo
                .last()
                .cloned()
                .ok_or_else(|| Error::invalid("There is nothing to undo."))?,
            edit => {
                let (mut tree, mut tried, is_promotion) = (
                    open.tree.clone(),
                    open.tried.clone(),
                    matches!(edit, BoardEdit::Promote),
                );
                let cursor = edit.apply(&mut tree, at, open.main_line(correcting))?;
                // Striking moves out must not bring back those of an old line.
                if open.is_record() && !is_deletion && tree.last_move() != open.tree.last_move() {
                    let is_correction = tree.variation_of(open.tree.last_move()).is_some();
                    warning = record::settle(&mut tree).filter(|_| is_correction);
                }
                if open.chapter.is_some() {
                    tried.extend(open.tree.size()..tree.size());
                    for id in tree.back_from(at).filter(|_| is_kept || is_promotion) {
                        tried.remove(&id);
                    }
                }
                (tree, tried, cursor)
            }
        };
        let changed = view::changed_nodes((&open.tree, &open.tried), (&tree, &tried));
        let has_changed = !changed.is_empty() || tree.tags != open.tree.tags;
        match open.subject {
            BoardSubject::Chapter { id } if has_changed => {
                self.save_chapter(id, open, (&tree, &tried), is_deletion.then_some(at))?
            }
            BoardSubject::Chapter { .. } => {}
            ref subject => {
                let (game, is_saved) = (
                    tree.to_game()?,
                    subject.is_in_library() || subject.is_scoresheet(),
                );
                if is_saved && has_changed || is_kept && !is_saved {
                    self.save(open, &game)?;
                }
            }
        }
        let before = (
            std::mem::replace(&mut open.tree, tree),
            std::mem::replace(&mut open.tried, tried),
            at,
        );
        if is_undo {
            open.undo.pop();
        } else if has_changed {
            open.undo.push(before);
            let steps = (MAX_UNDONE_MOVES / open.tree.size()).max(1);
            open.undo.drain(..open.undo.len().saturating_sub(steps));
        }
        Ok(TreeView::of(open, changed, cursor, warning))
    }

    fn save(&self, open: &mut Open, game: &Game) -> Result<()> {
        if open.is_scoresheet && game.plies.is_empty() && game.comment.is_empty() {
            return self.unfile(open, game);
        }
        let known = open.subject.library_id();
        if open.subject.is_scoresheet() {
            self.people.claim(self.own_alias()?)?;
        }
        let id = self.library.store_edited(known, game)?;
        if open.subject == BoardSubject::Pairing {
            self.session.store().write(|db| {
                next_game(db)?.map_or(Ok(()), |next| {
                    NextGame {
                        game: Some(id),
                        ..next
                    }
                    .save(db)
                })
            })?;
        }
        open.subject = BoardSubject::in_library(id);
        if open.is_scoresheet {
            self.library.save_note(id, SCORESHEET_NOTE, &true)?;
        }
        (open.game, open.owner, _) = self.load(&open.subject)?;
        Ok(())
    }

    /// A scoresheet with no moves is not in the library. Its tags wait on the board for the first.
    fn unfile(&self, open: &mut Open, game: &Game) -> Result<()> {
        if let Some(id) = open.subject.library_id() {
            let is_pairing = self
                .session
                .store()
                .read(next_game)?
                .is_some_and(|next| next.game == Some(id));
            self.library.erase_games(&[id])?;
            let side = open.owner.unwrap_or(Color::White).into();
            open.subject = if is_pairing {
                BoardSubject::Pairing
            } else {
                BoardSubject::Scoresheet { side }
            };
        }
        open.game = game.clone();
        Ok(())
    }

    /// A name for its file, and its PGN.
    pub fn export_board(&self, subject: &BoardSubject) -> Result<(String, String)> {
        let game = match lock(&self.open)
            .as_ref()
            .filter(|open| open.subject == *subject && open.chapter.is_none())
        {
            Some(open) if !subject.is_in_library() => open.tree.to_game()?,
            _ => self.load(subject)?.0,
        };
        let title = match Color::ALL.map(|side| game.player(side)) {
            ["?", "?"] => game.tags.known("Event").unwrap_or("Game").to_owned(),
            [white, black] => format!("{white} vs {black}"),
        };
        Ok((title, game.to_pgn()))
    }
}

impl Open {
    fn new(subject: BoardSubject, tree: Tree, game: Game) -> Self {
        Self {
            subject,
            tree,
            game,
            owner: None,
            opponent: None,
            is_scoresheet: false,
            was_empty: false,
            serial: rand::random(),
            tried: Tried::new(),
            chapter: None,
            undo: Vec::new(),
        }
    }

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

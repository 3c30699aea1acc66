//! The owner's repertoire with each colour: named chapters, each a tree of moves.

mod chapters;
mod import;
mod results;
mod undo;

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex},
};

use copychess_chess::Tree;
use copychess_coach::Repertoire;
use copychess_games::prelude::*;
use shakmaty::Color;

pub(crate) use self::undo::forget_undo;
pub use self::{
    import::RepertoireChange,
    results::{AfterGame, RepertoireList},
};
pub use crate::store::repertoires::ChapterId;
use crate::{
    Error, ErrorKind, Result, Session,
    library::Library,
    lock,
    services::Services,
    store::{
        pgn,
        repertoires::{self, ChapterRow},
    },
};

/// With each colour. Many times the largest published course.
const MAX_MOVES: usize = 100_000;
/// Well under what the reader takes, so that whatever is stored can be read again.
const MAX_BYTES: usize = 32 << 20;
/// As many as a game may have.
const LONGEST_LINE: usize = 20_000;

/// Each chapter's text as it was last read, and its tree.
type Parsed = HashMap<ChapterId, (String, Arc<Tree>)>;

#[derive(Clone)]
pub struct Repertoires {
    session: Session,
    library: Library,
    services: Services,
    parsed: Arc<Mutex<Parsed>>,
}

#[derive(Clone)]
pub(crate) struct Chapter {
    pub row: ChapterRow,
    pub tree: Arc<Tree>,
}

impl Chapter {
    fn new(side: Color, name: String, tree: Tree) -> Result<Self> {
        let row = ChapterRow {
            id: ChapterId(0),
            side: side.into(),
            name,
            pgn: String::new(),
            study: None,
            is_edited: false,
            deleted: None,
        };
        Self {
            row,
            tree: Arc::new(Tree::new(Default::default())),
        }
        .with_tree(tree)
    }

    fn with_tree(mut self, tree: Tree) -> Result<Self> {
        let game = tree.to_game()?;
        self.row.pgn = game.to_stored_pgn();
        if self.row.pgn.len() > MAX_BYTES || game.plies.len() > LONGEST_LINE {
            return Err(too_large());
        }
        Ok(Self {
            tree: Arc::new(tree),
            ..self
        })
    }

    /// As `with_tree`, for a change that the owner has made here.
    fn edited(mut self, tree: Tree) -> Result<Self> {
        self.row.is_edited = true;
        self.with_tree(tree)
    }

    fn is_for(&self, side: Color) -> bool {
        self.row.deleted.is_none() && self.row.side == side.into()
    }
}

fn repertoire_of(side: Color, chapters: &[Chapter]) -> Repertoire {
    Repertoire::of(
        side,
        chapters
            .iter()
            .filter(|it| it.is_for(side))
            .map(|it| &*it.tree),
    )
}

fn too_large() -> Error {
    let message = format!("A repertoire holds {MAX_MOVES} moves at most, so nothing was added.");
    Error::new(ErrorKind::LimitReached, message)
}

impl Repertoires {
    pub(crate) fn new(session: &Session, library: &Library, services: &Services) -> Self {
        Self {
            session: session.clone(),
            library: library.clone(),
            services: services.clone(),
            parsed: Arc::default(),
        }
    }

    fn rows(&self) -> Result<Vec<ChapterRow>> {
        let mut rows = self.session.store().read(repertoires::chapters)?;
        rows.retain(|row| row.deleted.is_none());
        Ok(rows)
    }

    fn parse(&self, row: ChapterRow) -> Result<Chapter> {
        let mut parsed = lock(&self.parsed);
        let tree = match parsed.get(&row.id) {
            Some((pgn, tree)) if *pgn == row.pgn => tree.clone(),
            _ => {
                let tree = Arc::new(Tree::of(&pgn::parse(&row.pgn)?));
                parsed.insert(row.id, (row.pgn.clone(), tree.clone()));
                tree
            }
        };
        Ok(Chapter { row, tree })
    }

    /// Of both colours, in order.
    fn chapters(&self) -> Result<Vec<Chapter>> {
        self.rows()?
            .into_iter()
            .map(|row| self.parse(row))
            .collect()
    }

    pub(crate) fn chapter(&self, id: ChapterId) -> Result<Chapter> {
        let row = self.rows()?.into_iter().find(|row| row.id == id);
        self.parse(row.ok_or_else(|| Error::not_found("That chapter has been deleted."))?)
    }

    /// Changes whenever that repertoire does.
    pub(crate) fn revision(&self, side: Color) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        (self.rows()?.iter().filter(|row| row.side == side.into()))
            .for_each(|row| row.pgn.hash(&mut hasher));
        Ok(hasher.finish())
    }

    pub(crate) fn repertoire(&self, side: Color) -> Result<Repertoire> {
        Ok(repertoire_of(side, &self.chapters()?))
    }
}

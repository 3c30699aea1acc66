//! The owner's repertoire with each colour, kept as one game with variations.

use copychess_chess::{Game, NodeId, PlayerSide, Tree, side_name};
use copychess_coach::{GAMES_MEASURED, Repertoire, notation::numbered};
use copychess_games::prelude::*;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use crate::{
    Error, ErrorKind, Result, Session,
    library::{Library, PgnInput},
    store::{pgn, records, repertoires},
};

const REVISION_KEY: &str = "repertoire-revision";
/// Many times the largest published course.
const MAX_MOVES: usize = 100_000;
const MAX_CHAPTERS: usize = 10_000;
const MAX_PROBLEMS_LISTED: usize = 20;

#[derive(Clone)]
pub struct Repertoires {
    session: Session,
    library: Library,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RepertoireChange {
    /// How many moves are new.
    pub added: usize,
    /// What was left out, as sentences.
    pub problems: Vec<String>,
}

fn key(side: Color) -> String {
    format!("repertoire-{side}")
}

impl Repertoires {
    pub(crate) fn new(session: &Session, library: &Library) -> Self {
        Self {
            session: session.clone(),
            library: library.clone(),
        }
    }

    pub(crate) fn game(&self, side: Color) -> Result<Game> {
        let stored = self.session.load::<String>(&key(side))?;
        let mut game = stored.as_deref().map_or(Ok(Game::default()), pgn::parse)?;
        game.tags
            .set("Event", format!("Repertoire as {}", side_name(side)));
        Ok(game)
    }

    pub(crate) fn store(&self, side: Color, game: &Game) -> Result<()> {
        let pgn = pgn::storable(game)?;
        self.session.store().write(|db| {
            records::save(db, REVISION_KEY, &rand::random::<u64>())?;
            records::save(db, &key(side), &pgn)
        })
    }

    /// Puts the move `at` in the bin, with all that follows it and the moves that lead to it.
    pub(crate) fn bin_line(&self, side: Color, tree: &Tree, at: NodeId) -> Result<()> {
        let (mut line, mut moves, mut id) = (tree.clone(), Vec::new(), at);
        while id != Tree::ROOT {
            let others = tree[tree[id].parent()].children().iter();
            others
                .filter(|&&other| other != id)
                .for_each(|&other| line.remove(other));
            moves.extend(tree[id].ply.mv);
            id = tree[id].parent();
        }
        moves.reverse();
        let title = numbered(&tree[Tree::ROOT].position, &moves);
        let pgn = line.to_game()?.to_stored_pgn();
        (self.session.store()).write(|db| repertoires::bin_line(db, side, &title, &pgn))
    }

    /// Whether the repertoire has every move of a line that was deleted, as after Undo.
    pub(crate) fn has_line(&self, side: Color, pgn: &str) -> Result<bool> {
        let mut tree = Tree::of(&self.game(side)?);
        let size = tree.size();
        tree.graft(Tree::ROOT, &Tree::of(&pgn::parse(pgn)?), Tree::ROOT);
        Ok(tree.size() == size)
    }

    /// Changes whenever either repertoire does.
    pub(crate) fn revision(&self) -> Result<Option<u64>> {
        self.session.load(REVISION_KEY)
    }

    pub(crate) fn repertoire(&self, side: Color) -> Result<Repertoire> {
        Ok(Repertoire::of(side, [&Tree::of(&self.game(side)?)]))
    }

    /// Adds the lines of PGN files to those that are there.
    pub fn import(
        &self,
        side: PlayerSide,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<RepertoireChange> {
        let (mut chapters, mut problems, mut moves) = (Vec::new(), Vec::new(), 0);
        for input in inputs {
            let (name, reader) = input.open();
            let unreadable = |error| Error::invalid(format!("{name} could not be read: {error}."));
            for entry in reader.map_err(unreadable)? {
                let entry = entry.map_err(unreadable)?;
                let place = format!("{name}, chapter {}", entry.index + 1);
                let notes = entry.notes.iter().filter(|note| note.is_on_moves());
                problems.extend(notes.map(|note| format!("{place}: {note}.")));
                match entry.game {
                    Ok(game) => {
                        let tree = Tree::of(&game);
                        moves += tree.size();
                        chapters.push((place, tree));
                    }
                    Err(reason) => problems.push(format!("{place} is left out, as {reason}.")),
                }
                if entry.index >= MAX_CHAPTERS || moves > 10 * MAX_MOVES {
                    return Err(too_large());
                }
            }
        }
        if chapters.is_empty() && problems.is_empty() {
            return Err(Error::new(
                ErrorKind::NoGames,
                "No lines were found in that.",
            ));
        }
        self.add(side.into(), chapters, problems)
    }

    /// Adds what the owner has lately played in their real games.
    pub fn derive(&self, side: PlayerSide) -> Result<RepertoireChange> {
        let mut games = self.library.own_games(GAMES_MEASURED as u32)?;
        games.retain(|own| own.side == side.into());
        if games.iter().any(|own| !own.game.is_from_app()) {
            games.retain(|own| !own.game.is_from_app());
        }
        if games.is_empty() {
            let message = format!(
                "The library has no game of yours as {}. Import some, and say which player you are.",
                side_name(side.into())
            );
            return Err(Error::new(ErrorKind::NoGames, message));
        }
        self.add(
            side.into(),
            vec![(String::new(), Repertoire::played_in(&games, side.into()))],
            Vec::new(),
        )
    }

    /// A chapter that starts from a position goes where another line reaches it.
    fn add(
        &self,
        side: Color,
        mut chapters: Vec<(String, Tree)>,
        mut problems: Vec<String>,
    ) -> Result<RepertoireChange> {
        let mut tree = Tree::of(&self.game(side)?);
        let before = tree.size();
        loop {
            let waiting = chapters.len();
            chapters.retain(|(place, chapter)| {
                let Some(at) = tree.find(&chapter[Tree::ROOT].position) else {
                    return true;
                };
                tree[at].add_comment(&chapter[Tree::ROOT].comment());
                if !tree.graft(at, chapter, Tree::ROOT) {
                    problems.push(format!(
                        "{place}: the lines in which a side passes are left out."
                    ));
                }
                false
            });
            if tree.size() > MAX_MOVES {
                return Err(too_large());
            } else if chapters.len() == waiting {
                break;
            }
        }
        problems.extend(chapters.iter().map(|(place, _)| {
            format!("{place} is left out, as no line leads to its starting position.")
        }));
        if let Some(more @ 1..) = problems.len().checked_sub(MAX_PROBLEMS_LISTED) {
            problems.truncate(MAX_PROBLEMS_LISTED);
            problems.push(format!("And {more} more."));
        }
        self.store(side, &tree.to_game()?)?;
        Ok(RepertoireChange {
            added: tree.size() - before,
            problems,
        })
    }
}

fn too_large() -> Error {
    Error::new(
        ErrorKind::LimitReached,
        format!("A repertoire holds {MAX_MOVES} moves at most, so nothing was added."),
    )
}

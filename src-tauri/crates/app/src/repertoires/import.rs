//! Taking chapters in: from files, from a Lichess study, and from the owner's games.

use std::collections::{HashMap, HashSet};

use copychess_chess::{PlayerSide, PositionKey, Tree, side_name};
use copychess_coach::{GAMES_MEASURED, Repertoire, notation::numbered, prepare::chapter};
use copychess_games::{GameReader, ReadError, Study, prelude::*, read_bytes};
use copychess_library::sql;
use serde::Serialize;
use shakmaty::{Color, Position};
use ts_rs::TS;

use super::{Chapter, MAX_MOVES, Repertoires, repertoire_of, too_large};
use crate::{Error, ErrorKind, Result, library::PgnInput, names::LONGEST_NAME};

const MAX_CHAPTERS: usize = 10_000;
const MAX_LISTED: usize = 20;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct RepertoireChange {
    /// How many moves are new.
    pub added: usize,
    /// What was left out, as sentences.
    pub problems: Vec<String>,
    /// Where it disagrees with the owner's moves, or went to the other colour.
    pub notes: Vec<String>,
}

/// A chapter that has been read. Those of one name, colour and start are one.
struct Incoming {
    side: Color,
    name: String,
    tree: Tree,
}

#[derive(Default)]
struct Reading {
    chapters: Vec<Incoming>,
    places: HashMap<(Color, String, PositionKey), usize>,
    moves: usize,
    change: RepertoireChange,
}

fn start_of(tree: &Tree) -> PositionKey {
    PositionKey::of(&tree[Tree::ROOT].position)
}

fn unite(tree: &mut Tree, other: &Tree) {
    tree[Tree::ROOT].add_comment(&other[Tree::ROOT].comment());
    tree.graft(Tree::ROOT, other, Tree::ROOT);
}

impl Reading {
    /// `side` is for a chapter that does not say its own.
    fn take(&mut self, side: Color, tree: Tree) {
        let (own, name) = (
            chapter::colour(&tree).unwrap_or(side),
            String::from_iter(chapter::name(&tree).chars().take(LONGEST_NAME)),
        );
        self.moves += tree.size();
        let place = *self
            .places
            .entry((own, name.clone(), start_of(&tree)))
            .or_insert(self.chapters.len());
        match self.chapters.get_mut(place) {
            Some(same) => unite(&mut same.tree, &tree),
            None => {
                self.change.notes.extend((own != side).then(|| {
                    format!(
                        "“{name}” says that it is for {}, and is there.",
                        side_name(own)
                    )
                }));
                self.chapters.push(Incoming {
                    side: own,
                    name,
                    tree,
                });
            }
        }
    }

    fn read(
        &mut self,
        side: Color,
        (name, reader): (String, Result<GameReader, ReadError>),
    ) -> Result<()> {
        let unreadable = |error| Error::invalid(format!("{name} could not be read: {error}."));
        for entry in reader.map_err(unreadable)?.with_long_games() {
            let entry = entry.map_err(unreadable)?;
            let place = format!("{name}, chapter {}", entry.index + 1);
            let notes = entry.notes.iter().filter(|note| note.is_on_moves());
            self.change
                .problems
                .extend(notes.map(|note| format!("{place}: {note}.")));
            match entry.game {
                Ok(game) => self.take(side, Tree::of(&game)),
                Err(reason) => self
                    .change
                    .problems
                    .push(format!("{place} is left out, as {reason}.")),
            }
            if entry.index >= MAX_CHAPTERS || self.moves > 10 * MAX_MOVES {
                return Err(too_large());
            }
        }
        Ok(())
    }
}

fn moves_as(side: Color, chapters: &[Chapter]) -> usize {
    chapters
        .iter()
        .filter(|it| it.is_for(side))
        .map(|it| it.tree.ids().count() - 1)
        .sum()
}

/// Where `incoming` gives another move than the owner had, and which of the two is played now.
fn disagreements(
    incoming: &Incoming,
    before: &Repertoire,
    now: &Repertoire,
    told: &mut HashSet<PositionKey>,
) -> Vec<String> {
    let (tree, name) = (&incoming.tree, &incoming.name);
    let disagreement = |id: usize| {
        let position = &tree[id].position;
        let theirs = tree[*tree[id].children().first()?]
            .ply
            .mv
            .filter(|_| position.turn() == incoming.side)?;
        let (own, main) = (before.main_move(position)?, now.main_move(position));
        let is_news = main != Some(own)
            || !chapter::is_model_game(tree) && before.moves(position).all(|mv| mv != theirs);
        let [own_name, their_name] = [own, theirs].map(|mv| numbered(position, &[mv]));
        (is_news && told.insert(PositionKey::of(position))).then(|| match main {
            Some(main) if main == own => {
                format!("“{name}” has {their_name} where you play {own_name}. Yours stays first.")
            }
            Some(main) => format!(
                "Because of “{name}”, you now play {} in place of {own_name}.",
                numbered(position, &[main])
            ),
            None => format!("“{name}” warns of your {own_name}, so you now have no move there."),
        })
    };
    tree.ids().filter_map(disagreement).collect()
}

fn shorten(sentences: &mut Vec<String>) {
    if let Some(more @ 1..) = sentences.len().checked_sub(MAX_LISTED) {
        sentences.truncate(MAX_LISTED);
        sentences.push(format!("And {more} more."));
    }
}

impl Repertoires {
    /// `side` is for the chapters that do not say their own.
    pub fn import(
        &self,
        side: PlayerSide,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<RepertoireChange> {
        let mut reading = Reading::default();
        inputs
            .into_iter()
            .try_for_each(|input| reading.read(side.into(), input.open()))?;
        self.add(reading, None)
    }

    /// Asked again, it brings the study's chapters up to date.
    pub fn import_study(&self, side: PlayerSide, link: &str) -> Result<RepertoireChange> {
        self.fetch_study(side.into(), Study::from_link(link)?)
    }

    /// That of a chapter.
    pub fn refresh_study(&self, id: super::ChapterId) -> Result<RepertoireChange> {
        let row = self.chapter(id)?.row;
        let study = row
            .study
            .ok_or_else(|| Error::invalid("That chapter is not from a study."))?;
        self.fetch_study(row.side.into(), study)
    }

    fn fetch_study(&self, side: Color, study: Study) -> Result<RepertoireChange> {
        let (pgn, mut reading) = (self.services.study(&study)?, Reading::default());
        reading.read(side, ("The study".into(), read_bytes(pgn)))?;
        self.add(reading, Some(study))
    }

    /// Adds what the owner has lately played in their real games.
    pub fn derive(&self, side: PlayerSide) -> Result<RepertoireChange> {
        let mut games = self.library.own_games(GAMES_MEASURED as u32)?;
        games.retain(|own| own.side == side.into());
        if games.iter().any(|own| !own.game.is_from_app()) {
            games.retain(|own| !own.game.is_from_app());
        }
        if games.is_empty() {
            let side = side_name(side.into());
            let message = format!(
                "The library has no game of yours as {side}. Import some, and say which player you are."
            );
            return Err(Error::new(ErrorKind::NoGames, message));
        }
        let (mut tree, mut reading) = (
            Repertoire::played_in(&games, side.into()),
            Reading::default(),
        );
        tree.tags.set("Event", "From my games");
        reading.take(side.into(), tree);
        self.add(reading, None)
    }

    /// A chapter of a name that is there joins it, after its moves. A `study`'s takes its place,
    /// unless the owner has changed it.
    fn add(
        &self,
        Reading {
            chapters: mut incoming,
            mut change,
            ..
        }: Reading,
        study: Option<Study>,
    ) -> Result<RepertoireChange> {
        if incoming.is_empty() && change.problems.is_empty() {
            return Err(Error::new(
                ErrorKind::NoGames,
                "No lines were found in that.",
            ));
        }
        let before = self.chapters()?;
        let (mut chapters, mut gone) = (before.clone(), HashSet::new());
        let is_only_the_studys =
            |it: &Chapter| study.is_some() && it.row.study == study && !it.row.is_edited;
        gone.extend(
            (0..before.len())
                .filter(|&place| is_only_the_studys(&before[place]) && change.problems.is_empty()),
        );
        for new in &mut incoming {
            let is_same = |it: &Chapter| {
                let is_studys = study.is_some() && it.row.study == study;
                it.row.name == new.name
                    && start_of(&it.tree) == start_of(&new.tree)
                    && (is_studys || it.is_for(new.side))
            };
            let Some(place) = before.iter().position(is_same) else {
                let chapter =
                    chapters.push_mut(Chapter::new(new.side, new.name.clone(), new.tree.clone())?);
                chapter.row.study = study.clone();
                change.added += new.tree.size() - 1;
                continue;
            };
            let (known, mut tree) = (chapters[place].clone(), Tree::clone(&chapters[place].tree));
            unite(&mut tree, &new.tree);
            change.added += tree.size() - known.tree.size();
            new.side = known.row.side.into();
            chapters[place] = match gone.remove(&place) {
                true => known.with_tree(new.tree.clone())?,
                false => known.edited(tree)?,
            };
        }
        for place in gone {
            chapters[place].row.deleted = Some(sql::now());
            change.notes.push(format!(
                "“{}” is no longer in the study, and is in the bin.",
                chapters[place].row.name
            ));
        }
        for side in Color::ALL {
            if moves_as(side, &chapters) > MAX_MOVES {
                return Err(too_large());
            }
            let (was, now, mut told) = (
                repertoire_of(side, &before),
                repertoire_of(side, &chapters),
                HashSet::new(),
            );
            for new in incoming.iter().filter(|new| new.side == side) {
                change
                    .notes
                    .extend(disagreements(new, &was, &now, &mut told));
                if !now.leads_to(&new.tree[Tree::ROOT].position) {
                    change.problems.push(format!("“{}” is kept, but left out of plans until a line leads to its starting position.", new.name));
                }
            }
        }
        [&mut change.problems, &mut change.notes]
            .into_iter()
            .for_each(shorten);
        self.commit("the last import".into(), chapters)
            .map(|()| change)
    }
}

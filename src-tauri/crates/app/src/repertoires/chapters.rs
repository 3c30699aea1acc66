//! What the owner does to chapters, and to the lines in them.

use copychess_chess::{Game, MoveLine, NodeId, PlayerSide, Ply, Tree, side_name};
use copychess_coach::{notation::numbered, prepare::chapter};
use copychess_games::prelude::*;
use copychess_library::sql;
use shakmaty::{Chess, Color, Position};

use super::{Chapter, ChapterId, Repertoires, repertoire_of};
use crate::{
    Error, Result, lock,
    names::tidy_name,
    store::{
        pgn,
        repertoires::{self, DeletedLine},
    },
};

impl Chapter {
    /// With the tags by which it is known again.
    pub(crate) fn to_game(&self) -> Result<Game> {
        let mut game = self.tree.to_game()?;
        if !chapter::is_model_game(&self.tree) {
            game.tags.set("Event", &self.row.name);
        }
        game.tags.set("ChapterName", &self.row.name);
        game.tags
            .set("Orientation", Color::from(self.row.side).to_string());
        Ok(game)
    }
}

impl Repertoires {
    pub fn add_chapter(&self, side: PlayerSide, name: &str) -> Result<ChapterId> {
        let chapter = Chapter::new(side.into(), tidy_name(name)?, Tree::new(Chess::new()))?;
        self.session
            .store()
            .write(|db| repertoires::save(db, &chapter.row))
    }

    fn change_chapter(
        &self,
        id: ChapterId,
        verb: &str,
        change: impl FnOnce(&mut Chapter),
    ) -> Result<()> {
        let mut chapter = self.chapter(id)?;
        let title = format!("{verb} “{}”", chapter.row.name);
        change(&mut chapter);
        self.commit(title, vec![chapter])
    }

    pub fn rename_chapter(&self, id: ChapterId, name: &str) -> Result<()> {
        let name = tidy_name(name)?;
        self.change_chapter(id, "renaming", |it| it.row.name = name)
    }

    pub fn move_to_other_colour(&self, id: ChapterId) -> Result<()> {
        self.change_chapter(id, "moving", |it| {
            it.row.side = (!Color::from(it.row.side)).into()
        })
    }

    /// Puts it in the bin.
    pub fn delete_chapter(&self, id: ChapterId) -> Result<()> {
        self.change_chapter(id, "deleting", |it| it.row.deleted = Some(sql::now()))
    }

    pub(crate) fn bring_back_chapter(&self, id: ChapterId) -> Result<()> {
        self.session.store().write(|db| {
            for mut row in repertoires::chapters(db)?
                .into_iter()
                .filter(|row| row.id == id)
            {
                row.deleted = None;
                repertoires::save(db, &row)?;
            }
            Ok(())
        })
    }

    /// A name for its file, and its chapters as PGN.
    pub fn export(&self, side: PlayerSide) -> Result<(String, String)> {
        let chapters = self
            .chapters()?
            .into_iter()
            .filter(|it| it.is_for(side.into()));
        let pgn = chapters
            .map(|it| Ok(it.to_game()?.to_pgn()))
            .collect::<Result<_>>()?;
        Ok((format!("Repertoire as {}", side_name(side.into())), pgn))
    }

    /// Stores what the board has made of a chapter, and puts a `deleted` move in the bin, with all
    /// that followed it. Gives the stored text.
    pub(crate) fn save_edited(
        &self,
        chapter: Chapter,
        tree: Tree,
        deleted: Option<(&Tree, NodeId)>,
    ) -> Result<String> {
        let Chapter { row, tree } = chapter.edited(tree)?;
        let line = deleted
            .map(|(tree, at)| line_through(tree, at))
            .transpose()?;
        self.session.store().write(|db| {
            line.map_or(Ok(()), |(title, pgn)| {
                repertoires::bin_line(db, &row, &title, &pgn)
            })?;
            repertoires::save(db, &row)
        })?;
        lock(&self.parsed).insert(row.id, (row.pgn.clone(), tree));
        Ok(row.pgn)
    }

    /// Its chapter with the line put back, or a new one if that has gone; and whether that adds any move.
    fn with_line(&self, line: &DeletedLine) -> Result<(Chapter, bool)> {
        let lost = Tree::of(&pgn::parse(&line.pgn)?);
        let Some(chapter) = self
            .chapters()?
            .into_iter()
            .find(|it| Some(it.row.id) == line.chapter)
        else {
            return Ok((Chapter::new(line.side, chapter::name(&lost), lost)?, true));
        };
        let mut tree = Tree::clone(&chapter.tree);
        tree.graft(Tree::ROOT, &lost, Tree::ROOT);
        let is_more = tree.size() > chapter.tree.size();
        Ok((
            if is_more {
                chapter.edited(tree)?
            } else {
                chapter
            },
            is_more,
        ))
    }

    /// Whether the repertoire has every move of a line that was deleted, as after Undo.
    pub(crate) fn has_line(&self, line: &DeletedLine) -> Result<bool> {
        Ok(!self.with_line(line)?.1)
    }

    pub(crate) fn bring_back_line(&self, line: &DeletedLine) -> Result<()> {
        let (chapter, _) = self.with_line(line)?;
        self.session
            .store()
            .write(|db| repertoires::save(db, &chapter.row).map(drop))
    }

    /// Adds a line to the chapter that has most of it, and says what came of that. With `adopt`, its
    /// last move becomes the main one there.
    pub fn add_line(&self, side: PlayerSide, line: &MoveLine, adopt: bool) -> Result<String> {
        let (game, side, mut chapters) = (line.to_game()?, Color::from(side), self.chapters()?);
        let (moves, positions) = (
            game.moves(),
            Vec::from_iter(game.positions().map(|(position, _)| position)),
        );
        let Some(before_last) = positions.last() else {
            return Err(Error::invalid("Make the moves of the line first."));
        };
        let was = repertoire_of(side, &chapters);
        let has_all = positions
            .iter()
            .zip(&moves)
            .all(|(at, &mv)| was.moves(at).any(|own| own == mv));
        if has_all && (!adopt || was.main_move(before_last) == moves.last().copied()) {
            return Ok("Your repertoire has this line already.".into());
        }
        // The first chapter with a move in a position is the one whose move is played there.
        let fork = |ply: usize, needs_moves: bool| {
            let own = chapters
                .iter()
                .enumerate()
                .filter(|(_, it)| it.is_for(side) && !chapter::is_model_game(&it.tree));
            let mut found =
                own.filter_map(|(place, it)| Some((place, ply, it.tree.find(&positions[ply])?)));
            found.find(|&(place, _, at)| {
                !needs_moves || !chapters[place].tree[at].children().is_empty()
            })
        };
        let mut known = (0..moves.len())
            .rev()
            .filter(|&ply| was.leads_to(&positions[ply]));
        let found = known.find_map(|ply| fork(ply, true).or_else(|| fork(ply, false)));
        // Another first move starts a chapter of its own, unless it is to outrank the old one.
        let (place, ply, at) = match found.filter(|it| it.1 > 0 || adopt && moves.len() == 1) {
            Some(found) => found,
            None => {
                let mut tree = Tree::new(game.start.clone());
                tree.play_line(Tree::ROOT, &moves);
                chapters.push(Chapter::new(side, chapter::name(&tree), tree)?);
                (chapters.len() - 1, 0, Tree::ROOT)
            }
        };
        let mut tree = Tree::clone(&chapters[place].tree);
        let end = tree.play_line(at, &moves[ply..]);
        if adopt {
            tree.rank(end, 0);
        }
        chapters[place] = chapters[place].clone().edited(tree)?;
        let (now, name) = (
            repertoire_of(side, &chapters),
            chapters[place].row.name.clone(),
        );
        let outranked = positions
            .iter()
            .zip(&moves)
            .filter(|(at, _)| at.turn() == side)
            .find_map(|(at, &mv)| {
                let main = now.main_move(at).filter(|&main| main != mv)?;
                Some(format!(
                    " You still play {} before {}.",
                    numbered(at, &[main]),
                    numbered(at, &[mv])
                ))
            });
        self.commit(format!("adding a line to “{name}”"), chapters)?;
        let last = numbered(before_last, &moves[moves.len() - 1..]);
        Ok(format!(
            "“{name}”, as {}, now has the line to {last}.{}",
            side_name(side),
            outranked.unwrap_or_default()
        ))
    }
}

/// The moves that lead to `at` as text, and as PGN with all that follows it.
fn line_through(tree: &Tree, at: NodeId) -> Result<(String, String)> {
    let path = Vec::from_iter(tree.back_from(at));
    let mut line = Tree::new(tree[Tree::ROOT].position.clone());
    let end = path.iter().rfold(Tree::ROOT, |end, &id| {
        let copy = line.add_copy(end, &tree[id]);
        // The notes on the way there stay in the chapter.
        if id != at {
            (line[copy].ply, line[copy].preface) = (Ply::new(tree[id].ply.mv), String::new());
        }
        copy
    });
    line.graft(end, tree, at);
    let before_any_pass = Vec::from_iter(path.iter().rev().map_while(|&id| tree[id].ply.mv));
    let mut title = numbered(&tree[Tree::ROOT].position, &before_any_pass);
    if before_any_pass.len() < path.len() {
        title += " and a pass";
    }
    Ok((title, line.to_game()?.to_stored_pgn()))
}

//! A review as annotated PGN, and as plain text.

use std::fmt;

use copychess_chess::{Eval, Game, MOVE_GLYPHS, opening_of};
use serde::{Deserialize, Serialize};

use super::{
    GameReview,
    moves::{PEERS, PUNISHED},
};
use crate::{Grade, notation::counted};

const ANNOTATOR: &str = "CopyChess, with ";

/// A glyph and a comment.
type Remark = (u8, String);

/// What a review adds to a game. It holds nothing of the game's own notes, so it outlasts their edits.
#[derive(Clone, Serialize, Deserialize)]
pub struct Annotations {
    engine: String,
    plies: Vec<(Option<Eval>, Option<Remark>)>,
}

fn glyph_of(grade: Grade) -> Option<u8> {
    match grade {
        Grade::Given | Grade::Good => None,
        Grade::Brilliant => Some(3),
        Grade::Inaccuracy => Some(6),
        Grade::Mistake => Some(2),
        Grade::Blunder => Some(4),
    }
}

/// Takes out of `text` the first remark of an earlier review, and gives its glyph. A remark runs
/// from its grade to its odds, which tell it from what a person or a site wrote.
fn take_remark(text: &mut String) -> Option<u8> {
    let (before, odds) = text.split_once(PEERS[0])?;
    let (_, mut after) = odds.split_once(PEERS[1])?;
    if let Some(odds) = after.trim_start().strip_prefix(PUNISHED[0]) {
        after = odds.split_once(PUNISHED[1])?.1.split_once("%.")?.1;
    }
    let starts = Grade::ALL.into_iter().filter_map(|grade| {
        let start = before.rfind(&format!("{}. ", grade.name()))?;
        Some((start, glyph_of(grade)?))
    });
    let (start, glyph) = starts.max()?;
    let kept = [before[..start].trim_end(), after.trim_start()].join(" ");
    *text = kept.trim().to_owned();
    Some(glyph)
}

/// The `Annotator` tag, with this review in place of any earlier one.
fn annotators(game: &Game, engine: &str) -> String {
    let tag = game.tags.known("Annotator").unwrap_or_default();
    let others = tag.split_once(ANNOTATOR).map_or(tag, |(others, _)| others);
    match others.trim_end_matches([';', ' ']) {
        "" => format!("{ANNOTATOR}{engine}"),
        others => format!("{others}; {ANNOTATOR}{engine}"),
    }
}

impl GameReview {
    pub fn annotations(&self) -> Annotations {
        let plies = self.moves.iter().map(|reviewed| {
            let remark = |glyph| {
                (
                    glyph,
                    format!("{}. {}", reviewed.grade.name(), reviewed.commentary()),
                )
            };
            (reviewed.eval, glyph_of(reviewed.grade).map(remark))
        });
        Annotations {
            engine: self.engine.clone(),
            plies: plies.collect(),
        }
    }
}

impl Annotations {
    /// The reviewed `game` with evaluations, grades as glyphs, and comments beside its own.
    /// They replace those of an earlier review.
    pub fn added_to(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.tags.set("Annotator", annotators(&game, &self.engine));
        if let Some(opening) = opening_of(&game).filter(|_| game.tags.get("Opening").is_none()) {
            game.tags.set("ECO", opening.eco);
            game.tags.set("Opening", opening.name);
        }
        for (ply, (eval, remark)) in game.plies.iter_mut().zip(&self.plies) {
            ply.eval = *eval;
            if let Some(said) = &mut ply.annotation {
                while let Some(glyph) = take_remark(&mut said.comment) {
                    said.nags.retain(|&nag| nag != glyph);
                }
            }
            ply.tidy();
            if let Some((glyph, comment)) = remark {
                let annotation = ply.annotate();
                annotation.nags.retain(|nag| !MOVE_GLYPHS.contains(nag));
                annotation.nags.insert(0, *glyph);
                annotation.comment = format!("{} {comment}", annotation.comment)
                    .trim_start()
                    .to_owned();
            }
        }
        game
    }
}

impl fmt::Display for GameReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Review of {} – {}, by {}",
            self.sides.white.name, self.sides.black.name, self.engine
        )?;
        if let Some(opening) = self.opening {
            writeln!(f, "{} {}", opening.eco, opening.name)?;
        }
        if let Some(last) = self.moves.iter().rfind(|mv| mv.grade == Grade::Given) {
            writeln!(
                f,
                "The moves up to {} were given, and are not graded.",
                last.played.text
            )?;
        }
        if let Some(mv) = self.doubtful_from.map(|ply| &self.moves[ply]) {
            writeln!(
                f,
                "From {} the record may be wrong: both sides ignore a piece that hangs.",
                mv.played.text
            )?;
        }
        for side in self.sides.both() {
            let Some(accuracy) = side.accuracy else {
                continue;
            };
            writeln!(
                f,
                "\n{}: accuracy {accuracy:.0}% over {}",
                side.name,
                counted(side.moves, "move")
            )?;
            for within in &side.phases {
                writeln!(
                    f,
                    "  {} {:.0}% ({})",
                    within.phase.name(),
                    within.accuracy,
                    counted(within.moves, "move")
                )?;
            }
            let grades: Vec<_> = side
                .grades
                .iter()
                .map(|(grade, count)| format!("{} {count}", grade.name()))
                .collect();
            writeln!(f, "  {}", grades.join(", "))?;
            if let Some(departure) = &side.departure {
                writeln!(f, "  {}", departure.text)?;
            }
        }
        for mv in self.moves.iter().filter(|mv| mv.grade.is_notable()) {
            writeln!(
                f,
                "\n{} {} ({})\n  {}",
                mv.marked(),
                mv.grade.name(),
                mv.evaluation,
                mv.commentary()
            )?;
        }
        Ok(())
    }
}

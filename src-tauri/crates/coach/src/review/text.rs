//! A review as annotated PGN, and as plain text.

use std::fmt;

use copychess_chess::{Eval, Game, MOVE_GLYPHS, opening_of};
use serde::{Deserialize, Serialize};

use super::Review;
use crate::{Grade, notation::counted};

/// A glyph and a comment.
type Remark = (u8, String);

/// What a review adds to a game. It holds nothing of the game's own notes, so it outlasts their edits.
#[derive(Clone, Serialize, Deserialize)]
pub struct Annotations {
    engine: String,
    plies: Vec<(Option<Eval>, Option<Remark>)>,
}

impl Review {
    pub fn annotations(&self) -> Annotations {
        let plies = self.moves.iter().map(|reviewed| {
            let glyph = match reviewed.grade {
                Grade::Given | Grade::Good => None,
                Grade::Brilliant => Some(3),
                Grade::Inaccuracy => Some(6),
                Grade::Mistake => Some(2),
                Grade::Blunder => Some(4),
            };
            let remark = |glyph| {
                (
                    glyph,
                    format!("{}. {}", reviewed.grade.name(), reviewed.commentary()),
                )
            };
            (reviewed.score.to_eval(), glyph.map(remark))
        });
        Annotations {
            engine: self.engine.clone(),
            plies: plies.collect(),
        }
    }
}

impl Annotations {
    /// The reviewed `game` with evaluations, grades as glyphs, and comments beside its own.
    pub fn added_to(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.tags
            .set("Annotator", format!("CopyChess, with {}", self.engine));
        if let Some(opening) = opening_of(&game).filter(|_| game.tags.get("Opening").is_none()) {
            game.tags.set("ECO", opening.eco);
            game.tags.set("Opening", opening.name);
        }
        for (ply, (eval, remark)) in game.plies.iter_mut().zip(&self.plies) {
            ply.eval = *eval;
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

impl fmt::Display for Review {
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

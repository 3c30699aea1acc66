//! A review as annotated PGN, and as plain text.

use std::fmt;

use copychess_chess::{Game, MOVE_GLYPHS};

use super::Review;
use crate::{Grade, notation::counted};

impl Review {
    /// The reviewed `game` with evaluations, grades as glyphs, and comments beside its own.
    pub fn annotated(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.tags
            .set("Annotator", format!("CopyChess, with {}", self.engine));
        if let Some(opening) = self.opening.filter(|_| game.tags.get("Opening").is_none()) {
            game.tags.set("ECO", opening.eco);
            game.tags.set("Opening", opening.name);
        }
        for (ply, reviewed) in game.plies.iter_mut().zip(&self.moves) {
            ply.eval = reviewed.score.to_eval();
            let glyph = match reviewed.grade {
                Grade::Given | Grade::Good => continue,
                Grade::Brilliant => 3,
                Grade::Inaccuracy => 6,
                Grade::Mistake => 2,
                Grade::Blunder => 4,
            };
            let annotation = ply.annotate();
            annotation.nags.retain(|nag| !MOVE_GLYPHS.contains(nag));
            annotation.nags.insert(0, glyph);
            let comment = format!(
                "{} {}. {}",
                annotation.comment,
                reviewed.grade.name(),
                reviewed.commentary()
            );
            annotation.comment = comment.trim_start().to_owned();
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

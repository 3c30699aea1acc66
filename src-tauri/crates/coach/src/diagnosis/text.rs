//! A diagnosis as plain text.

use std::fmt;

use super::{Diagnosis, GameMention, periods::Period};
use crate::notation::counted;

const LEADING: usize = 3;
const GAMES_NAMED: usize = 5;

impl fmt::Display for GameMention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.note.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.title, self.note)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} points for {:.1} expected",
            self.record,
            self.record.points(),
            self.expected
        )?;
        if let Some(mistakes) = self.mistakes {
            write!(f, ", {mistakes:.1} mistakes in 100 moves")?;
        }
        if self.dates.is_empty() {
            Ok(())
        } else {
            write!(f, " ({})", self.dates)
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Where the points go ({}, {} reviewed)",
            counted(self.counted, "game"),
            self.reviewed
        )?;
        if self.findings.is_empty() {
            writeln!(f, "  No fault has shown in three games yet.")?;
        }
        for (number, finding) in (1..).zip(&self.findings) {
            writeln!(
                f,
                "\n{number}. {}: about {:.0} Elo, in {}.",
                finding.title, finding.cost, finding.sample
            )?;
            writeln!(f, "   {}", finding.text)?;
            let named = if number <= LEADING { GAMES_NAMED } else { 0 };
            finding
                .games
                .iter()
                .take(named)
                .try_for_each(|game| writeln!(f, "     {game}"))?;
        }
        if !self.scores.is_empty() {
            writeln!(
                f,
                "\nPoints scored and expected, and winning chances out of the opening (* is beyond chance)"
            )?;
        }
        for row in &self.scores {
            let opening = row
                .opening
                .map(|chances| format!("{chances:.0}%"))
                .unwrap_or_default();
            let (mark, record) = (
                if row.significant { '*' } else { ' ' },
                row.record.to_string(),
            );
            writeln!(
                f,
                "{mark} {:<46} {record:<13} {:>5.1} {:>5.1}  {opening}",
                row.label,
                row.record.points(),
                row.expected
            )?;
        }
        if let Some(periods) = &self.periods {
            let games = periods.this.games;
            writeln!(
                f,
                "\nThe newest {games} games: {}\nThe {games} before: {}\n{}",
                periods.this, periods.last, periods.verdict
            )?;
        }
        writeln!(f, "\n{}", self.clock)?;
        if !self.tactics.is_empty() {
            writeln!(f, "\nTactics")?;
        }
        for tactic in &self.tactics {
            writeln!(
                f,
                "  {:>3} {}: {}",
                tactic.count,
                tactic.role.name(),
                tactic.name
            )?;
        }
        if !self.endings.is_empty() {
            writeln!(f, "\nMistakes in endings")?;
        }
        for ending in &self.endings {
            let (mistakes, games) = (
                counted(ending.mistakes, "mistake"),
                counted(ending.games, "game"),
            );
            writeln!(f, "  {}: {mistakes} in {games}", ending.name)?;
        }
        for (number, lesson) in (1..).zip(&self.work_on) {
            writeln!(
                f,
                "\nTo work on, {number}: {} (about {:.0} Elo). {}",
                lesson.title, lesson.cost, lesson.reason
            )?;
            for drill in &lesson.drills {
                writeln!(
                    f,
                    "  {}\n    {}: {}",
                    drill.fen, drill.played.text, drill.why
                )?;
            }
        }
        Ok(())
    }
}

//! A plan as plain text, and as one game with variations.

use std::fmt;

use copychess_chess::{Game, NodeId, Tree, legal_move, side_name};
use shakmaty::{Chess, Color};

use super::{GamePlan, PlanLine};
use crate::notation::{chance, counted, listed};

impl PlanLine {
    /// All that is said of it but its moves.
    fn remarks(&self) -> Vec<String> {
        let mut remarks = vec![
            format!("Chance: {}.", chance(self.probability)),
            self.known.clone(),
        ];
        if self.outcomes.games > 0 {
            let titles = Vec::from_iter(self.precedents.iter().map(|game| &*game.title));
            remarks.push(format!("The newest: {}.", titles.join("; ")));
        }
        if let Some(sequel) = &self.sequel {
            remarks.push(format!(
                "{} went on {}.",
                counted(sequel.games, "game"),
                sequel.text
            ));
        }
        if !self.next.is_empty() {
            let next = self
                .next
                .iter()
                .map(|(mv, odds)| format!("{} ({})", mv.text, chance(*odds)));
            remarks.push(format!("Likely next: {}.", listed(next)));
        }
        remarks.extend(self.is_gap.then(|| "You have no answer.".to_owned()));
        remarks.extend(self.themes.as_ref().map(|themes| themes.text.clone()));
        if let Some(evaluation) = &self.evaluation {
            let best = evaluation
                .best
                .as_ref()
                .map(|best| format!(", with {}", best.text));
            remarks.push(format!(
                "Engine: {}{}.",
                evaluation.score,
                best.unwrap_or_default()
            ));
        }
        remarks
    }
}

fn play<'a>(tree: &mut Tree, from: NodeId, moves: impl IntoIterator<Item = &'a String>) -> NodeId {
    moves.into_iter().fold(from, |at, uci| {
        legal_move(&tree[at].position, uci).map_or(at, |mv| tree.play(at, mv))
    })
}

impl GamePlan {
    /// The likeliest line is the main one.
    pub fn to_game(&self) -> Game {
        let mut tree = Tree::new(Chess::new());
        let [own, theirs] = Color::from(self.side).fold_wb(["White", "Black"], ["Black", "White"]);
        for (tag, value) in [
            ("Event", "Preparation"),
            (own, "?"),
            (theirs, &self.rival),
            ("Annotator", "CopyChess"),
        ] {
            tree.tags.set(tag, value);
        }
        tree[Tree::ROOT].add_comment(&self.brief.join(" "));
        let gaps = self.gaps.iter().filter(|place| !self.main.contains(place));
        for line in self
            .main
            .iter()
            .chain(gaps)
            .map(|&place| &self.lines[place])
        {
            let end = play(&mut tree, Tree::ROOT, &line.moves);
            tree[end].add_comment(&line.remarks().join(" "));
            play(
                &mut tree,
                end,
                line.sequel.iter().flat_map(|sequel| &sequel.moves),
            );
        }
        for spot in &self.weak_spots {
            let end = play(&mut tree, Tree::ROOT, &spot.moves);
            tree[end].add_comment(&format!("They do badly here: {}.", spot.outcomes));
        }
        for trap in self.traps.iter().flatten() {
            let error = play(
                &mut tree,
                Tree::ROOT,
                trap.moves.iter().chain([&trap.diagram.played.uci]),
            );
            tree[error].ply.annotate().nags = vec![2];
            tree[error].add_comment(&format!(
                "A trap: they err here {} of the time. {}",
                chance(trap.errs),
                trap.diagram.why
            ));
            play(&mut tree, error, &trap.diagram.reply_line);
        }
        tree.to_game().expect("a plan has few lines, and no passes")
    }
}

impl fmt::Display for GamePlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (own, games) = (Color::from(self.side), counted(self.games, "game"));
        writeln!(
            f,
            "{} against {}, who has {games} as {}",
            side_name(own),
            self.rival,
            side_name(!own)
        )?;
        (self.brief.iter()).try_for_each(|sentence| writeln!(f, "\n{sentence}"))?;
        for (number, line) in (1..).zip(self.main.iter().map(|&place| &self.lines[place])) {
            writeln!(f, "\nLine {number}: {}", line.text)?;
            (line
                .opening
                .map(str::to_owned)
                .into_iter()
                .chain(line.remarks()))
            .try_for_each(|remark| writeln!(f, "  {remark}"))?;
        }
        let none = |is_empty: bool| if is_empty { ": none found" } else { "" };
        if self.has_repertoire {
            writeln!(f, "\nYour gaps{}", none(self.gaps.is_empty()))?;
        }
        for gap in self
            .gaps
            .iter()
            .filter_map(|&place| self.lines[place].gap.as_ref())
        {
            let answer = gap.answer.as_ref().map_or("", |answer| &answer.text);
            writeln!(
                f,
                "  {} ({}; {}) {answer}",
                gap.text,
                chance(gap.probability),
                counted(gap.games, "game")
            )?;
        }
        writeln!(
            f,
            "\nWhere they do badly{}",
            none(self.weak_spots.is_empty())
        )?;
        for spot in &self.weak_spots {
            writeln!(
                f,
                "  {}\n    {}; {:.0}% was expected.",
                spot.text,
                spot.outcomes,
                100.0 * spot.expected
            )?;
        }
        if let Some(traps) = &self.traps {
            writeln!(f, "\nTraps on your lines{}", none(traps.is_empty()))?;
            traps.iter().try_for_each(|trap| write!(f, "{trap}"))?;
        }
        Ok(())
    }
}

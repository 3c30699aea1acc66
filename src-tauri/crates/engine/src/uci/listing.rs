//! A query in UCI's words, and the lines that the engine lists in answer.

use std::collections::BTreeMap;

use copychess_chess::{fen_of, legal_move, uci_of};
use shakmaty::{Chess, Move, MoveList, Position};

use crate::{Iteration, Limit, PvLine, Query, Score};

pub(super) struct Listing<'a> {
    position: &'a Chess,
    candidates: MoveList,
    wanted: usize,
    /// The latest line at each rank, with its depth.
    ranked: BTreeMap<usize, (u8, PvLine)>,
    nodes: u64,
    /// The last depth that was passed on.
    told: u8,
}

fn words(moves: &[Move]) -> String {
    let word = |&mv| format!(" {}", uci_of(mv));
    moves.iter().map(word).collect()
}

impl<'a> Listing<'a> {
    pub fn new(query: &Query<'_>, position: &'a Chess) -> Self {
        let candidates = query.root_moves(position);
        Self {
            position,
            wanted: query.lines.clamp(1, candidates.len()),
            candidates,
            ranked: BTreeMap::new(),
            nodes: 0,
            told: 0,
        }
    }

    pub fn request(&self, query: &Query<'_>) -> String {
        let Limit {
            nodes, depth, time, ..
        } = query.limit;
        let limits = [
            ("nodes", nodes),
            ("depth", depth.map(u64::from)),
            ("movetime", time.map(|time| time.as_millis() as u64)),
        ];
        let limit = |(name, value): (_, Option<u64>)| Some(format!(" {name} {}", value?.max(1)));
        let mut go: String = limits.into_iter().filter_map(limit).collect();
        if go.is_empty() {
            go += " infinite";
        }
        if !query.only.is_empty() {
            go += &format!(" searchmoves{}", words(&self.candidates));
        }
        format!(
            "setoption name MultiPV value {}\nposition fen {} moves{}\ngo{go}",
            self.wanted,
            fen_of(query.start),
            words(query.moves),
        )
    }

    /// Takes in one line of the engine's output.
    pub fn read(&mut self, line: &str, seen: &mut dyn FnMut(&Iteration)) {
        let info = Info::of(line);
        self.nodes = info.number("nodes").unwrap_or(self.nodes);
        let rank = info.number("multipv").unwrap_or(1);
        let line = info
            .line(self.position)
            .filter(|_| (1..=self.wanted).contains(&rank));
        if let Some(line) = line.filter(|line| self.candidates.contains(&line.moves[0])) {
            self.ranked
                .insert(rank, (info.number("depth").unwrap_or(1), line));
            if rank == self.wanted {
                self.tell(seen);
            }
        }
    }

    /// None if the engine listed nothing.
    pub fn finish(mut self, seen: &mut dyn FnMut(&Iteration)) -> Option<Iteration> {
        self.tell(seen);
        self.iteration()
    }

    fn tell(&mut self, seen: &mut dyn FnMut(&Iteration)) {
        if let Some(iteration) = self.iteration().filter(|it| it.depth > self.told) {
            self.told = iteration.depth;
            seen(&iteration);
        }
    }

    fn iteration(&self) -> Option<Iteration> {
        // A search that is cut short can list one move at two ranks.
        let mut lines: Vec<PvLine> = Vec::new();
        for (_, line) in self.ranked.values() {
            if lines.iter().all(|known| known.moves[0] != line.moves[0]) {
                lines.push(line.clone());
            }
        }
        Some(Iteration {
            depth: self.ranked.values().map(|&(depth, _)| depth).min()?,
            nodes: self.nodes,
            lines,
        })
    }
}

/// The words of one line of the engine's output.
pub(super) struct Info<'a>(Vec<&'a str>);

impl<'a> Info<'a> {
    pub fn of(line: &'a str) -> Self {
        let words = line.split_whitespace().take_while(|&word| word != "string");
        Self(words.collect())
    }

    pub fn following(&self, key: &str) -> Option<&[&str]> {
        let at = self.0.iter().position(|&word| word == key)?;
        Some(&self.0[at + 1..])
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.following(key)?.first()?.parse().ok()
    }

    /// If it has an exact score and a legal move.
    fn line(&self, position: &Chess) -> Option<PvLine> {
        if self.0.contains(&"lowerbound") || self.0.contains(&"upperbound") {
            return None;
        }
        let score = match self.following("score")? {
            ["cp", centipawns, ..] => Score::Centipawns(centipawns.parse().ok()?),
            ["mate", moves, ..] => Score::from_mate(moves.parse::<i16>().ok()?.into()),
            _ => return None,
        };
        let mut position = position.clone();
        let legal = self.following("pv")?.iter().map_while(|word| {
            let mv = legal_move(&position, word).ok()?;
            position.play_unchecked(mv);
            Some(mv)
        });
        let moves: Vec<_> = legal.collect();
        (!moves.is_empty()).then_some(PvLine { score, moves })
    }
}

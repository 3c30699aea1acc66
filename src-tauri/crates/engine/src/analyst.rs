use std::{path::Path, time::Duration};

use copychess_chess::Game;
use shakmaty::{Move, Position};

use crate::{EngineError, Limit, PvLine, Query, search::BuiltInEngine, uci::UciEngine};

const BUILT_IN_NAME: &str = "the built-in engine";
const PATIENCE: Duration = Duration::from_secs(10);

/// An engine that always answers: when another program fails, the built-in
/// search takes over and [`Analyst::failure`] says why.
pub struct Analyst {
    built_in: BuiltInEngine,
    external: Option<UciEngine>,
    failure: Option<EngineError>,
}

impl Analyst {
    pub fn built_in() -> Self {
        Self {
            built_in: BuiltInEngine::new(),
            external: None,
            failure: None,
        }
    }

    /// Starts a UCI engine, which counts as hanging once it is ten seconds late.
    pub fn uci(program: &Path) -> Self {
        Self::uci_with_patience(program, PATIENCE)
    }

    pub fn uci_with_patience(program: &Path, patience: Duration) -> Self {
        match UciEngine::start(program, patience) {
            Ok(engine) => Self {
                external: Some(engine),
                ..Self::built_in()
            },
            Err(failure) => Self {
                failure: Some(failure),
                ..Self::built_in()
            },
        }
    }

    /// The engine that is answering now.
    pub fn name(&self) -> &str {
        self.external
            .as_ref()
            .map_or(BUILT_IN_NAME, UciEngine::name)
    }

    /// Why the built-in engine took over, if it did.
    pub fn failure(&self) -> Option<&EngineError> {
        self.failure.as_ref()
    }

    /// The best lines, best first; none if there is no legal move.
    pub fn analyse(&mut self, query: &Query<'_>) -> Vec<PvLine> {
        let position = query.position();
        if position.legal_moves().is_empty() {
            return Vec::new();
        }
        self.try_external(|engine| engine.analyse(query, &position))
            .unwrap_or_else(|| self.built_in.analyse(query))
    }

    /// The engine's choice at the end of `so_far`.
    pub fn best_move(&mut self, so_far: &Game, limit: Limit) -> Option<Move> {
        let moves = so_far.moves();
        let lines = self.analyse(&Query {
            start: &so_far.start,
            moves: &moves,
            limit,
            lines: 1,
        });
        lines.first().map(|line| line.moves[0])
    }

    /// Drops what earlier searches learned, so that the next answer does not depend on them.
    pub fn clear_hash(&mut self) {
        if self.try_external(UciEngine::clear_hash).is_none() {
            self.built_in = BuiltInEngine::new();
        }
    }

    fn try_external<T>(
        &mut self,
        ask: impl FnOnce(&mut UciEngine) -> Result<T, EngineError>,
    ) -> Option<T> {
        match ask(self.external.as_mut()?) {
            Ok(answer) => Some(answer),
            Err(failure) => {
                (self.external, self.failure) = (None, Some(failure));
                None
            }
        }
    }
}

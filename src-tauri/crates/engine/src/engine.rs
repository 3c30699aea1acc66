use std::{path::Path, sync::Arc, time::Duration};

use copychess_chess::Game;
use shakmaty::{Chess, Move, Position};

use crate::{
    EngineError, Iteration, Limit, PvLine, Query, Resources, Score, Tablebases,
    search::BuiltInEngine, uci::UciEngine,
};

const BUILT_IN_NAME: &str = "the built-in engine";
const PATIENCE: Duration = Duration::from_secs(10);

/// An engine that always answers: when another program fails, the built-in
/// search takes over and [`Engine::failure`] says why.
pub struct Engine {
    built_in: BuiltInEngine,
    external: Option<UciEngine>,
    failure: Option<EngineError>,
    tablebases: Option<Arc<Tablebases>>,
}

impl Engine {
    /// Cheap enough to make for one short search.
    pub fn built_in() -> Self {
        Self::with_resources(Resources::default())
    }

    /// The built-in engine. It takes its memory only as searches need it.
    pub fn with_resources(resources: Resources) -> Self {
        Self {
            built_in: BuiltInEngine::new(resources),
            external: None,
            failure: None,
            tablebases: None,
        }
    }

    /// They are for whoever judges a move to ask. The search does not use them.
    pub fn with_tablebases(self, tablebases: Option<Arc<Tablebases>>) -> Self {
        Self { tablebases, ..self }
    }

    pub fn tablebases(&self) -> Option<&Tablebases> {
        self.tablebases.as_deref()
    }

    pub fn resources(&self) -> Resources {
        self.built_in.resources
    }

    /// Starts a UCI engine, which counts as hanging once it is silent for ten seconds after `stop`.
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

    /// Makes room for several searches of so many nodes in all. The table otherwise grows with
    /// each longer search, and forgets what it held.
    pub fn expect_nodes(&mut self, nodes: u64) {
        self.built_in.prepare(Limit::nodes(nodes));
    }

    /// Searches ever deeper. `seen` gets the lines at each depth that is completed, and the result
    /// has what was found after that too.
    pub fn deepen(&mut self, query: &Query<'_>, mut seen: impl FnMut(&Iteration)) -> Iteration {
        let position = query.position();
        if position.legal_moves().is_empty() {
            return Iteration::default();
        }
        self.try_external(|engine| engine.deepen(query, &position, &mut seen))
            .flatten()
            .unwrap_or_else(|| self.built_in.deepen(query, &mut seen))
    }

    /// The best lines, best first; none if there is no legal move.
    pub fn analyse(&mut self, query: &Query<'_>) -> Vec<PvLine> {
        self.deepen(query, |_| {}).lines
    }

    /// The engine's choice at the end of `so_far`.
    pub fn best_move(&mut self, so_far: &Game, limit: Limit) -> Option<Move> {
        let lines = self.analyse(&Query::new(&so_far.start, &so_far.moves(), limit));
        lines.first().map(|line| line.moves[0])
    }

    /// The built-in engine's value for the side to move, once the captures are played out. It
    /// takes microseconds.
    pub fn quiescence_eval(&mut self, position: &Chess) -> Score {
        self.built_in.quiescence_eval(position)
    }

    /// Drops what earlier searches learned, so that the next answer does not depend on them.
    pub fn clear_hash(&mut self) {
        self.try_external(UciEngine::clear_hash);
        self.built_in = BuiltInEngine::new(self.built_in.resources);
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

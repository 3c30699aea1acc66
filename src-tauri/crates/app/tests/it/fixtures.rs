//! Generated games, and short ways to turn them into rivals.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use copychess_app::{
    Account, OpponentId, RivalId,
    jobs::{JobFinished, JobId, JobStatus, QueuedJob},
    library::{FinishedGame, GameId, ImportSummary, PgnInput, Query},
    people::{Alias, FoundPlayers, Reach},
    rivals::{Rival, RivalPlan, RivalRecipe, RivalSource, RivalSubject},
};
use copychess_chess::{Game, Ply};
use copychess_games::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{Chess, Color, Position};

use crate::support::TestApp;

/// Enough games to train on.
pub const ENOUGH: u64 = 24;

/// Random legal moves, the same for each seed; a higher seed is a later day.
pub fn game(seed: u64, white: &str, black: &str, result: &str) -> Game {
    let (mut rng, mut position, mut game) = (
        StdRng::seed_from_u64(seed),
        Chess::default(),
        Game::default(),
    );
    while game.plies.len() < 14
        && let Some(&mv) = position.legal_moves().choose(&mut rng)
    {
        position.play_unchecked(mv);
        game.plies.push(Ply::new(mv));
    }
    let day = jiff::civil::date(2020, 1, 1) + jiff::Span::new().days(seed as i64);
    let date = day.strftime("%Y.%m.%d").to_string();
    for (tag, value) in [
        ("White", white),
        ("Black", black),
        ("Result", result),
        ("Date", &date),
    ] {
        game.tags.set(tag, value);
    }
    game
}

/// Games that `player` wins, with each colour in turn.
pub fn wins(player: &str, loser: &str, seeds: Range<u64>) -> Vec<Game> {
    seeds
        .map(|seed| {
            if seed % 2 == 0 {
                game(seed, player, loser, "1-0")
            } else {
                game(seed, loser, player, "0-1")
            }
        })
        .collect()
}

pub fn pasted(games: &[Game]) -> PgnInput {
    PgnInput::Pasted(games.iter().map(Game::to_pgn).collect())
}

pub fn import(account: &Account, games: &[Game]) -> ImportSummary {
    account.library.import_games([pasted(games)]).unwrap()
}

pub fn search(account: &Account, text: &str, reach: Reach) -> FoundPlayers {
    account.people.find_players(JobId(-7), text, reach).unwrap()
}

pub fn all_games(account: &Account) -> Vec<GameId> {
    account.library.ids_found(&Query::default()).unwrap()
}

pub fn library_size(account: &Account) -> u32 {
    account
        .library
        .search_games(&Query::default(), 0, 0)
        .unwrap()
        .total
}

/// Files a game in which the account's owner had White.
pub fn file_played(account: &Account, game: &Game, opponent: OpponentId) -> GameId {
    let finished = FinishedGame {
        game,
        own_side: Color::White,
        opponent,
        notes: Vec::new(),
    };
    account
        .library
        .file_game(&finished, "last-filed", |id| id)
        .unwrap()
}

pub fn plan(name: &str, subject: RivalSubject, source: RivalSource) -> RivalPlan {
    RivalPlan {
        name: name.into(),
        recipe: RivalRecipe {
            subject,
            ..RivalRecipe::default()
        },
        sources: vec![source],
    }
}

pub fn from_pgn(player: &str) -> RivalSource {
    RivalSource::Pgn {
        player: Alias::spelling(player),
    }
}

/// Imports just enough of a player's games, and queues them.
pub fn queue(account: &Account, player: &str) -> RivalId {
    import(account, &wins(player, "Sparring", 0..ENOUGH));
    account
        .rivals
        .queue_rival(plan(player, RivalSubject::Player, from_pgn(player)))
        .unwrap()
}

pub fn rival(account: &Account, id: RivalId) -> Rival {
    account
        .rivals
        .list()
        .unwrap()
        .rivals
        .into_iter()
        .find(|rival| rival.id == id)
        .unwrap()
}

pub fn job(account: &Account, id: RivalId) -> Option<JobStatus> {
    queued(account, id).map(|job| job.status)
}

pub fn job_id(account: &Account, id: RivalId) -> JobId {
    queued(account, id).unwrap().id
}

fn queued(account: &Account, id: RivalId) -> Option<QueuedJob> {
    let mut jobs = account.jobs.list().unwrap().into_iter();
    jobs.find(|job| job.rival == Some(id))
}

/// The folder of the only account in a data folder.
pub fn account_folder(data: &Path) -> PathBuf {
    fs::read_dir(data.join("accounts"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
}

impl TestApp {
    pub fn finished_job(&self) -> JobFinished {
        serde_json::from_value(self.next_event("job-finished")).unwrap()
    }

    /// The rival of the next job to end, which must succeed, once it has been improved too.
    pub fn trained(&self) -> Rival {
        let finished = self.finished_job();
        assert_eq!(finished.error, None);
        self.improved(finished.rival.unwrap())
    }

    pub fn improved(&self, id: RivalId) -> Rival {
        let is_pending = |job: &QueuedJob| {
            assert!(job.kind != "improve" || !matches!(job.status, JobStatus::Failed { .. }));
            job.kind == "improve" && job.rival == Some(id)
        };
        while self.account().jobs.list().unwrap().iter().any(is_pending) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        rival(&self.account(), id)
    }
}

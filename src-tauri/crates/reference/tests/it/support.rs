use std::{fs, ops::Range, path::PathBuf};

use copychess_chess::{Game, Ply};
use copychess_games::{Alias, prelude::*};
use copychess_library::{ExplorerFilter, Listing};
use copychess_reference::{Input, Reference, Result, Watcher};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{Chess, Position};
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

/// Random legal moves, the same for each seed.
pub fn game(seed: u64, tags: &[(&str, &str)]) -> Game {
    let (mut rng, mut position, mut game) =
        (StdRng::seed_from_u64(seed), Chess::new(), Game::default());
    while game.plies.len() < 16
        && let Some(&mv) = position.legal_moves().choose(&mut rng)
    {
        position.play_unchecked(mv);
        game.plies.push(Ply::new(mv));
    }
    let black = format!("Guest{}, Tom", seed % 500);
    let usual = [
        ("White", "Orlik, Dana"),
        ("Black", &black),
        ("Result", "1-0"),
    ];
    for (name, value) in usual.iter().chain(tags) {
        game.tags.set(name, *value);
    }
    game
}

pub fn pgn(seeds: Range<u64>, tags: &[(&str, &str)]) -> String {
    seeds.map(|seed| game(seed, tags).to_pgn()).collect()
}

pub fn quietly<T>(work: impl FnOnce(Watcher) -> T) -> T {
    work(Watcher {
        stop: &CancellationToken::new(),
        tell: &|_| {},
    })
}

pub struct Rig {
    pub folder: TempDir,
    pub reference: Reference,
}

impl Rig {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let reference = Reference::in_data_folder(folder.path());
        Self { folder, reference }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn add_watched(&self, names: &[&str], watcher: Watcher) -> Result<()> {
        let paths = names
            .iter()
            .map(|name| Input::Path(self.folder.path().join(name)));
        self.reference.edit()?.add(paths.collect(), watcher)
    }

    pub fn add(&self, names: &[&str]) -> Result<()> {
        quietly(|watcher| self.add_watched(names, watcher))
    }

    /// The explorer must agree.
    pub fn games(&self) -> u32 {
        let (start, filter) = (Chess::new(), ExplorerFilter::default());
        let found = self
            .reference
            .ask(|it| it.explore(&start, None, &filter, Listing::Newest(0)));
        let games = self.reference.contents().unwrap().games;
        assert_eq!(
            found.unwrap().0.iter().map(|it| it.games).sum::<u32>(),
            games
        );
        games
    }

    pub fn games_of(&self, name: &str) -> Vec<Game> {
        let games = self
            .reference
            .games_of(&Alias::spelling(name), usize::MAX)
            .unwrap();
        games.into_iter().map(|played| played.game).collect()
    }
}

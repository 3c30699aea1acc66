//! Running a player's training with progress on standard error.

use std::{ops::ControlFlow, path::Path};

use anyhow::Result;
use copychess_games::PlayerGame;
use copychess_imitation::{
    Maia, MaiaId, PlayerModel, Progress, Stage, Training, Watcher, train, typical_rating,
};

#[derive(Default)]
struct Tenths(Option<u8>);

impl Watcher for Tenths {
    fn progress(&mut self, Progress { stage, fraction }: Progress) -> ControlFlow<()> {
        let tenths = (fraction * 10.0) as u8;
        if self.0.replace(tenths) != Some(tenths) {
            let doing = match stage {
                Stage::Studying => "studying the games",
                Stage::Tuning => "tuning",
                Stage::Measuring => "testing",
                Stage::Finishing => "learning the newest games too",
            };
            eprintln!("{:3}% {doing}", tenths * 10);
        }
        ControlFlow::Continue(())
    }

    /// A run from the command line is simply started again.
    fn checkpoint(&mut self, _: &[u8]) {}
}

pub fn newest_with_room(mut games: Vec<PlayerGame>) -> Vec<PlayerGame> {
    let (room, found) = (PlayerModel::room_for(&games), games.len());
    if room < found {
        eprintln!("A model has room for the newest {room} of these {found} games.");
        games.drain(..found - room);
    }
    games
}

pub fn train_model(
    player: String,
    games: Vec<PlayerGame>,
    maia: Option<&Path>,
) -> Result<PlayerModel> {
    let games = newest_with_room(games);
    let prior = maia.map(|folder| Maia::load(folder, MaiaId::nearest(typical_rating(&games))));
    let training = Training {
        player,
        games,
        prior: prior.transpose()?,
        threads: 0,
        checkpoint: None,
    };
    Ok(train(training, &mut Tenths::default())?)
}

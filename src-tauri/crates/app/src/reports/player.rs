//! The reports on a player: the account's owner, or a rival.

use std::sync::Arc;

use copychess_coach::{GAMES_MEASURED, Profile, Scouting};
use copychess_games::{PlayerGame, Rating, prelude::*};
use copychess_imitation::PlayerModel;

use super::{Report, ReportJob};
use crate::{Error, ErrorKind, Opponent, OpponentId, Result, RivalId, reports::Reports};

fn digests(games: &[PlayerGame]) -> Vec<(u64, bool)> {
    games
        .iter()
        .map(|own| (own.game.moves_digest(), own.side.is_white()))
        .collect()
}

impl Reports {
    /// The style of a rival or, without one, of the account's owner. Takes some seconds.
    pub fn style_profile(&self, job: ReportJob, rival: Option<RivalId>) -> Result<Report<Profile>> {
        let profile = |name: &str, rating: Rating, games: &[PlayerGame]| {
            self.memory.running.run(&self.session, job, |tell| {
                self.memory
                    .profiles
                    .get_or_make((name, rating, digests(games)), || {
                        Ok(Profile::of(name, rating, games, &mut |done| tell(done, &[]))?.into())
                    })
            })
        };
        if let Some(id) = rival {
            let (rival, model) = self.rival_to_report(id)?;
            return profile(&rival.name, rival.own_rating(), model.games());
        }
        let games = self.library.own_games(GAMES_MEASURED as u32)?;
        if games.is_empty() {
            return Err(Error::new(
                ErrorKind::NoGames,
                "To see your style, play a game, or say which games are yours.",
            ));
        }
        profile(&self.session.name()?, self.people.me()?.rating, &games)
    }

    /// A rival's openings, habitual errors and traps. Takes some seconds.
    pub fn scouting(&self, job: ReportJob, rival: RivalId) -> Result<Report<Scouting>> {
        let (rival, model) = self.rival_to_report(rival)?;
        self.memory.running.run(&self.session, job, |tell| {
            self.memory
                .scouting
                .get_or_make((&rival.name, digests(model.games())), || {
                    Ok(
                        Scouting::of(&rival.name, model.games(), &*rival.imitator, &mut |done| {
                            tell(done, &[])
                        })?
                        .into(),
                    )
                })
        })
    }

    fn rival_to_report(&self, id: RivalId) -> Result<(Opponent, Arc<PlayerModel>)> {
        let rival = self.opponents.opponent(OpponentId::Rival { id })?;
        let model = rival
            .model
            .clone()
            .ok_or_else(|| Error::internal("a rival has no model"))?;
        Ok((rival, model))
    }
}

//! The reports on a player: the account's owner, or a rival.

use std::{collections::HashMap, hash::Hash, sync::Arc};

use copychess_coach::{
    Dossier, GAMES_MEASURED, GameSource, Scouting, StyleProfile, game_key,
    style::GAMES_OF_AN_OPPONENT,
};
use copychess_games::{Alias, Duplicates, GameDate, PlayerGame, Rating, prelude::*};
use copychess_imitation::PlayerModel;

use super::Report;
use crate::{
    Error, ErrorKind, Opponent, OpponentId, Result, RivalId, jobs::JobId, reports::Reports,
    rivals::RivalSubject, store::rivals,
};

/// Tells one list of games from another.
fn digests(games: &[PlayerGame]) -> Vec<(u64, bool)> {
    games
        .iter()
        .map(|own| (own.game.moves_digest(), own.side.is_white()))
        .collect()
}

/// Tells one model from another: the same games give other odds once they are trained on again.
pub(crate) fn identity(model: &PlayerModel) -> impl Hash {
    let prior = model.prior().map(|prior| prior.rating());
    let state = (model.needs_retraining(), model.likeness().is_some());
    (digests(model.games()), model.own_rating(), prior, state)
}

impl Reports {
    /// The style of a rival or, without one, of the account's owner. Takes some seconds.
    pub fn style_profile(
        &self,
        job: JobId,
        rival: Option<RivalId>,
    ) -> Result<Report<StyleProfile>> {
        // The opponents' games may have grown since it was made.
        let known = (
            self.session.store().ask(|library| library.count_games())?,
            self.session
                .reference()
                .ask(|library| library.count_games())?,
        );
        let profile = |name: &str, rating: Rating, games: &[PlayerGame], are_wins: bool| {
            let key = (name, rating, are_wins, digests(games), known);
            self.run(job, |tell| {
                self.memory.profiles.get_or_make(key, || {
                    let games_of = |alias: &Alias| self.games_of_opponent(alias);
                    Ok(match are_wins {
                        true => StyleProfile::of_winners(name, rating, games),
                        false => StyleProfile::of(name, rating, games, &games_of, &mut |done| {
                            tell(done, &[])
                        })?,
                    }
                    .into())
                })
            })
        };
        if let Some(id) = rival {
            let (rival, model) = self.rival_to_report(id)?;
            let recipe = self.session.store().read(|db| rivals::get(db, id))?.recipe;
            return profile(
                &rival.name,
                rival.own_rating(),
                model.games(),
                recipe.subject != RivalSubject::Player,
            );
        }
        let (ids, games): (Vec<_>, Vec<_>) = self
            .library
            .own_library_games(GAMES_MEASURED as u32)?
            .into_iter()
            .unzip();
        if games.is_empty() {
            return Err(Error::new(
                ErrorKind::NoGames,
                "To see your style, play a game, or say which games are yours.",
            ));
        }
        let mut report = profile(
            &self.session.name()?,
            self.people.me()?.rating,
            &games,
            false,
        )?;
        let ids: HashMap<_, _> = games
            .iter()
            .map(|own| game_key(&own.game))
            .zip(ids)
            .collect();
        for cited in report.data.cited_games() {
            if let GameSource::Theirs { key } = cited.source {
                cited.source = GameSource::Library { id: ids[&key].0 };
            }
        }
        Ok(report)
    }

    /// Their newest, from the library and the reference.
    fn games_of_opponent(&self, alias: &Alias) -> Result<Vec<PlayerGame>> {
        let in_library = self
            .session
            .store()
            .ask(|it| it.read_games_of(&it.player(alias)?, GAMES_OF_AN_OPPONENT))?;
        let (mut games, mut duplicates) = (Vec::new(), Duplicates::default());
        for game in in_library.into_iter().chain(
            self.session
                .reference()
                .games_of(alias, GAMES_OF_AN_OPPONENT)?,
        ) {
            duplicates.collect(&mut games, game);
        }
        Ok(games)
    }

    pub fn dossier(&self, rival: RivalId) -> Result<Dossier> {
        Ok(Dossier::of(
            self.rival_to_report(rival)?.1.games(),
            GameDate::today(),
        ))
    }

    /// A rival's habitual errors and traps. Takes some seconds.
    pub fn scouting(&self, job: JobId, rival: RivalId) -> Result<Report<Scouting>> {
        let (rival, model) = self.rival_to_report(rival)?;
        self.run(job, |tell| {
            self.memory
                .scouting
                .get_or_make((&rival.name, identity(&model)), || {
                    Ok(
                        Scouting::of(&rival.name, model.games(), &*rival.imitator, &mut |done| {
                            tell(done, &[])
                        })?
                        .into(),
                    )
                })
        })
    }

    pub(crate) fn rival_to_report(&self, id: RivalId) -> Result<(Opponent, Arc<PlayerModel>)> {
        self.person_to_report(OpponentId::Rival { id })
    }

    /// A rival or a legend.
    pub(crate) fn person_to_report(&self, id: OpponentId) -> Result<(Opponent, Arc<PlayerModel>)> {
        let rival = self.opponents.recalled(id)?;
        let model = rival
            .model
            .clone()
            .ok_or_else(|| Error::invalid("Choose a rival or a legend."))?;
        Ok((rival, model))
    }
}

//! The plan against a rival or a legend. It is stored until something that it rests on changes.

use std::hash::{DefaultHasher, Hash, Hasher};

use copychess_chess::{Game, MoveLine, PlayerSide, Tree};
use copychess_coach::{Cancelled, GamePlan, GameSource, Preparation, Repertoire, game_key};
use copychess_games::{GameDate, prelude::*};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{Prepare, next_game};
use crate::{
    OpponentId, Result,
    jobs::{JobId, JobStatus},
    library::GameId,
    reports::identity,
    store::{
        pgn,
        preparations::{self, Part},
    },
};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPlan {
    /// A hash of all that it rests on, but for the reference games.
    inputs: u64,
    /// The revision of those, and their number.
    reference: (Option<u64>, u32),
    plan: serde_json::Value,
    text: String,
    pgn: String,
    /// The reference games that it cites, as PGN, so that they open on a device that lacks them.
    model_games: Vec<String>,
}

impl StoredPlan {
    /// Of two plans as JSON, the one that was made with more reference games is the better.
    pub fn worth(json: &str) -> u32 {
        serde_json::from_str(json).map_or(0, |plan: Self| plan.reference.1)
    }

    /// A game that a plan against `opponent` cites, by its [`game_key`].
    pub fn model_game(db: &Connection, opponent: OpponentId, key: u32) -> Result<Option<Game>> {
        for side in Color::ALL {
            let plan = preparations::load::<Self>(db, opponent, side)?;
            for text in plan.into_iter().flat_map(|plan| plan.model_games) {
                let game = pgn::parse(&text)?;
                if game_key(&game) == key {
                    return Ok(Some(game));
                }
            }
        }
        Ok(None)
    }
}

impl Part for StoredPlan {
    const NAME: &'static str = "plan";
}

/// That the owner has looked at a plan.
#[derive(Serialize, Deserialize)]
struct Opened;

impl Part for Opened {
    const NAME: &'static str = "opened";
}

#[derive(Serialize, TS)]
pub struct PlanView {
    #[ts(as = "GamePlan")]
    pub plan: serde_json::Value,
    /// All of it, without the owner's notes.
    pub text: String,
}

impl Prepare {
    /// The owner's colour in their next game, or else in the plan that they last opened.
    pub fn plan_side(&self, opponent: OpponentId) -> Result<PlayerSide> {
        self.session.store().read(|db| {
            let next = next_game(db)?.filter(|next| {
                opponent == OpponentId::Rival { id: next.rival } && next.game.is_none()
            });
            let last = preparations::last_side::<Opened>(db, opponent)?;
            Ok(next.map_or(last.unwrap_or(Color::White).into(), |next| next.side))
        })
    }

    /// `side` is the owner's. The lines are told at once, then the brief; the traps come last.
    pub fn plan(&self, job: JobId, opponent: OpponentId, side: PlayerSide) -> Result<PlanView> {
        // A full disk must not cost the plan, here or below.
        let _ = self
            .session
            .store()
            .write(|db| preparations::save(db, opponent, side.into(), &Opened));
        let StoredPlan { plan, text, .. } = self.stored_plan(job, opponent, side.into())?;
        Ok(PlanView { plan, text })
    }

    fn stored_plan(&self, job: JobId, opponent: OpponentId, side: Color) -> Result<StoredPlan> {
        let (rival, model) = self.reports.person_to_report(opponent)?;
        let (reference, today, mut hasher) = (
            self.session.reference(),
            GameDate::today(),
            DefaultHasher::new(),
        );
        let revisions = (self.repertoires.revision(side)?, env!("CARGO_PKG_VERSION"));
        (&rival.name, identity(&model), revisions, today.year).hash(&mut hasher);
        let known = (
            reference.revision().unwrap_or_default(),
            reference
                .ask(|library| library.count_games())
                .unwrap_or_default(),
        );
        let stored: Option<StoredPlan> = self
            .session
            .store()
            .read(|db| preparations::load(db, opponent, side))?;
        // A phone with fewer reference games than the laptop would only make a poorer plan.
        let stands = |it: &StoredPlan| {
            it.inputs == hasher.finish() && (it.reference == known || it.reference.1 > known.1)
        };
        if let Some(stored) = stored.filter(stands) {
            return Ok(stored);
        }
        let own = Some(self.repertoires.repertoire(side)?)
            .filter(|it| it.goes_on(&Default::default()) && !it.is_empty());
        let preparation = Preparation {
            rival: &rival.name,
            games: model.games(),
            model: &*rival.imitator,
            repertoire: &own.unwrap_or_else(|| Repertoire::usual(side)),
            // A plan is worth having without them.
            reference: &|position| reference.strongest_at(position).unwrap_or_default(),
            today,
        };
        let mut plan = self.reports.queue.request(job, |job| {
            let show = |plan: &GamePlan| {
                job.report(JobStatus::Planning {
                    plan: serde_json::json!(plan),
                });
                job.go_on()
            };
            let mut plan = preparation.outline();
            show(&plan).continue_value().ok_or(Cancelled)?;
            preparation.evaluate(&mut plan, show)?;
            plan.add_traps(preparation.traps(&mut |done| job.tell(done, &[]))?);
            Ok(plan)
        })?;
        let mut model_games = Vec::new();
        for cited in plan.points.iter_mut().flat_map(|point| &mut point.games) {
            if let GameSource::Reference { id } = cited.source
                && let Ok(game) = reference.ask(|library| library.game(GameId(id)))
            {
                cited.source = GameSource::Theirs {
                    key: game_key(&game),
                };
                model_games.push(game.to_stored_pgn());
            }
        }
        let stored = StoredPlan {
            inputs: hasher.finish(),
            reference: known,
            model_games,
            text: plan.to_string(),
            pgn: plan.to_game().to_stored_pgn(),
            plan: serde_json::json!(plan),
        };
        let _ = self
            .session
            .store()
            .write(|db| preparations::save(db, opponent, side, &stored));
        Ok(stored)
    }

    /// A name for its file, and its PGN, with the owner's notes.
    pub fn export_plan(
        &self,
        job: JobId,
        opponent: OpponentId,
        side: PlayerSide,
    ) -> Result<(String, String)> {
        let stored = self.stored_plan(job, opponent, side.into())?;
        let mut tree = Tree::of(&pgn::parse(&stored.pgn)?);
        for note in self.notes(opponent, side)? {
            let line = MoveLine::from(note.moves).to_game()?;
            let end = tree
                .find(&line.final_position())
                .unwrap_or_else(|| tree.play_line(Tree::ROOT, &line.moves()));
            tree[end].add_comment(format!("My note: {}", note.text).trim_end_matches([':', ' ']));
        }
        let name = stored.plan["rival"].as_str().unwrap_or_default();
        Ok((format!("Plan against {name}"), tree.to_game()?.to_pgn()))
    }
}

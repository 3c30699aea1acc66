//! The review of one move.

use copychess_chess::{Eval, PlayerSide, fen_of, probability_of};
use copychess_engine::{
    Engine, Limit, Motif, Query, Score, Tactic, budget,
    material::{after, exchange},
};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move, Position};
use ts_rs::TS;

use super::Person;
use crate::{
    Diagram, GamePhase, Grade, NamedMove, TacticRole,
    grading::{INACCURACY, MISTAKE, loss},
    judge::{Evaluation, Judged},
    likely::weigh,
    notation::{chance, numbered},
    reasons::quiet_points,
    replay::Replay,
};

/// A best move is hard to find if fewer players than this would.
const RARELY_FOUND: f32 = 0.05;
/// A sacrifice is sound if it leaves at least these winning chances.
const SOUND: f32 = 45.0;
/// No move is brilliant when the next best keeps these winning chances anyway.
const WON_ANYWAY: f32 = 90.0;

/// The fixed words of the two sentences on odds. Games that were exported hold them, and a later
/// review knows its remarks by them.
pub(super) const PEERS: [&str; 2] = ["Of players rated about ", " would play it."];
pub(super) const PUNISHED: [&str; 2] = ["The chance that ", " punishes it: "];

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReviewedMove {
    pub ply: usize,
    pub side: PlayerSide,
    pub phase: GamePhase,
    pub played: NamedMove,
    pub grade: Grade,
    /// In win-percent points.
    pub loss: f32,
    /// The position after the move.
    pub fen: String,
    pub check: bool,
    /// White's winning chances after the move, from 0 to 100.
    pub chances: f32,
    /// White's score after the move: `+0.4`, `#-3`.
    pub evaluation: String,
    /// Lichess's names for the themes of the tactic.
    pub motifs: Vec<String>,
    pub tactic: Option<TacticTag>,
    /// Empty for a good move.
    pub why: String,
    /// For an error: the position before it, with the better move and the refutation.
    pub error: Option<Diagram>,
    /// For an error or a brilliant move: how many players of the mover's rating would play it.
    pub peers: Option<ReviewOdds>,
    /// For an error that could be punished: how likely the opponent was to.
    pub punished: Option<ReviewOdds>,
    /// For the annotations, which are stored apart.
    #[serde(skip)]
    pub(super) eval: Option<Eval>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TacticTag {
    pub role: TacticRole,
    pub motif: Motif,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReviewOdds {
    pub probability: f32,
    /// A whole sentence.
    pub text: String,
}

impl ReviewedMove {
    /// What the engine alone can say.
    pub(crate) fn new(replay: &Replay<'_>, ply: usize, judged: &Judged) -> Self {
        let (side, position) = (replay.mover(ply), &replay.positions[ply + 1]);
        let (grade, loss, tactics) = if ply < replay.game.given_plies() {
            (Grade::Given, 0.0, None)
        } else {
            (judged.grade(), judged.loss(), judged.tactics())
        };
        let score = side.fold_wb(judged.after(), -judged.after());
        let (role, tactics) = tactics.unzip();
        let tactics = tactics.unwrap_or_default();
        let error = grade.is_error().then(|| judged.diagram(String::new()));
        Self {
            ply,
            side: side.into(),
            phase: replay.phases[ply],
            played: NamedMove::new(&judged.position, judged.played),
            grade,
            loss: (100.0 * loss).round() / 100.0,
            fen: fen_of(position),
            check: position.is_check(),
            chances: score.win_percent(),
            evaluation: score.to_string(),
            motifs: tactics.iter().flat_map(Tactic::themes).collect(),
            tactic: role.zip(tactics.first()).map(|(role, tactic)| TacticTag {
                role,
                motif: tactic.motif,
                name: tactic.motif.to_string(),
            }),
            why: error
                .as_ref()
                .map(|diagram| diagram.why.clone())
                .unwrap_or_default(),
            error,
            peers: None,
            punished: None,
            eval: score.to_eval(),
        }
    }

    /// `14... Nc2+??`
    pub(super) fn marked(&self) -> String {
        format!(
            "{}{}",
            self.played.text,
            ["", "!!", "", "?!", "?", "??"][self.grade as usize]
        )
    }

    /// The reason, then the odds.
    pub(super) fn commentary(&self) -> String {
        let odds = self
            .peers
            .iter()
            .chain(&self.punished)
            .map(|odds| odds.text.as_str());
        [self.why.as_str()]
            .into_iter()
            .chain(odds)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// One move of a game, and the two people at the board.
pub(super) struct MoveContext<'a> {
    pub replay: &'a Replay<'a>,
    pub ply: usize,
    pub judged: &'a Judged,
    pub mover: &'a Person<'a>,
    pub opponent: &'a Person<'a>,
    pub nodes: u64,
}

impl MoveContext<'_> {
    pub fn review(&self, engine: &mut Engine) -> ReviewedMove {
        let mut reviewed = ReviewedMove::new(self.replay, self.ply, self.judged);
        let is_plain = !reviewed.grade.is_error() && !self.judged.is_best();
        if is_plain || reviewed.grade == Grade::Given {
            return reviewed;
        }
        // The odds take longer than a short search, which most best moves do not get past.
        if !reviewed.grade.is_error()
            && self
                .margin(engine, budget::PROBE)
                .is_none_or(|margin| margin < INACCURACY / 2.0)
            && !self.offers_material()
        {
            return reviewed;
        }
        let odds = self
            .mover
            .peers
            .policy(&self.replay.game.beginning(self.ply));
        let probability = probability_of(&odds, self.judged.played);
        if reviewed.grade.is_error() {
            reviewed.punished = self.punishment(engine);
        } else if let Some(why) = self.brilliance(engine, probability) {
            (reviewed.grade, reviewed.why) = (Grade::Brilliant, why);
        } else {
            return reviewed;
        }
        let text = format!(
            "{}{}, {}{}",
            PEERS[0],
            self.mover.history.rating,
            chance(probability),
            PEERS[1]
        );
        ReviewedMove {
            peers: Some(ReviewOdds { probability, text }),
            ..reviewed
        }
    }

    /// How many points the move is ahead of the next best, unless the game is won anyway.
    fn margin(&self, engine: &mut Engine, nodes: u64) -> Option<f32> {
        let moves = &self.replay.moves[..self.ply];
        let query = Query::new(&self.replay.game.start, moves, Limit::nodes(nodes)).with_lines(2);
        let [best, second] = engine.analyse(&query).try_into().ok()?;
        (best.moves[0] == self.judged.played && second.score.win_percent() <= WON_ANYWAY)
            .then(|| loss(best.score, second.score))
    }

    fn offers_material(&self) -> bool {
        let Judged {
            position, played, ..
        } = self.judged;
        !played.is_promotion() && exchange(position, *played) <= -2
    }

    /// The line in which the offer is taken, if the mover then mates or stays down in material.
    fn sacrifice(&self, engine: &mut Engine) -> Option<Vec<Move>> {
        let Judged {
            position, played, ..
        } = self.judged;
        let next = Some(after(position, *played)).filter(|_| self.offers_material())?;
        let captures = next
            .legal_moves()
            .into_iter()
            .filter(|reply| reply.to() == played.to());
        let offer = [
            *played,
            captures.max_by_key(|&reply| exchange(&next, reply))?,
        ];
        let then = Evaluation::of(engine, position, &offer, self.nodes);
        let line = [&offer[..], &then.line].concat();
        let stays_down = quiet_points(position, &line)
            .first()
            .is_some_and(|&(_, gain)| gain <= -2);
        (stays_down || matches!(then.score, Score::Mates(_))).then_some(line)
    }

    /// Why the best move was brilliant, if it was.
    fn brilliance(&self, engine: &mut Engine, probability: f32) -> Option<String> {
        if self.judged.after().win_percent() < SOUND {
            return None;
        }
        let sacrifice = self.sacrifice(engine);
        if sacrifice.is_none() && probability >= RARELY_FOUND {
            return None;
        }
        match (sacrifice, self.margin(engine, 2 * self.nodes)?) {
            (Some(line), INACCURACY..) => Some(format!(
                "A sound sacrifice: {}.",
                numbered(&self.judged.position, &line[..line.len().min(5)])
            )),
            (_, margin @ MISTAKE..) => Some(format!(
                "Hard to find, and any other move gives up {margin:.0}% in winning chances."
            )),
            _ => None,
        }
    }

    /// The chance of an answer that keeps most of what the error gave away.
    fn punishment(&self, engine: &mut Engine) -> Option<ReviewOdds> {
        let reply = &self.judged.reply;
        let refutation = *reply.line.first().filter(|_| !self.judged.is_omission())?;
        let so_far = self.replay.game.beginning(self.ply + 1);
        let mut odds = self
            .opponent
            .model
            .unwrap_or(self.opponent.peers)
            .policy_in_play(&so_far);
        let of_refutation = probability_of(&odds, refutation);
        odds.retain(|&(mv, _)| mv != refutation);
        let keeps = |score| {
            !Grade::of(reply.score, score).is_error()
                && loss(reply.score, score) <= self.judged.loss() / 2.0
        };
        let others = weigh(engine, &so_far, &odds, self.nodes / 4)
            .into_iter()
            .filter(|likely| keeps(likely.score));
        let probability = of_refutation + others.map(|likely| likely.probability).sum::<f32>();
        let side: Color = !self.replay.mover(self.ply);
        let who = match self.opponent.model {
            Some(_) => self.replay.game.player(side).to_owned(),
            None => format!("a player rated about {}", self.opponent.history.rating),
        };
        Some(ReviewOdds {
            probability,
            text: format!(
                "{}{who}{}{}.",
                PUNISHED[0],
                PUNISHED[1],
                chance(probability)
            ),
        })
    }
}

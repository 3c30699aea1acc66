//! The traits: what each is called, what it means, and how it is measured.

use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{games, moves, moves::Turn, tally::Tally};
use crate::{GamePhase, replay::Replay};

#[derive(Clone, Copy)]
pub(super) enum Metric {
    Move(fn(&Turn<'_>) -> Option<f32>),
    Result(fn(&Replay<'_>, Color) -> Option<Tally>),
    Clock(fn(&Replay<'_>, Color) -> Option<Tally>),
    Breadth,
    Accuracy(GamePhase),
    MissedTactics,
}

#[derive(Clone, Copy, Serialize, TS)]
pub struct TraitInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub group: &'static str,
    pub definition: &'static str,
    /// What its sample counts, in the singular.
    pub occasion: &'static str,
    /// What a player low in it does, and one high in it; each follows "they" or "tends to".
    #[serde(skip)]
    pub(super) habits: [&'static str; 2],
    #[serde(skip)]
    pub(super) metric: Metric,
    #[serde(skip)]
    is_share: bool,
}

impl TraitInfo {
    const fn new(
        group: &'static str,
        id: &'static str,
        name: &'static str,
        metric: Metric,
    ) -> Self {
        Self {
            id,
            name,
            group,
            definition: "",
            occasion: "move",
            habits: ["", ""],
            metric,
            is_share: true,
        }
    }

    const fn is(self, definition: &'static str) -> Self {
        Self { definition, ..self }
    }

    const fn from(self, low: &'static str, high: &'static str) -> Self {
        Self {
            habits: [low, high],
            ..self
        }
    }

    const fn per(self, occasion: &'static str) -> Self {
        Self { occasion, ..self }
    }

    const fn plain_number(self) -> Self {
        Self {
            is_share: false,
            ..self
        }
    }

    /// Whether it is high or low in a game just because the game is won.
    pub(super) fn follows_result(&self) -> bool {
        [ATTACK, SKILL].contains(&self.group)
    }

    pub(super) fn habit(&self, high: bool) -> &'static str {
        self.habits[usize::from(high)]
    }

    pub(super) fn format(&self, value: f32) -> String {
        match 100.0 * value {
            _ if !self.is_share => format!("{value:.1}"),
            percent if percent > 0.0 && percent < 9.95 => format!("{percent:.1}%"),
            percent => format!("{percent:.0}%"),
        }
    }
}

const ATTACK: &str = "Attack";
const TRADES: &str = "Trades";
const PAWNS: &str = "Pawns";
const OPENING: &str = "Opening";
const KING: &str = "King";
const PIECES: &str = "Pieces";
const SKILL: &str = "Skill";
const CLOCK: &str = "Clock";

/// A "free move" in these definitions is neither a recapture nor an answer to check.
pub const TRAITS: &[TraitInfo] = &[
    TraitInfo::new(ATTACK, "aggression", "Aggression", Metric::Move(moves::aggression))
        .is("Free moves before the endgame that give check or attack a dearer or undefended piece.")
        .from("make few threats", "keep making threats"),
    TraitInfo::new(ATTACK, "kingAttack", "King attack", Metric::Move(moves::king_attack))
        .is("Pieces bearing on the squares around the enemy king, from move 11 until the endgame.")
        .from("leave the enemy king alone", "aim pieces at the enemy king")
        .plain_number(),
    TraitInfo::new(ATTACK, "checks", "Checks", Metric::Move(moves::checks))
        .is("Free moves before the endgame that give check.")
        .from("hold checks back", "give many checks"),
    TraitInfo::new(ATTACK, "sacrifice", "Sacrifice", Metric::Move(moves::sacrifice))
        .is("Chances taken to make a capture that gives up two pawns' worth or more, sound or not.")
        .from("hold on to material", "give up material readily")
        .per("chance"),
    TraitInfo::new(ATTACK, "invasion", "Invasion", Metric::Move(moves::invasion))
        .is("Free moves before the endgame, captures aside, that land in the enemy's half.")
        .from("stay at home", "push into the enemy's half"),
    TraitInfo::new(TRADES, "trading", "Trading", Metric::Move(moves::trading))
        .is("Chances taken to start an even trade of knights, bishops or rooks.")
        .from("keep pieces on", "trade pieces readily")
        .per("chance"),
    TraitInfo::new(TRADES, "queenTrading", "Queen trades", Metric::Move(moves::queen_trading))
        .is("Chances taken to start a trade of queens.")
        .from("keep the queens on", "trade queens readily")
        .per("chance"),
    TraitInfo::new(TRADES, "bishopForKnight", "Bishop for knight", Metric::Move(moves::bishop_for_knight))
        .is("Chances taken to give a bishop for a knight.")
        .from("keep the bishops", "give bishops for knights")
        .per("chance"),
    TraitInfo::new(TRADES, "pawnTrading", "Pawn trades", Metric::Move(moves::pawn_trading))
        .is("Chances taken to start an even trade of pawns.")
        .from("keep the tension between pawns", "resolve pawn tension at once")
        .per("chance"),
    TraitInfo::new(PAWNS, "pawnPlay", "Pawn play", Metric::Move(moves::pawn_play))
        .is("Free moves before the endgame that are pawn moves.")
        .from("prefer piece moves to pawn moves", "make many pawn moves"),
    TraitInfo::new(PAWNS, "pawnStorm", "Pawn storms", Metric::Move(moves::pawn_storm))
        .is("Free moves before the endgame that send a pawn to the fourth rank or beyond, towards a king on the wing.")
        .from("avoid pawn storms", "storm the king with pawns"),
    TraitInfo::new(PAWNS, "edgePawns", "Edge pawns", Metric::Move(moves::edge_pawns))
        .is("Free moves among the first ten that move an a- or h-pawn.")
        .from("leave the edge pawns at home", "move the edge pawns early"),
    TraitInfo::new(PAWNS, "longStrides", "Double steps", Metric::Move(moves::long_strides))
        .is("Pawns that leave home by two squares rather than one, before the endgame.")
        .from("advance pawns a square at a time", "advance pawns two squares at once")
        .per("pawn"),
    TraitInfo::new(OPENING, "development", "Development", Metric::Move(moves::development))
        .is("Free moves among the first ten that bring out a knight or bishop.")
        .from("develop slowly", "develop quickly"),
    TraitInfo::new(OPENING, "openingBreadth", "Opening breadth", Metric::Breadth)
        .is("Positions in the first six moves, met before, in which another move was chosen than last time.")
        .from("stick to the same openings", "vary the openings")
        .per("position"),
    TraitInfo::new(OPENING, "earlyQueen", "Early queen", Metric::Move(moves::early_queen))
        .is("Free moves among the first ten that are queen moves.")
        .from("keep the queen at home in the opening", "bring the queen out early"),
    TraitInfo::new(OPENING, "samePiece", "Same piece twice", Metric::Move(moves::same_piece))
        .is("Free moves among the first ten that move the piece that has just moved.")
        .from("move each piece once in the opening", "move the same piece twice in the opening"),
    TraitInfo::new(OPENING, "fianchetto", "Fianchetto", Metric::Move(moves::fianchetto))
        .is("Bishops developed to the long diagonal.")
        .from("avoid the fianchetto", "fianchetto the bishops")
        .per("bishop"),
    TraitInfo::new(OPENING, "bishopSorties", "Bishop sorties", Metric::Move(moves::bishop_sorties))
        .is("Bishops developed to the fourth rank or beyond.")
        .from("develop bishops close to home", "send bishops far out")
        .per("bishop"),
    TraitInfo::new(OPENING, "modestKnights", "Modest knights", Metric::Move(moves::modest_knights))
        .is("Knights developed to the second rank.")
        .from("develop knights to the third rank", "tuck knights in on the second rank")
        .per("knight"),
    TraitInfo::new(KING, "castling", "Castling", Metric::Move(moves::castling))
        .is("Chances to castle that were taken.")
        .from("put off castling", "castle at the first chance")
        .per("chance"),
    TraitInfo::new(KING, "castlingMove", "Castling move", Metric::Move(moves::castling_move))
        .is("The number of the move on which the king castled.")
        .from("castle early", "castle late")
        .per("game")
        .plain_number(),
    TraitInfo::new(KING, "longCastling", "Long castling", Metric::Move(moves::long_castling))
        .is("Castlings that were on the queen's side.")
        .from("castle short", "castle long")
        .per("game"),
    TraitInfo::new(PIECES, "queenActivity", "Queen activity", Metric::Move(moves::queen_activity))
        .is("Free moves from move 11 until the endgame that are made with the queen, while there is one.")
        .from("use the queen sparingly", "lean on the queen"),
    TraitInfo::new(PIECES, "rookActivity", "Rook activity", Metric::Move(moves::rook_activity))
        .is("Free moves from move 11 until the endgame that are made with a rook, while there is one.")
        .from("leave the rooks waiting", "bring the rooks into play"),
    TraitInfo::new(PIECES, "knightActivity", "Knight activity", Metric::Move(moves::knight_activity))
        .is("Free moves from move 11 until the endgame that are made with a knight, while there is one.")
        .from("leave the knights where they stand", "keep the knights hopping"),
    TraitInfo::new(PIECES, "retreats", "Retreats", Metric::Move(moves::retreats))
        .is("Free piece moves before the endgame, captures aside, that go backwards.")
        .from("avoid stepping back", "regroup backwards"),
    TraitInfo::new(SKILL, "openingAccuracy", "Opening accuracy", Metric::Accuracy(GamePhase::Opening))
        .is("Moves in undecided opening positions that are no mistake or blunder, by a quick search.")
        .from("slip in the opening", "play the opening accurately"),
    TraitInfo::new(SKILL, "middlegameAccuracy", "Middlegame accuracy", Metric::Accuracy(GamePhase::Middlegame))
        .is("Moves in undecided middlegame positions that are no mistake or blunder, by a quick search.")
        .from("slip in the middlegame", "play the middlegame accurately"),
    TraitInfo::new(SKILL, "endgameAccuracy", "Endgame accuracy", Metric::Accuracy(GamePhase::Endgame))
        .is("Moves in undecided endgame positions that are no mistake or blunder, by a quick search.")
        .from("slip in the endgame", "play the endgame accurately"),
    TraitInfo::new(SKILL, "missedTactics", "Missed tactics", Metric::MissedTactics)
        .is("Tactics seen by a quick search that were missed.")
        .from("spot tactics", "overlook tactics")
        .per("tactic"),
    TraitInfo::new(SKILL, "converting", "Converting", Metric::Result(games::converting))
        .is("Points scored after being three pawns' worth ahead for three moves.")
        .from("let leads slip", "convert a lead")
        .per("game"),
    TraitInfo::new(SKILL, "defending", "Defending", Metric::Result(games::defending))
        .is("Points scored after being three pawns' worth behind for three moves.")
        .from("lose once behind", "come back from behind")
        .per("game"),
    TraitInfo::new(SKILL, "playingOn", "Playing on", Metric::Result(games::playing_on))
        .is("Lost games that were played out to checkmate.")
        .from("stop before being mated", "play on until mate")
        .per("lost game"),
    TraitInfo::new(CLOCK, "openingTime", "Time on 15 moves", Metric::Clock(games::opening_time))
        .is("The share of the time available that was spent on the first 15 moves.")
        .from("start quickly", "spend long on the first moves")
        .per("game"),
    TraitInfo::new(CLOCK, "timeTrouble", "Time trouble", Metric::Clock(games::time_trouble))
        .is("Moves made with under a tenth of the starting time left.")
        .from("stay clear of time trouble", "run short of time"),
];

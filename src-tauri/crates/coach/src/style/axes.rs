//! The axes of style. Each is a sum of counts that point toward its high pole; `make refit` weighs
//! them so that a player's next games agree best with their last.

use serde::Serialize;
use shakmaty::{
    Bitboard,
    File::{B, C, D, E, F, G, H},
    Rank::{Fifth, Fourth, Third},
    Role,
};
use ts_rs::TS;

use super::course::Course;
use crate::notation::{chance, counted};

type Count = fn(&Course<'_>) -> f32;

#[derive(Clone, Copy, Serialize, TS)]
pub struct Axis {
    pub id: &'static str,
    pub name: &'static str,
    /// The low one, then the high one.
    pub poles: [&'static str; 2],
    pub definition: &'static str,
    /// What a player at each pole does; it follows "tends to".
    #[serde(skip)]
    pub(super) habits: [&'static str; 2],
    /// Opponents at each pole; it follows "against".
    #[serde(skip)]
    pub(super) kinds: [&'static str; 2],
    /// Whether winning or losing a game moves it in that game.
    #[serde(skip)]
    pub(super) follows_result: bool,
    #[serde(skip)]
    pub(super) counts: &'static [Count],
    /// What shows that a game lies toward the high pole, or the low one, if something plainly does.
    #[serde(skip)]
    pub(super) evidence: fn(&Course<'_>, bool) -> Option<String>,
}

const CENTRE_FILES: Bitboard = Bitboard::from_file(D).with_const(Bitboard::from_file(E));

fn number(count: f32, noun: &str) -> String {
    match count as usize {
        0 => format!("no {noun}"),
        count => counted(count, noun),
    }
}

pub const AXES: [Axis; 6] = [
    Axis {
        id: "centre",
        name: "The centre",
        poles: ["Classical", "Hypermodern"],
        definition: "Whether the centre is taken with pawns in the first moves, or watched by fianchettoed bishops and flank pawns.",
        habits: [
            "take the centre with pawns",
            "fianchetto rather than take the centre with pawns",
        ],
        kinds: ["classical players", "hypermodern players"],
        follows_result: false,
        counts: &[
            |it| it.fianchettos(12),
            |it| it.fianchettos(6),
            |it| it.pushes(&[G], Third, 4),
            |it| it.pushes(&[B, G], Third, 8),
            |it| -it.pushes(&[D, E], Fourth, 1),
            |it| -it.pushes(&[D, E], Fourth, 3),
            |it| -it.pushes(&[D, E], Fourth, 6),
            |it| it.pushes(&[C], Fourth, 1),
            |it| -it.sorties(Role::Bishop, Third, 10),
        ],
        evidence: |it, high| {
            let (pawns, bishops) = (it.pushes(&[D, E], Fourth, 3), it.fianchettos(12));
            match high {
                true if bishops > 0.0 => Some(number(bishops, "fianchettoed bishop")),
                true => (pawns == 0.0).then(|| "no pawn in the centre by move 3".into()),
                false => (pawns > 0.0 && bishops == 0.0)
                    .then(|| "a pawn in the centre by move 3, and no fianchetto".into()),
            }
        },
    },
    Axis {
        id: "theory",
        name: "Theory",
        poles: ["Main lines", "Sidelines"],
        definition: "How often the opening moves are those that most tournament players choose, and how long the game stays in known positions.",
        habits: ["follow the main lines", "steer into sidelines"],
        kinds: ["main-line players", "sideline players"],
        follows_result: false,
        counts: &[
            |it| it.rarity(2, 4),
            |it| it.rarity(2, 8),
            |it| it.rarity(5, 12),
            |it| -(it.theory_moves().min(15) as f32),
            |it| -(it.theory_moves().min(7) as f32),
        ],
        evidence: |it, high| match high {
            true => (it.rarest_move(8).filter(|&(_, share)| share < 0.1)).map(|(ply, share)| {
                format!(
                    "{} is played in {} of tournament games",
                    it.named(ply),
                    chance(share)
                )
            }),
            false => (it.theory_moves() >= 7)
                .then(|| format!("known positions until move {}", it.theory_moves())),
        },
    },
    Axis {
        id: "position",
        name: "Positions",
        poles: ["Open", "Closed"],
        definition: "How soon pawns and pieces are exchanged, and how many pawns stay on the board or become locked.",
        habits: ["open the position early", "keep the position closed"],
        kinds: ["players of open positions", "players of closed positions"],
        follows_result: false,
        counts: &[
            |it| -it.captures(6),
            |it| -it.captures(10),
            |it| -it.captures(15),
            |it| -it.captures(20),
            |it| -it.own_captures(8),
            |it| it.first_capture(),
            |it| it.pawns_on(CENTRE_FILES, 10),
            |it| it.pawns_on(Bitboard::FULL, 18),
            |it| it.locked_pawns(12),
            |it| it.locked_pawns(20),
        ],
        evidence: |it, high| {
            let captures = it.captures(12);
            (it.moves() >= 12
                && if high {
                    captures <= 2.0
                } else {
                    captures >= 4.0
                })
            .then(|| format!("{} in the first 12 moves", number(captures, "capture")))
        },
    },
    Axis {
        id: "king",
        name: "The king",
        poles: ["Castles early", "Castles late"],
        definition: "How early the king castles.",
        habits: ["castle early", "put off castling"],
        kinds: ["those who castle early", "those who castle late"],
        follows_result: true,
        counts: &[
            |it| it.castling_move(),
            |it| -f32::from(it.castles_by(6)),
            |it| -f32::from(it.castles_by(8)),
            |it| -f32::from(it.castles_by(11)),
            |it| f32::from(it.castles_long()),
            |it| f32::from(it.castles_opposite()),
            |it| it.pushes(&[G, H], Fourth, 12),
        ],
        evidence: |it, high| match (it.castling(), high) {
            (Some((number @ 12.., _)), true) => Some(format!("castled only on move {number}")),
            (None, true) if it.moves() >= 15 => Some("never castled".into()),
            (Some((number @ ..=8, _)), false) => Some(format!("castled on move {number}")),
            _ => None,
        },
    },
    Axis {
        id: "risk",
        name: "Risk",
        poles: ["Solid", "Sharp"],
        definition: "How often material is given for play, the f- and g-pawns advance, and pieces aim at the king.",
        habits: ["play solidly", "look for sharp play"],
        kinds: ["solid players", "sharp players"],
        follows_result: true,
        counts: &[
            |it| it.moves_behind(3, 10),
            |it| it.moves_behind(11, 20),
            |it| it.sacrifices(),
            |it| it.attackers(15),
            |it| it.attackers(28),
            |it| -f32::from(it.queens_off().is_some_and(|number| number <= 15)),
            |it| -f32::from(it.queens_off().is_some_and(|number| number <= 28)),
            |it| it.pushes(&[F], Fourth, 18),
            |it| it.pushes(&[D, E], Fifth, 15),
            |it| it.pushes(&[F], Fourth, 10),
            |it| it.pushes(&[F, G], Fourth, 25),
            |it| it.sorties(Role::Knight, Fifth, 18),
            |it| it.sorties(Role::Queen, Fourth, 25),
        ],
        evidence: |it, high| match high {
            true if it.moves_behind(3, 20) >= 3.0 => Some(format!(
                "played {} of the first 20 moves with less material",
                it.moves_behind(3, 20)
            )),
            true if it.pushes(&[F], Fourth, 10) > 0.0 => {
                Some("the f-pawn advanced within the first 10 moves".into())
            }
            true => (it.attackers(28) >= 3.0)
                .then(|| format!("{} pieces aimed at the enemy king", it.attackers(28))),
            false => (it.moves() >= 25 && it.pushes(&[F, G], Fourth, 25) + it.sacrifices() == 0.0)
                .then(|| "no sacrifice, and no thrust of the f- or g-pawn, in 25 moves".into()),
        },
    },
    Axis {
        id: "fight",
        name: "Fighting spirit",
        poles: ["Brief", "Plays on"],
        definition: "How long the games last, how far they go into the ending, and how rarely they are drawn early.",
        habits: ["have short games", "play long games to the end"],
        kinds: ["players of short games", "players of long games"],
        follows_result: true,
        counts: &[
            |it| (it.moves().min(80) as f32).ln(),
            |it| it.moves().min(80) as f32,
            |it| -f32::from(it.is_drawn() && it.moves() <= 20),
            |it| -f32::from(it.is_drawn() && it.moves() <= 32),
            |it| -f32::from(it.is_drawn() && it.moves() <= 45),
            |it| it.moves_in_endgame().min(30) as f32,
        ],
        evidence: |it, high| match high {
            true => (it.moves() >= 50).then(|| format!("a game of {} moves", it.moves())),
            false => (it.is_drawn() && it.moves() <= 32)
                .then(|| format!("a draw in {} moves", it.moves())),
        },
    },
];

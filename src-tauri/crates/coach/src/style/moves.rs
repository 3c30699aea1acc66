//! Traits that are read from single moves. Each metric gives what a move adds to
//! its trait, or `None` if the move was no occasion for it.

use copychess_engine::material::{exchange, value};
use shakmaty::{
    Bitboard, CastlingSide, Chess, Color, File, Move, MoveList, Position, Rank, Role, Square,
};

use crate::{GamePhase, king::king_attackers, replay::Replay};

/// The last move that counts as early.
const EARLY: u32 = 10;

/// A move in its setting.
pub(super) struct Turn<'a> {
    before: &'a Chess,
    mv: Move,
    after: Chess,
    side: Color,
    number: u32,
    phase: GamePhase,
    legal: MoveList,
    their_last: Option<Move>,
    our_last: Option<Move>,
}

impl<'a> Turn<'a> {
    /// `mv` need not be the move that was played at `ply`.
    pub fn new(replay: &'a Replay<'_>, ply: usize, mv: Move) -> Self {
        let before = &replay.positions[ply];
        Self {
            before,
            mv,
            after: copychess_engine::material::after(before, mv),
            side: before.turn(),
            number: before.fullmoves().get(),
            phase: replay.phases[ply],
            legal: before.legal_moves(),
            their_last: replay.earlier(ply, 1),
            our_last: replay.earlier(ply, 2),
        }
    }

    fn rank(&self, square: Square) -> Rank {
        self.side.relative_rank(square.rank())
    }

    fn is_early(&self) -> bool {
        self.number <= EARLY
    }

    fn is_recapture(&self, mv: Move) -> bool {
        self.their_last
            .is_some_and(|last| last.is_capture() && last.to() == mv.to())
    }

    /// Neither an answer to check nor a recapture: the player had a choice.
    fn is_free(&self) -> bool {
        !self.before.is_check() && !self.is_recapture(self.mv)
    }

    fn is_free_before_endgame(&self) -> bool {
        self.is_free() && self.phase != GamePhase::Endgame
    }

    fn is_free_in_middlegame(&self) -> bool {
        self.is_free_before_endgame() && !self.is_early()
    }

    /// Whether the move is of a kind, on the occasions when such a move was legal.
    fn takes_up(&self, kind: impl Fn(Move) -> bool) -> Option<f32> {
        share(
            self.is_free() && self.legal.iter().any(|&mv| kind(mv)),
            kind(self.mv),
        )
    }

    fn is_even_trade(&self, mv: Move) -> bool {
        mv.capture().map(value) == Some(value(mv.role())) && exchange(self.before, mv) == 0
    }

    fn moves_with(&self, role: Role) -> bool {
        self.mv.role() == role
    }
}

fn share(occasion: bool, happened: bool) -> Option<f32> {
    occasion.then_some(f32::from(happened))
}

pub(super) fn aggression(turn: &Turn<'_>) -> Option<f32> {
    let board = turn.after.board();
    let mut targets =
        (board.attacks_from(turn.mv.to()) & turn.after.us() & !board.pawns()).into_iter();
    let threatens = targets.any(|target| {
        board.role_at(target).map_or(0, value) > value(turn.mv.role())
            || board
                .attacks_to(target, !turn.side, board.occupied())
                .is_empty()
    });
    share(
        turn.is_free_before_endgame(),
        threatens || turn.after.is_check(),
    )
}

pub(super) fn checks(turn: &Turn<'_>) -> Option<f32> {
    share(turn.is_free_before_endgame(), turn.after.is_check())
}

pub(super) fn king_attack(turn: &Turn<'_>) -> Option<f32> {
    turn.is_free_in_middlegame()
        .then(|| king_attackers(turn.after.board(), turn.side) as f32)
}

pub(super) fn sacrifice(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(|mv| mv.is_capture() && exchange(turn.before, mv) <= -2)
}

pub(super) fn invasion(turn: &Turn<'_>) -> Option<f32> {
    share(
        turn.is_free_before_endgame() && !turn.mv.is_capture(),
        turn.rank(turn.mv.to()) >= Rank::Fifth,
    )
}

pub(super) fn retreats(turn: &Turn<'_>) -> Option<f32> {
    let occasion =
        turn.is_free_before_endgame() && !turn.moves_with(Role::Pawn) && !turn.mv.is_capture();
    share(
        occasion,
        turn.rank(turn.mv.to()) < turn.rank(turn.mv.from()?),
    )
}

pub(super) fn trading(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(|mv| !matches!(mv.role(), Role::Pawn | Role::Queen) && turn.is_even_trade(mv))
}

pub(super) fn queen_trading(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(|mv| mv.role() == Role::Queen && turn.is_even_trade(mv))
}

pub(super) fn bishop_for_knight(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(|mv| {
        mv.role() == Role::Bishop && mv.capture() == Some(Role::Knight) && turn.is_even_trade(mv)
    })
}

pub(super) fn pawn_trading(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(|mv| mv.role() == Role::Pawn && turn.is_even_trade(mv))
}

pub(super) fn pawn_play(turn: &Turn<'_>) -> Option<f32> {
    share(turn.is_free_before_endgame(), turn.moves_with(Role::Pawn))
}

pub(super) fn pawn_storm(turn: &Turn<'_>) -> Option<f32> {
    let king = turn.before.board().king_of(!turn.side)?.file();
    let on_a_wing = !matches!(king, File::D | File::E);
    let storms = turn.moves_with(Role::Pawn)
        && turn.mv.to().file().distance(king) <= 1
        && turn.rank(turn.mv.to()) >= Rank::Fourth;
    share(turn.is_free_before_endgame() && on_a_wing, storms)
}

pub(super) fn edge_pawns(turn: &Turn<'_>) -> Option<f32> {
    share(
        turn.is_free() && turn.is_early(),
        turn.moves_with(Role::Pawn) && Bitboard::SIDES.contains(turn.mv.to()),
    )
}

pub(super) fn long_strides(turn: &Turn<'_>) -> Option<f32> {
    let from = turn.mv.from()?;
    let first_step =
        turn.moves_with(Role::Pawn) && !turn.mv.is_capture() && turn.rank(from) == Rank::Second;
    share(
        first_step && turn.phase != GamePhase::Endgame,
        from.distance(turn.mv.to()) == 2,
    )
}

pub(super) fn castling(turn: &Turn<'_>) -> Option<f32> {
    turn.takes_up(Move::is_castle)
}

pub(super) fn castling_move(turn: &Turn<'_>) -> Option<f32> {
    turn.mv.is_castle().then_some(turn.number as f32)
}

pub(super) fn long_castling(turn: &Turn<'_>) -> Option<f32> {
    turn.mv
        .castling_side()
        .map(|wing| f32::from(wing == CastlingSide::QueenSide))
}

fn develops(turn: &Turn<'_>) -> bool {
    matches!(turn.mv.role(), Role::Knight | Role::Bishop)
        && turn
            .mv
            .from()
            .is_some_and(|from| turn.rank(from) == Rank::First)
}

pub(super) fn development(turn: &Turn<'_>) -> Option<f32> {
    share(turn.is_free() && turn.is_early(), develops(turn))
}

pub(super) fn fianchetto(turn: &Turn<'_>) -> Option<f32> {
    let to = turn.mv.to();
    let on_long_diagonal = turn.rank(to) == Rank::Second && matches!(to.file(), File::B | File::G);
    share(
        develops(turn) && turn.moves_with(Role::Bishop),
        on_long_diagonal,
    )
}

pub(super) fn bishop_sorties(turn: &Turn<'_>) -> Option<f32> {
    share(
        develops(turn) && turn.moves_with(Role::Bishop),
        turn.rank(turn.mv.to()) >= Rank::Fourth,
    )
}

pub(super) fn modest_knights(turn: &Turn<'_>) -> Option<f32> {
    share(
        develops(turn) && turn.moves_with(Role::Knight),
        turn.rank(turn.mv.to()) == Rank::Second,
    )
}

pub(super) fn same_piece(turn: &Turn<'_>) -> Option<f32> {
    let again = turn.our_last.map(Move::to) == turn.mv.from() && !turn.moves_with(Role::Pawn);
    share(turn.is_free() && turn.is_early(), again)
}

pub(super) fn early_queen(turn: &Turn<'_>) -> Option<f32> {
    share(
        turn.is_free() && turn.is_early(),
        turn.moves_with(Role::Queen),
    )
}

fn activity(turn: &Turn<'_>, role: Role) -> Option<f32> {
    share(
        turn.is_free_in_middlegame() && turn.before.our(role).any(),
        turn.moves_with(role),
    )
}

pub(super) fn queen_activity(turn: &Turn<'_>) -> Option<f32> {
    activity(turn, Role::Queen)
}

pub(super) fn rook_activity(turn: &Turn<'_>) -> Option<f32> {
    activity(turn, Role::Rook)
}

pub(super) fn knight_activity(turn: &Turn<'_>) -> Option<f32> {
    activity(turn, Role::Knight)
}

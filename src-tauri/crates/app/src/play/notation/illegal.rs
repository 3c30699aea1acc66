//! Says why a move cannot be played.

use copychess_chess::MovePattern;
use shakmaty::{Bitboard, CastlingSide, Chess, Piece, Position, Rank, Role, Square, attacks};

use super::words::role_name;

pub(super) const UNEXPLAINED: &str = "That move is not legal here.";

/// `pattern` matches no legal move.
pub(super) fn why(position: &Chess, pattern: &MovePattern) -> String {
    if let Some(side) = pattern.castling_side(position) {
        return why_no_castling(position, side);
    }
    let (board, origin) = (position.board(), pattern.from);
    let pieces = pattern
        .role
        .map_or(position.us(), |role| position.our(role));
    let movers: Bitboard = pieces
        .into_iter()
        .filter(|&from| origin.allows(from))
        .collect();
    let name = pattern.role.map_or("piece", role_name);
    if movers.is_empty() {
        let place = match (origin.square(), origin.file, origin.rank) {
            (Some(square), ..) => format!(" on {square}"),
            (_, Some(file), _) => format!(" on the {file}-file"),
            (.., Some(rank)) => format!(" on rank {rank}"),
            _ => String::new(),
        };
        return format!("You have no {name}{place}.");
    }
    let Some(to) = pattern.to.square() else {
        return match pattern.to.file {
            Some(file) => format!("That pawn cannot take anything on the {file}-file."),
            None => UNEXPLAINED.into(),
        };
    };
    if position.us().contains(to) {
        return format!("Your own {} is in the way.", named(position, to));
    }
    let aiming = movers
        .into_iter()
        .filter_map(|from| Some((from, board.piece_at(from)?)));
    let aiming = aiming.filter(|&(from, piece)| aims_at(piece, from, to, pattern.is_push()));
    // Of several pieces, the one with the clearest path is the one that the player had in mind.
    let nearest =
        aiming.min_by_key(|&(from, _)| (attacks::between(from, to) & board.occupied()).count());
    match (nearest, movers.single_square()) {
        (Some((from, piece)), _) => why_not_from(position, piece.role, from, to, pattern.promotion),
        (None, Some(from)) => format!("Your {} cannot go to {to}.", named(position, from)),
        (None, None) => format!("None of your {name}s can go to {to}."),
    }
}

/// Whether the piece could make the move on an empty board, given something to take.
fn aims_at(piece: Piece, from: Square, to: Square, push: bool) -> bool {
    if piece.role != Role::Pawn || !push {
        return attacks::attacks(from, piece, Bitboard::EMPTY).contains(to);
    }
    let step = piece.color.fold_wb(8, -8);
    let unmoved = from.rank() == piece.color.relative_rank(Rank::Second);
    from.offset(step) == Some(to) || (unmoved && from.offset(2 * step) == Some(to))
}

fn why_not_from(
    position: &Chess,
    role: Role,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> String {
    let occupied = position.board().occupied();
    let push = role == Role::Pawn && from.file() == to.file();
    let path = if push {
        attacks::between(from, to).with(to)
    } else {
        attacks::between(from, to)
    };
    if let Some(blocker) = (path & occupied)
        .into_iter()
        .min_by_key(|&square| from.distance(square))
    {
        return format!(
            "Your {} is blocked by the {}.",
            named(position, from),
            named(position, blocker)
        );
    }
    let en_passant = role == Role::Pawn && position.pseudo_legal_ep_square() == Some(to);
    if role == Role::Pawn && !push && !occupied.contains(to) && !en_passant {
        return format!("There is nothing to take on {to}.");
    }
    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
    match promotion {
        Some(_) if !promotes => {
            return "Only a pawn that reaches the last rank is promoted.".into();
        }
        Some(Role::King | Role::Pawn) => {
            return "A pawn becomes a queen, rook, bishop or knight.".into();
        }
        _ => {}
    }
    let king = if role == Role::King {
        Some(to)
    } else {
        position.board().king_of(position.turn())
    };
    let mut after = occupied.without(from).with(to);
    if en_passant {
        after.discard(Square::from_coords(to.file(), from.rank()));
    }
    let attackers = king.map(|king| position.king_attackers(king, !position.turn(), after));
    let Some(attacker) = attackers.and_then(|attackers| (attackers & after).without(to).first())
    else {
        return UNEXPLAINED.into();
    };
    let threat = named(position, attacker);
    if role == Role::King {
        format!("Your king would be in check from the {threat}.")
    } else if position.checkers().contains(attacker) {
        format!("You are in check from the {threat}.")
    } else {
        format!("Your {} is pinned by the {threat}.", named(position, from))
    }
}

fn why_no_castling(position: &Chess, side: CastlingSide) -> String {
    let (us, occupied) = (position.turn(), position.board().occupied());
    if !position.castles().has(us, side) {
        return "You can no longer castle on that side.".into();
    }
    if let Some(blocker) = (position.castles().path(us, side) & occupied).first() {
        return format!("The {} is in the way.", named(position, blocker));
    }
    if position.is_check() {
        return "You cannot castle out of check.".into();
    }
    let crossed = side.rook_to(us);
    match position.king_attackers(crossed, !us, occupied).first() {
        Some(attacker) => format!(
            "Your king would cross {crossed}, which the {} attacks.",
            named(position, attacker)
        ),
        None => format!("Your king would be in check on {}.", side.king_to(us)),
    }
}

/// "knight on f3".
fn named(position: &Chess, square: Square) -> String {
    format!(
        "{} on {square}",
        position.board().role_at(square).map_or("piece", role_name)
    )
}

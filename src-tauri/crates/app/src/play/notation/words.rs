//! Pieces and moves in words, to be read or spoken.

pub use copychess_chess::listed;
use copychess_chess::side_name;
pub use copychess_engine::material::role_name;
use shakmaty::{
    Bitboard, Board, CastlingSide, Color, Piece, Role, Square,
    san::{San, SanPlus, Suffix},
};

/// "White's knights are on c3 and f3."
pub fn whereabouts(board: &Board, piece: Piece) -> String {
    let (side, role) = (side_name(piece.color), role_name(piece.role));
    let squares = board.by_piece(piece);
    match squares.count() {
        0 => format!("{side} has no {role}."),
        1 => format!("{side}'s {role} is on {}.", listed(squares)),
        _ => format!("{side}'s {role}s are on {}.", listed(squares)),
    }
}

/// "White's knights on c3 and f3".
pub fn pieces_on(piece: Piece, squares: Bitboard) -> String {
    let (side, role) = (side_name(piece.color), role_name(piece.role));
    let plural = if squares.more_than_one() { "s" } else { "" };
    format!("{side}'s {role}{plural} on {}", listed(squares))
}

pub fn occupant(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        Some(Piece { color, role }) => format!("A {color} {} is on {square}.", role_name(role)),
        None => format!("Nothing is on {square}."),
    }
}

/// The squares that text names: "c3 and F3".
pub fn squares_in(text: &str) -> Bitboard {
    let text = text.to_ascii_lowercase();
    (text.as_bytes().windows(2))
        .filter_map(|pair| Square::from_ascii(pair).ok())
        .collect()
}

/// "Where are White's knights?" It is plural whatever their number, as that is part of the question.
pub fn where_are(Piece { color, role }: Piece) -> String {
    let (side, name) = (side_name(color), role_name(role));
    match role {
        Role::King | Role::Queen => format!("Where is {side}'s {name}?"),
        Role::Pawn => format!("Where are {side}'s pawns that have moved?"),
        _ => format!("Where are {side}'s {name}s?"),
    }
}

/// Where all the pieces are, White's first.
pub fn armies(board: &Board) -> String {
    Color::ALL.map(|side| army(board, side)).join(" ")
}

/// Where all of one side's pieces are, the king first.
pub fn army(board: &Board, side: Color) -> String {
    let pieces = Role::ALL.into_iter().rev().map(|role| role.of(side));
    let present = pieces.filter(|&piece| board.by_piece(piece).any());
    present
        .map(|piece| whereabouts(board, piece))
        .collect::<Vec<_>>()
        .join(" ")
}

/// "Knight takes F3, check". Files are capitals, or a voice reads "a" as the article.
pub fn spoken(SanPlus { san, suffix }: SanPlus) -> String {
    let mut words = Vec::new();
    match san {
        San::Normal {
            role,
            file,
            rank,
            capture,
            to,
            promotion,
        } => {
            words.extend((role != Role::Pawn).then(|| role_name(role).to_owned()));
            words.extend(file.map(|file| file.upper_char().to_string()));
            words.extend(rank.map(|rank| rank.to_string()));
            words.extend(capture.then(|| "takes".to_owned()));
            words.push(to.to_string().to_uppercase());
            words.extend(promotion.map(|role| format!("promotes to {}", role_name(role))));
        }
        San::Castle(CastlingSide::KingSide) => words.push("castles kingside".to_owned()),
        San::Castle(CastlingSide::QueenSide) => words.push("castles queenside".to_owned()),
        San::Put { .. } | San::Null => {}
    }
    let ending = match suffix {
        Some(Suffix::Check) => ", check",
        Some(Suffix::Checkmate) => ", checkmate",
        None => "",
    };
    words.join(" ") + ending
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_spoken_in_full() {
        for (san, expected) in [
            ("a4", "A4"),
            ("Nbxd7+", "knight B takes D7, check"),
            ("R1e2", "rook 1 E2"),
            ("gxh8=N#", "G takes H8 promotes to knight, checkmate"),
            ("O-O-O", "castles queenside"),
        ] {
            assert_eq!(spoken(san.parse().unwrap()), expected);
        }
    }
}

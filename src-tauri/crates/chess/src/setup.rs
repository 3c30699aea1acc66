//! Checks a position that someone has set up, and explains an impossible one.

use serde::Serialize;
use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, FromSetup, Piece, PositionErrorKinds as Fault, Rank,
    Role, Setup, Square,
    fen::{Fen, ParseFenError},
};
use ts_rs::TS;

use crate::{Ending, Game, PlayerSide, listed, side_name};

/// Why a position or a move cannot be, in sentences for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal(pub String);

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// The position, less any castling right or en passant square that it cannot have.
    pub fen: String,
    pub turn: PlayerSide,
    /// The FEN letters of the castling rights that the pieces' places allow.
    pub possible_castling: String,
    pub possible_en_passant: Vec<String>,
    /// Empty for a legal position that can be played on from.
    pub problems: Vec<String>,
}

/// Fails only if the text is no FEN at all.
pub fn inspect_position(fen: &str) -> Result<Inspection, Illegal> {
    let mut setup = parse(fen)?;
    let castling = possible_castling(&setup);
    let en_passant = possible_en_passant(&setup);
    setup.castling_rights &= castling.iter().map(|&(_, rook)| rook).collect::<Bitboard>();
    setup.ep_square = setup.ep_square.filter(|square| en_passant.contains(square));
    Ok(Inspection {
        turn: setup.turn.into(),
        possible_castling: castling.iter().map(|&(letter, _)| letter).collect(),
        possible_en_passant: en_passant.iter().map(Square::to_string).collect(),
        problems: position_of(&setup).map_or_else(|problems| problems, why_finished),
        fen: Fen::try_from_setup(setup)
            .unwrap_or_else(|lossy| lossy.ignore())
            .to_string(),
    })
}

fn why_finished(start: Chess) -> Vec<String> {
    let ending = Ending::on_the_board(&Game {
        start,
        ..Game::default()
    });
    Vec::from_iter(
        ending.map(|ending| format!("The game is already over here. {}.", ending.reason())),
    )
}

pub fn legal_position(fen: &str) -> Result<Chess, Illegal> {
    position_of(&parse(fen)?).map_err(|problems| Illegal(problems.join(" ")))
}

fn parse(fen: &str) -> Result<Setup, Illegal> {
    let part = match fen.trim().parse::<Fen>() {
        Ok(fen) => return Ok(fen.into_setup()),
        Err(ParseFenError::InvalidBoard) => "the board needs eight ranks of eight squares",
        Err(ParseFenError::InvalidTurn) => "the side to move must be w or b",
        Err(ParseFenError::InvalidCastling) => "the castling rights must be - or letters of KQkq",
        Err(ParseFenError::InvalidEpSquare) => "the en passant field must be - or a square",
        Err(ParseFenError::InvalidHalfmoveClock | ParseFenError::InvalidFullmoves) => {
            "its last two fields must be numbers"
        }
        Err(_) => "it needs a board, and five more fields at most",
    };
    Err(Illegal(format!("That is not a FEN: {part}.")))
}

fn possible_castling(setup: &Setup) -> Vec<(char, Square)> {
    let holds = |square, piece| setup.board.piece_at(square) == Some(piece);
    let corners = [
        ('K', Square::H1),
        ('Q', Square::A1),
        ('k', Square::H8),
        ('q', Square::A8),
    ];
    let at_home = |&(letter, rook): &(char, Square)| {
        let side = Color::from_white(letter.is_ascii_uppercase());
        holds(rook, side.rook()) && holds(side.fold_wb(Square::E1, Square::E8), side.king())
    };
    corners.into_iter().filter(at_home).collect()
}

/// The squares that a pawn can just have skipped, and on which it could be taken.
fn possible_en_passant(setup: &Setup) -> Vec<Square> {
    let (board, us) = (&setup.board, setup.turn);
    let on_rank = |square: Square, rank| Square::from_coords(square.file(), us.relative_rank(rank));
    let pushed = board.by_piece((!us).pawn()) & Bitboard::from(us.relative_rank(Rank::Fifth));
    let skipped = pushed.into_iter().map(|pawn| on_rank(pawn, Rank::Sixth));
    skipped
        .filter(|&square| {
            !board.occupied().contains(square)
                && !board.occupied().contains(on_rank(square, Rank::Seventh))
                && (shakmaty::attacks::pawn_attacks(!us, square) & board.by_piece(us.pawn())).any()
        })
        .collect()
}

fn position_of(setup: &Setup) -> Result<Chess, Vec<String>> {
    Chess::from_setup(setup.clone(), CastlingMode::Standard)
        .map_err(|error| explain(setup, error.kinds()))
}

fn explain(setup: &Setup, faults: Fault) -> Vec<String> {
    let mut problems = Vec::new();
    for color in [Color::White, Color::Black] {
        match setup
            .board
            .by_piece(Piece {
                color,
                role: Role::King,
            })
            .count()
        {
            0 => problems.push(format!("{} has no king.", side_name(color))),
            1 => {}
            kings => problems.push(format!("{} has {kings} kings.", side_name(color))),
        }
    }
    let (mover, waiter) = (side_name(setup.turn), side_name(!setup.turn));
    let stranded = listed(setup.board.pawns() & Bitboard::BACKRANKS);
    let explanations = [
        (
            Fault::PAWNS_ON_BACKRANK,
            format!("A pawn cannot stand on the first or last rank: {stranded}."),
        ),
        (
            Fault::OPPOSITE_CHECK,
            format!("{waiter} is in check, but it is {mover}'s move."),
        ),
        (
            Fault::IMPOSSIBLE_CHECK,
            format!("No single move could have put {mover} in check in this way."),
        ),
        (
            Fault::TOO_MUCH_MATERIAL,
            "One side has more pieces than its eight pawns could have become.".into(),
        ),
        (
            Fault::INVALID_CASTLING_RIGHTS,
            "Castling needs the king and rook on their first squares.".into(),
        ),
        (
            Fault::INVALID_EP_SQUARE,
            "No pawn can just have skipped the en passant square.".into(),
        ),
    ];
    problems.extend(
        explanations
            .into_iter()
            .filter(|(fault, _)| faults.contains(*fault))
            .map(|(_, text)| text),
    );
    if problems.is_empty() {
        problems.push("That is not a position of standard chess.".into());
    }
    problems
}

//! What a position holds for one side, short of material: the king, a pawn, a square or a file.

use copychess_chess::side_name;
use copychess_engine::material::role_name;
use shakmaty::{Bitboard, Board, Chess, Color, File, Move, Position, Rank, Role, Square, attacks};

use super::{
    combination::end_of,
    trade::{quiet_points, settled},
};
use crate::king::king_attackers;

/// After so many moves, nobody still thinks of castling.
const CASTLING_MOVES: u32 = 25;
/// An asset must come within so many plies, and last until the horizon.
const SOON: usize = 3;
const HORIZON: usize = 8;
/// The most centipawns that an asset can account for, set by hand: a weak pawn, a square or a file;
/// and a weak king or a passed pawn.
const SMALL: i32 = 90;
const LARGE: i32 = 250;

/// The first asset that `line` gives `side` for good, and that `other` does not: how many plies it
/// takes, and a clause that names it. It must be able to account for `swing`, in centipawns, and no
/// material may separate the two lines.
pub(super) fn gained(
    position: &Chess,
    side: Color,
    line: &[Move],
    other: &[Move],
    swing: i32,
) -> Option<(usize, String)> {
    (settled(position, line)? == settled(position, other)?).then_some(())?;
    let after = |line: &[Move], plies: usize| {
        assets(
            &end_of(position, &line[..plies.min(line.len())]),
            side,
            swing,
        )
    };
    let anyway: Vec<_> = (0..=HORIZON)
        .flat_map(|plies| after(other, plies))
        .collect();
    let quiet = quiet_points(position, line);
    let mut lasting = after(line, HORIZON)
        .into_iter()
        .filter(|asset| !anyway.contains(asset));
    lasting.find_map(|asset| {
        let holds_from =
            |plies: usize| (plies..HORIZON).all(|plies| after(line, plies).contains(&asset));
        let (plies, _) = quiet
            .iter()
            .find(|&&(plies, _)| plies <= SOON && holds_from(plies))?;
        Some((*plies, asset))
    })
}

/// Those that can account for `swing`, the weightiest first.
fn assets(position: &Chess, side: Color, swing: i32) -> Vec<String> {
    let (board, us, them) = (position.board(), side_name(side), side_name(!side));
    let [ours, theirs] = [side, !side].map(|color| board.by_piece(color.pawn()));
    let files = |holds: &dyn Fn(File) -> bool| {
        File::ALL
            .into_iter()
            .filter(|&file| holds(file))
            .collect::<Vec<_>>()
    };
    let mut found = Vec::new();
    if (board.occupied() & !board.pawns()) == board.kings() {
        found.push("it is a pawn ending".into());
    }
    if swing > LARGE || board.pawns().is_empty() {
        return found;
    }
    if let Some(king) = board
        .king_of(!side)
        .filter(|_| board.by_piece(side.queen()).any())
    {
        let in_centre = matches!(king.file(), File::D | File::E);
        if king_attackers(board, side) >= 3 {
            found.push(format!(
                "three or more of {us}'s pieces bear on the squares around {them}'s king"
            ));
        }
        if in_centre
            && position.fullmoves().get() <= CASTLING_MOVES
            && !position.castles().has_color(!side)
        {
            found.push(format!("{them}'s king is in the centre and cannot castle"));
        }
        for file in files(&|file| {
            !in_centre && file.distance(king.file()) <= 1 && on(theirs, file).is_empty()
        }) {
            found.push(format!(
                "{them}'s king has no pawn to cover the {file}-file"
            ));
        }
    }
    let is_passed =
        |pawn: Square| !ahead(pawn, side).intersects(theirs & (beside(pawn.file()) | pawn.file()));
    for file in files(&|file| on(ours, file).into_iter().any(is_passed)) {
        found.push(format!("{us} has a passed pawn on the {file}-file"));
    }
    // Files and squares matter little once most of the pawns are gone.
    if swing > SMALL || board.pawns().count() < 8 {
        return found;
    }
    if board
        .by_piece(side.rook())
        .intersects(side.relative_rank(Rank::Seventh))
    {
        found.push(format!(
            "{us} has a rook on the {} rank",
            side.fold_wb("seventh", "second")
        ));
    }
    for role in [Role::Knight, Role::Bishop] {
        for square in board
            .by_piece(role.of(side))
            .into_iter()
            .filter(|&square| is_outpost(board, square, side))
        {
            found.push(format!(
                "{us} has a {} on the outpost {square}",
                role_name(role)
            ));
        }
    }
    for file in files(&|file| on(theirs, file).any() && !theirs.intersects(beside(file))) {
        found.push(format!("{them} has an isolated pawn on the {file}-file"));
    }
    for file in files(&|file| on(theirs, file).more_than_one()) {
        found.push(format!("{them} has doubled pawns on the {file}-file"));
    }
    if [side, !side].map(|color| board.by_piece(color.bishop()).more_than_one()) == [true, false] {
        found.push(format!("{us} alone has the bishop pair"));
    }
    let contested = board.pawns() | board.rooks_and_queens() & board.by_color(!side);
    for file in
        files(&|file| on(board.by_piece(side.rook()), file).any() && on(contested, file).is_empty())
    {
        found.push(format!("{us}'s rook holds the open {file}-file"));
    }
    found
}

fn on(men: Bitboard, file: File) -> Bitboard {
    men & file
}

fn beside(file: File) -> Bitboard {
    let neighbours = [-1, 1].into_iter().filter_map(|step| file.offset(step));
    neighbours.fold(Bitboard::EMPTY, |squares, file| squares | file)
}

/// The ranks beyond `square`, as `side` advances.
fn ahead(square: Square, side: Color) -> Bitboard {
    let beyond = Rank::ALL
        .into_iter()
        .filter(|&rank| side.relative_rank(rank) > side.relative_rank(square.rank()));
    beyond.fold(Bitboard::EMPTY, |squares, rank| squares | rank)
}

/// In the enemy's half, held by a pawn, and past every pawn that could drive it off.
fn is_outpost(board: &Board, square: Square, side: Color) -> bool {
    matches!(side.relative_rank(square.rank()), Rank::Fifth | Rank::Sixth)
        && attacks::pawn_attacks(!side, square).intersects(board.by_piece(side.pawn()))
        && !(ahead(square, side) & beside(square.file())).intersects(board.by_piece((!side).pawn()))
}

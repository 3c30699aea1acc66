//! The fast path for nearly every move of a clean file.
//!
//! It finds the one piece that can move without listing the legal moves, which would take as long
//! as the rest of reading together, and by tables, since a branch on the piece is mispredicted.
//! Whatever it declines goes to `notation`.

use std::hint::select_unpredictable as select;

use shakmaty::{Bitboard, Chess, File, Move, Position, Rank, Role, Square, attacks};

/// By a move's first byte, the place of its piece in `Role::ALL`.
const ROLE_INDEX: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 1);
    while index < 6 {
        table[Role::ALL[index].upper_char() as usize] = index as u8;
        index += 1;
    }
    table
};

/// The squares that a byte before the target leaves for the move to come from.
static ORIGINS: [Bitboard; 256] = {
    let (mut table, mut index) = ([Bitboard::EMPTY; 256], 0);
    table[b'x' as usize] = Bitboard::FULL;
    while index < 8 {
        table[b'a' as usize + index] = Bitboard::from_file(File::ALL[index]);
        table[b'1' as usize + index] = Bitboard::from_rank(Rank::ALL[index]);
        index += 1;
    }
    table
};

/// By role and square, a piece's reach on an empty board. A pawn's is left empty.
static REACH: [[Bitboard; 64]; 6] = {
    let (mut table, mut index) = ([[Bitboard::EMPTY; 64]; 6], 64);
    while index < 6 * 64 {
        let piece = Role::ALL[index / 64].of(shakmaty::Color::White);
        table[index / 64][index % 64] =
            attacks::attacks(Square::ALL[index % 64], piece, Bitboard::EMPTY);
        index += 1;
    }
    table
};

/// The squares between two, counted from the lower, by the ranks and by 7 plus the files that the
/// higher is away. shakmaty's tables are so large that they fall out of the cache as text goes by.
static BETWEEN: [[u64; 15]; 8] = {
    let (mut table, mut index) = ([[0; 15]; 8], 0);
    while index < 8 * 15 {
        let (ranks, files) = (index / 15, index % 15);
        let low = 7usize.saturating_sub(files);
        let high = 8 * ranks + files.saturating_sub(7);
        table[ranks][files] = attacks::between(Square::ALL[low], Square::ALL[high]).0 >> low;
        index += 1;
    }
    table
};

/// The legal move that `word` names, if it is plain SAN and not castling, promotion or en passant.
#[inline(always)]
pub fn read(word: &[u8], position: &Chess) -> Option<Move> {
    let is_check = matches!(word.last()?, b'+' | b'#');
    let head = word.len().checked_sub(2 + usize::from(is_check))?;
    let (file, rank) = (
        word[head].wrapping_sub(b'a'),
        word[head + 1].wrapping_sub(b'1'),
    );
    if (file | rank) > 7 || head > 3 || word[0] == b'x' || word[0].is_ascii_digit() {
        return None;
    }
    let to = Square::ALL[usize::from(rank * 8 + file)];
    let index = usize::from(ROLE_INDEX[usize::from(word[0])]);
    let hint = |at: usize| {
        let origins = ORIGINS[usize::from(word[at.min(head)])];
        select(at < head, origins, Bitboard::FULL)
    };
    let by_pawn = pawn_origins(to, head > 0, position) & ORIGINS[usize::from(word[0])];
    let origins = select(index == 0, by_pawn, REACH[index][to as usize]) & hint(1) & hint(2);

    let board = position.board();
    let by_role = Role::ALL.map(|role| board.by_role(role));
    let mut legal = Bitboard::EMPTY;
    for from in origins & by_role[index] & position.us() {
        if is_clear(from, to, board.occupied()) && leaves_king_safe(from, to, position) {
            legal.add(from);
        }
    }
    let from = legal
        .single_square()
        .filter(|_| !position.us().contains(to))?;
    let victim = (1..)
        .zip(by_role)
        .map(|(role, pieces)| role * usize::from(pieces.contains(to)));
    Some(Move::Normal {
        role: Role::ALL[index],
        from,
        capture: VICTIMS[victim.sum::<usize>()],
        to,
        promotion: None,
    })
}

const VICTIMS: [Option<Role>; 7] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
    Some(Role::King),
];

/// Where a pawn would have to stand to take on `to`, or to step there, without being promoted.
#[inline(always)]
fn pawn_origins(to: Square, takes: bool, position: &Chess) -> Bitboard {
    let (turn, empty) = (position.turn(), !position.board().occupied());
    let back = turn.fold_wb(-8, 8);
    let target = !Bitboard::BACKRANKS & to;
    let single = (empty & target).shift(back);
    let steps = single | (single & turn.relative_rank(Rank::Third)).shift(back);
    let has_victim = (position.them() & target).any();
    let captures = select(
        has_victim,
        attacks::pawn_attacks(!turn, to),
        Bitboard::EMPTY,
    );
    select(takes, captures, steps)
}

/// Whether nothing stands between two squares. A knight's leap has nothing between.
#[inline(always)]
fn is_clear(a: Square, b: Square, occupied: Bitboard) -> bool {
    let (low, high) = (a.min(b), a.max(b));
    let ranks = high.rank() as usize - low.rank() as usize;
    let files = 7 + high.file() as usize - low.file() as usize;
    BETWEEN[ranks][files] << low as u32 & occupied.0 == 0
}

#[inline(always)]
fn leaves_king_safe(from: Square, to: Square, position: &Chess) -> bool {
    let board = position.board();
    let king = position.our(Role::King).without(from).first().unwrap_or(to);
    let reach = |role: Role| REACH[role as usize - 1][king as usize];
    let attackers = reach(Role::Knight) & board.knights()
        | reach(Role::Bishop) & board.bishops_and_queens()
        | reach(Role::Rook) & board.rooks_and_queens()
        | reach(Role::King) & board.kings()
        | attacks::pawn_attacks(position.turn(), king) & board.pawns();
    let occupied = board.occupied().without(from).with(to);
    let mut attackers = (attackers & position.them()).without(to).into_iter();
    !attackers.any(|attacker| is_clear(attacker, king, occupied))
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
    use shakmaty::san::San;

    use super::*;

    #[test]
    fn it_agrees_with_shakmaty_on_legal_and_illegal_moves() {
        let heads = [
            "", "ax", "ex", "hx", "N", "Nb", "N3", "B", "R", "Ra", "R1", "Q", "K",
        ];
        let mut rng = StdRng::seed_from_u64(5);
        let mut position = Chess::default();
        for ply in 1..1500 {
            for (head, to) in heads
                .iter()
                .flat_map(|head| Square::ALL.map(|to| (head, to)))
            {
                let is_piece = head.starts_with(char::is_uppercase);
                let sign = if is_piece && position.them().contains(to) {
                    "x"
                } else {
                    ""
                };
                let word = format!("{head}{sign}{to}");
                let expected = word.parse::<San>().unwrap().to_move(&position).ok();
                let expected = expected.filter(|mv| !mv.is_en_passant());
                assert_eq!(
                    read(word.as_bytes(), &position),
                    expected,
                    "{word} {position:?}"
                );
            }
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) if ply % 150 != 0 => position.play_unchecked(mv),
                _ => position = Chess::default(),
            }
        }
    }
}

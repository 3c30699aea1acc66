//! The fast path for nearly every move of a clean file.
//!
//! It finds the one piece that can move without listing the legal moves, which would take as long
//! as the rest of reading together. Whatever it declines goes to `notation`.

use shakmaty::{Bitboard, Chess, File, Move, Position, Rank, Role, Square, attacks};

/// The legal move that `word` names, if it is plain SAN and not castling, promotion or en passant.
#[inline]
pub fn read(word: &[u8], position: &Chess) -> Option<Move> {
    let ([word @ .., b'+' | b'#'] | word) = word;
    let [head @ .., file, rank] = word else {
        return None;
    };
    let to = Square::from_coords(file_of(*file)?, rank_of(*rank)?);
    let ([head @ .., b'x'] | head) = head;
    let (role, origins) = match *head {
        [] => (Role::Pawn, pawn_steps_to(to, position)),
        [file @ b'a'..=b'h'] if position.them().contains(to) => {
            let origins = attacks::pawn_attacks(!position.turn(), to);
            (Role::Pawn, origins & file_of(file)?)
        }
        [letter, ref hint @ ..] => {
            let (role, origins) = piece_attacks(letter, to, position.board().occupied())?;
            (role, origins & hinted_squares(hint)?)
        }
    };
    if position.us().contains(to) || role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
        return None;
    }
    let mut legal = (origins & position.our(role))
        .into_iter()
        .filter(|&from| leaves_king_safe(from, to, position));
    let (from, None) = (legal.next()?, legal.next()) else {
        return None;
    };
    Some(Move::Normal {
        role,
        from,
        capture: position.board().role_at(to),
        to,
        promotion: None,
    })
}

#[inline]
fn file_of(byte: u8) -> Option<File> {
    File::from_char(byte.into())
}

#[inline]
fn rank_of(byte: u8) -> Option<Rank> {
    Rank::from_char(byte.into())
}

#[inline]
fn hinted_squares(hint: &[u8]) -> Option<Bitboard> {
    match *hint {
        [] => Some(Bitboard::FULL),
        [one] => (file_of(one).map(Bitboard::from)).or(rank_of(one).map(Bitboard::from)),
        _ => None,
    }
}

#[inline]
fn piece_attacks(letter: u8, from: Square, occupied: Bitboard) -> Option<(Role, Bitboard)> {
    Some(match letter {
        b'N' => (Role::Knight, attacks::knight_attacks(from)),
        b'B' => (Role::Bishop, attacks::bishop_attacks(from, occupied)),
        b'R' => (Role::Rook, attacks::rook_attacks(from, occupied)),
        b'Q' => (Role::Queen, attacks::queen_attacks(from, occupied)),
        b'K' => (Role::King, attacks::king_attacks(from)),
        _ => return None,
    })
}

/// Where a pawn would have to stand to step to `to`.
#[inline]
fn pawn_steps_to(to: Square, position: &Chess) -> Bitboard {
    let (turn, empty) = (position.turn(), !position.board().occupied());
    let back = turn.fold_wb(-8, 8);
    let single = (empty & to).shift(back);
    single | (single & empty & turn.relative_rank(Rank::Third)).shift(back)
}

#[inline]
fn leaves_king_safe(from: Square, to: Square, position: &Chess) -> bool {
    let king = position
        .our(Role::King)
        .first()
        .filter(|&king| king != from);
    let occupied = position.board().occupied().without(from).with(to);
    let attackers = position.king_attackers(king.unwrap_or(to), !position.turn(), occupied);
    attackers.without(to).is_empty()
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

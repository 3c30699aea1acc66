//! A game with a bad move, as copied from a scoresheet, and the moves that would mend it.

use std::{cmp::Reverse, ops::Range};

use copychess_chess::{Game, PieceLetters, Ply, uci_of};
use shakmaty::{Chess, Move, Position, san::SanPlus};

use super::{
    CutGames, SkipReason, ToPgn,
    cut::Cutting,
    lexer::Token,
    notation::{Word, foreign_languages, moves_written, read_word},
    replay::take_start,
    split::{RawGame, length_before_game},
};

/// No scoresheet is longer, and the search is quadratic.
pub(super) const MAX_BYTES: usize = 100_000;
const MAX_MOVES: usize = 600;
const MAX_REPAIRS: usize = 6;
/// A wrong move, such as the other rook's, may show only so many plies later.
const LOOK_BACK: usize = 40;

pub struct BadMove {
    pub reason: SkipReason,
    /// The moves before it.
    pub before: Game,
    /// How many moves are written after it.
    pub later: usize,
    /// The best first.
    pub repairs: Vec<Repair>,
    /// The game as PGN, with the bad move and all after it in a comment.
    pub cut_short: String,
}

pub struct Repair {
    /// The move that it replaces: the bad one, or an earlier one.
    pub ply: usize,
    pub written: String,
    pub mv: Move,
    /// How many of the moves after the bad one are then legal, in a row.
    pub fits: usize,
    /// The whole text, mended.
    pub text: String,
}

struct Sheet<'a> {
    text: &'a str,
    /// Where each word of the main line stands.
    words: Vec<Range<usize>>,
    letters: PieceLetters,
}

impl Sheet<'_> {
    /// The legal moves from the word at `from` on, each with its word.
    fn read(&self, mut position: Chess, from: usize) -> Vec<(usize, Move)> {
        let mut moves = Vec::new();
        for (index, word) in self.words.iter().enumerate().skip(from) {
            match read_word(self.text[word.clone()].as_bytes(), self.letters, &position) {
                Ok(Word::Move(mv, _)) => {
                    position.play_unchecked(mv);
                    moves.push((index, mv));
                }
                Ok(Word::Mark(_)) => {}
                Ok(Word::NullMove(_)) | Err(_) => break,
            }
        }
        moves
    }

    fn is_mark(&self, word: &Range<usize>) -> bool {
        matches!(
            read_word(
                self.text[word.clone()].as_bytes(),
                self.letters,
                &Chess::new()
            ),
            Ok(Word::Mark(_))
        )
    }
}

impl BadMove {
    /// None unless `text` is one game, whose only fault so far is a move of its main line.
    pub fn find(text: &str) -> Option<Self> {
        let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() <= MAX_BYTES)?;
        let bytes = &bytes[length_before_game(bytes)..];
        let (raw, length) = RawGame::gather(bytes);
        let rest = &bytes[length..];
        if bytes.is_empty() || length_before_game(rest) < rest.len() {
            return None;
        }
        let read = |cutting| RawGame::gather(bytes).0.replay(cutting, &mut Vec::new());
        let reason = read(Cutting::Never).err()?;
        let cut_short = read(Cutting::Always).ok().filter(Game::is_cut_short)?;
        let mut tags = raw.decoded_tags().ok()?;
        let start = take_start(&mut tags).ok()?.unwrap_or_default();
        let place = |token: &Token| {
            let Token::Word(word) = token else {
                return None;
            };
            let from = word.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
            Some(from..from + word.len()).filter(|place| text.get(place.clone()).is_some())
        };
        let words: Vec<_> = raw.main_line.iter().filter_map(place).collect();
        let sheets = foreign_languages(&raw.main_line)
            .chain([PieceLetters::ENGLISH])
            .map(|letters| Sheet {
                text,
                words: words.clone(),
                letters,
            });
        let mut sheet = sheets.max_by_key(|sheet| {
            (
                sheet.read(start.clone(), 0).len(),
                moves_written(raw.words(), sheet.letters),
            )
        })?;
        sheet.words = words
            .into_iter()
            .filter(|word| !sheet.is_mark(word))
            .collect();
        let before = Game {
            plies: (sheet.read(start.clone(), 0).into_iter())
                .map(|(_, mv)| Ply::new(mv))
                .collect(),
            tags,
            start,
            ..Game::default()
        };
        let unread =
            Some(&sheet.words[before.plies.len()..]).filter(|_| sheet.words.len() <= MAX_MOVES)?;
        Some(Self {
            reason,
            later: unread.len().checked_sub(1)?,
            repairs: repairs(&sheet, &before),
            before,
            cut_short: cut_short.to_stored_pgn(),
        })
    }
}

fn repairs(sheet: &Sheet<'_>, before: &Game) -> Vec<Repair> {
    let (bad, mut found) = (before.plies.len(), Vec::new());
    let positions = before.every_position();
    for (ply, position) in positions.enumerate().skip(bad.saturating_sub(LOOK_BACK)) {
        let written = &sheet.text[sheet.words[ply].clone()];
        for mv in position.legal_moves() {
            let mut next = position.clone();
            let san = SanPlus::from_move_and_play_unchecked(&mut next, mv).to_string();
            let reach = ply + 1 + sheet.read(next, ply + 1).len();
            let slip = strsim::damerau_levenshtein(
                written.trim_end_matches(['+', '#', '!', '?']),
                san.trim_end_matches(['+', '#']),
            );
            // Many earlier moves would do, so only a slip of the pen that mends everything counts.
            if ply == bad || (reach == sheet.words.len() && slip <= 1) {
                found.push((Reverse(reach), slip, Reverse(ply), mv, san));
            }
        }
    }
    found.sort_by_key(|&(reach, slip, ply, ..)| (reach, slip, ply));
    let furthest = found.first().map(|best| best.0);
    // A second fault may lie ahead, so the likest move is offered even if others go further.
    found.retain(|&(reach, slip, ..)| Some(reach) == furthest || slip <= 1);
    let repair = |(Reverse(reach), _, Reverse(ply), mv, san): (
        Reverse<usize>,
        _,
        Reverse<usize>,
        _,
        String,
    )| {
        let (place, mut text) = (sheet.words[ply].clone(), sheet.text.to_owned());
        // Squares alone read the same in every language.
        let word = if sheet.letters == PieceLetters::ENGLISH {
            san
        } else {
            uci_of(mv)
        };
        text.replace_range(place.clone(), &word);
        Repair {
            ply,
            written: sheet.text[place].to_owned(),
            mv,
            fits: reach - bad - 1,
            text,
        }
    };
    found.into_iter().take(MAX_REPAIRS).map(repair).collect()
}

//! Reading a game's side lines. A bad move costs the rest of its own line, and nothing else.

use std::slice;

use copychess_chess::{PieceLetters, Ply, Variation, after_null_move};
use shakmaty::{Chess, Position};

use super::{
    Note, SkipReason, comment,
    lexer::Token,
    notation::{Word, add_nag, read_word},
};

/// Of a game's bad variations, so many are named and the rest counted.
const MOST_NAMED: usize = 10;

/// Where a variation stands in the main line, and where its tokens begin.
pub struct Branch {
    pub plies_before: usize,
    pub tokens_at: usize,
}

#[derive(Default, PartialEq)]
pub struct SideLines {
    /// Each with the ply of the main line that they replace.
    found: Vec<(usize, Vec<Variation>)>,
    faults: Vec<SkipReason>,
    /// Whether there are some in a game with no moves.
    are_stranded: bool,
}

impl SideLines {
    pub fn read(
        start: &Chess,
        plies: &[Ply],
        branches: &[Branch],
        tokens: &[Token],
        letters: PieceLetters,
    ) -> Self {
        let mut lines = Self::default();
        let (mut position, mut played) = (start.clone(), 0);
        for branch in branches {
            // One that comes before the first move can only be in its place.
            let replaced = branch.plies_before.saturating_sub(1);
            for ply in &plies[played..replaced] {
                position.play_unchecked(ply.mv);
            }
            played = replaced;
            let mut reader = VariationReader {
                tokens: tokens[branch.tokens_at..].iter(),
                letters,
                faults: &mut lines.faults,
            };
            let variations = reader.read(&position);
            if plies.is_empty() {
                lines.are_stranded |= !variations.is_empty();
            } else {
                lines.found.push((replaced, variations));
            }
        }
        lines
    }

    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn graft(mut self, plies: &mut [Ply], notes: &mut Vec<Note>) {
        for (ply, variations) in &mut self.found {
            plies[*ply].annotate().variations.append(variations);
        }
        for (ply, _) in self.found {
            plies[ply].tidy();
        }
        let unnamed = self.faults.len().saturating_sub(MOST_NAMED);
        let named = self.faults.into_iter().take(MOST_NAMED);
        notes.extend(named.map(Note::BadVariation));
        notes.extend((unnamed > 0).then_some(Note::MoreBadVariations(unnamed)));
        notes.extend(self.are_stranded.then_some(Note::NoMainLine));
    }
}

struct VariationReader<'a> {
    tokens: slice::Iter<'a, Token<'a>>,
    letters: PieceLetters,
    faults: &'a mut Vec<SkipReason>,
}

/// A variation as far as it has been read.
struct Progress {
    variation: Variation,
    before_last: Chess,
    position: Chess,
}

impl VariationReader<'_> {
    /// Reads the variation that has just opened. Gives it and the others that begin at `start`.
    fn read(&mut self, start: &Chess) -> Vec<Variation> {
        let mut line = Progress {
            variation: Variation::default(),
            before_last: start.clone(),
            position: start.clone(),
        };
        let mut early = Vec::new();
        while let Some(&token) = self.tokens.next() {
            match token {
                Token::Close => break,
                Token::Open => {
                    let nested = self.read(&line.before_last);
                    match line.variation.plies.last_mut() {
                        Some(ply) if !nested.is_empty() => ply.annotate().variations.extend(nested),
                        _ => early.extend(nested),
                    }
                }
                Token::Comment(text) => line.comment(text),
                Token::Nag(nag) => line.mark(Some(nag)),
                Token::Word(word) => {
                    if let Err(fault) = line.word(word, self.letters) {
                        self.faults.push(fault);
                        self.skip_rest();
                        // Alone, it would introduce a move that is not there.
                        if line.variation.plies.is_empty() {
                            line.variation.comment.clear();
                        }
                        break;
                    }
                }
                _ => {}
            }
        }
        if !line.variation.plies.is_empty() || !line.variation.comment.is_empty() {
            early.extend(line.variation.with_siblings());
        }
        early
    }

    fn skip_rest(&mut self) {
        let mut depth = 1;
        while depth > 0 {
            match self.tokens.next() {
                Some(Token::Open) => depth += 1,
                Some(Token::Close) | None => depth -= 1,
                Some(_) => {}
            }
        }
    }
}

impl Progress {
    fn word(&mut self, word: &[u8], letters: PieceLetters) -> Result<(), SkipReason> {
        let nag = match read_word(word, letters, &self.position)? {
            Word::Mark(nag) => nag,
            Word::Move(mv, nag) => {
                self.before_last.clone_from(&self.position);
                self.position.play_unchecked(mv);
                self.variation.plies.push(Ply::new(Some(mv)));
                nag
            }
            Word::NullMove(nag) => {
                let number = self.position.fullmoves().get();
                let next = after_null_move(&self.position);
                let next = next.ok_or(SkipReason::NullMoveInCheck { number })?;
                self.before_last = std::mem::replace(&mut self.position, next);
                self.variation.plies.push(Ply::new(None));
                nag
            }
        };
        self.mark(nag);
        Ok(())
    }

    fn mark(&mut self, nag: Option<u8>) {
        match (nag, self.variation.plies.last_mut()) {
            (Some(nag @ 1..), Some(ply)) => add_nag(&mut ply.annotate().nags, nag),
            (Some(nag), _) => add_nag(&mut self.variation.nags, nag),
            (None, _) => {}
        }
    }

    fn comment(&mut self, text: &[u8]) {
        match self.variation.plies.last_mut() {
            Some(ply) => comment::read_into(ply, None, !ply.variations().is_empty(), text),
            None => comment::read_preface(&mut self.variation.comment, text),
        }
    }
}

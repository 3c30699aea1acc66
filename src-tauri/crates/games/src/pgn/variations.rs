//! Reading a game's side lines. A bad move costs the rest of its own line, and nothing else.

use copychess_chess::{Game, PieceLetters, Ply, Variation, after_null_move};
use shakmaty::{Chess, Color, Move, Position};

use super::{
    Note, SkipReason, Unread, comment,
    lexer::{Place, Token},
    notation::{Word, add_nag, read_word},
    quote,
};

/// Of a game's bad variations, so many are named and the rest counted.
const MAX_NAMED: usize = 10;
/// So many of a variation's tokens are tried in each place that it may belong to.
const TOKENS_TRIED: usize = 64;

/// Where a variation stands in its line.
pub struct Branch {
    pub plies_before: usize,
    pub place: Place,
}

/// Variations, with the ply of their line that they replace. That may be the one after its last.
type Found = Vec<(usize, Vec<Variation>)>;

#[derive(PartialEq)]
pub struct SideLines {
    found: Found,
    faults: Vec<SkipReason>,
    moved: usize,
}

impl SideLines {
    pub fn read(
        start: &Chess,
        first_number: Option<u32>,
        plies: &[Ply],
        branches: &[Branch],
        tokens: &[Token],
        letters: PieceLetters,
    ) -> Self {
        let mut reader = VariationReader {
            tokens,
            letters,
            faults: Vec::new(),
            moved: 0,
        };
        Self {
            found: reader.read_branches(start, first_number, plies, branches),
            faults: reader.faults,
            moved: reader.moved,
        }
    }

    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    /// Lines from the final position go on with the main line if it `may_grow`.
    pub fn graft(self, game: &mut Game, may_grow: bool, notes: &mut Vec<Note>) {
        let unnamed = self.faults.len().saturating_sub(MAX_NAMED);
        let named = self.faults.into_iter().take(MAX_NAMED);
        notes.extend(named.map(Note::BadVariation));
        notes.extend((unnamed > 0).then_some(Note::MoreBadVariations(unnamed)));
        notes.extend((self.moved > 0).then_some(Note::MovedVariations(self.moved)));

        let mut sequel = hang(&mut game.plies, self.found);
        let played = |ply: &Ply<Option<Move>>| {
            Some(Ply {
                mv: ply.mv.filter(|_| may_grow)?,
                clock: ply.clock,
                eval: ply.eval,
                annotation: ply.annotation.clone(),
            })
        };
        if let Some(plies) = sequel.plies.iter().map(played).collect::<Option<Vec<_>>>() {
            if !sequel.comment.is_empty() {
                comment::read_preface(game.last_comment(), sequel.comment.as_bytes());
            }
            game.plies.extend(plies);
        } else if let Some(last) = game.plies.last_mut() {
            // PGN has no variation after a game's end, so it repeats the last move.
            sequel.plies.insert(0, Ply::new(Some(last.mv)));
            last.annotate().variations.push(sequel);
        } else {
            notes.push(Note::NoMainLine);
        }
    }
}

/// Gives each of `plies` its variations. Those that follow the last are returned, as one line.
fn hang<M>(plies: &mut [Ply<M>], found: Found) -> Variation {
    let mut sequel = Variation::default();
    for (at, variations) in found {
        if let Some(ply) = plies.get_mut(at) {
            ply.annotate().variations.extend(variations);
            continue;
        }
        for variation in variations {
            match sequel.plies.first_mut() {
                Some(first) => first.annotate().variations.push(variation),
                None => extend(&mut sequel, variation),
            }
        }
    }
    plies.iter_mut().for_each(Ply::tidy);
    sequel
}

fn extend(line: &mut Variation, mut sequel: Variation) {
    if !sequel.comment.is_empty() {
        let said = match line.plies.last_mut() {
            Some(last) => &mut last.annotate().comment,
            None => &mut line.comment,
        };
        comment::read_preface(said, sequel.comment.as_bytes());
    }
    if let Some(first) = sequel.plies.first_mut() {
        for nag in sequel.nags {
            add_nag(&mut first.annotate().nags, nag);
        }
    }
    line.plies.append(&mut sequel.plies);
}

/// How many of `tokens` belong to the variation that they begin inside, with its `Close`.
pub fn length_of_line(tokens: &[Token]) -> usize {
    let mut depth = 1;
    let close = tokens.iter().position(|token| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    close.map_or(tokens.len(), |at| at + 1)
}

/// The number before a variation's first move.
fn first_number(tokens: &[Token]) -> Option<(u32, Color)> {
    let is_remark = |token: &&Token| {
        matches!(
            token,
            Token::Comment(_) | Token::QuotedComment(_) | Token::Nag(_)
        )
    };
    match tokens.iter().find(|token| !is_remark(token))? {
        &Token::MoveNumber(number, side) => Some((number, side)),
        _ => None,
    }
}

struct VariationReader<'a> {
    tokens: &'a [Token<'a>],
    letters: PieceLetters,
    faults: Vec<SkipReason>,
    moved: usize,
}

/// A variation as far as it has been read.
struct Progress {
    variation: Variation,
    position: Chess,
    branches: Vec<Branch>,
    fault: Option<SkipReason>,
}

impl VariationReader<'_> {
    /// Reads the variations of a line whose first move has `number` written before it.
    fn read_branches<M: Copy + Into<Option<Move>>>(
        &mut self,
        start: &Chess,
        number: Option<u32>,
        plies: &[Ply<M>],
        branches: &[Branch],
    ) -> Found {
        let mut found = Vec::new();
        if !branches.is_empty() {
            let positions = positions(start, plies);
            for branch in branches {
                let replaced = self.replaced_ply(&positions, number, branch);
                let variations = self.read(&positions[replaced], branch.place.tokens_at);
                found.push((replaced, variations));
            }
        }
        found
    }

    /// The ply before the variation, unless its number names another, where it reads no worse.
    #[inline(never)]
    fn replaced_ply(&mut self, positions: &[Chess], number: Option<u32>, branch: &Branch) -> usize {
        // One that comes before the first move can only be in its place.
        let usual = branch.plies_before.saturating_sub(1);
        let tokens = &self.tokens[branch.place.tokens_at..];
        let tried = &tokens[..tokens.len().min(TOKENS_TRIED)];
        let legal = |at: usize| Progress::read(&positions[at], tried, 0, self.letters).variation;
        let half_moves = |number: u32, side: Color| 2 * i64::from(number) + side.fold_wb(0, 1);
        let other = match first_number(tokens) {
            // The line itself may be numbered wrongly.
            Some(first) if first == (branch.place.last_number, positions[usual].turn()) => None,
            Some((written, side)) => {
                let start = &positions[0];
                let from = half_moves(number.unwrap_or(start.fullmoves().get()), start.turn());
                usize::try_from(half_moves(written, side) - from).ok()
            }
            None => Some(usual + 1).filter(|_| legal(usual).plies.is_empty()),
        };
        let Some(other) = other.filter(|&other| other != usual && other < positions.len()) else {
            return usual;
        };
        let there = legal(other).plies;
        if there.len() < legal(usual).plies.len().max(1) {
            return usual;
        }
        // An export puts a line from a pass after the move that it follows.
        self.moved += usize::from(there[0].mv.is_some());
        other
    }

    /// Reads the variation whose tokens begin `at`. Gives it and the others that begin at `start`.
    fn read(&mut self, start: &Chess, at: usize) -> Vec<Variation> {
        let mut line = Progress::read(start, self.tokens, at, self.letters);
        self.faults.extend(line.fault.take());
        let number = first_number(&self.tokens[at..]).map(|(number, _)| number);
        let found = self.read_branches(start, number, &line.variation.plies, &line.branches);
        line.finish(found)
    }
}

/// The position before each ply, and after the last.
#[inline(never)]
fn positions<M: Copy + Into<Option<Move>>>(start: &Chess, plies: &[Ply<M>]) -> Vec<Chess> {
    let mut positions = Vec::with_capacity(plies.len() + 1);
    let mut position = start.clone();
    for ply in plies {
        positions.push(position.clone());
        match ply.mv.into() {
            Some(mv) => position.play_unchecked(mv),
            None => position = after_null_move(&position).unwrap_or(position),
        }
    }
    positions.push(position);
    positions
}

impl Progress {
    /// Reads a variation's own moves, up to its end or its first fault.
    #[inline(never)]
    fn read(start: &Chess, tokens: &[Token], mut at: usize, letters: PieceLetters) -> Self {
        let mut line = Self {
            variation: Variation::default(),
            position: start.clone(),
            branches: Vec::new(),
            fault: None,
        };
        while let (Some(&token), None) = (tokens.get(at), &line.fault) {
            at += 1;
            match token {
                Token::Close => break,
                Token::Open => {
                    line.branches.push(Branch {
                        plies_before: line.variation.plies.len(),
                        place: Place {
                            tokens_at: at,
                            last_number: 0,
                        },
                    });
                    at += length_of_line(&tokens[at..]);
                }
                Token::Comment(text) => line.comment(text),
                Token::QuotedComment(text) => line.comment(quote::unquote_comment(text).as_bytes()),
                Token::Nag(nag) => line.mark(Some(nag)),
                Token::Word(word) => line.fault = line.word(word, letters).err(),
                _ => {}
            }
        }
        // Alone, it would introduce a move that is not there.
        if line.fault.is_some() && line.variation.plies.is_empty() {
            line.variation.comment.clear();
        }
        line
    }

    #[inline(never)]
    fn finish(mut self, found: Found) -> Vec<Variation> {
        let sequel = hang(&mut self.variation.plies, found);
        extend(&mut self.variation, sequel);
        match self.variation.plies.is_empty() && self.variation.comment.is_empty() {
            true => Vec::new(),
            false => self.variation.with_siblings(),
        }
    }

    fn word(&mut self, word: &[u8], letters: PieceLetters) -> Result<(), SkipReason> {
        let nag = match read_word(word, letters, &self.position)? {
            Word::Mark(nag) => nag,
            Word::Move(mv, nag) => {
                self.position.play_unchecked(mv);
                self.variation.plies.push(Ply::new(Some(mv)));
                nag
            }
            Word::NullMove(nag) => {
                let number = self.position.fullmoves().get();
                let next = after_null_move(&self.position);
                self.position = next.ok_or(SkipReason::NullMoveInCheck { number })?;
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
        let count = self.variation.plies.len();
        let follows_variation = (self.branches.last()).is_some_and(|it| it.plies_before == count);
        match self.variation.plies.last_mut() {
            Some(ply) => comment::read_into(ply, None, follows_variation, text),
            None => comment::read_preface(&mut self.variation.comment, text),
        }
    }
}

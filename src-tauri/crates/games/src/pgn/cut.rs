//! A game that is kept up to a bad move. The rest is quoted in its last comment, to be read again
//! once that move is mended.

use copychess_chess::{Game, MovePattern, PieceLetters, uci_of};
use shakmaty::{Color, Position, Role};

use super::{
    Note, SkipReason, ToPgn, comment,
    lexer::Token,
    notation::{is_prose, looks_like_move},
    quote,
    replay::{Replay, Stop},
    split::RawGame,
    symbols,
    text::as_text,
    variations::{Branch, length_of_line},
};

/// Holds how many plies were read. Model files keep a game's tags, and not its comments.
const CUT_TAG: &str = "CutAtPly";
const UNREAD: &str = "[Not read: ";
/// Text that fails sooner is seldom standard chess in a notation that is read here.
const MIN_PLIES: usize = 4;
/// With an opening this long, a finished game is worth having however much of it is missing.
const OPENING_PLIES: usize = 16;
/// Each costs a reading of the whole game.
const MAX_MENDED_BY_A_COPY: usize = 8;

/// Which bad moves cut a game short. The others cost the whole game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cutting {
    Never,
    Late,
    Always,
}

impl RawGame<'_> {
    /// Ends `replay` where it stopped. Gives the moves that are left unread, if there are any.
    pub(super) fn cut(
        &self,
        replay: &mut Replay,
        Stop { at, reason }: Stop,
        cutting: Cutting,
        is_finished: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Option<String>, SkipReason> {
        if cutting == Cutting::Never || !reason.is_bad_move() {
            return Err(reason);
        }
        let (bad, after) = (self.main_line[at], &self.main_line[at + 1..]);
        let is_move = |token: &&Token| matches!(token, Token::Word(word) if looks_like_move(word));
        let (read, later) = (replay.plies.len(), after.iter().filter(is_move).count());
        let is_pass = matches!(reason, SkipReason::NullMove { .. });
        let is_remark = read >= MIN_PLIES && matches!(bad, Token::Word(word) if is_prose(word));
        let is_late = read >= OPENING_PLIES
            || read >= MIN_PLIES && (!is_finished || read >= 2 * later)
            || read > 0 && !replay.branches.is_empty();
        if !(is_pass || is_late || cutting == Cutting::Always) {
            return Err(reason);
        }

        let mut rest = vec![bad];
        let mut is_beside_pass = is_pass;
        for &token in after {
            is_beside_pass &= !is_move(&&token);
            match token {
                // What could be played in place of a pass does not follow from it.
                Token::Variation(place) if is_beside_pass => replay.branches.push(Branch {
                    plies_before: read + 1,
                    place,
                }),
                _ => rest.push(token),
            }
        }
        if later > 0 || !(is_pass || is_remark) {
            notes.push(Note::CutShort(reason));
            return Ok(Some(self.quote_rest(&rest, replay)));
        }
        for token in rest {
            match token {
                Token::Word(word) if !symbols::is_null_move(&as_text(word)) => replay.comment(word),
                Token::Word(_) => {}
                _ => replay.take(token)?,
            }
        }
        notes.push(Note::EndsAt(reason));
        Ok(None)
    }

    /// With English letters, as the moves before it are written back in those.
    fn quote_rest(&self, rest: &[Token], replay: &Replay) -> String {
        let (mut number, mut side) = (replay.position.fullmoves().get(), replay.position.turn());
        let mut words = Vec::new();
        for (index, &token) in rest.iter().enumerate() {
            match token {
                Token::Word(word) if index == 0 || is_ply(word) => {
                    if index == 0 || side.is_white() {
                        words.extend(quoted(Token::MoveNumber(number, side), replay.letters));
                    }
                    (number, side) = (number.saturating_add(side.is_black().into()), !side);
                    words.extend(quoted(token, replay.letters));
                }
                Token::Variation(place) => {
                    let line = &self.side_lines[place.tokens_at..];
                    let line = [Token::Open].iter().chain(&line[..length_of_line(line)]);
                    words.extend(line.filter_map(|&token| quoted(token, replay.letters)));
                }
                _ => words.extend(quoted(token, replay.letters)),
            }
        }
        words.join(" ")
    }
}

fn is_ply(word: &[u8]) -> bool {
    let text = as_text(word);
    symbols::is_null_move(&text)
        || !(symbols::is_aside(&text) || symbols::nag(&text).is_some() || is_prose(word))
}

fn quoted(token: Token, letters: PieceLetters) -> Option<String> {
    Some(match token {
        Token::MoveNumber(number, Color::White) => format!("{number}."),
        Token::MoveNumber(number, Color::Black) => format!("{number}..."),
        Token::Word(word) => in_english(&as_text(word), letters).replace(quote::OPEN, "< <"),
        Token::Nag(nag) => format!("${nag}"),
        Token::Comment(text) | Token::QuotedComment(text) => quote::quote_comment(text),
        Token::Open => "(".into(),
        Token::Close => ")".into(),
        _ => return None,
    })
}

fn in_english(word: &str, letters: PieceLetters) -> String {
    let mut word = word.to_owned();
    let [
        MovePattern {
            role, promotion, ..
        },
    ] = MovePattern::parse(&word, letters)[..]
    else {
        return word;
    };
    let piece = role
        .filter(|&role| role != Role::Pawn)
        .map(|role| (0, role));
    let promoted = word.rfind(|c| letters.contains(c)).zip(promotion);
    for (at, role) in piece.into_iter().chain(promoted) {
        if word[at..].starts_with(|c| letters.contains(c)) {
            word.replace_range(at..=at, &role.upper_char().to_string());
        }
    }
    word
}

#[easy_ext::ext(CutGames)]
pub impl Game {
    /// Whether the game went on past its last move here. Its result is then true of the game, but
    /// not of this final position.
    fn is_cut_short(&self) -> bool {
        self.tags.get(CUT_TAG).and_then(|tag| tag.parse().ok()) == Some(self.plies.len())
    }

    /// Marks the game as cut short. `moves` begin with a number and the bad move, as in `7. Nd2 c5`.
    fn keep_unread(&mut self, moves: &str) {
        self.tags.set(CUT_TAG, self.plies.len().to_string());
        comment::read_preface(self.last_comment(), format!("{UNREAD}{moves}]").as_bytes());
    }

    /// A game that was cut short as PGN, with the unread moves back in their place.
    fn uncut_pgn(&self) -> Option<String> {
        self.pgn_with_unread(|moves| Some(moves.to_owned()))
    }
}

#[easy_ext::ext(Unread)]
pub(crate) impl Game {
    /// What is said after the last move, or in a game with none.
    fn last_comment(&mut self) -> &mut String {
        match self.plies.last_mut() {
            Some(ply) => &mut ply.annotate().comment,
            None => &mut self.comment,
        }
    }

    /// `change` gets the unread moves, which begin with a number and the bad move.
    fn pgn_with_unread(&self, change: impl FnOnce(&str) -> Option<String>) -> Option<String> {
        let mut game = self.is_cut_short().then(|| self.clone())?;
        game.tags.remove(CUT_TAG);
        let said = game.last_comment();
        let (before, quotation) = said.split_once(UNREAD)?;
        let (moves, after) = quote::unquote_moves(quotation)?;
        *said = format!("{before} {after}");
        let (text, result) = (game.to_stored_pgn(), game.outcome().as_str());
        let text = text.trim_end().strip_suffix(result)?;
        Some(format!("{text}{} {result}\n", change(&moves)?))
    }

    /// Mends the bad moves as a `longer` copy has them, for as long as the two then agree.
    fn mend_like(&mut self, longer: &Self) {
        for _ in 0..MAX_MENDED_BY_A_COPY {
            let text = self.pgn_with_unread(|moves| {
                let right = uci_of(longer.plies.get(self.plies.len())?.mv);
                let later = moves.splitn(3, ' ').nth(2).unwrap_or_default();
                Some(format!("{right} {later}"))
            });
            let read = text.and_then(|text| {
                let (raw, _) = RawGame::gather(text.as_bytes());
                raw.replay(Cutting::Always, &mut Vec::new()).ok()
            });
            let Some(read) = read.filter(|read| longer.moves().starts_with(&read.moves())) else {
                break;
            };
            self.tags.set(CUT_TAG, read.plies.len().to_string());
            (self.comment, self.plies) = (read.comment, read.plies);
        }
        self.tags.remove(CUT_TAG);
    }
}

//! How a game's end is recorded: its result, a forfeit, or the kings on an electronic board.

use copychess_chess::Game;
use shakmaty::{Color, KnownOutcome, Outcome, Position};

use super::{Note, excerpt, lexer::Token, split::RawGame, symbols, text::as_text};

/// The two kings, and the null move that a board puts between them when they come out of turn.
const MAX_SIGNAL_WORDS: usize = 3;

/// A result that an arbiter gave, such as `+/-` or `0-0`.
pub struct Forfeit {
    written: String,
    winner: Option<Color>,
}

impl Forfeit {
    fn parse(written: &str) -> Option<Self> {
        let signs = written.chars().filter_map(|c| match c {
            '+' | '0'..='9' | '½' => Some(c),
            c => symbols::is_dash(c).then_some('-'),
        });
        let winner = match String::from_iter(signs).as_str() {
            "+-" | "+--" | "1-0" => Some(Color::White),
            "-+" | "--+" | "0-1" => Some(Color::Black),
            "--" | "---" | "0-0" | "00" | "0-12" | "12-0" | "0-½" | "½-0" => None,
            _ => return None,
        };
        let written = written.to_owned();
        Some(Self { written, winner })
    }

    /// Finds a forfeit in the `Result` tag, or alone in place of the moves, and takes it off the
    /// end of the main line, where `0-0` would pass for castling.
    pub fn take(tag: Option<&str>, game: &mut RawGame) -> Option<Self> {
        if tag.is_some_and(|tag| symbols::result(tag).is_some()) {
            return None;
        }
        let last = words_from_end(&game.main_line)
            .next()
            .filter(|_| game.result.is_none());
        let alone = last
            .as_ref()
            .filter(|(at, _)| *at == 0 && game.first_number.is_none());
        let forfeit = (tag.and_then(Self::parse)).or_else(|| Self::parse(&alone?.1))?;
        if let Some((at, _)) = last.filter(|(_, word)| forfeit.written.ends_with(word)) {
            game.main_line.truncate(at);
        }
        Some(forfeit)
    }

    pub fn record(self, game: &mut Game) -> Option<Note> {
        let outcome = (self.winner).map_or(Outcome::Unknown, |winner| {
            Outcome::Known(KnownOutcome::Decisive { winner })
        });
        game.tags.set("Result", outcome.as_str());
        // A played game's `+-` is only a result.
        if game.plies.is_empty() && game.tags.known("Termination").is_none() {
            game.tags.set("Termination", "forfeit");
        }
        (self.winner.is_none()).then(|| Note::NoWinner(excerpt(&self.written)))
    }
}

/// Sets the `Result` tag to what was `written`, or else to what the final position says.
pub fn record(game: &mut Game, written: Option<Outcome>) {
    let outcome = written.unwrap_or_else(|| {
        let end = game.final_position();
        if end.legal_moves().is_empty() {
            end.outcome()
        } else {
            Outcome::Unknown
        }
    });
    if game.tags.get("Result") != Some(outcome.as_str()) {
        game.tags.set("Result", outcome.as_str());
    }
}

/// The result that stands after the last move in words, such as "Draw agreed", or in brackets.
pub fn after_moves(game: &RawGame) -> Option<Outcome> {
    if let Some(Token::Variation(place)) = game.main_line.last()
        && let [Token::Result(outcome), Token::Close] = game.side_lines[place.tokens_at..]
    {
        return Some(outcome);
    }
    let words = words_from_end(&game.main_line).map(|(_, word)| word);
    let mut words = Vec::from_iter(words.take_while(|word| symbols::is_aside(word)));
    words.reverse();
    symbols::result_in_words(&words.join(" "))
}

/// The last words of `line` that may be the kings' signal, each with its place, the last first.
pub fn kings_in_centre(line: &[Token]) -> impl Iterator<Item = (usize, String)> {
    let to_centre = |word: &str| {
        let word = word.trim_end_matches(['+', '#']).as_bytes();
        matches!(word, [b'K', .., b'd' | b'e', b'4' | b'5'])
    };
    let words = words_from_end(line).take(MAX_SIGNAL_WORDS).enumerate();
    words
        .take_while(move |(back, (_, word))| {
            to_centre(word) || *back > 0 && symbols::is_null_move(word)
        })
        .map(|(_, word)| word)
}

fn words_from_end(line: &[Token]) -> impl Iterator<Item = (usize, String)> {
    let tokens = line.iter().enumerate().rev();
    tokens.filter_map(|(at, token)| match token {
        Token::Word(word) => Some((at, as_text(word).into_owned())),
        _ => None,
    })
}

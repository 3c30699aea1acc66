//! What the text in the search box means: people, dates and whole words, or a position.

use std::ops::RangeInclusive;

use copychess_chess::in_table_spelling;
use copychess_games::{GameDate, plain_words, spelt_out};
use rustc_hash::FxHashSet;
use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, File, PositionError, Rank, Setup, Square, fen::Fen,
};

use crate::{Library, Player, Result, Summary, sql, summary::date_key};

const MAX_WORDS: usize = 20;
const MAX_WORDS_IN_A_NAME: usize = 4;
/// What people write between two players.
const VERSUS: [&str; 5] = ["v", "vs", "vs.", "versus", "against"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// How freely the words are read. The first way that finds any game is the one meant.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum MatchMode {
    /// Names as far as the games spell them.
    Exact,
    /// Whole words alone, as in games played here, whose players are not people of the library.
    Words,
    /// "Fabiano Caruana" for "Caruana,F", and "QGD" for its full name.
    Stretched,
    /// The last word is still being typed.
    Unfinished,
}

impl MatchMode {
    pub const ALL: [Self; 4] = [Self::Exact, Self::Words, Self::Stretched, Self::Unfinished];
}

/// One thing that a game must have, in any of these places.
#[derive(Default)]
pub(crate) struct Term {
    pub player: Player,
    labels: FxHashSet<u32>,
    dates: Option<RangeInclusive<u64>>,
}

impl Term {
    #[inline]
    pub fn matches(&self, game: &Summary) -> bool {
        self.dates
            .as_ref()
            .is_some_and(|dates| dates.contains(&game.date_key))
            || self.player.side_in(game).is_some()
            || self.labels.contains(&game.event)
            || self.labels.contains(&game.opening)
    }

    pub fn is_only_a_player(&self) -> bool {
        self.labels.is_empty() && self.dates.is_none()
    }
}

fn without_apostrophes(text: &str) -> String {
    text.replace(['\'', '’'], "")
}

/// "King's" is found as "king" and as "kings", and "Müller" as "muller" and as "mueller".
pub(crate) fn indexed_words(text: &str) -> Vec<String> {
    let mut forms = vec![
        text.into(),
        without_apostrophes(text),
        without_apostrophes(&spelt_out(text)),
    ];
    forms.dedup();
    Vec::from_iter(forms.iter().flat_map(|form| plain_words(form)))
}

impl Library<'_> {
    pub(crate) fn index_words(self, row: i64, text: &str) -> Result<()> {
        Ok(sql::run(
            self.0,
            "INSERT INTO words (rowid, text) VALUES (?, ?)",
            (row, indexed_words(text).join(" ")),
        )
        .map(drop)?)
    }

    pub(crate) fn terms(self, text: &str, mode: MatchMode) -> Result<Vec<Term>> {
        let all: Vec<_> = text.split_whitespace().take(MAX_WORDS).collect();
        let (mut pieces, mut terms) = (&all[..], Vec::new());
        while let [piece, rest @ ..] = pieces {
            if let Some((term, length)) = self.date_or_name(pieces, mode)? {
                terms.push(term);
                pieces = &pieces[length..];
                continue;
            }
            // "So,W" is its words side by side, so it cannot be one player's name and another's initial.
            let mut words = Vec::from_iter(plain_words(&without_apostrophes(piece))).join(" ");
            if mode >= MatchMode::Stretched {
                words = in_table_spelling(&words);
            }
            let is_between = !terms.is_empty() && !rest.is_empty();
            if words.is_empty() && all.len() == 1 {
                let names =
                    sql::column(self.0, "SELECT id FROM names WHERE instr(name, ?)", [piece])?;
                let player = Player(names.into_iter().collect());
                terms.push(Term {
                    player,
                    ..Term::default()
                });
            } else if !(words.is_empty() || is_between && VERSUS.contains(&&*piece.to_lowercase()))
            {
                terms.push(self.phrase(&words, mode == MatchMode::Unfinished && rest.is_empty())?);
            }
            pieces = rest;
        }
        Ok(terms)
    }

    /// The longest that `pieces` begin with, and how many of them it takes.
    fn date_or_name(self, pieces: &[&str], mode: MatchMode) -> Result<Option<(Term, usize)>> {
        for length in (1..=pieces.len().min(MAX_WORDS_IN_A_NAME)).rev() {
            let mut term = Term {
                dates: date(&pieces[..length]).map(span),
                ..Term::default()
            };
            if mode != MatchMode::Words && term.dates.is_none() {
                term.player =
                    self.called(&pieces[..length].join(" "), mode >= MatchMode::Stretched)?;
            }
            if term.dates.is_some() || !term.player.is_nobody() {
                return Ok(Some((term, length)));
            }
        }
        Ok(None)
    }

    /// `words` are plain, so they hold nothing that FTS5 reads as syntax.
    fn phrase(self, words: &str, is_unfinished: bool) -> Result<Term> {
        let phrase = format!("\"{words}\"{}", if is_unfinished { "*" } else { "" });
        let mut term = Term {
            // A year is also a word of many events.
            dates: words.parse().ok().map(span),
            ..Term::default()
        };
        for row in sql::column::<i64>(self.0, "SELECT rowid FROM words(?)", [phrase])? {
            let ids = if row > 0 {
                &mut term.player.0
            } else {
                &mut term.labels
            };
            ids.insert(row.unsigned_abs() as u32);
        }
        Ok(term)
    }
}

fn span(date: GameDate) -> RangeInclusive<u64> {
    date_key(date)..=date_key(date.latest())
}

/// A month or a day: `2019-11`, `06.11.2019`, `November 2019`, `6 Nov 2019` or `November 6th, 2019`.
fn date(pieces: &[&str]) -> Option<GameDate> {
    let month = |word: &str| {
        let word = word.trim_end_matches(['.', ',']).to_lowercase();
        let place = MONTHS
            .iter()
            .position(|month| word.len() >= 3 && month.starts_with(&word));
        place.map(|place| place + 1)
    };
    let day = |word: &str| {
        word.trim_end_matches(|c: char| !c.is_ascii_digit())
            .parse::<u8>()
            .ok()
    };
    let text = match *pieces {
        [piece] => {
            match Vec::from_iter(piece.trim_end_matches(['.', '-', '/', '?']).split('.'))[..] {
                [day, month, year] if year.len() == 4 => [year, month, day].join("."),
                ref parts => parts.join("."),
            }
        }
        [name, year] => format!("{year}.{:02}", month(name)?),
        [first, second, year] => {
            let (month, day) = month(second)
                .zip(day(first))
                .or(month(first).zip(day(second)))?;
            format!("{year}.{month:02}.{day:02}")
        }
        _ => return None,
    };
    text.parse()
        .ok()
        .filter(|date: &GameDate| date.month.is_some())
}

/// The positions that a FEN can mean, as what it leaves out may be anything. None if it is no FEN.
pub(crate) fn positions(text: &str) -> Option<Vec<Chess>> {
    let fields = text.split_whitespace().count();
    let setup = text
        .parse::<Fen>()
        .ok()
        .filter(|_| text.contains('/'))?
        .into_setup();
    let turns = if fields > 1 {
        vec![setup.turn]
    } else {
        Color::ALL.to_vec()
    };
    let rights = if fields > 2 {
        vec![setup.castling_rights]
    } else {
        Vec::from_iter(Bitboard::CORNERS.carry_rippler())
    };
    let mut found = Vec::new();
    for (&turn, &castling_rights) in turns
        .iter()
        .flat_map(|turn| rights.iter().map(move |it| (turn, it)))
    {
        let passed =
            File::ALL.map(|file| Some(Square::from_coords(file, turn.relative_rank(Rank::Sixth))));
        for &ep_square in [setup.ep_square]
            .iter()
            .chain(passed.iter().filter(|_| fields < 4))
        {
            let fen = Setup {
                turn,
                castling_rights,
                ep_square,
                ..setup.clone()
            };
            let position = fen
                .position(CastlingMode::Standard)
                .or_else(PositionError::ignore_invalid_ep_square);
            found.extend(
                position
                    .ok()
                    .filter(|position: &Chess| !found.contains(position)),
            );
        }
    }
    Some(found)
}

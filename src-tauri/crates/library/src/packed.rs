//! A game in about a byte a move. This is a stored format, so it never changes.

use std::{ops::ControlFlow, time::Duration};

use copychess_chess::{Eval, Game, Ply, Tags, fen_of};
use copychess_games::{position_of, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square, uci::UciMove};

use crate::{Library, LibraryError, Result};

/// Each is written as the control character of its place, which no value can hold. The first
/// stands for any other name, which then comes before the value with a space.
const TAG_NAMES: [&str; 32] = [
    "",
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "Opening",
    "Variation",
    "TimeControl",
    "Termination",
    "EventDate",
    "PlyCount",
    "WhiteTitle",
    "BlackTitle",
    "WhiteFideId",
    "BlackFideId",
    "WhiteTeam",
    "BlackTeam",
    "UTCDate",
    "UTCTime",
    "WhiteRatingDiff",
    "BlackRatingDiff",
    "Link",
    "GameURL",
    "BroadcastName",
    "BroadcastURL",
    "EventType",
];

#[derive(Serialize, Deserialize)]
pub(crate) struct Packed<'a> {
    /// None for the usual start.
    fen: Option<&'a str>,
    moves: &'a [u8],
    pub tags: &'a str,
    /// Each ply's clock in milliseconds, and its score. Empty if no ply has either.
    timings: Vec<(Option<u64>, Option<Eval>)>,
    /// The moves as PGN, if they have comments, glyphs or variations.
    pub annotated: Option<&'a str>,
    /// The ids of the tags that a reference game shares with others. They follow the rest.
    #[serde(skip)]
    pub tag_sets: Vec<u32>,
}

pub(crate) fn write_tag(tags: &mut String, name: &str, value: &str) {
    match TAG_NAMES.iter().position(|known| *known == name) {
        Some(code) => tags.push(char::from(code as u8)),
        None => tags.extend(["\0", name, " "]),
    }
    tags.push_str(value);
}

pub(crate) fn write_tags(tags: &Tags) -> String {
    let mut text = String::new();
    (tags.iter()).for_each(|(name, value)| write_tag(&mut text, name, value));
    text
}

pub(crate) fn read_tags(text: &str, tags: &mut Tags) -> Result<()> {
    let is_code = |c: char| c < ' ';
    for (code, text) in text.matches(is_code).zip(text.split(is_code).skip(1)) {
        let (name, value) = match TAG_NAMES[usize::from(code.as_bytes()[0])] {
            "" => text.split_once(' ').ok_or(LibraryError::Damaged)?,
            name => (name, text),
        };
        tags.set(name, value);
    }
    Ok(())
}

/// `annotated` takes the place of the game's own notes.
pub(crate) fn pack(game: &Game, annotated: Option<&str>) -> Vec<u8> {
    pack_with(game, &write_tags(&game.tags), annotated)
}

/// With only these of its `tags`, as [`write_tag`] wrote them.
pub(crate) fn pack_with(game: &Game, tags: &str, annotated: Option<&str>) -> Vec<u8> {
    let (mut moves, mut position) = (Vec::new(), game.start.clone());
    for ply in &game.plies {
        write_move(&mut moves, &position, ply.mv);
        position.play_unchecked(ply.mv);
    }
    let timing = |ply: &Ply| (ply.clock.map(|left| left.as_millis() as u64), ply.eval);
    let is_timed = game.plies.iter().any(|ply| timing(ply) != (None, None));
    let has_notes = !game.comment.is_empty() || game.plies.iter().any(|it| it.annotation.is_some());
    let notes = has_notes.then(|| {
        let tags = Tags::default();
        Game {
            tags,
            ..game.clone()
        }
        .to_stored_pgn()
    });
    let fen =
        Some(&game.start).filter(|start| **start != Chess::new() || start.fullmoves().get() > 1);
    let fen = fen.map(fen_of);
    let packed = Packed {
        fen: fen.as_deref(),
        moves: &moves,
        tags,
        tag_sets: Vec::new(),
        timings: game.plies.iter().filter(|_| is_timed).map(timing).collect(),
        annotated: annotated.or(notes.as_deref()),
    };
    packed.to_bytes()
}

impl<'a> Packed<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let read = || {
            let (mut packed, rest): (Self, _) = postcard::take_from_bytes(bytes)?;
            if !rest.is_empty() {
                packed.tag_sets = postcard::from_bytes(rest)?;
            }
            postcard::Result::Ok(packed)
        };
        read().or(Err(LibraryError::Damaged))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = match self.tag_sets.is_empty() {
            true => postcard::to_stdvec(self),
            false => postcard::to_stdvec(&(self, &self.tag_sets)),
        };
        bytes.expect("plain data always encodes")
    }

    fn start(&self) -> Result<Chess> {
        let start = self.fen.map_or_else(|| Ok(Chess::new()), position_of);
        start.or(Err(LibraryError::Damaged))
    }

    /// Whether the moves of the shorter of this and another packed game begin the longer.
    pub fn begins_like(&self, other: &[u8]) -> bool {
        Packed::read(other)
            .is_ok_and(|other| self.moves.iter().zip(other.moves).all(|(a, b)| a == b))
    }

    /// Visits each position with the move played in it, and last the final one with none.
    pub fn replay(
        &self,
        mut visit: impl FnMut(&Chess, Option<Move>) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut position, mut bytes) = (self.start()?, self.moves);
        while !bytes.is_empty() {
            let mv = read_move(&mut bytes, &position).ok_or(LibraryError::Damaged)?;
            if visit(&position, Some(mv)).is_break() {
                return Ok(());
            }
            position.play_unchecked(mv);
        }
        let _ = visit(&position, None);
        Ok(())
    }

    /// Without its comments, glyphs and variations. Only a reference game needs its `library`.
    pub fn main_line<'db>(&self, library: impl Into<Option<Library<'db>>>) -> Result<Game> {
        let mut game = Game {
            start: self.start()?,
            ..Game::default()
        };
        let library = library.into();
        for &id in &self.tag_sets {
            let library = library.ok_or(LibraryError::Damaged)?;
            let text = library.tag_set(id)?.ok_or(LibraryError::Damaged)?;
            read_tags(&text, &mut game.tags)?;
        }
        read_tags(self.tags, &mut game.tags)?;
        self.replay(|_, mv| {
            game.plies.extend(mv.map(Ply::new));
            ControlFlow::Continue(())
        })?;
        for (ply, &(clock, eval)) in game.plies.iter_mut().zip(&self.timings) {
            (ply.clock, ply.eval) = (clock.map(Duration::from_millis), eval);
        }
        Ok(game)
    }

    pub fn game<'db>(&self, library: impl Into<Option<Library<'db>>>) -> Result<Game> {
        let mut game = self.main_line(library)?;
        if let Some(pgn) = self.annotated {
            let notes = Game::from_pgn(pgn).map_err(LibraryError::UnreadableNotes)?;
            game.comment = notes.comment;
            for (ply, noted) in game.plies.iter_mut().zip(notes.plies) {
                ply.annotation = noted.annotation;
            }
        }
        Ok(game)
    }
}

/// Where the piece on `from` could go if there were no checks, and a pawn a little further.
/// Counting these is several times faster than finding the legal moves.
fn targets(position: &Chess, from: Square) -> Bitboard {
    let (board, us) = (position.board(), position.us());
    let reach = board.attacks_from(from) & !us;
    if board.pawns().contains(from) {
        let ahead = Bitboard::from(from).shift(position.turn().fold_wb(8, -8));
        let on_first_move = position.turn().relative_rank(from.rank()) == Rank::Second;
        let further = ahead.shift(position.turn().fold_wb(8, -8));
        reach
            | ahead
            | if on_first_move {
                further
            } else {
                Bitboard::EMPTY
            }
    } else if board.kings().contains(from) {
        // Castling is a move to the rook.
        reach | position.castles().castling_rights() & us
    } else {
        reach
    }
}

/// A move is its place among all the [`targets`], in the order of the squares. A byte of 255 adds
/// to the next, and a promotion is followed by its piece.
fn write_move(bytes: &mut Vec<u8>, position: &Chess, mv: Move) {
    let from = mv.from().unwrap_or(mv.to());
    let below = |square: Square| Bitboard((1 << u32::from(square)) - 1);
    let earlier = (position.us() & below(from)).into_iter();
    let place = earlier
        .map(|other| targets(position, other).count())
        .sum::<usize>()
        + (targets(position, from) & below(mv.to())).count();
    bytes.extend(std::iter::repeat_n(u8::MAX, place / 255));
    bytes.push((place % 255) as u8);
    bytes.extend(mv.promotion().map(u8::from));
}

fn read_move(bytes: &mut &[u8], position: &Chess) -> Option<Move> {
    let mut place = 0;
    loop {
        let byte = *bytes.split_off_first()?;
        place += usize::from(byte);
        if byte < u8::MAX {
            break;
        }
    }
    for from in position.us() {
        let targets = targets(position, from);
        if place >= targets.count() {
            place -= targets.count();
            continue;
        }
        let (to, mut promotion) = (targets.into_iter().nth(place)?, None);
        if position.board().pawns().contains(from) && Bitboard::BACKRANKS.contains(to) {
            promotion = Some(Role::try_from(*bytes.split_off_first()?).ok()?);
        }
        return UciMove::Normal {
            from,
            to,
            promotion,
        }
        .to_move(position)
        .ok();
    }
    None
}

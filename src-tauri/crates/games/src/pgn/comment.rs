//! Comments, and the clock and evaluation commands inside them.

use std::{fmt::Write, iter, time::Duration};

use copychess_chess::{Annotation, Eval, Ply};

use super::{readings::Unsettled, text::as_text};

const LONGEST_COMMAND: usize = 64;
/// PGN wraps its lines anywhere, so a break that is meant follows two spaces, as in Markdown.
pub const HARD_BREAK: &str = "  ";
/// The word that stands for such a break.
pub const BREAK: &str = "\n";

/// Moves a comment's clock and evaluation into `ply`, and keeps the rest as its text. `unsettled`
/// takes those without a unit, with the ply's place; in a variation they stay in the text.
#[inline]
pub fn read_into<M>(
    ply: &mut Ply<M>,
    unsettled: Option<(&mut Unsettled, usize)>,
    follows_variation: bool,
    comment: &[u8],
) {
    let mut target = Target {
        clock: &mut ply.clock,
        eval: &mut ply.eval,
        unsettled,
    };
    let mut rest = comment.trim_ascii();
    while !rest.is_empty()
        && let Some(after) =
            read_usual_command(&mut target, rest).or_else(|| read_command(&mut target, rest))
    {
        rest = after.trim_ascii_start();
    }
    if rest.is_empty() {
        return;
    }
    let notes = ply.annotation.get_or_insert_default();
    let text = match follows_variation {
        true => &mut notes.afterword,
        false => &mut notes.comment,
    };
    append(text, rest, |tail| {
        read_command(&mut target, tail) == Some(b"")
    });
    ply.annotation
        .take_if(|notes| **notes == Annotation::default());
}

/// Adds a comment that follows no move to `text`.
pub fn read_preface(text: &mut String, comment: &[u8]) {
    append(text, comment, |_| false);
}

/// Where a comment's commands go.
struct Target<'a> {
    clock: &'a mut Option<Duration>,
    eval: &'a mut Option<Eval>,
    unsettled: Option<(&'a mut Unsettled, usize)>,
}

/// Commands are looked for in the text as it will be kept, so that none appears on a second reading.
fn append(text: &mut String, comment: &[u8], mut takes_command: impl FnMut(&[u8]) -> bool) {
    text.reserve(comment.len() + 1);
    let comment = as_text(comment);
    // The fast path: one line of ASCII with single spaces and no command.
    let bytes = comment.as_bytes();
    let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) | (byte == b']');
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    if text.is_empty()
        && !bytes.iter().fold(false, |odd, &byte| odd | is_odd(byte))
        && !pairs.fold(false, |gap, (&a, &b)| gap | (a == b' ') & (b == b' '))
    {
        return text.push_str(comment.trim_ascii());
    }
    for (at, c) in iter::once((0, ' ')).chain(comment.char_indices()) {
        if !is_gap(c) {
            text.push(c);
        } else if matches!(c, '\n' | '\r') && comment[..at].ends_with(HARD_BREAK) {
            text.truncate(text.trim_end_matches(' ').len());
            text.extend((!text.is_empty()).then_some(BREAK));
        } else if !text.is_empty() && !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
        let tail = text.len().saturating_sub(LONGEST_COMMAND);
        if c == ']'
            && let Some(open) = memchr::memrchr(b'[', &text.as_bytes()[tail..])
            && takes_command(&text.as_bytes()[tail + open..])
        {
            text.truncate(tail + open);
        }
    }
    text.truncate(text.trim_end().len());
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// The fast path: a clock or a score as Lichess and Chess.com write it.
#[inline]
fn read_usual_command<'a>(target: &mut Target, text: &'a [u8]) -> Option<&'a [u8]> {
    if let Some(text) = text.strip_prefix(b"[%clk ") {
        let (clock, rest) = usual_clock(text)?;
        let rest = rest.strip_prefix(b"]")?;
        *target.clock = Some(clock);
        Some(rest)
    } else {
        let (eval, rest) = usual_eval(text.strip_prefix(b"[%eval ")?)?;
        let rest = rest.strip_prefix(b"]")?;
        *target.eval = Some(eval);
        Some(rest)
    }
}

/// `0:02:59` or `0:02:59.5`, and what follows it.
#[inline]
fn usual_clock(text: &[u8]) -> Option<(Duration, &[u8])> {
    let [h, b':', m1, m2, b':', s1, s2, ref rest @ ..] = *text else {
        return None;
    };
    let seconds = (number([h])? * 60 + number([m1, m2])?) * 60 + number([s1, s2])?;
    let (tenths, rest) = match *rest {
        [b'.', tenths, ref rest @ ..] => (number([tenths])?, rest),
        _ => (0, rest),
    };
    Some((Duration::new(seconds.into(), tenths * 100_000_000), rest))
}

/// `0.24`, `-0.2` or `12.34`, and what follows it. Reading a float takes several times as long.
#[inline]
fn usual_eval(text: &[u8]) -> Option<(Eval, &[u8])> {
    let is_negative = *text.first()? == b'-';
    let (digits, rest) = match text[usize::from(is_negative)..] {
        [b, b'.', c, d @ b'0'..=b'9', ref rest @ ..] => ([b'0', b, c, d], rest),
        [b, b'.', c, ref rest @ ..] => ([b'0', b, c, b'0'], rest),
        [a, b, b'.', c, d, ref rest @ ..] => ([a, b, c, d], rest),
        _ => return None,
    };
    let size = number(digits)?.cast_signed();
    Some((
        Eval::Centipawns(if is_negative { -size } else { size }),
        rest,
    ))
}

#[inline]
fn number<const N: usize>(digits: [u8; N]) -> Option<u32> {
    let add = |number, digit| Some(number * 10 + char::from(digit).to_digit(10)?);
    digits.into_iter().try_fold(0, add)
}

/// Reads the command that `text` starts with, and gives what follows it.
fn read_command<'a>(target: &mut Target, text: &'a [u8]) -> Option<&'a [u8]> {
    let text = text.strip_prefix(b"[%")?;
    let end = text
        .iter()
        .take(LONGEST_COMMAND - 2)
        .position(|&byte| byte == b']')?;
    if let Some(written) = text[..end].strip_prefix(b"clk").map(<[u8]>::trim_ascii) {
        let clock = read_clock(written)?;
        match written {
            [_, b':', _, _] | [_, _, b':', _, _] => {
                let (unsettled, ply) = target.unsettled.as_mut()?;
                unsettled.short_clocks.push((*ply, clock));
            }
            _ => *target.clock = Some(clock),
        }
    } else {
        let written = text[..end].strip_prefix(b"eval")?.trim_ascii();
        if let Ok(score) = as_text(written).parse() {
            let (unsettled, ply) = target.unsettled.as_mut()?;
            unsettled.whole_scores.push((*ply, score));
        } else {
            *target.eval = Some(read_eval(&as_text(written))?);
        }
    }
    Some(&text[end + 1..])
}

/// The time that a move took: `[%emt 0:00:02]`, or Chess.com's `[%timestamp 20]`, in tenths.
pub fn time_spent(ply: &Ply) -> Option<Duration> {
    let notes = ply.annotation.as_ref()?;
    let value_of = |command| {
        let found = (notes.comment.split_once(command)).or(notes.afterword.split_once(command));
        let (value, _) = found?.1.split_once(']')?;
        read_clock(value.trim().as_bytes())
    };
    value_of("[%emt").or_else(|| Some(value_of("[%timestamp")? / 10))
}

/// Reads `h:mm:ss` or `mm:ss`, to the millisecond.
fn read_clock(text: &[u8]) -> Option<Duration> {
    let mut seconds: u64 = 0;
    let mut field: u64 = 0;
    let mut bytes = text.iter().copied();
    text.first()?;
    for byte in bytes.by_ref().take_while(|&byte| byte != b'.') {
        match byte {
            b':' => {
                seconds = seconds
                    .checked_add(std::mem::take(&mut field))?
                    .checked_mul(60)?
            }
            b'0'..=b'9' if field < 1 << 32 => field = field * 10 + u64::from(byte - b'0'),
            _ => return None,
        }
    }
    let mut milliseconds = 0;
    for (byte, worth) in bytes.zip([100, 10, 1].into_iter().chain(iter::repeat(0))) {
        milliseconds += u64::from(char::from(byte).to_digit(10)?) * worth;
    }
    let seconds = u32::try_from(seconds.checked_add(field)?).ok()?;
    Some(Duration::from_millis(
        u64::from(seconds) * 1000 + milliseconds,
    ))
}

/// Reads `0.24` or `#-3`, either of which may be followed by a comma and the depth; or
/// ChessBase's `24,20`, which is in centipawns.
fn read_eval(text: &str) -> Option<Eval> {
    let (score, depth) = text.split_once(',').unwrap_or((text, ""));
    if !depth.trim().bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if let Ok(centipawns) = score.parse() {
        return Some(Eval::Centipawns(centipawns));
    }
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().map(Eval::Mate);
    }
    let pawns = score.parse().ok().filter(|pawns: &f64| pawns.is_finite())?;
    Some(Eval::Centipawns((pawns * 100.0).round() as i32))
}

/// The words of a ply's comment, each command being one word.
pub fn words_of<M>(ply: &Ply<M>) -> Vec<String> {
    let eval = ply.eval.map(|eval| match eval {
        Eval::Centipawns(score) => format!("[%eval {:.2}]", f64::from(score) / 100.0),
        Eval::Mate(moves) => format!("[%eval #{moves}]"),
    });
    let text = (ply.annotation.iter()).flat_map(|annotation| words_in(&annotation.comment));
    let commands = eval.into_iter().chain(ply.clock.map(clock_command));
    commands.chain(text).collect()
}

pub fn words_in(text: &str) -> impl Iterator<Item = String> {
    let lines = text.trim_matches(is_gap).split(BREAK);
    let words = lines.flat_map(|line| iter::once(BREAK).chain(line.split(is_gap)));
    let words = words.skip(1).filter(|word| !word.is_empty());
    // PGN has no way to escape a brace.
    words.map(|word| word.replace('{', "(").replace('}', ")"))
}

fn clock_command(clock: Duration) -> String {
    let s = clock.as_secs();
    let mut text = format!("[%clk {}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60);
    if clock.subsec_millis() > 0 {
        let _ = write!(text, ".{:03}", clock.subsec_millis());
        text.truncate(text.trim_end_matches('0').len());
    }
    text + "]"
}

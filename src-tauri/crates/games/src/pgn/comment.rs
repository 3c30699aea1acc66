//! Comments, and the clock and evaluation commands inside them.

use std::{fmt::Write, iter, time::Duration};

use super::text::decode;
use crate::{Annotation, Eval, Ply};

const LONGEST_COMMAND: usize = 64;

/// Moves a comment's clock and evaluation into `ply`, and keeps the rest as its text.
pub fn read_into(ply: &mut Ply, comment: &[u8]) {
    let mut rest = comment.trim_ascii();
    while let Some(after) = read_command(ply, rest) {
        rest = after.trim_ascii_start();
    }
    if !rest.is_empty() {
        read_text_into(ply, &decode(rest));
    }
}

/// Commands are looked for in the text as it will be kept, so that none appears on a second reading.
fn read_text_into(ply: &mut Ply, comment: &str) {
    let mut notes = ply.annotation.take().unwrap_or_default();
    let text = &mut notes.comment;
    for c in iter::once(' ').chain(comment.chars()) {
        if !is_gap(c) {
            text.push(c);
        } else if !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
        let tail = text.len().saturating_sub(LONGEST_COMMAND);
        if c == ']'
            && let Some(open) = memchr::memrchr(b'[', &text.as_bytes()[tail..])
            && read_command(ply, &text.as_bytes()[tail + open..]) == Some(b"")
        {
            text.truncate(tail + open);
        }
    }
    text.truncate(text.trim_end().len());
    ply.annotation = (*notes != Annotation::default()).then_some(notes);
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Reads the command that `text` starts with, and gives what follows it.
fn read_command<'a>(ply: &mut Ply, text: &'a [u8]) -> Option<&'a [u8]> {
    let text = text.strip_prefix(b"[%")?;
    let end = text
        .iter()
        .take(LONGEST_COMMAND - 2)
        .position(|&byte| byte == b']')?;
    if let Some(clock) = text[..end].strip_prefix(b"clk") {
        ply.clock = Some(read_clock(clock.trim_ascii())?);
    } else {
        ply.eval = Some(read_eval(text[..end].strip_prefix(b"eval")?.trim_ascii())?);
    }
    Some(&text[end + 1..])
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

/// Reads `0.24` or `#-3`, either of which may be followed by a comma and the depth.
fn read_eval(text: &[u8]) -> Option<Eval> {
    // Nearly every score has this form, and reading a float takes several times as long.
    let (sign, size) = text.strip_prefix(b"-").map_or((1, text), |size| (-1, size));
    if let [units, b'.', tenths, hundredths] = *size
        && let digits = [units, tenths, hundredths]
        && digits.iter().all(u8::is_ascii_digit)
    {
        let score = digits
            .iter()
            .fold(0, |score, digit| score * 10 + i32::from(digit - b'0'));
        return Some(Eval::Centipawns(sign * score));
    }
    let mut fields = text.splitn(2, |&byte| byte == b',');
    let (score, depth) = (fields.next()?, fields.next().unwrap_or_default());
    let score = str::from_utf8(score)
        .ok()
        .filter(|_| depth.iter().all(u8::is_ascii_digit))?;
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().map(Eval::Mate);
    }
    let pawns = score.parse().ok().filter(|pawns: &f64| pawns.is_finite())?;
    Some(Eval::Centipawns((pawns * 100.0).round() as i32))
}

/// The words of a ply's comment, each command being one word.
pub fn words_of(ply: &Ply) -> Vec<String> {
    let eval = ply.eval.map(|eval| match eval {
        Eval::Centipawns(score) => format!("[%eval {:.2}]", f64::from(score) / 100.0),
        Eval::Mate(moves) => format!("[%eval #{moves}]"),
    });
    let text = ply.annotation.iter().flat_map(|annotation| {
        let words = annotation.comment.split(is_gap).filter(|w| !w.is_empty());
        // PGN has no way to escape a brace.
        words.map(|word| word.replace('{', "(").replace('}', ")"))
    });
    let commands = eval.into_iter().chain(ply.clock.map(clock_command));
    commands.chain(text).collect()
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

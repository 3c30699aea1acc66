//! Comments, and the clock and evaluation commands inside them.

use std::{fmt::Write, iter, time::Duration};

use copychess_chess::{Annotation, Eval, Ply};

use super::{readings::Unsettled, text::as_text};

const LONGEST_COMMAND: usize = 64;

/// Moves a comment's clock and evaluation into the last of `plies`, and keeps the rest as its text.
pub fn read_into(plies: &mut [Ply], unsettled: &mut Unsettled, comment: &[u8]) {
    let Some((ply, earlier)) = plies.split_last_mut() else {
        return;
    };
    let mut target = Target {
        ply,
        index: earlier.len(),
        unsettled,
    };
    let mut rest = comment.trim_ascii();
    while let Some(after) = read_command(&mut target, rest) {
        rest = after.trim_ascii_start();
    }
    if !rest.is_empty() {
        read_text_into(&mut target, &as_text(rest));
    }
}

/// Where a comment's commands go.
struct Target<'a> {
    ply: &'a mut Ply,
    index: usize,
    unsettled: &'a mut Unsettled,
}

/// Commands are looked for in the text as it will be kept, so that none appears on a second reading.
fn read_text_into(target: &mut Target, comment: &str) {
    let mut notes = target.ply.annotation.take().unwrap_or_default();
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
            && read_command(target, &text.as_bytes()[tail + open..]) == Some(b"")
        {
            text.truncate(tail + open);
        }
    }
    text.truncate(text.trim_end().len());
    target.ply.annotation = (*notes != Annotation::default()).then_some(notes);
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Reads the command that `text` starts with, and gives what follows it.
fn read_command<'a>(target: &mut Target, text: &'a [u8]) -> Option<&'a [u8]> {
    let text = text.strip_prefix(b"[%")?;
    let end = text
        .iter()
        .take(LONGEST_COMMAND - 2)
        .position(|&byte| byte == b']')?;
    let Target {
        ply,
        index,
        unsettled,
    } = target;
    if let Some(written) = text[..end].strip_prefix(b"clk").map(<[u8]>::trim_ascii) {
        let clock = read_clock(written)?;
        match written {
            [_, b':', _, _] | [_, _, b':', _, _] => unsettled.short_clocks.push((*index, clock)),
            _ => ply.clock = Some(clock),
        }
    } else {
        let written = text[..end].strip_prefix(b"eval")?.trim_ascii();
        if let Some(eval) = plain_eval(written) {
            ply.eval = Some(eval);
        } else if let Ok(score) = as_text(written).parse() {
            unsettled.whole_scores.push((*index, score));
        } else {
            ply.eval = Some(read_eval(&as_text(written))?);
        }
    }
    Some(&text[end + 1..])
}

/// The time that a move took: `[%emt 0:00:02]`, or Chess.com's `[%timestamp 20]`, in tenths.
pub fn time_spent(ply: &Ply) -> Option<Duration> {
    let comment = &ply.annotation.as_ref()?.comment;
    let value_of = |command| {
        let (value, _) = comment.split_once(command)?.1.split_once(']')?;
        read_clock(value.trim().as_bytes())
    };
    value_of("[%emt").or_else(|| Some(value_of("[%timestamp")? / 10))
}

/// Reads `h:mm:ss` or `mm:ss`, to the millisecond.
fn read_clock(text: &[u8]) -> Option<Duration> {
    // Nearly every clock has this form.
    if let [
        h @ b'0'..=b'9',
        b':',
        m1 @ b'0'..=b'9',
        m2 @ b'0'..=b'9',
        b':',
        s1 @ b'0'..=b'9',
        s2 @ b'0'..=b'9',
    ] = *text
    {
        let value = |digit: u8| u64::from(digit - b'0');
        let minutes = value(h) * 60 + value(m1) * 10 + value(m2);
        return Some(Duration::from_secs(
            minutes * 60 + value(s1) * 10 + value(s2),
        ));
    }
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

/// Nearly every score has the form `0.24`, and reading a float takes several times as long.
fn plain_eval(text: &[u8]) -> Option<Eval> {
    let (sign, size) = text.strip_prefix(b"-").map_or((1, text), |size| (-1, size));
    let [units, b'.', tenths, hundredths] = *size else {
        return None;
    };
    let add = |score, digit: &u8| Some(score * 10 + char::from(*digit).to_digit(10)? as i32);
    let score = [units, tenths, hundredths].iter().try_fold(0, add)?;
    Some(Eval::Centipawns(sign * score))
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

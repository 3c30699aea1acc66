//! Comments, and the clock and evaluation commands inside them.

use std::{fmt::Write, time::Duration};

use crate::{Eval, Ply};

/// Moves a comment's clock and evaluation into `ply`, and keeps the rest as its text.
pub fn read_into(ply: &mut Ply, comment: &str) {
    let mut rest = comment;
    let mut text = String::new();
    while let Some(open) = rest.bytes().position(|byte| byte == b'[') {
        let Some(length) = rest.bytes().skip(open).position(|byte| byte == b']') else {
            break;
        };
        let (before, after) = rest.split_at(open + length + 1);
        let open = open + before[open..].rfind('[').unwrap_or(0);
        let was_read = read_command(ply, &before[open + 1..before.len() - 1]).is_some();
        let kept = if was_read { &before[..open] } else { before };
        if !text.is_empty() || !kept.trim_ascii().is_empty() {
            text.push_str(kept);
        }
        rest = after;
    }
    text.push_str(rest);
    for word in text.split_whitespace() {
        let comment = &mut ply.annotate().comment;
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}

fn read_command(ply: &mut Ply, command: &str) -> Option<()> {
    if let Some(clock) = command.strip_prefix("%clk") {
        ply.clock = Some(read_clock(clock.trim_ascii())?);
    } else {
        ply.eval = Some(read_eval(command.strip_prefix("%eval")?.trim_ascii())?);
    }
    Some(())
}

/// Reads `h:mm:ss` or `mm:ss`, to the millisecond.
fn read_clock(text: &str) -> Option<Duration> {
    let mut seconds: u64 = 0;
    let mut field: u64 = 0;
    let mut bytes = text.bytes();
    text.bytes().next()?;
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
    for (byte, worth) in bytes.zip([100, 10, 1]) {
        milliseconds += u64::from(char::from(byte).to_digit(10)?) * worth;
    }
    let seconds = u32::try_from(seconds.checked_add(field)?).ok()?;
    Some(Duration::from_millis(
        u64::from(seconds) * 1000 + milliseconds,
    ))
}

/// Reads `0.24` or `#-3`, either of which may be followed by a comma and the depth.
fn read_eval(text: &str) -> Option<Eval> {
    let score = &text[..text.bytes().position(|b| b == b',').unwrap_or(text.len())];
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
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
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

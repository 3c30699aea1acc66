//! The lines that a UCI engine sends.

use std::{
    fmt::Display,
    io::{self, Write},
    time::Instant,
};

use copychess_engine::{Iteration, Score};
use shakmaty::{Move, uci::UciMove};

/// A lead of this many centipawns is won half the time. It makes a level game a draw one time in
/// three, as in tournaments.
const HALF_WON: i32 = 188;

pub fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// On one line, whatever a file's name holds.
pub fn tell(message: impl Display) -> io::Result<()> {
    let message = message.to_string().replace(['\n', '\r'], " ");
    say(format_args!("info string {message}"))
}

/// `line` is the move, and then the reply to ponder on.
pub fn best_move(line: &[Move]) -> io::Result<()> {
    let word = |index: usize| line.get(index).copied().map(UciMove::from_standard);
    let ponder = word(1).map(|reply| format!(" ponder {reply}"));
    let best = word(0).unwrap_or(UciMove::Null);
    say(format_args!(
        "bestmove {best}{}",
        ponder.unwrap_or_default()
    ))
}

/// In thousandths. Lichess's curve, moved apart to leave room for draws.
fn win_draw_loss(score: Score) -> [u32; 3] {
    let wins = |score| match score {
        Score::Centipawns(lead) => {
            (10.0 * Score::Centipawns(lead - HALF_WON).win_percent()).round() as u32
        }
        Score::Mates(_) => 1000,
        Score::Mated(_) => 0,
    };
    let [win, loss] = [score, -score].map(wins);
    [win, 1000 - win - loss, loss]
}

/// An `info` for each line.
pub fn lines(iteration: &Iteration, started: Instant, with_wdl: bool) -> io::Result<()> {
    let Iteration {
        depth,
        nodes,
        lines,
    } = iteration;
    let elapsed = started.elapsed();
    let (time, speed) = (
        elapsed.as_millis(),
        (*nodes as f64 / elapsed.as_secs_f64()) as u64,
    );
    for (line, rank) in lines.iter().zip(1..) {
        let mut score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mates(moves) => format!("mate {moves}"),
            Score::Mated(moves) => format!("mate -{moves}"),
        };
        if with_wdl {
            let [win, draw, loss] = win_draw_loss(line.score);
            score += &format!(" wdl {win} {draw} {loss}");
        }
        let word = |&mv| format!(" {}", UciMove::from_standard(mv));
        let pv: String = line.moves.iter().map(word).collect();
        say(format_args!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv{pv}"
        ))?;
    }
    Ok(())
}

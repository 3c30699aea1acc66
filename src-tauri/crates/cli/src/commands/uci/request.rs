//! The lines that a chess program sends to a UCI engine.

use std::time::Duration;

use copychess_chess::{Game, Ply};
use shakmaty::{ByColor, CastlingMode, Chess, Position, PositionError, fen::Fen, uci::UciMove};

pub enum Request {
    Identify,
    IsReady,
    NewGame,
    /// The game so far, or what is wrong with it.
    Position(Result<Box<Game>, String>),
    Go(Go),
    Stop,
    Quit,
}

#[derive(Default)]
pub struct Go {
    pub time_left: ByColor<Option<Duration>>,
    pub increment: ByColor<Duration>,
    pub move_time: Option<Duration>,
    /// A limit on nodes or depth asks for a move without the human pause.
    pub is_instant: bool,
    pub until_stopped: bool,
}

impl Request {
    /// None for a line that the protocol says to ignore.
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        (0..words.len()).find_map(|start| {
            let rest = &words[start + 1..];
            Some(match words[start] {
                "uci" => Some(Self::Identify),
                "isready" => Some(Self::IsReady),
                "ucinewgame" => Some(Self::NewGame),
                "position" => Some(Self::Position(game(rest).map(Box::new))),
                "go" => Some(Self::Go(go(rest))),
                "stop" | "ponderhit" => Some(Self::Stop),
                "quit" => Some(Self::Quit),
                "setoption" | "register" | "debug" => None,
                _ => return None,
            })
        })?
    }
}

fn game(words: &[&str]) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next() {
        Some(["startpos"]) => Chess::default(),
        Some(["fen", fields @ ..]) => {
            let fen: Fen = fields
                .join(" ")
                .parse()
                .map_err(|error| format!("cannot read the position: {error}"))?;
            (fen.into_position(CastlingMode::Standard))
                .or_else(PositionError::ignore_invalid_castling_rights)
                .or_else(PositionError::ignore_invalid_ep_square)
                .or_else(PositionError::ignore_too_much_material)
                .or_else(PositionError::ignore_impossible_check)
                .map_err(|error| format!("cannot play from the position: {error}"))?
        }
        _ => return Err("a position must be startpos or a FEN".into()),
    };
    let mut position = start.clone();
    let mut game = Game {
        start,
        ..Game::default()
    };
    for word in parts.next().unwrap_or_default() {
        let mv = word
            .parse::<UciMove>()
            .ok()
            .and_then(|uci| uci.to_move(&position).ok());
        let mv =
            mv.ok_or_else(|| format!("{word} is not a legal move at ply {}", game.plies.len()))?;
        position.play_unchecked(mv);
        game.plies.push(Ply::new(mv));
    }
    Ok(game)
}

fn go(words: &[&str]) -> Go {
    // A program may report a flagged clock as negative.
    let time = |name: &str| {
        let value: i64 = words.windows(2).find(|pair| pair[0] == name)?[1]
            .parse()
            .ok()?;
        Some(Duration::from_millis(value.clamp(0, u32::MAX.into()) as u64))
    };
    let has_any = |names: &[&str]| words.iter().any(|word| names.contains(word));
    Go {
        time_left: ByColor {
            white: time("wtime"),
            black: time("btime"),
        },
        increment: ByColor {
            white: time("winc"),
            black: time("binc"),
        }
        .map(Option::unwrap_or_default),
        move_time: time("movetime"),
        is_instant: has_any(&["nodes", "depth", "mate"]),
        until_stopped: has_any(&["infinite", "ponder"]),
    }
}

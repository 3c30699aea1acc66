//! The lines that a chess program sends to a UCI engine.

use std::time::Duration;

use copychess_chess::{Game, Ply, legal_move};
use shakmaty::{ByColor, CastlingMode, Chess, Position, PositionError, fen::Fen, uci::UciMove};

pub enum Request {
    Identify,
    IsReady,
    NewGame,
    /// The game so far, or what is wrong with it.
    Position(Result<Box<Game>, String>),
    Go(Go),
    SetOption {
        name: String,
        value: String,
    },
    Stop,
    PonderHit,
    Quit,
}

#[derive(Default)]
pub struct Go {
    pub time_left: ByColor<Option<Duration>>,
    pub increment: ByColor<Duration>,
    pub move_time: Option<Duration>,
    pub moves_to_go: Option<u32>,
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    pub search_moves: Vec<UciMove>,
    pub is_infinite: bool,
    pub is_pondering: bool,
}

impl Go {
    /// Whether the move waits for a `stop`, or for a `ponderhit`.
    pub fn is_open_ended(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    /// Whether it has no end, or has a depth and no clock. Games are played by time or by nodes.
    pub fn asks_for_analysis(&self) -> bool {
        let has_clock = self.time_left.iter().any(Option::is_some);
        let is_endless = self.move_time.is_none() && self.nodes.is_none() && !self.is_pondering;
        self.is_infinite || !has_clock && (self.depth.is_some() || is_endless)
    }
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
                "stop" => Some(Self::Stop),
                "ponderhit" => Some(Self::PonderHit),
                "quit" => Some(Self::Quit),
                "setoption" => option(line),
                "register" | "debug" => None,
                _ => return None,
            })
        })?
    }
}

/// A value is the rest of the line as it stands, as a path may have runs of spaces.
fn option(line: &str) -> Option<Request> {
    let (_, rest) = line.split_once("name")?;
    let (name, value) = rest.split_once(" value").unwrap_or((rest, ""));
    Some(Request::SetOption {
        name: name.trim().to_owned(),
        value: value.trim().to_owned(),
    })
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
        let mv = legal_move(&position, word)
            .map_err(|_| format!("{word} is not a legal move at ply {}", game.plies.len()))?;
        position.play_unchecked(mv);
        game.plies.push(Ply::new(mv));
    }
    Ok(game)
}

fn go(words: &[&str]) -> Go {
    // A program may report a flagged clock as negative.
    let following = |name| words.iter().skip_while(move |&&word| word != name).skip(1);
    let number = |name, most: u64| {
        let value: i128 = following(name).next()?.parse().ok()?;
        Some(value.clamp(0, most.into()) as u64)
    };
    let time = |name| number(name, u32::MAX.into()).map(Duration::from_millis);
    // A mate in so many moves is proved a few plies past its own length.
    let mate_depth = number("mate", 60).map(|moves| 4 * moves + 6);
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
        moves_to_go: number("movestogo", 1_000).map(|moves| moves as u32),
        nodes: number("nodes", u64::MAX),
        depth: (number("depth", 255).or(mate_depth)).map(|depth| depth as u8),
        search_moves: (following("searchmoves").map_while(|word| word.parse().ok())).collect(),
        is_infinite: words.contains(&"infinite"),
        is_pondering: words.contains(&"ponder"),
    }
}

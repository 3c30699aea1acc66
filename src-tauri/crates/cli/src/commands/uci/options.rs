//! UCI's options, and who plays as a result of them.

use std::{io, ops::RangeInclusive, path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail};
use copychess_engine::Resources;
use copychess_imitation::GENERIC_RATINGS;
use copychess_opponents::{ENGINE_LEVELS, Legend, OpponentSpec, Personality, UnknownOpponent};

use super::{Args, output::say, request::Go};

const ANALYST: &str = "analyst";
/// The value of `Opponent` that leaves the choice to the command line. Programs would take
/// `default` for the protocol's own word.
const UNCHANGED: &str = "usual";
const EMPTY: &str = "<empty>";
/// Who plays when nobody is chosen.
const USUAL_RATING: u16 = 1500;
const LINES: RangeInclusive<u64> = 1..=256;
const HASH_MEGABYTES: RangeInclusive<u64> = 1..=8192;
const THREADS: RangeInclusive<u64> = 1..=128;
const OVERHEAD_MILLISECONDS: RangeInclusive<u64> = 0..=10_000;
const RATINGS: RangeInclusive<u64> =
    *GENERIC_RATINGS.start() as u64..=*GENERIC_RATINGS.end() as u64;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// The bare engine at full strength.
    Analyst,
    Opponent(OpponentSpec<PathBuf>),
}

impl Role {
    pub fn named(name: &str) -> Result<Self, UnknownOpponent> {
        if name.eq_ignore_ascii_case(ANALYST) {
            return Ok(Self::Analyst);
        }
        OpponentSpec::named(name).map(Self::Opponent)
    }

    fn copy(model: PathBuf) -> Self {
        Self::Opponent(OpponentSpec::Rival { id: model })
    }

    fn typical(rating: u16) -> Self {
        Self::Opponent(OpponentSpec::generic(rating))
    }
}

pub struct Options {
    from_command_line: Option<Role>,
    model: Option<PathBuf>,
    opponent: Option<Role>,
    limits_strength: bool,
    rating: u16,
    is_analysing: bool,
    pub lines: usize,
    pub resources: Resources,
    pub overhead: Duration,
    pub shows_wdl: bool,
}

impl Options {
    pub fn new(args: &Args) -> Self {
        Self {
            from_command_line: (args.who.model.clone().map(Role::copy))
                .or(args.opponent.clone())
                .or(args.rating.map(Role::typical)),
            model: None,
            opponent: None,
            limits_strength: false,
            rating: args.rating.unwrap_or(USUAL_RATING),
            is_analysing: false,
            lines: 1,
            resources: Resources::default(),
            overhead: Duration::from_millis(10),
            shows_wdl: false,
        }
    }

    pub fn declare(args: &Args) -> io::Result<()> {
        let defaults = Self::new(args);
        let spin = |default: u64, range: RangeInclusive<u64>| {
            format!(
                "spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        let named = [UNCHANGED, ANALYST]
            .into_iter()
            .chain(Legend::ALL.map(Legend::key));
        let named = named
            .chain(Personality::ALL.map(Personality::key))
            .chain(["engine"]);
        let levels =
            ENGINE_LEVELS.map(|level| format!(" var engine:{level} var engine:{level}:human"));
        let opponents: String = named
            .map(|name| format!(" var {name}"))
            .chain(levels)
            .collect();
        let (text, check) = (format!("string default {EMPTY}"), "check default false");
        for (name, kind) in [
            ("Model", text.clone()),
            ("Opponent", format!("combo default {UNCHANGED}{opponents}")),
            ("UCI_LimitStrength", check.into()),
            ("UCI_Elo", spin(defaults.rating.into(), RATINGS)),
            ("UCI_AnalyseMode", check.into()),
            ("MultiPV", spin(defaults.lines as u64, LINES)),
            (
                "Hash",
                spin(defaults.resources.hash_megabytes as u64, HASH_MEGABYTES),
            ),
            ("Threads", spin(defaults.resources.threads as u64, THREADS)),
            (
                "Move Overhead",
                spin(defaults.overhead.as_millis() as u64, OVERHEAD_MILLISECONDS),
            ),
            ("Ponder", check.into()),
            ("UCI_ShowWDL", check.into()),
            ("SyzygyPath", text),
        ] {
            say(format_args!("option name {name} type {kind}"))?;
        }
        Ok(())
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let flag = || {
            value
                .to_lowercase()
                .parse()
                .ok()
                .context("it is true or false")
        };
        let number = |range: RangeInclusive<u64>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.with_context(|| {
                format!("it is a number from {} to {}", range.start(), range.end())
            })
        };
        let given = Some(value).filter(|value| !["", EMPTY, UNCHANGED].contains(value));
        match name.to_lowercase().as_str() {
            "model" => self.model = given.map(PathBuf::from),
            "opponent" => self.opponent = given.map(Role::named).transpose()?,
            "uci_limitstrength" => self.limits_strength = flag()?,
            "uci_elo" => self.rating = number(RATINGS)? as u16,
            "uci_analysemode" => self.is_analysing = flag()?,
            "multipv" => self.lines = number(LINES)? as usize,
            "hash" => self.resources.hash_megabytes = number(HASH_MEGABYTES)? as usize,
            "threads" => self.resources.threads = number(THREADS)? as usize,
            "move overhead" => {
                self.overhead = Duration::from_millis(number(OVERHEAD_MILLISECONDS)?)
            }
            "uci_showwdl" => self.shows_wdl = flag()?,
            // Pondering needs no leave, and there are no tablebases, but programs insist on setting both.
            "ponder" | "syzygypath" => {}
            _ => bail!("there is no such option"),
        }
        Ok(())
    }

    pub fn role(&self) -> Role {
        self.chosen().unwrap_or(Role::typical(USUAL_RATING))
    }

    /// Many programs never send `UCI_AnalyseMode`, and would show an amateur's move as the best.
    pub fn is_analysis(&self, go: &Go) -> bool {
        self.is_analysing || self.chosen().is_none() && go.asks_for_analysis()
    }

    /// A limit on strength comes first, then a model, an opponent, and the command line.
    fn chosen(&self) -> Option<Role> {
        (self.limits_strength.then(|| Role::typical(self.rating)))
            .or_else(|| self.model.clone().map(Role::copy))
            .or_else(|| self.opponent.clone())
            .or_else(|| self.from_command_line.clone())
    }
}

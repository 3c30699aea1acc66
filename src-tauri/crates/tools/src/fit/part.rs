//! The parts of the embedded data: their files, and what each is fitted on.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use copychess_opponents::Legend;
use serde::{Deserialize, Serialize};

/// In the order in which they are fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// The engine's network
    Network,
    /// What a person makes of the engine's values
    Reranker,
    /// The model of think-times
    Timing,
    /// The rates of resigning and of agreeing to draws
    Manners,
    /// The crowd book
    Book,
    /// Each skill level's n-grams
    Ngrams,
    /// How a policy is sharpened for play
    Temperature,
    /// How the crowd's openings, a player's own and the network are weighed
    Weighing,
    /// The style norms
    Norms,
    /// The axes of style
    Axes,
    /// The legends' models
    Legends,
    /// The board method's scales of skill level
    Scales,
}

pub enum Input {
    Engine,
    Base,
    Part(Part),
}

impl Part {
    pub fn inputs(self) -> &'static [Input] {
        match self {
            Self::Network | Self::Book | Self::Ngrams => &[],
            Self::Timing => &[Input::Base],
            Self::Reranker => &[Input::Engine, Input::Base],
            Self::Legends => &[
                Input::Engine,
                Input::Base,
                Input::Part(Self::Reranker),
                Input::Part(Self::Book),
                Input::Part(Self::Temperature),
                Input::Part(Self::Weighing),
            ],
            Self::Temperature | Self::Weighing => &[
                Input::Engine,
                Input::Base,
                Input::Part(Self::Reranker),
                Input::Part(Self::Book),
            ],
            Self::Manners => &[Input::Engine],
            Self::Axes => &[Input::Part(Self::Book)],
            Self::Norms => &[Input::Engine, Input::Part(Self::Book)],
            Self::Scales => &[
                Input::Engine,
                Input::Base,
                Input::Part(Self::Norms),
                Input::Part(Self::Ngrams),
            ],
        }
    }

    pub fn files(self) -> Vec<PathBuf> {
        let in_crates = |file: &str| Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(file);
        let legend =
            |legend: Legend| in_crates(&format!("opponents/legends/{}.model", legend.key()));
        vec![in_crates(match self {
            Self::Network => "engine/src/nnue/network.bin",
            Self::Reranker => "imitation/weights/reranker.bin",
            Self::Temperature => "imitation/weights/temperature.bin",
            Self::Legends => return Legend::ALL.map(legend).into(),
            Self::Timing => "opponents/src/timing/weights.json",
            Self::Manners => "opponents/src/manners/rates.json",
            Self::Book => "book/crowd.bin",
            Self::Weighing => "imitation/weights/weighing.bin",
            Self::Norms => "coach/src/style/norms.json",
            Self::Axes => "coach/src/style/axes.json",
            Self::Ngrams => "coach/src/level/ngrams.bin",
            Self::Scales => "coach/src/level/scales.json",
        })]
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

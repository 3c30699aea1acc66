//! Whether to act on what was heard, or to ask first.

use copychess_speech::{Grammar, Meaning, Phrase, SpokenCommand};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Words alone: it does not say whether a move is legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Heard {
    pub text: String,
    /// Whether to ask before acting on it.
    pub confirm: bool,
    /// What to ask about next, if the answer is no.
    pub runner_up: Option<String>,
}

/// What to do about some words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum HearingStep {
    Act {
        words: Heard,
    },
    Ask {
        words: Heard,
    },
    /// They are to be said again. Unless `settled`, what was asked is still open.
    Again {
        settled: bool,
    },
}

impl Heard {
    pub fn clearly(text: &str) -> Self {
        Self {
            text: text.into(),
            confirm: false,
            runner_up: None,
        }
    }

    /// `doubted` is what the player has just been asked whether they said.
    pub(crate) fn step(self, meaning: Option<&Meaning>, doubted: Option<Self>) -> HearingStep {
        match (meaning.and_then(yes_or_no), doubted) {
            // "Did you say no?" would have no clear answer.
            (Some(_), _) if self.confirm => HearingStep::Again { settled: false },
            (Some(true), Some(words)) => HearingStep::Act { words },
            (Some(false), Some(Self { runner_up, .. })) => match runner_up {
                Some(next) => HearingStep::Ask {
                    words: Self::clearly(&next),
                },
                None => HearingStep::Again { settled: true },
            },
            _ if self.confirm => HearingStep::Ask { words: self },
            _ => HearingStep::Act { words: self },
        }
    }
}

pub(super) fn yes_or_no(meaning: &Meaning) -> Option<bool> {
    match meaning {
        Meaning::Command(SpokenCommand::Yes) => Some(true),
        Meaning::Command(SpokenCommand::No) => Some(false),
        _ => None,
    }
}

/// For words outside a game. An answer that `is_marked` is read back, however clearly it was heard.
pub fn weigh_words(mut words: Heard, doubted: Option<Heard>, is_marked: bool) -> HearingStep {
    let meaning = Phrase::read_as(&words.text, Grammar::Squares).map(|phrase| phrase.meaning);
    let is_answer = matches!(
        meaning,
        Some(Meaning::Move(_) | Meaning::Placing(_) | Meaning::Command(SpokenCommand::Skip))
    );
    words.confirm |= is_marked && is_answer;
    words.step(meaning.as_ref(), doubted)
}

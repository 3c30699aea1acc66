//! `stamps.json`: for each part of the embedded data, its own digest and those of its inputs, as
//! they were when it was fitted.

use std::{collections::BTreeMap, fs};

use anyhow::{Context, Result};
use clap::ValueEnum;
use copychess_imitation::Base;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::part::{Input, Part};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stamps.json");

#[derive(Clone, Serialize, Deserialize)]
struct Stamp {
    digest: String,
    inputs: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stamps(BTreeMap<Part, Stamp>);

fn digest(part: Part) -> Result<String> {
    let mut digest = Sha256::new();
    for file in part.files() {
        digest.update(fs::read(&file).with_context(|| file.display().to_string())?);
    }
    Ok(digest
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

impl Stamp {
    fn current(part: Part) -> Result<Self> {
        let input = |input: &Input| {
            Ok(match input {
                Input::Engine => ("engine".into(), copychess_engine::signature().into()),
                Input::Base => ("base".into(), Base::embedded_checksum()),
                Input::Part(part) => (part.to_string(), digest(*part)?),
            })
        };
        Ok(Self {
            digest: digest(part)?,
            inputs: part.inputs().iter().map(input).collect::<Result<_>>()?,
        })
    }
}

impl Stamps {
    pub fn recorded() -> Result<Self> {
        Ok(serde_json::from_slice(&fs::read(FILE).context(FILE)?)?)
    }

    /// As they would be if everything had just been fitted.
    pub fn current() -> Result<Self> {
        let stamp = |&part| Ok((part, Stamp::current(part)?));
        Ok(Self(
            Part::value_variants()
                .iter()
                .map(stamp)
                .collect::<Result<_>>()?,
        ))
    }

    /// Records that `part` has just been fitted.
    pub fn renew(part: Part) -> Result<()> {
        let mut stamps = Self::recorded()?;
        stamps.0.insert(part, Stamp::current(part)?);
        Ok(fs::write(
            FILE,
            serde_json::to_string_pretty(&stamps)? + "\n",
        )?)
    }

    /// The parts whose stamps are not `current`, in order, each with the cause.
    pub fn stale(&self, current: &Self) -> Vec<(Part, String)> {
        let cause = |part, now: &Stamp| {
            let Some(then) = self.0.get(&part).filter(|then| then.digest == now.digest) else {
                return Some("it is not what was last fitted".to_owned());
            };
            let mut inputs = now.inputs.iter();
            let (name, _) = inputs.find(|&(name, value)| then.inputs.get(name) != Some(value))?;
            Some(format!("it is older than the {name}"))
        };
        let parts = current.0.iter();
        parts
            .filter_map(|(&part, now)| Some((part, cause(part, now)?)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_embedded_data_is_stale() {
        let stale = Stamps::recorded()
            .unwrap()
            .stale(&Stamps::current().unwrap());
        assert!(stale.is_empty(), "run `make refit`: {stale:?}");
    }

    #[test]
    fn a_change_makes_stale_what_was_fitted_on_it() {
        let current = Stamps::current().unwrap();
        let stale_after = |changed: &str| {
            let mut recorded = current.clone();
            for (part, stamp) in &mut recorded.0 {
                stamp.inputs.entry(changed.into()).and_modify(String::clear);
                if part.to_string() == changed {
                    stamp.digest.clear();
                }
            }
            let stale = recorded.stale(&current).into_iter();
            stale.map(|(part, _)| part).collect::<Vec<_>>()
        };
        assert_eq!(
            stale_after("engine"),
            [
                Part::Reranker,
                Part::Manners,
                Part::Temperature,
                Part::Weighing,
                Part::Norms,
                Part::Legends,
                Part::Scales
            ]
        );
        assert_eq!(
            stale_after("base"),
            [
                Part::Reranker,
                Part::Timing,
                Part::Temperature,
                Part::Weighing,
                Part::Legends,
                Part::Scales
            ]
        );
        assert_eq!(stale_after("norms"), [Part::Norms, Part::Scales]);
    }

    #[test]
    fn each_part_comes_after_its_inputs() {
        for &part in Part::value_variants() {
            let is_later = |input: &Input| matches!(input, Input::Part(input) if *input >= part);
            assert!(!part.inputs().iter().any(is_later), "{part}");
        }
    }
}

//! The directions in which players differ, learned across many, and where those players lie.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{embedded, network::DESCRIPTORS, sealed};

pub const STYLES: usize = 16;
pub type Style = [f32; STYLES];

#[derive(Clone, Serialize, Deserialize)]
pub struct Styles {
    /// For each of a move's descriptors, what it adds in each direction. A direction's unit is
    /// the standard deviation between players.
    pub directions: Vec<Style>,
    /// Each of the players that the directions were learned from.
    pub players: Vec<Style>,
}

impl Styles {
    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Styles> =
            LazyLock::new(|| sealed::decode(embedded::STYLES).expect("the embedded styles load"));
        &EMBEDDED
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::encode(self)
    }

    /// How far a move goes in each direction.
    pub fn of_move(&self, descriptors: &[f32; DESCRIPTORS]) -> Style {
        let mut style = [0.0; STYLES];
        for (descriptor, row) in descriptors.iter().zip(&self.directions) {
            for (sum, weight) in style.iter_mut().zip(row) {
                *sum += descriptor * weight;
            }
        }
        style
    }
}

//! The two sides, in a form that crosses to the interface.

use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PlayerSide {
    White,
    Black,
}

impl From<Color> for PlayerSide {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl From<PlayerSide> for Color {
    fn from(side: PlayerSide) -> Self {
        Self::from_white(side == PlayerSide::White)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BothSides<T> {
    pub white: T,
    pub black: T,
}

impl<T> BothSides<T> {
    pub fn new(mut of: impl FnMut(Color) -> T) -> Self {
        Self {
            white: of(Color::White),
            black: of(Color::Black),
        }
    }

    pub fn get(&self, color: Color) -> &T {
        color.fold_wb(&self.white, &self.black)
    }

    pub fn both(&self) -> [&T; 2] {
        [&self.white, &self.black]
    }
}

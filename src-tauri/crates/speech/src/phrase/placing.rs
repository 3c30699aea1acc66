//! Where pieces are said to stand: "golf eight and charlie six", "white king g1, rook on f1".

use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::{grammar::role_of, lexicon::Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing {
    /// Whether the squares are to be emptied.
    pub clears: bool,
    pub spots: Vec<Spot>,
}

/// A square, and what the phrase has said of its piece so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    owner: Option<Owner>,
    pub role: Option<Role>,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Side(Color),
    Speaker,
    Opponent,
}

impl Spot {
    pub fn color(&self, speaker: Color) -> Option<Color> {
        self.owner.map(|owner| match owner {
            Owner::Side(color) => color,
            Owner::Speaker => speaker,
            Owner::Opponent => !speaker,
        })
    }
}

impl Placing {
    pub(super) fn of(parse: &[(Word, &str)]) -> Self {
        let (mut owner, mut role, mut file) = (None, None, None);
        let mut spots = Vec::new();
        for &(word, class) in parse {
            let initial = char::from(word.as_bytes()[0]);
            match class {
                "my" => owner = Some(Owner::Speaker),
                "their" => owner = Some(Owner::Opponent),
                "white" | "black" => owner = Color::from_char(initial).map(Owner::Side),
                "PIECE" => role = role_of(word),
                "FILE" => file = File::from_char(initial),
                "RANK" => {
                    spots.extend(file.zip(Rank::from_char(initial)).map(|(file, rank)| Spot {
                        owner,
                        role,
                        square: Square::from_coords(file, rank),
                    }))
                }
                _ => {}
            }
        }
        Self {
            clears: matches!(parse[0].0, "remove" | "clear"),
            spots,
        }
    }

    pub fn squares(&self) -> Bitboard {
        self.spots.iter().map(|spot| spot.square).collect()
    }
}

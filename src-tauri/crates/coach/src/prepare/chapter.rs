//! What the tags of a repertoire's chapter say.

use copychess_chess::{Tree, opening_at, opening_family};
use shakmaty::{Color, Outcome};

/// Lichess's, and Chesstempo's.
const COLOUR_TAGS: [&str; 3] = [
    "Orientation",
    "ChesstempoRepertoireColour",
    "ChesstempoRepertoireColor",
];

/// The colour that it says it is for.
pub fn colour(chapter: &Tree) -> Option<Color> {
    (COLOUR_TAGS.iter()).find_map(|tag| chapter.tags.get(tag)?.to_lowercase().parse().ok())
}

/// Whether it is somebody's finished game, which shows an idea and prescribes nothing.
pub fn is_model_game(chapter: &Tree) -> bool {
    let result = chapter
        .tags
        .get("Result")
        .and_then(|it| it.parse::<Outcome>().ok());
    result.is_some_and(Outcome::is_known)
        && ["White", "Black"]
            .iter()
            .all(|tag| chapter.tags.known(tag).is_some())
}

pub fn name(chapter: &Tree) -> String {
    let tag = |name| chapter.tags.known(name).map(String::from);
    let players = || {
        Some(format!("{} – {}", tag("White")?, tag("Black")?)).filter(|_| is_model_game(chapter))
    };
    let opening = || {
        let last = chapter
            .line_from(Tree::ROOT)
            .filter_map(|id| opening_at(&chapter[id].position))
            .last()?;
        Some(opening_family(last.name).to_owned())
    };
    // ChessBase and the course sites put a chapter's title where White's name goes.
    (tag("ChapterName")
        .or_else(players)
        .or(tag("White"))
        .or(tag("Event")))
    .or_else(opening)
    .unwrap_or("My lines".into())
}

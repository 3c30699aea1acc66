//! A FIDE id, as people type or paste it.

/// Where the id follows in a link to a player's page, at FIDE or at Lichess.
const BEFORE_ID: [&str; 3] = [
    "fide.com/profile/",
    "fide.com/card.phtml?event=",
    "lichess.org/fide/",
];

/// Reads `1503014`, `fide:1503014`, `FIDE id 1503014` or a link.
pub fn fide_id_in(typed: &str) -> Option<u32> {
    let typed = typed.trim().to_ascii_lowercase();
    let linked = BEFORE_ID.iter().find_map(|start| {
        let (_, rest) = typed.split_once(start)?;
        rest.split(['/', '?', '#', '&']).next()
    });
    let digits = linked.unwrap_or_else(|| {
        let words = ["fide", "id"].into_iter();
        words.fold(&typed[..], |rest, word| {
            (rest.trim_start_matches(word)).trim_start_matches([' ', ':', '-'])
        })
    });
    digits.parse().ok().filter(|&id| id > 0)
}

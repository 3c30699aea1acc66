//! What players call the openings, beside the table's own spelling.

const OTHER_NAMES: [(&str, &str); 23] = [
    ("defence", "defense"),
    ("centre", "center"),
    ("petroff", "petrov"),
    ("petroffs", "petrov"),
    ("russian game", "petrov"),
    ("russian defense", "petrov"),
    ("spanish game", "ruy lopez"),
    ("spanish opening", "ruy lopez"),
    ("gruenfeld", "grunfeld"),
    ("saemisch", "samisch"),
    ("volga", "benko"),
    ("center counter", "scandinavian"),
    ("scandi", "scandinavian"),
    ("qg", "queens gambit"),
    ("qgd", "queens gambit declined"),
    ("qga", "queens gambit accepted"),
    ("qid", "queens indian defense"),
    ("kid", "kings indian defense"),
    ("kia", "kings indian attack"),
    ("kga", "kings gambit accepted"),
    ("kgd", "kings gambit declined"),
    ("nid", "nimzo indian defense"),
    ("bdg", "blackmar diemer gambit"),
];

/// `words` are in lower case, without accents or apostrophes, and a space apart.
pub fn in_table_spelling(words: &str) -> String {
    let whole = |words: &str| format!(" {words} ");
    if words == "spanish" {
        return "ruy lopez".into();
    }
    let spelt = (OTHER_NAMES.iter()).fold(whole(words), |text, (other, own)| {
        text.replace(&whole(other), &whole(own))
    });
    spelt.trim().to_owned()
}

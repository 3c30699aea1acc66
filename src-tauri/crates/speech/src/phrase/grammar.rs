//! What can be said, as templates. A slot is a class in capitals, or words parted by `|`,
//! and one that ends in `?` may be left out.

use std::sync::LazyLock;

use shakmaty::Role;

use super::{
    SpokenCommand,
    lexicon::{FILES, Word},
};

/// What the speaker has been asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    /// Moves, questions and commands.
    Moves,
    /// Where pieces stand. All else is still understood, so that a move is not taken for a square.
    Squares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Move,
    Placing,
    Question,
    Command(SpokenCommand),
}

const ROLES: [Word; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const RANKS: [Word; 8] = ["1", "2", "3", "4", "5", "6", "7", "8"];

const MOVERS: [&str; 5] = [
    "PIECE",
    "PIECE from|on? FROM_FILE FROM_RANK?",
    "PIECE FROM_RANK",
    "FROM_FILE FROM_RANK?",
    "FROM_FILE PAWN",
];
const CAPTURE: &str = "takes VICTIM? on? FILE RANK";
const GOALS: [&str; 3] = ["to? FILE RANK", CAPTURE, "takes VICTIM"];
const SEQUELS: [&str; 4] = ["", "PROMOTED", "promotes to? a? PROMOTED", "en passant"];
const CASTLING: [&str; 4] = [
    "castle",
    "castle WING side?",
    "castle LENGTH",
    "WING|LENGTH side? castle",
];
const QUESTIONS: [&str; 3] = [
    "where is|are the? my|their|white|black? opponent? s? PIECE|pieces",
    "what s? is? on FILE RANK",
    "where s the? my|their|white|black? opponent? s? PIECE",
];
const COMMANDS: [(&str, SpokenCommand); 14] = [
    ("repeat that?", SpokenCommand::Repeat),
    ("say that? again", SpokenCommand::Repeat),
    ("repeat? the? last moves", SpokenCommand::Repeat),
    ("read the? moves", SpokenCommand::ReadMoves),
    ("the? clock|time", SpokenCommand::Clock),
    ("how much time", SpokenCommand::Clock),
    ("takes back", SpokenCommand::TakeBack),
    ("i? offer a? draw", SpokenCommand::OfferDraw),
    ("draw", SpokenCommand::OfferDraw),
    ("i? resign", SpokenCommand::Resign),
    ("yes|accept", SpokenCommand::Yes),
    ("no|decline", SpokenCommand::No),
    ("why", SpokenCommand::Why),
    ("skip", SpokenCommand::Skip),
];
/// What can stand before a square in a list.
const NAMING: &str = "the? my|their|white|black? s? PIECE? is|are? on|at?";
const MAX_SQUARES: usize = 8;

struct Slot {
    /// Each word that fits, and the class or word that let it in.
    words: Vec<(Word, &'static str)>,
    is_optional: bool,
}

fn members(name: &'static str) -> Vec<Word> {
    match name {
        "PIECE" => ROLES.into(),
        "PAWN" => ROLES[..1].into(),
        "VICTIM" => ROLES[..5].into(),
        "PROMOTED" => ROLES[1..5].into(),
        "WING" => ROLES[4..].into(),
        "LENGTH" => vec!["short", "long"],
        "FILE" | "FROM_FILE" => FILES.into(),
        "RANK" | "FROM_RANK" => RANKS.into(),
        word => vec![word],
    }
}

pub fn role_of(word: Word) -> Option<Role> {
    let index = ROLES.iter().position(|&name| name == word)?;
    Some(Role::ALL[index])
}

fn slots(parts: &[&'static str]) -> Vec<Slot> {
    let slot = |text: &'static str| {
        let names = text.trim_end_matches('?').split('|');
        Slot {
            words: names
                .flat_map(|name| members(name).into_iter().map(move |word| (word, name)))
                .collect(),
            is_optional: text.ends_with('?'),
        }
    };
    parts
        .iter()
        .flat_map(|part| part.split_whitespace())
        .map(slot)
        .collect()
}

type Template = (Kind, Vec<Slot>);

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let named = MOVERS
        .into_iter()
        .flat_map(|mover| GOALS.map(|goal| [mover, goal]));
    let moves = ([["", "FILE RANK"], ["", CAPTURE]].into_iter().chain(named))
        .flat_map(|[mover, goal]| SEQUELS.map(|sequel| [mover, goal, sequel]))
        .chain(CASTLING.map(|castling| [castling, "", ""]))
        .map(|[mover, goal, sequel]| (Kind::Move, slots(&[mover, goal, sequel, "check? mate?"])));
    moves
        .chain(QUESTIONS.map(|question| (Kind::Question, slots(&[question]))))
        .chain(COMMANDS.map(|(text, command)| (Kind::Command(command), slots(&[text]))))
        .collect()
});

static SQUARE_TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let list = |first: &'static str, before_each: &'static str, more: usize| {
        let rest = ["and?", before_each, "FILE RANK"].repeat(more);
        let parts = [&[first, "FILE RANK"], &rest[..]].concat();
        (Kind::Placing, slots(&parts))
    };
    (0..MAX_SQUARES)
        .flat_map(|more| [list(NAMING, NAMING, more), list("remove|clear", "", more)])
        .chain([(
            Kind::Command(SpokenCommand::Done),
            slots(&["done|finished"]),
        )])
        .collect()
});

fn templates(grammar: Grammar) -> impl Iterator<Item = &'static Template> {
    let more = (grammar == Grammar::Squares).then(|| SQUARE_TEMPLATES.iter());
    more.into_iter().flatten().chain(TEMPLATES.iter())
}

pub fn words() -> impl Iterator<Item = Word> {
    let slots = templates(Grammar::Squares).flat_map(|(_, slots)| slots);
    slots.flat_map(|slot| &slot.words).map(|&(word, _)| word)
}

/// Each word of a phrase, as its template has it, and its class.
pub type Parse = Vec<(Word, &'static str)>;

impl Slot {
    /// "To" and "two" sound the same.
    fn take(&self, word: Word) -> Option<(Word, &'static str)> {
        let sounds_like = |own| own == word || matches!((own, word), ("to", "2") | ("2", "to"));
        self.words
            .iter()
            .copied()
            .find(|&(own, _)| sounds_like(own))
    }
}

/// Calls `found` for each way of putting `words` into the first slots, with the slots that remain.
fn fill(
    slots: &[Slot],
    words: &[Word],
    parse: &mut Parse,
    found: &mut impl FnMut(&Parse, &[Slot]),
) {
    let Some((&word, later_words)) = words.split_first() else {
        return found(parse, slots);
    };
    for (index, slot) in slots.iter().enumerate() {
        if let Some(taken) = slot.take(word) {
            parse.push(taken);
            fill(&slots[index + 1..], later_words, parse, found);
            parse.pop();
        }
        if !slot.is_optional {
            break;
        }
    }
}

pub fn can_begin(words: &[Word], grammar: Grammar) -> bool {
    templates(grammar).any(|(_, slots)| {
        let mut fits = false;
        fill(slots, words, &mut Vec::new(), &mut |_, _| fits = true);
        fits
    })
}

/// Every reading, those that take the words as they are spelled first.
pub fn parses(words: &[Word], grammar: Grammar) -> Vec<(Kind, Parse)> {
    let mut parses = Vec::new();
    for (kind, slots) in templates(grammar) {
        fill(slots, words, &mut Vec::new(), &mut |parse, rest| {
            if rest.iter().all(|slot| slot.is_optional) {
                parses.push((*kind, parse.clone()));
            }
        });
    }
    parses.sort_by_key(|(_, parse)| {
        parse
            .iter()
            .zip(words)
            .filter(|((own, _), word)| own != *word)
            .count()
    });
    parses
}

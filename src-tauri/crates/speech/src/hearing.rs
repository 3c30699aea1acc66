//! Which of the recogniser's guesses to act on in a position, and whether to ask first.

use copychess_chess::MovePattern;
use shakmaty::{Bitboard, Chess, Color, Move, Role, attacks};

use crate::{Guess, Meaning, Phrase, Placing, SpokenCommand};

/// Below the first of these scores it was other talk, and below the second it may have been.
const CHATTER: f32 = -6.0;
const FAINT: f32 = -4.5;
/// How often each is said, beside a legal move.
const ILLEGAL: f32 = 0.03;
const OTHER: f32 = 0.3;
/// A move that no position allows, such as "c5 c5", is nearly always the recogniser's own invention.
const ABSURD: f32 = 0.003;

#[derive(Clone, Debug)]
pub struct Hearing {
    pub phrase: Phrase,
    /// The legal moves that fit the phrase.
    pub moves: Vec<Move>,
    /// Whether to ask before acting on it.
    pub confirm: bool,
    /// What to ask about next, if the answer is no.
    pub runner_up: Option<Phrase>,
}

/// Guesses with the same effect count together.
#[derive(PartialEq)]
enum Effect {
    Fits(Vec<Move>),
    Illegal(MovePattern),
    Placing(Placing),
    Question(Vec<&'static str>),
    Command(SpokenCommand),
}

struct Candidate<'a> {
    effect: Effect,
    phrase: &'a Phrase,
    /// Its probability without the position, and with it.
    by_sound: f32,
    in_context: f32,
}

/// None if nothing about chess was said. Without a `position`, no move is likelier than another.
pub fn interpret(guesses: &[Guess], position: Option<&Chess>) -> Option<Hearing> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for Guess { phrase, score } in guesses {
        let effect = effect_of(phrase, position);
        let by_sound = score.exp() * if is_absurd(&effect) { ABSURD } else { 1.0 };
        let in_context = by_sound
            * match effect {
                Effect::Fits(_) => 1.0,
                Effect::Illegal(_) if position.is_some() => ILLEGAL,
                _ => OTHER,
            };
        match candidates.iter_mut().find(|known| known.effect == effect) {
            Some(same) => {
                same.by_sound += by_sound;
                same.in_context += in_context;
            }
            None => candidates.push(Candidate {
                effect,
                phrase,
                by_sound,
                in_context,
            }),
        }
    }
    candidates.sort_by(|a, b| b.in_context.total_cmp(&a.in_context));
    let best = candidates.first().filter(|_| guesses[0].score > CHATTER)?;
    let share = |part: fn(&Candidate) -> f32| part(best) / candidates.iter().map(part).sum::<f32>();
    let (by_sound, in_context) = (share(|it| it.by_sound), share(|it| it.in_context));
    let (moves, is_sure) = match &best.effect {
        // Unasked, the position never turns what sounded more like an illegal move into a legal one.
        Effect::Fits(moves) => (moves.clone(), in_context > 0.95 && by_sound > 0.5),
        _ => (Vec::new(), by_sound > 0.8),
    };
    Some(Hearing {
        phrase: best.phrase.clone(),
        moves,
        confirm: !is_sure || best.by_sound.ln() < FAINT,
        runner_up: candidates.get(1).map(|next| next.phrase.clone()),
    })
}

fn effect_of(phrase: &Phrase, position: Option<&Chess>) -> Effect {
    match &phrase.meaning {
        Meaning::Command(command) => Effect::Command(*command),
        Meaning::Placing(placing) => Effect::Placing(placing.clone()),
        Meaning::Question => Effect::Question(phrase.gist()),
        Meaning::Move(said) => match position.map(|position| said.resolve(position).1) {
            Some(moves) if !moves.is_empty() => Effect::Fits(moves),
            _ => Effect::Illegal(MovePattern {
                captures: false,
                ..said.plainest()
            }),
        },
    }
}

fn is_absurd(effect: &Effect) -> bool {
    let &Effect::Illegal(MovePattern {
        role,
        from,
        to,
        promotion,
        ..
    }) = effect
    else {
        return false;
    };
    let Some(to) = to.square() else {
        return false;
    };
    let is_promotion =
        role.is_none_or(|role| role == Role::Pawn) && Bitboard::BACKRANKS.contains(to);
    let reach = |role: Role| attacks::attacks(to, role.of(Color::White), Bitboard::EMPTY);
    let origins = match role {
        None => reach(Role::Queen) | reach(Role::Knight),
        Some(Role::Pawn) => reach(if from.rank.is_some() {
            Role::Queen
        } else {
            Role::King
        }),
        Some(role) => reach(role),
    };
    (promotion.is_some() && !is_promotion) || !origins.into_iter().any(|origin| from.allows(origin))
}

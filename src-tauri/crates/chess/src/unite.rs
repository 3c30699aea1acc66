//! Uniting the trees of two copies of a game, so that nothing in either is lost or doubled.

use std::ops::RangeInclusive;

use shakmaty::Move;

use crate::{Annotation, Game, MAX_VARIATION_DEPTH, Ply, Variation};

/// `!`, `?`, `!!`, `??`, `!?` and `?!`, of which a move has one.
pub const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;

type SidePly = Ply<Option<Move>>;

impl Game {
    /// Takes in the comments, glyphs, clocks, scores and variations of `copy`, which has the same
    /// main line.
    pub fn unite_tree(&mut self, copy: &Self) {
        unite_text(&mut self.comment, &copy.comment);
        for (ours, theirs) in self.plies.iter_mut().zip(&copy.plies) {
            unite_ply(ours, theirs, MAX_VARIATION_DEPTH);
        }
    }
}

/// Here and below, `room` is how deep the variations of the ply or line may nest.
fn unite_ply<M>(ours: &mut Ply<M>, theirs: &Ply<M>, room: usize) {
    ours.clock = ours.clock.or(theirs.clock);
    ours.eval = ours.eval.or(theirs.eval);
    match &theirs.annotation {
        _ if ours.annotation == theirs.annotation => {}
        Some(theirs) if ours.annotation.is_some() => {
            unite_annotation(ours.annotate(), theirs, room)
        }
        Some(_) => ours.annotation.clone_from(&theirs.annotation),
        None => {}
    }
}

fn unite_annotation(ours: &mut Annotation, theirs: &Annotation, room: usize) {
    unite_nags(&mut ours.nags, &theirs.nags);
    // A copy without the variations has the comment and the afterword in one.
    let (our_text, their_text) = (ours.text(), theirs.text());
    if their_text.contains(&our_text) && their_text != our_text {
        ours.comment.clone_from(&theirs.comment);
        ours.afterword.clone_from(&theirs.afterword);
    } else {
        for (ours, theirs) in [
            (&mut ours.comment, &theirs.comment),
            (&mut ours.afterword, &theirs.afterword),
        ] {
            if !our_text.contains(theirs) {
                unite_text(ours, theirs);
            }
        }
    }
    // A copy may give two lines that begin alike, and they stay two.
    let known = ours.variations.len();
    for variation in &theirs.variations {
        if !absorbs(&mut ours.variations[..known], variation, room) {
            ours.variations.push(variation.clone());
        }
    }
}

/// Unites `theirs` with the one of `ours` that begins most like it. False if there is none.
fn absorbs(ours: &mut [Variation], theirs: &Variation, room: usize) -> bool {
    if ours.contains(theirs) {
        return true;
    }
    let shared = |ours: &Variation| shared_plies(&ours.plies, &theirs.plies);
    let likest = (ours.iter_mut().rev()).max_by_key(|ours| shared(ours));
    // Where two lines part, one goes a level deeper.
    let Some(ours) = likest.filter(|ours| shared(ours) > 0 && theirs.depth() < room) else {
        return false;
    };
    unite_nags(&mut ours.nags, &theirs.nags);
    unite_text(&mut ours.comment, &theirs.comment);
    unite_line(&mut ours.plies, 0, &theirs.plies, room - 1);
    true
}

/// `theirs` begins with our ply at `from`.
fn unite_line(ours: &mut Vec<SidePly>, from: usize, theirs: &[SidePly], room: usize) {
    let (common, rest) = theirs.split_at(shared_plies(&ours[from..], theirs));
    for (ours, theirs) in ours[from..].iter_mut().zip(common) {
        unite_ply(ours, theirs, room);
    }
    let fork = from + common.len();
    if fork == ours.len() || rest.is_empty() {
        return ours.extend_from_slice(rest);
    }
    let rest = Variation {
        plies: rest.to_vec(),
        ..Variation::default()
    };
    for line in rest.with_siblings() {
        // Our own continuation may be one of their alternatives.
        if line.plies[0].mv == ours[fork].mv {
            if !line.comment.is_empty() {
                unite_text(&mut ours[fork - 1].annotate().comment, &line.comment);
            }
            if !line.nags.is_empty() {
                unite_nags(&mut ours[fork].annotate().nags, &line.nags);
            }
            unite_line(ours, fork, &line.plies, room);
        } else if !absorbs(&mut ours[fork].annotate().variations, &line, room) {
            ours[fork].annotate().variations.push(line);
        }
    }
}

fn shared_plies(ours: &[SidePly], theirs: &[SidePly]) -> usize {
    let pairs = ours.iter().zip(theirs);
    pairs.take_while(|(a, b)| a.mv == b.mv).count()
}

pub(crate) fn unite_nags(ours: &mut Vec<u8>, theirs: &[u8]) {
    if theirs.iter().any(|nag| MOVE_GLYPHS.contains(nag)) {
        ours.retain(|nag| !MOVE_GLYPHS.contains(nag) || theirs.contains(nag));
    }
    for nag in theirs {
        if !ours.contains(nag) {
            ours.push(*nag);
        }
    }
}

pub(crate) fn unite_text(ours: &mut String, theirs: &str) {
    if theirs.contains(ours.as_str()) {
        theirs.clone_into(ours);
    } else if !ours.contains(theirs) {
        *ours = format!("{ours} {theirs}");
    }
}

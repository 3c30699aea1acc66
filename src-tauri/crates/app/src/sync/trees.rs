//! Merging the trees of moves that two devices have made of one game or chapter.
//!
//! A tree travels whole, as one field. Beside it, each end of a line, each note and each choice of
//! a main move is a field too, so that the history tells what was added from what was deleted.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use copychess_chess::{NodeId, Tree, uci_of};
use serde::de::DeserializeOwned;

use super::{
    history::Candidates,
    item::{Item, decode, hash},
};
use crate::Result;

const PREFIX: &str = "at/";

/// Each node's hash of the moves that lead to it, by its id.
fn paths(tree: &Tree) -> Vec<u64> {
    let mut paths = vec![0_u64; tree.size()];
    for id in tree.ids() {
        let children = tree[id].children();
        for (place, &child) in children.iter().enumerate() {
            let mv = tree[child].ply.mv;
            // PGN may give one move twice, with other notes.
            let repeats = children[..place]
                .iter()
                .filter(|&&it| tree[it].ply.mv == mv);
            let uci = mv.map(uci_of).unwrap_or_default();
            paths[child] = hash(&[
                &paths[id].to_le_bytes(),
                uci.as_bytes(),
                &[repeats.count() as u8],
            ]);
        }
    }
    paths
}

fn field(path: u64, part: &str) -> String {
    format!("{PREFIX}{path:016x}/{part}")
}

pub(crate) fn is_part(name: &str) -> bool {
    name.starts_with(PREFIX)
}

pub(crate) fn set_parts(item: &mut Item, tree: &Tree) {
    let paths = paths(tree);
    for id in tree.ids() {
        let (node, name) = (&tree[id], |part| field(paths[id], part));
        match node.children() {
            [] => item.set(name("end"), &()),
            [_] => {}
            [main, ..] => item.set(name("main"), &paths[*main]),
        }
        for (part, text) in [("comment", &node.comment()), ("preface", &node.preface)] {
            if !text.is_empty() {
                item.set(name(part), text);
            }
        }
        if !node.nags().is_empty() {
            item.set(name("glyphs"), node.nags());
        }
    }
}

fn values<T: DeserializeOwned>(parts: &Candidates, path: u64, part: &str) -> Result<Vec<T>> {
    let found = parts.get(&*field(path, part)).into_iter().flatten();
    found.map(|value| decode(value)).collect()
}

/// The newest first. One that another contains is left out.
pub(crate) fn joined(texts: &[String], separator: &str) -> String {
    let is_within = |text: &&String| (texts.iter()).any(|it| it != *text && it.contains(*text));
    Vec::from_iter(
        texts
            .iter()
            .filter(|text| !is_within(text))
            .map(String::as_str),
    )
    .join(separator)
}

/// In how many of the trees a move is, and in how many it is the main one.
#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    main: usize,
}

/// Every line of `trees`, and the counts by path.
fn union(trees: &[Tree]) -> (Tree, HashMap<u64, Count>) {
    let mut whole = trees[0].clone();
    let mut nodes = HashMap::<u64, NodeId>::from_iter(paths(&whole).into_iter().zip(0..));
    let mut counts = HashMap::<_, Count>::new();
    let starts_alike = |tree: &&Tree| tree[Tree::ROOT].position == trees[0][Tree::ROOT].position;
    for tree in trees.iter().filter(starts_alike) {
        let paths = paths(tree);
        for id in tree.ids() {
            let (theirs, parent) = (&tree[id], nodes[&paths[tree[id].parent()]]);
            let own = *(nodes.entry(paths[id])).or_insert_with(|| whole.add_copy(parent, theirs));
            let ply = &mut whole[own].ply;
            (ply.clock, ply.eval) = (ply.clock.or(theirs.ply.clock), ply.eval.or(theirs.ply.eval));
            let count = counts.entry(paths[id]).or_default();
            count.all += 1;
            count.main += usize::from(tree[theirs.parent()].children().first() == Some(&id));
        }
    }
    (whole, counts)
}

/// One tree of `trees`, the newest first, with the `parts` that stand.
pub(crate) fn merged(trees: &[Tree], parts: &Candidates) -> Result<Tree> {
    let (mut tree, counts) = union(trees);
    let first_move = tree.first_move();
    let (paths, mut wanted, mut complete) =
        (paths(&tree), HashSet::from([Tree::ROOT]), HashSet::new());
    // From the ends back, so that a move is kept for the sake of anything that follows it.
    for id in Vec::from_iter(tree.ids()).into_iter().rev() {
        let has = |part| parts.contains_key(&*field(paths[id], part));
        if complete.contains(&id) || has("end") {
            complete.extend([id, tree[id].parent()]);
        }
        if wanted.contains(&id) || ["end", "comment", "preface", "glyphs"].into_iter().any(has) {
            wanted.extend([id, tree[id].parent()]);
        }
    }
    for id in Vec::from_iter(tree.ids()) {
        let text = |part| values(parts, paths[id], part).map(|texts| joined(&texts, " "));
        let mut glyphs = values::<Vec<u8>>(parts, paths[id], "glyphs")?.concat();
        let mut seen = HashSet::new();
        glyphs.retain(|glyph| seen.insert(*glyph));
        tree[id].set_comment(&text("comment")?);
        tree[id].preface = text("preface")?;
        tree[id].ply.annotate().nags = glyphs;
    }
    for id in Vec::from_iter(tree.ids().filter(|id| wanted.contains(id))) {
        let (kept, dropped): (Vec<_>, Vec<_>) =
            (tree[id].children().iter()).partition(|&child| wanted.contains(child));
        let chosen = values::<u64>(parts, paths[id], "main")?;
        let count = |child: NodeId| counts[&paths[child]];
        // A move that was put first when it was new was a decision, and the other only stayed there.
        let decided = (kept.iter().filter(|&&child| chosen.contains(&paths[child])))
            .min_by_key(|&&child| count(child).all);
        // Failing that, a line that stands only for the sake of a note gives way to its correction.
        let usual = |&&child: &&NodeId| {
            Reverse((
                count(child).main,
                complete.contains(&child),
                count(child).all,
            ))
        };
        if let Some(&main) = decided.or(kept.iter().min_by_key(usual)) {
            tree.rank(main, 0);
        }
        dropped.into_iter().for_each(|child| tree.remove(child));
    }
    // Each device may have deleted one of the moves that stood above a line with a pass.
    tree.keep_passes_off_main_line(first_move);
    Ok(tree)
}

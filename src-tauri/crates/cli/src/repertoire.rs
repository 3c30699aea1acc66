//! Reading a repertoire's file.

use std::path::Path;

use anyhow::Result;
use copychess_chess::{Tree, side_name};
use copychess_coach::{Repertoire, prepare::chapter};
use shakmaty::Color;

use crate::input::chapters_in;

/// The chapters that are left out are named on standard error.
pub fn read(file: &Path, side: Color) -> Result<Repertoire> {
    let all = chapters_in(file)?
        .map(|entry| Ok(Tree::of(&entry?.1)))
        .collect::<Result<Vec<_>>>()?;
    let is_for_side = |tree: &&Tree| chapter::colour(tree) != Some(!side);
    let repertoire = Repertoire::of(side, all.iter().filter(is_for_side));
    for tree in &all {
        let why = match is_for_side(&tree) {
            false => format!("it is for {}", side_name(!side)),
            true if repertoire.leads_to(&tree[Tree::ROOT].position) => continue,
            true => "no line leads to its starting position".into(),
        };
        eprintln!(
            "{}: left out the chapter \"{}\": {why}",
            file.display(),
            chapter::name(tree)
        );
    }
    Ok(repertoire)
}

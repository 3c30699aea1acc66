//! Seeded random trees: written, read back, united, and compared with python-chess.

use std::{collections::BTreeSet, process::Command, time::Duration};

use copychess_chess::{Eval, Game, Ply, Variation, after_null_move};
use copychess_games::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{Chess, Move, Position};

use crate::support::{only_game, read};

/// Each node of python-chess's tree, with all that it holds.
const DUMP: &str = "
import sys, chess.pgn
def dump(node, path):
    said = [text.split() for text in (node.starting_comment, node.comment)]
    print(path, sorted(node.nags), *said)
    for index, child in enumerate(node.variations):
        dump(child, f'{path} {index}:{child.move}')
file = open(sys.argv[1], encoding='utf-8')
while game := chess.pgn.read_game(file):
    assert not game.errors, game.errors
    print(game, end='\\n\\n') if sys.argv[2] == 'rewrite' else dump(game, '')
";

fn remark(rng: &mut StdRng) -> String {
    let remarks = ["[%cal Ge2e4,Rd7d5]", "(1. e4) 1-0", "$4; 100%", "plan"];
    match rng.random_bool(0.2) {
        true => format!("{} <{}>", remarks.choose(rng).unwrap(), rng.random::<u16>()),
        false => String::new(),
    }
}

fn annotate<M>(ply: &mut Ply<M>, before: &Chess, depth: usize, rng: &mut StdRng) {
    ply.clock = (rng.random_bool(0.1)).then(|| Duration::from_secs(rng.random_range(0..9000)));
    ply.eval = (rng.random_bool(0.1)).then(|| Eval::Centipawns(rng.random_range(-900..900)));
    let notes = ply.annotate();
    notes
        .nags
        .extend(rng.random_bool(0.1).then(|| rng.random_range(7..=255u8)));
    (notes.comment, notes.afterword) = (remark(rng), remark(rng));
    while depth > 0 && rng.random_bool(0.3) {
        notes.variations.push(variation(before, depth - 1, rng));
    }
    ply.tidy();
}

/// It chooses among few moves, so that two trees have much in common.
fn variation(start: &Chess, depth: usize, rng: &mut StdRng) -> Variation {
    let (mut position, mut plies) = (start.clone(), Vec::new());
    for index in 0..rng.random_range(1..6) {
        let before = position.clone();
        let moves = position.legal_moves();
        let mv = match after_null_move(&position).filter(|_| rng.random_bool(0.1)) {
            Some(passed) => {
                position = passed;
                None
            }
            None if moves.is_empty() => break,
            None => moves[..moves.len().min(3)].choose(rng).copied(),
        };
        mv.into_iter().for_each(|mv| position.play_unchecked(mv));
        let mut ply = Ply::new(mv);
        annotate(&mut ply, &before, if index == 0 { 0 } else { depth }, rng);
        plies.push(ply);
    }
    Variation {
        comment: remark(rng),
        plies,
        ..Variation::default()
    }
}

pub fn tree(seed: u64) -> Game {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut game = only_game("1. e4 d5 2. Bb5+ c6 3. e5 f5 4. Nf3 Nf6 5. O-O *");
    let positions: Vec<_> = game.positions().map(|(before, _)| before).collect();
    for (ply, before) in game.plies.iter_mut().zip(&positions) {
        annotate(ply, before, 4, rng);
    }
    game.comment = remark(rng);
    game
}

/// The moves that lead to each node.
pub fn paths<M: Copy + Into<Option<Move>>>(plies: &[Ply<M>], mut path: String) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for ply in plies {
        for variation in ply.variations() {
            all.extend(paths(&variation.plies, path.clone()));
        }
        path += &(ply.mv.into()).map_or("-- ".into(), |mv| format!("{mv} "));
        all.insert(path.clone());
    }
    all
}

pub fn numbered_remarks(game: &Game) -> BTreeSet<String> {
    let text = game.to_stored_pgn();
    let remarks = text.split('<').skip(1);
    let remarks = remarks.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    remarks
        .map(|rest| rest.split('>').next().unwrap().to_owned())
        .collect()
}

#[test]
fn a_written_tree_reads_back_the_same() {
    for game in (0..300).map(tree) {
        let back = only_game(game.to_stored_pgn());
        assert_eq!((back.comment, back.plies), (game.comment, game.plies));
    }
}

#[test]
fn united_trees_have_every_line_and_comment_of_both() {
    for seed in 0..300 {
        let (ours, theirs) = (tree(seed), tree(seed + 1000));
        let mut both = ours.clone();
        assert!(!both.merge(&ours) && both.merge(&theirs));
        let both = only_game(both.to_stored_pgn());
        let lines = |game: &Game| paths(&game.plies, String::new());
        assert_eq!(lines(&both), &lines(&ours) | &lines(&theirs), "{seed}");
        let remarks = &numbered_remarks(&ours) | &numbered_remarks(&theirs);
        assert_eq!(numbered_remarks(&both), remarks, "{seed}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "set-up installs that reader only on Unix")]
fn python_chess_sees_the_same_tree_before_and_after() {
    let python = |text: &str, task: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut command = Command::new("python3");
        let output = command
            .args(["-c", DUMP])
            .arg(file.path())
            .arg(task)
            .output();
        let output = output.expect("scripts/setup.sh --tests installs python-chess");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        String::from_utf8(output.stdout).unwrap()
    };
    let ours: String = (0..40).map(|seed| tree(seed).to_stored_pgn()).collect();
    let theirs = read(python(&ours, "rewrite")).into_iter();
    let again: String = theirs.map(|game| game.unwrap().to_stored_pgn()).collect();
    let nodes = python(&ours, "dump");
    let lines = (0..40).map(|seed| paths(&tree(seed).plies, String::new()).len());
    assert!(nodes.lines().count() > lines.sum());
    assert_eq!(python(&again, "dump"), nodes);
}

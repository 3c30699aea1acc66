//! Damaged input never panics, and whatever is read from it can be written and read again.

use std::{env, panic, time::Instant};

use copychess_chess::Game;
use copychess_games::{GameDate, Handle, Site, games_of, prelude::*, read_bytes};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::Color;

use crate::{
    files::packed,
    round_trip::essence,
    support::{MOVES, pgn},
};

const PIECES: &str = "[ ] { } ( ) \" \\ \"] ; % $ * . … - / : , = # \n \r \0 1. 0 9999999999999999999999 \
    1-0 1/2 ½ O-O -- e8(Q) << >> Remis bc ♞ é \u{a0} \u{feff} [%clk [%emt [%eval 1e308 e.p. [Event [FEN “ GM \u{301}";

fn seeds() -> Vec<Vec<u8>> {
    let tags = [
        ("Site", "Chess.com"),
        ("White", "Lund, Maria J."),
        ("Black", "Bo van Ek"),
        ("Date", "2024.03.09"),
        ("UTCTime", "10:00:00"),
        ("WhiteElo", "1500"),
        ("TimeControl", "40/300+2"),
    ];
    let annotated = "1. e4! {[%eval 0.3] [%clk 0:04:59.5] hm} (1. d4 $2 -- {so} 2. c4) (1... c5) e5 {[%emt 0:00:03] [%eval 12]} ; note\n2. Sf3 1/2-1/2";
    let study = pgn(
        &[("FEN", "r3k3/1P6/8/8/3pP3/8/8/R3K2R b KQq e3 0 9")],
        "9... dxe3 10. b8=Q+ *",
    );
    let texts = [
        pgn(&tags, MOVES),
        pgn(&tags, annotated).repeat(2),
        study,
        MOVES.to_lowercase(),
    ];
    let marked = format!("\u{feff}{}", texts[1]);
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut seeds = Vec::from(texts.map(String::into_bytes));
    seeds.extend_from_within(..);
    seeds.extend_from_within(..);
    seeds.extend(packed(&seeds[1]));
    seeds.push(utf16);
    seeds
}

fn damage(bytes: &mut Vec<u8>, pieces: &[&str], rng: &mut StdRng) {
    let start = rng.random_range(0..=bytes.len());
    let end = (start + rng.random_range(0..4)).min(bytes.len());
    let insert = match rng.random_range(0..12) {
        0 => return bytes.truncate(start),
        1 => bytes[rng.random_range(0..=start)..start].to_vec(),
        2 => Vec::new(),
        3..6 => vec![rng.random()],
        _ => pieces.choose(rng).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, insert);
}

/// Returns how many games were read.
fn check(bytes: &[u8]) -> usize {
    let entries = read_bytes(bytes.to_vec()).into_iter().flatten().flatten();
    let games: Vec<_> = entries.flat_map(|entry| entry.game).collect();
    for game in &games {
        assert_eq!(
            essence(&Game::from_pgn(&game.to_pgn()).unwrap()),
            essence(game)
        );
        game.duplicate_key();
        if let Some(text) = game.uncut_pgn() {
            assert!(
                Game::from_pgn(&game.to_stored_pgn())
                    .unwrap()
                    .is_cut_short()
            );
            let _ = Game::from_pgn(&text);
        }
        game.common_rating(Color::White);
        for (_, value) in game.tags.iter() {
            let _ = (
                value.parse::<GameDate>(),
                Handle::parse(value, Site::Lichess),
            );
        }
        let name = game.player(Color::Black);
        let is_named = game.alias(Color::Black).is_some();
        let is_found = games_of(games.clone(), name).map_or_else(|error| error.is_shared, |_| true);
        assert!(is_found || !is_named, "{name}");
    }
    games.len()
}

fn fuzz(seed: u64, mut go_on: impl FnMut(usize) -> bool) {
    let (seeds, pieces) = (seeds(), PIECES.split(' ').collect::<Vec<_>>());
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut inputs, mut games) = (0, 0);
    while go_on(inputs) {
        let mut bytes = seeds.choose(&mut rng).unwrap().clone();
        (0..rng.random_range(1..6)).for_each(|_| damage(&mut bytes, &pieces, &mut rng));
        let checked = panic::catch_unwind(|| check(&bytes));
        games += checked.unwrap_or_else(|_| panic!("on b\"{}\"", bytes.escape_ascii()));
        inputs += 1;
    }
    println!("seed {seed}: {inputs} inputs gave {games} games");
    assert!(games > inputs / 10, "the damage leaves too little to check");
}

#[test]
fn a_fixed_sample_of_damaged_files() {
    fuzz(5, |inputs| inputs < 3000);
}

#[test]
#[ignore = "runs for FUZZ_SECONDS from a new seed"]
fn for_a_while() {
    let seconds = env::var("FUZZ_SECONDS").map_or(60, |text| text.parse().unwrap());
    let started = Instant::now();
    fuzz(rand::random(), |_| started.elapsed().as_secs() < seconds);
}

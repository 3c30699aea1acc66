//! Random edits on three devices with wrong clocks, whose files arrive late, twice or never.

use std::fs;

use copychess_app::{
    analysis::{BoardEdit, BoardSubject},
    rivals::RivalSource,
};
use copychess_chess::uci_of;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::Position;

use super::*;
use crate::fixtures::{account_folder, plan};

const SEEDS: u64 = 6;
const STEPS: usize = 120;
const YEAR_MS: i64 = 365 * 86_400_000;

/// Each text that the owner writes is unlike any other, so that it can be looked for.
fn marks_in(account: &Account) -> BTreeSet<usize> {
    let text = String::from_iter(contents(account));
    let number = |rest: &str| rest.split_once('z')?.0.parse().ok();
    text.split("mark").filter_map(number).collect()
}

/// Makes it as if the device's clock had been wrong by `years` at every change.
fn skew(app: &TestApp, years: i64) {
    let db =
        rusqlite::Connection::open(account_folder(app.folder.path()).join("store.sqlite")).unwrap();
    let time = copychess_library::sql::now() + years * YEAR_MS;
    for table in [
        "games",
        "chapters",
        "rivals",
        "records",
        "preparations",
        "saved_positions",
    ] {
        db.execute(&format!("UPDATE {table} SET changed = ?"), [time])
            .unwrap();
    }
}

fn edit_tree(mut board: Board, rng: &mut StdRng, mark: &str) {
    let nodes = Vec::from_iter(
        board
            .nodes
            .iter()
            .filter_map(|(&id, node)| Some((id, node.clone()?))),
    );
    let (id, node) = nodes.choose(rng).unwrap();
    board.sheet.cursor = *id;
    let moves = copychess_games::position_of(&node.fen)
        .unwrap()
        .legal_moves();
    let edit = match rng.random_range(0..6) {
        0 => BoardEdit::Delete,
        1 => BoardEdit::Promote,
        2 | 3 if !moves.is_empty() => {
            board.play(&uci_of(*moves[..moves.len().min(3)].choose(rng).unwrap()));
            let _ = board.edit(BoardEdit::Keep);
            BoardEdit::Comment { text: mark.into() }
        }
        _ => BoardEdit::Comment { text: mark.into() },
    };
    // Some are refused, such as deleting a move of a game that was played.
    let _ = board.edit(edit);
}

fn edit(app: &TestApp, rng: &mut StdRng, step: usize) {
    let (account, mark) = (app.account(), format!("mark{step}z"));
    // In an order that does not depend on this device's ids.
    let mut games = all_games(&account);
    games.sort_by_cached_key(|&id| account.library.game(id).unwrap().game.date());
    let (chapters, rivals) = (
        account.repertoires.list().unwrap().chapters,
        account.rivals.list().unwrap().rivals,
    );
    let (bin, saved) = (
        account.bin().unwrap(),
        account.prepare.saved_positions().unwrap(),
    );
    let moves = vec![(*["e2e4", "d2d4"].choose(rng).unwrap()).to_owned()];
    let rival = rivals.choose(rng).map(|rival| rival.id);
    match (
        rng.random_range(0..20),
        games.choose(rng),
        chapters.choose(rng),
        rival,
    ) {
        (0..=3, Some(&id), ..) => edit_tree(game_board(app, id), rng, &mark),
        (4, Some(&id), ..) => {
            let tags = vec![((*["Event", "Site"].choose(rng).unwrap()).into(), mark)];
            game_board(app, id).edit(BoardEdit::Tags { tags }).unwrap();
        }
        (5, Some(&id), ..) => account.library.delete_games(&[id]).unwrap(),
        (6..=8, _, Some(chapter), _) => edit_tree(
            Board::open(app, BoardSubject::Chapter { id: chapter.id }),
            rng,
            &mark,
        ),
        (9, _, Some(chapter), _) if rng.random() => account
            .repertoires
            .rename_chapter(chapter.id, &mark)
            .unwrap(),
        (9, _, Some(chapter), _) => account.repertoires.delete_chapter(chapter.id).unwrap(),
        (10, ..) | (6..=9, ..) => drop(
            account
                .repertoires
                .add_chapter(*SIDES.choose(rng).unwrap(), &mark),
        ),
        (11 | 12, .., Some(id)) => (account.prepare.save_note(
            OpponentId::Rival { id },
            PlayerSide::Black,
            moves,
            Some(mark),
        ))
        .unwrap(),
        (13, .., Some(id)) if rng.random() => account.rivals.delete_rival(id).unwrap(),
        (13, .., Some(id)) => pair_with(&account, id, &step.to_string()),
        (11..=14, ..) => {
            let rating = RatingPool::COMMON.rating(1500);
            let rival = plan(
                &format!("Rival {}", step % 3),
                Default::default(),
                RivalSource::Rating { rating },
            );
            account.rivals.queue_rival(rival).unwrap();
            app.settle();
        }
        (15, ..) => match saved.first() {
            Some(position) => account.prepare.forget_position(position.id).unwrap(),
            None => (account.prepare.save_position(
                "Spar",
                &moves.into(),
                PlayerSide::White,
                OpponentId::generic(1500),
            ))
            .unwrap(),
        },
        (16, ..) if !bin.is_empty() => account.bring_back(bin.choose(rng).unwrap().item).unwrap(),
        (17, ..) if !bin.is_empty() => account
            .erase_from_bin(bin.choose(rng).unwrap().item)
            .unwrap(),
        // Two devices may import the same game.
        _ => drop(import(
            &account,
            &[game(rng.random_range(0..6), "Ada", "Bo", "1-0")],
        )),
    }
}

/// A device that is as this one is now.
fn copy_of(app: &TestApp) -> TestApp {
    TestApp::new().restart_after(|data| {
        let store = account_folder(data).join("store.sqlite");
        fs::remove_file(&store).unwrap();
        let db = rusqlite::Connection::open(account_folder(app.folder.path()).join("store.sqlite"))
            .unwrap();
        db.execute("VACUUM INTO ?", [store.to_str()]).unwrap();
    })
}

fn converges(seed: u64) -> usize {
    let (mut rng, devices) = (
        StdRng::seed_from_u64(seed),
        [(); 3].map(|()| TestApp::new()),
    );
    let (mut files, mut written, mut removed) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for step in 0..STEPS {
        let device = devices.choose(&mut rng).unwrap();
        let account = device.account();
        skew(device, rng.random_range(-20..20));
        match rng.random_range(0..10) {
            0 => files.push(send(&account)),
            1 | 2 if !files.is_empty() => drop(merge(
                &account,
                &files[rng.random_range(files.len().saturating_sub(3)..files.len())],
            )),
            _ => {
                let before = marks_in(&account);
                edit(device, &mut rng, step);
                let after = marks_in(&account);
                written.extend(after.difference(&before).copied());
                removed.extend(before.difference(&after).copied());
            }
        }
    }

    let last = devices.each_ref().map(|device| send(&device.account()));
    let mut results = Vec::new();
    for (place, order) in [(0, [1, 2]), (0, [2, 1]), (1, [0, 2]), (2, [1, 0])] {
        let copy = copy_of(&devices[place]);
        order
            .iter()
            .for_each(|&other| drop(merge(&copy.account(), &last[other])));
        results.push(contents(&copy.account()));
        assert_eq!(
            results.last(),
            results.first(),
            "seed {seed}: the order mattered"
        );
        for file in files.iter().chain(&last) {
            assert_eq!(
                merge(&copy.account(), file),
                [""; 0],
                "seed {seed}: an old file had news"
            );
        }
        assert_eq!(contents(&copy.account()), results[0], "seed {seed}");
        // Only what someone saw, and then removed, may be gone.
        let kept = marks_in(&copy.account());
        let lost = Vec::from_iter(
            written
                .iter()
                .filter(|mark| !kept.contains(mark) && !removed.contains(mark)),
        );
        assert_eq!(lost, [&0; 0], "seed {seed}: work was lost");
    }

    // Once one device has it all, what it deletes is deleted everywhere.
    let first = devices[0].account();
    last.iter().for_each(|file| drop(merge(&first, file)));
    first.library.delete_games(&all_games(&first)).unwrap();
    exchange(&devices[0], &devices[1]);
    exchange(&devices[1], &devices[2]);
    assert_eq!(all_games(&devices[2].account()), []);
    written.len()
}

#[test]
fn three_devices_end_alike_in_any_order_and_lose_nothing() {
    let seeds = std::env::var("SYNC_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let written: usize = (0..seeds).map(converges).sum();
    assert!(written > 15 * seeds as usize, "{written}");
}

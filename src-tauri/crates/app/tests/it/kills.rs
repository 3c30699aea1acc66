//! A process that imports, trains and plays is killed at random moments, and loses nothing
//! that it had acknowledged.

use std::{
    collections::BTreeSet,
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use copychess_app::{
    Account, OpponentId, RivalId,
    jobs::JobStatus,
    library::{GameOrigin, Query},
    play::{BoardView, NewGame},
};
use copychess_chess::{MoveLine, PlayerSide};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    fixtures::{import, queue, wins},
    support::{Events, PATIENCE, TestApp, offline, open},
};

const KILLS: u32 = 100;
const FOLDER: &str = "COPYCHESS_VICTIM_FOLDER";
const LONGEST_GAME: usize = 30;

/// What the victim has said is safe.
#[derive(Default)]
struct Acknowledged {
    moves: u32,
    imported: u32,
    queued: BTreeSet<u32>,
    trained: BTreeSet<u32>,
}

impl Acknowledged {
    fn note(&mut self, line: &str) {
        let Some((what, number)) = line
            .split_once("ack ")
            .and_then(|(_, ack)| ack.split_once(' '))
        else {
            return;
        };
        let number = number.parse().unwrap();
        match what {
            "moves" => self.moves = number,
            "imported" => self.imported = number,
            "queued" => drop(self.queued.insert(number)),
            _ => drop(self.trained.insert(number)),
        }
    }

    fn assert_kept_by(&self, account: &Account) {
        assert!(own_moves(account) >= self.moves);
        assert!(imported_games(account) >= self.imported);
        let rivals = account.rivals.list().unwrap().rivals;
        for id in self.queued.union(&self.trained) {
            let rival = rivals.iter().find(|rival| rival.id.0 == *id).unwrap();
            let goes_on = crate::fixtures::job(account, rival.id)
                .is_some_and(|job| !matches!(job, JobStatus::Failed { .. }));
            assert!(
                rival.model.is_some() || goes_on && !self.trained.contains(id),
                "{rival:?}"
            );
        }
    }
}

#[test]
fn a_hundred_kills_lose_nothing() {
    let TestApp { app, folder, .. } = TestApp::new();
    app.account().unwrap().rivals.set_model_limit(500).unwrap();
    drop(app);
    let (mut rng, mut safe) = (StdRng::seed_from_u64(1), Acknowledged::default());

    for kill in 0..KILLS {
        let mut victim = Command::new(env::current_exe().unwrap())
            .args(["--exact", "kills::victim", "--ignored", "--nocapture"])
            .env(FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        // Most lives are short; some last until a model is finished, and some end during start-up.
        let (trained, mut acks) = (safe.trained.len(), rng.random_range(0..12));
        while acks > 0 || kill % 20 == 10 && safe.trained.len() == trained {
            let line = lines.next().expect("the victim ended by itself");
            safe.note(&line);
            acks -= i32::from(line.contains("ack "));
        }
        thread::sleep(Duration::from_micros(rng.random_range(0..30_000)));
        assert!(
            victim.try_wait().unwrap().is_none(),
            "the victim ended by itself"
        );
        victim.kill().unwrap();
        victim.wait().unwrap();
        lines.for_each(|line| safe.note(&line));

        let (app, _) = open(offline(folder.path())).unwrap();
        assert_eq!(app.roster().unwrap().notices, [""; 0]);
        safe.assert_kept_by(&app.account().unwrap());
    }

    let (app, events) = open(offline(folder.path())).unwrap();
    let account = app.account().unwrap();
    finish_jobs(&account, &events);
    assert!(safe.moves > 0 && safe.imported > 0 && safe.trained.len() >= 5);
    for &id in safe.queued.union(&safe.trained) {
        assert!(
            account
                .opponents
                .opponent(OpponentId::Rival { id: RivalId(id) })
                .unwrap()
                .model
                .is_some()
        );
    }
}

#[test]
#[ignore = "started, and killed, by a_hundred_kills_lose_nothing"]
fn victim() {
    let Some(folder) = env::var_os(FOLDER) else {
        return;
    };
    // A failure on any thread must end the process, where the test notices it.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::process::exit(1);
    }));
    let (app, events) = open(offline(Path::new(&folder))).unwrap();
    let (account, player) = (app.account().unwrap(), app.account().unwrap());
    thread::spawn(move || play_for_ever(&player));
    loop {
        let first = u64::from(imported_games(&account)) + 100;
        import(&account, &wins("Noor", "Otto", first..first + 5));
        println!("ack imported {}", imported_games(&account));
        if account.rivals.list().unwrap().jobs.is_empty() {
            println!("ack queued {}", queue(&account, "Mira").0);
        }
        thread::sleep(Duration::from_millis(40));
        for (_, finished) in events
            .try_iter()
            .filter(|(name, _)| *name == "job-finished")
        {
            assert!(finished["error"].is_null(), "{finished}");
            println!("ack trained {}", finished["rival"]);
        }
    }
}

fn play_for_ever(account: &Account) {
    let opponent = OpponentId::generic(1500);
    let new_game = NewGame {
        opponent,
        side: Some(PlayerSide::White),
        start: MoveLine::default(),
        clock: None,
        blindfold: None,
    };
    let mut moves = own_moves(account);
    account.play.attend_game(true).unwrap();
    loop {
        match game_in_progress(account) {
            Some((plies, legal)) if plies < LONGEST_GAME => {
                if let Some(uci) = legal.first() {
                    account.play.play_move(uci).unwrap();
                    moves += 1;
                    println!("ack moves {moves}");
                }
            }
            _ => account.play.start_game(&new_game).unwrap(),
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// Its length in plies, and the owner's legal moves.
fn game_in_progress(account: &Account) -> Option<(usize, Vec<String>)> {
    match account
        .play
        .current_game()
        .unwrap()
        .filter(|game| game.result.is_none())?
        .board
    {
        BoardView::Sighted {
            replay,
            legal_moves,
            ..
        } => Some((replay.moves.len(), legal_moves)),
        BoardView::Blind { .. } => None,
    }
}

/// The owner always has White.
fn own_moves(account: &Account) -> u32 {
    let filed = account
        .library
        .played_games(u32::MAX)
        .unwrap()
        .into_iter()
        .map(|played| played.game.plies.len());
    filed
        .chain(game_in_progress(account).map(|(plies, _)| plies))
        .map(|plies| plies.div_ceil(2) as u32)
        .sum()
}

fn imported_games(account: &Account) -> u32 {
    account
        .library
        .search_games(
            &Query {
                origin: Some(GameOrigin::Imported),
                ..Query::default()
            },
            0,
            0,
        )
        .unwrap()
        .total
}

fn finish_jobs(account: &Account, events: &Events) {
    while !account.rivals.list().unwrap().jobs.is_empty() {
        events.recv_timeout(PATIENCE).unwrap();
    }
}

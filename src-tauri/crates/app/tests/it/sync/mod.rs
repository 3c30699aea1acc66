//! One account on several devices.

mod conflicts;
mod convergence;
mod files;

use std::collections::BTreeSet;

use copychess_app::{
    Account, OpponentId, RivalId,
    analysis::{BoardEdit, BoardSubject},
    drills::today,
    jobs::JobId,
    library::{GameId, PgnInput},
    people::Alias,
    prepare::NextGame,
    reports::GameRef,
    sync::MergeOutcome,
    visualisation::VisualisationKind,
};
use copychess_chess::{Game, MoveLine, PlayerSide};
use copychess_games::{RatingPool, prelude::*};

use crate::{
    analysis::Board,
    fixtures::{all_games, file_played, game, import, queue, rival, wins},
    prepare::add_lines,
    support::TestApp,
};

const SIDES: [PlayerSide; 2] = [PlayerSide::White, PlayerSide::Black];

pub fn send(from: &Account) -> Vec<u8> {
    let mut file = Vec::new();
    from.sync.send(&mut file).unwrap();
    file
}

/// Says yes if it is asked, and gives what changed.
pub fn merge(into: &Account, file: &[u8]) -> Vec<String> {
    let outcome = match into.sync.open(file).unwrap() {
        MergeOutcome::OtherAccount { .. } => into.sync.answer(true).unwrap().unwrap(),
        merged => merged,
    };
    let MergeOutcome::Merged { changes } = outcome else {
        panic!("it was asked twice");
    };
    changes
}

/// Each sends before it has the other's file.
fn exchange(one: &TestApp, other: &TestApp) {
    let [one, other] = [one.account(), other.account()];
    let files = [send(&one), send(&other)];
    merge(&one, &files[1]);
    merge(&other, &files[0]);
    assert_eq!(contents(&one), contents(&other));
}

/// A laptop with whatever `fill` makes, and a phone that has been sent it.
fn pair(fill: impl FnOnce(&TestApp)) -> (TestApp, TestApp) {
    let (laptop, phone) = (TestApp::new(), TestApp::new());
    fill(&laptop);
    merge(&phone.account(), &send(&laptop.account()));
    (laptop, phone)
}

fn paste(app: &TestApp, pgn: &str) {
    let input = PgnInput::Pasted(pgn.into());
    app.account().library.import_games([input]).unwrap();
}

fn game_board(app: &TestApp, id: GameId) -> Board {
    let game = GameRef::Library { id };
    Board::open(app, BoardSubject::Game { game })
}

fn comment(board: &mut Board, text: &str) {
    let text = text.into();
    board.edit(BoardEdit::Comment { text }).unwrap();
}

fn rival_called(account: &Account, name: &str) -> RivalId {
    let mut rivals = account.rivals.list().unwrap().rivals.into_iter();
    rivals.find(|rival| rival.name == name).unwrap().id
}

fn pair_with(account: &Account, rival: RivalId, round: &str) {
    let next = NextGame {
        rival,
        side: PlayerSide::Black,
        event: "Open".into(),
        round: round.into(),
        game: None,
    };
    account.prepare.set_next_game(Some(next)).unwrap();
}

/// What the owner can see of their work, without any id of this device.
fn contents(account: &Account) -> BTreeSet<String> {
    let rivals = account.rivals.list().unwrap().rivals;
    let name = |opponent: OpponentId| match opponent {
        OpponentId::Rival { id } => format!(
            "{:?}",
            rivals.iter().find(|it| it.id == id).map(|it| &it.name)
        ),
        other => format!("{other:?}"),
    };
    let mut all = BTreeSet::new();
    for id in all_games(account) {
        let found = account.library.game(id).unwrap();
        all.insert(format!(
            "{:?} {:?} {}",
            found.own_side,
            found.opponent.map(name),
            found.game.to_stored_pgn()
        ));
    }
    for rival in &rivals {
        let opponent = OpponentId::Rival { id: rival.id };
        let notes = SIDES.map(|side| account.prepare.notes(opponent, side).unwrap());
        all.insert(format!("{} {:?} {notes:?}", rival.name, rival.recipe));
        all.extend(
            rival
                .sources
                .iter()
                .map(|it| format!("{} {:?} {}", rival.name, it.source, it.games)),
        );
    }
    all.extend(SIDES.map(|side| account.repertoires.export(side).unwrap().1));
    let saved = account.prepare.saved_positions().unwrap().into_iter();
    all.extend(saved.map(|it| format!("{} {:?} {}", it.name, it.line, name(it.opponent))));
    let next = account.prepare.next_game().unwrap().into_iter();
    all.extend(next.map(|it| {
        format!(
            "{} {} {}",
            name(OpponentId::Rival { id: it.rival }),
            it.round,
            it.game.is_some()
        )
    }));
    all.insert(format!(
        "{:?}",
        account.visualisation.visualisation_days().unwrap()
    ));
    all.insert(format!("{:?}", account.people.me().unwrap()));
    all
}

#[test]
fn all_that_the_owner_made_travels_and_no_secret_does() {
    let (laptop, phone) = (TestApp::new(), TestApp::new());
    let (own, other) = (laptop.account(), phone.account());
    // So that no id is the same on the two devices.
    queue(&other, "Otto");
    phone.trained();
    laptop.app.change_password("", "open sesame").unwrap();
    own.services.set_lichess_token("lip_secret").unwrap();
    own.services.set_contact("ada@example.org").unwrap();
    own.people
        .set_own_rating(Some(RatingPool::COMMON.rating(2110)))
        .unwrap();
    own.people.claim(Alias::spelling("Ada")).unwrap();
    laptop.add_reference("a.pgn", &wins("Mira", "Sparring", 100..104));
    let id = queue(&own, "Mira");
    laptop.settle();
    let mira = OpponentId::Rival { id };
    file_played(&own, &game(900, "Ada", "Mira (model)", "1-0"), mira);
    paste(
        &laptop,
        r#"[White "Ada"] [Black "Bo"] 1. e4 e5 {Solid} (1... c5 $1) 2. Nf3 Nc6 3. Bc4 Bc5 4. Ng5 Qxg5 0-1"#,
    );
    own.reports.review_own_games().unwrap();
    laptop.settle();
    add_lines(&own, PlayerSide::Black, "1. e4 e5 2. Nf3 Nc6 *");
    pair_with(&own, id, "3");
    let line = MoveLine::from(vec!["e2e4".to_owned()]);
    (own.prepare.save_note(
        mira,
        PlayerSide::Black,
        line.moves.clone(),
        Some("Rare".into()),
    ))
    .unwrap();
    own.prepare
        .save_position("King's pawn", &line, PlayerSide::Black, mira)
        .unwrap();
    let drill = own.drills.drill_day(today()).unwrap().next.unwrap();
    own.drills.answer_drill(drill.id, None, today()).unwrap();
    own.visualisation
        .start_visualisation(VisualisationKind::Follow)
        .unwrap();
    own.visualisation
        .answer_visualisation("skip", today())
        .unwrap();

    let file = send(&own);
    let plain = zstd::decode_all(&file[12..]).unwrap();
    let holds = |text: &str| plain.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(holds("Solid") && !holds("lip_secret") && !holds("argon2"));
    assert_eq!(
        merge(&other, &file),
        [
            "Added 26 games.",
            "Added 1 rival: “Mira”.",
            "Added 1 chapter: “King's Knight Opening”.",
            "Added 1 saved position: “King's pawn”.",
            "Updated your answers to drills, your next game, your settings and your visualisation history.",
        ]
    );
    assert!(
        other.jobs.list().unwrap().is_empty(),
        "nothing is trained again"
    );
    assert!(!phone.app.roster().unwrap().signed_in.unwrap().has_password);
    assert_eq!(
        other.services.contact().unwrap().unwrap(),
        "ada@example.org"
    );
    let model = |account: &Account| {
        let mut file = Vec::new();
        account
            .rivals
            .export_model(rival_called(account, "Mira"), &mut file)
            .unwrap();
        file
    };
    assert!(model(&own) == model(&other));
    assert_eq!(
        rival(&other, rival_called(&other, "Mira")).sources[0].games,
        28
    );
    other.reports.review_own_games().unwrap();
    assert!(
        other.jobs.list().unwrap().is_empty(),
        "nothing is reviewed again"
    );
    exchange(&laptop, &phone);
    let drills = |account: &Account| {
        let day = account.drills.drill_day(today()).unwrap();
        (day.seen, day.total)
    };
    assert_eq!(drills(&own), drills(&other));
    assert!(matches!(drills(&other), (1, 2..)));
    assert_eq!(merge(&other, &send(&own)), [""; 0]);
}

#[test]
fn a_plan_opens_with_its_model_games_where_there_are_no_reference_games() {
    let plan = |app: &TestApp| {
        let opponent = OpponentId::Rival {
            id: rival_called(&app.account(), "Mira"),
        };
        (
            opponent,
            app.account()
                .prepare
                .plan(JobId(-1), opponent, PlayerSide::Black)
                .unwrap()
                .plan,
        )
    };
    let played = |white: &str, result: &str, day: u64| {
        let pgn = format!(
            r#"[White "{white}"] [Black "Master"] [Date "2020.01.{day:02}"] 1. b3 d5 2. Bb2 Nf6 3. e3 {} {result}"#,
            if result == "1-0" { "e6" } else { "Bg4" }
        );
        Game::from_pgn(&pgn).unwrap()
    };
    let (laptop, phone) = pair(|laptop| {
        laptop.add_reference("a.pgn", &[played("Other", "0-1", 1)]);
        import(
            &laptop.account(),
            &Vec::from_iter((1..20).map(|day| played("Mira", "1-0", day))),
        );
        let mira = crate::fixtures::plan(
            "Mira",
            Default::default(),
            crate::fixtures::from_pgn("Mira"),
        );
        laptop.account().rivals.queue_rival(mira).unwrap();
        laptop.settle();
        add_lines(
            &laptop.account(),
            PlayerSide::Black,
            "1. b3 d5 2. Bb2 Nf6 *",
        );
        plan(laptop);
    });
    let (opponent, received) = plan(&phone);
    assert_eq!(received, plan(&laptop).1);
    let cited = &received["points"].as_array().unwrap().last().unwrap()["games"];
    let model = cited.as_array().unwrap().last().unwrap();
    let key = model["source"]["key"].as_u64().unwrap() as u32;
    let (game, ..) = phone
        .account()
        .reports
        .resolve(GameRef::Theirs { opponent, key })
        .unwrap();
    assert_eq!(game.tags.get("White"), Some("Other"));
}

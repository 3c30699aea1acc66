use std::io::Seek;

use copychess_app::{
    drills::DrillOutcome,
    library::{GameId, PgnInput},
    people::Alias,
};
use copychess_chess::PlayerSide;
use jiff::{ToSpan, civil::date};

use crate::{prepare::add_lines, support::TestApp};

fn with_a_mistake() -> TestApp {
    let app = TestApp::new();
    let account = app.account();
    let pgn = "[White \"Bo\"] [Black \"Ada\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    account
        .library
        .import_games([PgnInput::Pasted(pgn.into())])
        .unwrap();
    account.people.claim(Alias::spelling("Ada")).unwrap();
    assert_eq!(
        account
            .reports
            .own_losses(&Default::default())
            .unwrap()
            .report
            .data
            .reviewed,
        0
    );
    account.reports.review_own_games().unwrap();
    while !account.jobs.list().unwrap().is_empty() {
        app.next_event("account-changed");
    }
    app
}

#[test]
fn own_games_are_reviewed_once_and_their_mistakes_go_with_them() {
    let app = with_a_mistake().restart();
    let (account, today) = (app.account(), date(2030, 1, 1));
    account.reports.review_own_games().unwrap();
    assert!(account.jobs.list().unwrap().is_empty());
    let losses = account.reports.own_losses(&Default::default()).unwrap();
    assert_eq!(
        (losses.report.data.losses[0].ply, &losses.ids[..]),
        (Some(5), &[GameId(1)][..])
    );
    assert_eq!(
        account.drills.drill_day(today).unwrap().next.unwrap().task,
        "You played 3... Nf6. Find a better move."
    );
    account.library.delete_games(&[GameId(1)]).unwrap();
    assert_eq!(account.drills.drill_day(today).unwrap().total, 0);
}

#[test]
fn right_answers_come_back_ever_later_and_a_wrong_one_soon() {
    let app = with_a_mistake();
    let (drills, mut today) = (app.account().drills, date(2030, 1, 1));
    let id = drills.drill_day(today).unwrap().next.unwrap().id;
    let mut intervals = Vec::new();
    for tried in ["g7g6", "d8e7", "g7g6"] {
        let days = drills
            .answer_drill(id, Some(tried), today)
            .unwrap()
            .solution
            .unwrap()
            .days;
        assert!(
            drills
                .drill_day(today + (days - 1).days())
                .unwrap()
                .next
                .is_none()
        );
        today += days.days();
        assert_eq!(drills.drill_day(today).unwrap().due, 1);
        intervals.push(days);
    }
    assert!(intervals.is_sorted_by(|a, b| 2 * a < *b), "{intervals:?}");
    let wrong = drills.answer_drill(id, Some("a7a6"), today).unwrap();
    assert_eq!(wrong.outcome, DrillOutcome::Wrong);
    let shown = wrong.solution.unwrap();
    assert!(
        shown.days < intervals[1] && !shown.moves.is_empty(),
        "{shown:?}"
    );
}

#[test]
fn the_likeliest_repertoire_moves_come_first_and_the_schedule_is_backed_up() {
    let app = TestApp::new();
    let (account, today) = (app.account(), date(2030, 1, 1));
    add_lines(
        &account,
        PlayerSide::Black,
        "1. d4 (1. e4 c5) (1. h4 d5) 1... Nf6 *",
    );
    let day = account.drills.drill_day(today).unwrap();
    let drill = day.next.unwrap();
    assert_eq!(
        (day.new, &drill.line.moves[..]),
        (2, &["e2e4".to_owned()][..])
    );
    let answer = |uci| {
        account
            .drills
            .answer_drill(drill.id, Some(uci), today)
            .unwrap()
            .outcome
    };
    assert_eq!(
        [answer("e7e5"), answer("c7c5")],
        [DrillOutcome::AsGood, DrillOutcome::Right]
    );

    let mut backup = tempfile::tempfile().unwrap();
    app.app.back_up(&mut backup).unwrap();
    backup.rewind().unwrap();
    let name = app.app.restore(backup).unwrap();
    let restored = app
        .app
        .roster()
        .unwrap()
        .accounts
        .into_iter()
        .find(|known| known.name == name)
        .unwrap();
    app.app.sign_in(&restored.id, "").unwrap();
    let day = app.account().drills.drill_day(today).unwrap();
    assert_eq!((day.seen, day.new, day.due), (1, 1, 0));
}

#[test]
fn a_drill_is_due_only_while_its_game_is_mine() {
    let app = with_a_mistake();
    let (account, ada) = (app.account(), Alias::spelling("Ada"));
    let total = || account.drills.drill_day(date(2030, 1, 1)).unwrap().total;
    account.rivals.disclaim(&ada).unwrap();
    assert_eq!(total(), 0);
    account.people.claim(Alias::spelling("Bo")).unwrap();
    assert_eq!(total(), 0, "it was the other side's mistake");
    account.rivals.disclaim(&Alias::spelling("Bo")).unwrap();
    account.people.claim(ada).unwrap();
    assert_eq!(total(), 1);
}

#[test]
fn a_drill_that_two_games_earned_outlives_either_with_its_schedule() {
    let app = with_a_mistake();
    let (account, today) = (app.account(), date(2030, 1, 1));
    let again = "[White \"Eva\"] [Black \"Ada\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    account
        .library
        .import_games([PgnInput::Pasted(again.into())])
        .unwrap();
    account.reports.review_own_games().unwrap();
    while !account.jobs.list().unwrap().is_empty() {
        app.next_event("account-changed");
    }
    let drill = account.drills.drill_day(today).unwrap().next.unwrap();
    account
        .drills
        .answer_drill(drill.id, Some("g7g6"), today)
        .unwrap();
    let schedule = || {
        let day = account.drills.drill_day(today).unwrap();
        (day.total, day.seen, day.next_due)
    };
    let before = schedule();
    assert_eq!((before.0, before.1), (1, 1));
    for id in [1, 2] {
        account.library.delete_games(&[GameId(id)]).unwrap();
        assert_eq!(schedule(), before);
        account.bring_back(account.bin().unwrap()[0].item).unwrap();
    }
}

#[test]
fn the_review_of_anothers_games_ends_when_they_are_unlinked() {
    let app = TestApp::new();
    let account = app.account();
    crate::fixtures::import(&account, &crate::fixtures::wins("Mira", "Otto", 0..200));
    account.people.claim(Alias::spelling("Mira")).unwrap();
    account.reports.review_own_games().unwrap();
    while app.next_event("job-progress")["status"]["state"] != "working" {}
    account.rivals.disclaim(&Alias::spelling("Mira")).unwrap();
    while !account.jobs.list().unwrap().is_empty() {
        app.next_event("account-changed");
    }
    account.people.claim(Alias::spelling("Mira")).unwrap();
    assert!(
        account
            .reports
            .own_losses(&Default::default())
            .unwrap()
            .report
            .data
            .reviewed
            < 200
    );
}

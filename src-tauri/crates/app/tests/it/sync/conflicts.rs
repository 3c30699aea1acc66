//! Two devices change one thing before either has heard from the other.

use copychess_app::{
    OpponentId,
    analysis::{BoardEdit, BoardSubject},
    library::GameId,
};
use copychess_chess::PlayerSide::{Black, White};

use super::*;
use crate::{fixtures::library_size, repertoires::first_chapter};

const GAME: &str =
    r#"[Event "Open"] [Round "1"] [White "Ada"] 1. e4 {Best} e5 {Solid} (1... c5) 2. Nf3 *"#;
const FIRST: GameId = GameId(1);

fn set_tag(app: &TestApp, name: &str, value: &str) {
    let tags = vec![(name.into(), value.into())];
    game_board(app, FIRST)
        .edit(BoardEdit::Tags { tags })
        .unwrap();
}

fn comment_on(mut board: Board, san: &str, text: &str) {
    board.go(san);
    comment(&mut board, text);
}

fn edit_at(mut board: Board, san: &str, edit: BoardEdit) {
    board.go(san);
    board.edit(edit).unwrap();
}

fn add_to_chapter(app: &TestApp, moves: &str) {
    let mut board = first_chapter(app);
    board.play(moves);
    board.edit(BoardEdit::Keep).unwrap();
}

fn repertoire(app: &TestApp) -> String {
    let pgn = app.account().repertoires.export(White).unwrap().1;
    pgn.split_once("\n\n")
        .unwrap_or_default()
        .1
        .trim()
        .replace('\n', " ")
}

fn empty_bin(app: &TestApp) {
    for entry in app.account().bin().unwrap() {
        app.account().erase_from_bin(entry.item).unwrap();
    }
}

#[test]
fn changes_to_different_parts_of_a_game_are_all_made() {
    let (laptop, phone) = pair(|laptop| paste(laptop, GAME));
    set_tag(&laptop, "Event", "City Open");
    comment_on(game_board(&laptop, FIRST), "e4", "By test");
    edit_at(game_board(&laptop, FIRST), "c5", BoardEdit::Delete);
    set_tag(&phone, "Round", "2");
    comment_on(game_board(&phone, FIRST), "e5", "");
    game_board(&phone, FIRST).play("e2e4 e7e6");
    exchange(&laptop, &phone);
    assert_eq!(
        game_board(&phone, FIRST).moves(),
        "1. e4 {By test} 1... e5 (1... e6) 2. Nf3 *"
    );
    let tags = phone.account().library.game(FIRST).unwrap().game.tags;
    assert_eq!(
        (tags.get("Event"), tags.get("Round")),
        (Some("City Open"), Some("2"))
    );
}

#[test]
fn changes_to_one_comment_or_tag_are_both_kept() {
    let (laptop, phone) = pair(|laptop| paste(laptop, GAME));
    for (app, text) in [(&laptop, "One"), (&phone, "Two")] {
        comment_on(game_board(app, FIRST), "e4", text);
        set_tag(app, "Event", text);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert_eq!(
        merge(&laptop.account(), &send(&phone.account())),
        [
            "Updated 1 game.",
            "One thing was changed on both devices, and both changes are kept."
        ]
    );
    exchange(&laptop, &phone);
    assert!(
        game_board(&phone, FIRST)
            .moves()
            .starts_with("1. e4 {Two One} 1... e5")
    );
    let tags = phone.account().library.game(FIRST).unwrap().game.tags;
    assert_eq!(
        (tags.get("Event"), tags.get("EventAlso")),
        (Some("Two"), Some("One"))
    );

    comment_on(game_board(&phone, FIRST), "e4", "Settled");
    exchange(&laptop, &phone);
    assert!(
        game_board(&laptop, FIRST)
            .moves()
            .starts_with("1. e4 {Settled} 1... e5")
    );
}

#[test]
fn a_corrected_move_stands_though_the_other_device_wrote_later() {
    let (laptop, phone) = pair(|laptop| paste(laptop, "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0"));
    let mut board = game_board(&laptop, FIRST);
    board.correcting = true;
    board.go("e4");
    board.play("c7c5");
    std::thread::sleep(std::time::Duration::from_millis(2));
    comment_on(game_board(&phone, FIRST), "Nf3", "Usual");
    exchange(&laptop, &phone);
    let moves = game_board(&phone, FIRST).moves();
    assert!(
        moves.starts_with("1. e4 c5 (") && moves.contains("Usual"),
        "{moves}"
    );
}

#[test]
fn two_deletions_leave_no_pass_in_the_main_line() {
    let cases = [
        (
            "1. e4 {Best} e5 (1... c5) (1... -- 2. d4) *",
            ["e5", "c5"],
            "1. e4 {Best} (1. e4 -- 2. d4) *",
        ),
        (
            "1. e4 e5 (1... c5) (1... -- 2. d4) (1... e6) *",
            ["e5", "c5"],
            "1. e4 e6 (1... -- 2. d4) *",
        ),
        (
            "1. e4 (1. d4) (1. -- e5) *",
            ["e4", "d4"],
            "1. e4 (1. -- e5) *",
        ),
    ];
    for (game, deleted, merged) in cases {
        let (laptop, phone) = pair(|laptop| paste(laptop, game));
        for (app, san) in [&laptop, &phone].into_iter().zip(deleted) {
            edit_at(game_board(app, FIRST), san, BoardEdit::Delete);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        for _ in 0..2 {
            exchange(&laptop, &phone);
            let stored = phone
                .account()
                .library
                .game(FIRST)
                .unwrap()
                .game
                .to_stored_pgn();
            assert!(stored.trim_end().ends_with(merged), "{stored}");
        }
    }
}

#[test]
fn a_chapter_keeps_a_promotion_a_deletion_and_a_new_line() {
    let lines = "1. e4 c5 (1... e6 2. d4) (1... d5 2. exd5) 2. Nf3 (2. c3) *";
    let (laptop, phone) = pair(|laptop| drop(add_lines(&laptop.account(), White, lines)));
    edit_at(first_chapter(&laptop), "c3", BoardEdit::Promote);
    edit_at(first_chapter(&laptop), "e6", BoardEdit::Delete);
    edit_at(first_chapter(&laptop), "d5", BoardEdit::Delete);
    add_to_chapter(&phone, "e2e4 c7c5 b1c3");
    add_to_chapter(&phone, "e2e4 d7d5 e4d5 d8d5");
    exchange(&laptop, &phone);
    assert_eq!(
        repertoire(&laptop),
        "1. e4 c5 (1... d5 2. exd5 Qxd5) 2. c3 (2. Nf3) (2. Nc3) *"
    );
}

#[test]
fn a_deletion_travels_but_takes_no_work_that_was_done_since() {
    for is_erased in [false, true] {
        let (laptop, phone) = pair(|laptop| {
            paste(laptop, GAME);
            paste(laptop, "1. d4 d5 *");
            add_lines(&laptop.account(), White, "1. e4 *");
            add_lines(&laptop.account(), Black, "1. d4 d5 *");
            for name in ["Mira", "Noor", "Otto"] {
                queue(&laptop.account(), name);
            }
            laptop.settle();
        });
        let (own, other) = (laptop.account(), phone.account());
        own.library.delete_games(&[FIRST, GameId(2)]).unwrap();
        for chapter in own.repertoires.list().unwrap().chapters {
            own.repertoires.delete_chapter(chapter.id).unwrap();
        }
        for rival in own.rivals.list().unwrap().rivals {
            own.rivals.delete_rival(rival.id).unwrap();
        }
        if is_erased {
            empty_bin(&laptop);
        }
        let is_it = |&id: &GameId| {
            other
                .library
                .game(id)
                .unwrap()
                .game
                .player(shakmaty::Color::White)
                == "Ada"
        };
        comment_on(
            game_board(&phone, all_games(&other).into_iter().find(is_it).unwrap()),
            "Nf3",
            "Since",
        );
        add_to_chapter(&phone, "e2e4 c7c5");
        let mira = OpponentId::Rival {
            id: rival_called(&other, "Mira"),
        };
        other
            .prepare
            .save_note(mira, Black, vec!["e2e4".into()], Some("Since".into()))
            .unwrap();
        pair_with(&other, rival_called(&other, "Noor"), "1");
        // What the app does by itself is no work of the owner's.
        other
            .rivals
            .refresh_rival(rival_called(&other, "Otto"), None)
            .unwrap();
        phone.settle();
        exchange(&laptop, &phone);

        let rivals = own.rivals.list().unwrap().rivals;
        let kept = Vec::from_iter(rivals.iter().map(|it| (&it.name[..], it.model.is_some())));
        assert_eq!(kept, [("Mira", true), ("Noor", true)]);
        assert_eq!(repertoire(&laptop), "1. e4 c5 *");
        assert_eq!(own.repertoires.list().unwrap().chapters.len(), 1);
        assert_eq!(library_size(&own), 3 * 24 + 1);
        assert_eq!(
            contents(&own)
                .iter()
                .filter(|it| it.contains("Since"))
                .count(),
            2
        );
        assert_eq!(other.bin().unwrap().len(), if is_erased { 0 } else { 3 });
    }
}

#[test]
fn a_rival_who_was_added_on_both_devices_is_one_rival() {
    let (laptop, phone) = (TestApp::new(), TestApp::new());
    for (app, text) in [(&laptop, "One"), (&phone, "Two")] {
        let opponent = OpponentId::Rival {
            id: queue(&app.account(), "Mira"),
        };
        app.settle();
        (app.account()
            .prepare
            .save_note(opponent, Black, vec!["e2e4".into()], Some(text.into())))
        .unwrap();
    }
    exchange(&laptop, &phone);
    let [mira] = &phone.account().rivals.list().unwrap().rivals[..] else {
        panic!("there are two");
    };
    let notes = phone
        .account()
        .prepare
        .notes(OpponentId::Rival { id: mira.id }, Black)
        .unwrap();
    assert_eq!(
        (&notes[0].text[..], library_size(&phone.account())),
        ("Two\n\nOne", 24)
    );
}

#[test]
fn a_scoresheet_and_its_broadcast_are_one_game_and_the_next_pairing_stands() {
    let (laptop, phone) = pair(|laptop| {
        pair_with(&laptop.account(), queue(&laptop.account(), "Mira"), "3");
        laptop.settle();
    });
    pair_with(
        &laptop.account(),
        rival_called(&laptop.account(), "Mira"),
        "4",
    );
    let mut sheet = Board::open(&phone, BoardSubject::Pairing);
    sheet.play("e2e4 e7e5 g1f3 b8c6");
    comment(&mut sheet, "From the sheet");
    paste(
        &laptop,
        &sheet
            .sheet
            .pgn
            .replace("From the sheet", "From the broadcast"),
    );
    exchange(&laptop, &phone);
    exchange(&laptop, &phone);
    let own = laptop.account();
    assert_eq!(library_size(&own), 25);
    assert!(
        contents(&own)
            .iter()
            .any(|it| it.contains("the sheet") && it.contains("the broadcast"))
    );
    let next = own.prepare.next_game().unwrap().unwrap();
    assert_eq!((&next.round[..], next.game), ("4", None));
}

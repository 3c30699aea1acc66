use std::collections::BTreeMap;

use copychess_app::{
    Account, Result,
    analysis::{BoardEdit, BoardNode, BoardSubject, TreeView},
    jobs::JobId,
    library::{ExplorerQuery, ExplorerScope, GameId, PgnInput, Query},
    play::find_openings,
    reports::GameRef,
};
use copychess_chess::{MoveLine, PlayerSide};
use copychess_games::{GameFilter, Speed, prelude::*};

use crate::{
    fixtures::{import, library_size, queue, wins},
    support::TestApp,
};

pub const GAME: BoardSubject = BoardSubject::Game {
    game: GameRef::Library { id: GameId(1) },
};
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub struct Board {
    account: Account,
    pub sheet: TreeView,
    /// Every move, as the page keeps them.
    pub nodes: BTreeMap<usize, Option<BoardNode>>,
    pub correcting: bool,
}

impl Board {
    pub fn open(app: &TestApp, subject: BoardSubject) -> Self {
        let account = app.account();
        let sheet = account.analysis.open_board(subject).unwrap();
        Self {
            nodes: sheet.nodes.iter().cloned().collect(),
            sheet,
            account,
            correcting: false,
        }
    }

    pub fn with_game(pgn: &str) -> (TestApp, Self) {
        let app = TestApp::new();
        app.account()
            .library
            .import_games([PgnInput::Pasted(pgn.into())])
            .unwrap();
        let board = Self::open(&app, GAME);
        (app, board)
    }

    pub fn edit(&mut self, edit: BoardEdit) -> Result<()> {
        self.sheet = self.account.analysis.edit_board(
            self.sheet.serial,
            self.sheet.cursor,
            edit,
            self.correcting,
        )?;
        self.nodes.extend(self.sheet.nodes.clone());
        Ok(())
    }

    pub fn play(&mut self, moves: &str) {
        for uci in moves.split(' ') {
            self.edit(BoardEdit::Play {
                moves: vec![uci.into()],
                shown: 1,
            })
            .unwrap();
        }
    }

    pub fn go(&mut self, san: &str) {
        let is_it =
            |(_, node): &(_, &Option<BoardNode>)| node.as_ref().is_some_and(|node| node.san == san);
        self.sheet.cursor = *self.nodes.iter().find(is_it).unwrap().0;
    }

    pub fn moves(&self) -> String {
        self.sheet
            .pgn
            .split_once("\n\n")
            .unwrap()
            .1
            .trim()
            .replace('\n', " ")
    }
}

fn explored(
    account: &Account,
    scope: ExplorerScope,
    side: Option<PlayerSide>,
    filter: GameFilter,
) -> Vec<(String, usize)> {
    let found = account
        .library
        .explore(&ExplorerQuery {
            fen: START.into(),
            scope,
            side,
            filter: copychess_app::library::ExplorerFilter {
                games: filter,
                ..Default::default()
            },
        })
        .unwrap();
    found
        .exploration
        .moves
        .into_iter()
        .map(|mv| (mv.san, mv.outcomes.games))
        .collect()
}

#[test]
fn every_edit_is_saved_and_can_be_undone() {
    let (app, mut board) = Board::with_game("[White \"Bo\"] 1. e4 {[%clk 0:05:00]} e5 2. Nf3 1-0");
    let original = board.moves();
    board.play("e2e4 c7c5 g1f3");
    board
        .edit(BoardEdit::Comment {
            text: "Open } Sicilian".into(),
        })
        .unwrap();
    for nag in [1, 14, 5] {
        board.edit(BoardEdit::Glyph { nag }).unwrap();
    }
    board.go("c5");
    board.play("c2c3");
    board.edit(BoardEdit::Promote).unwrap();
    let edited = board.moves();
    assert!(
        edited.contains("e5 (1... c5 2. c3 (2. Nf3 $5 $14 {Open") && edited.ends_with("2. Nf3 1-0"),
        "{edited}"
    );
    board.edit(BoardEdit::Delete).unwrap();
    assert!(!board.moves().contains("c3"));
    board.edit(BoardEdit::Undo).unwrap();
    assert_eq!(board.moves(), edited);
    while board.sheet.can_undo {
        board.edit(BoardEdit::Undo).unwrap();
    }
    assert_eq!(board.moves(), original);
    board.play("d7d5");
    drop(board);
    assert!(
        Board::open(&app.restart(), GAME)
            .moves()
            .contains("(1... d5)")
    );
}

#[test]
fn a_tree_comes_back_as_it_was_written() {
    let moves = "{Intro.} 1. e4 $1 {Best.} ($142 {Or} 1. d4 -- 2. e4 (2. c4)) {So} 1... e5 (1... e5 2. f4) *";
    let (_app, mut board) = Board::with_game(&format!("[White \"Bo\"] {moves}"));
    board.go("e4");
    board.edit(BoardEdit::Glyph { nag: 14 }).unwrap();
    let stored = board.account.library.game(GameId(1)).unwrap().game;
    let text = stored.to_stored_pgn().replace('\n', " ");
    assert!(text.contains(&moves.replace("$1 {", "$1 $14 {")), "{text}");
}

#[test]
fn the_moves_that_were_played_change_only_when_they_are_being_corrected() {
    let (_app, mut board) =
        Board::with_game("[White \"Bo\"] 1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Ne5 1-0");
    board.go("Ne5");
    assert!(board.edit(BoardEdit::Delete).is_err());
    board.play("c7c5");
    assert!(board.edit(BoardEdit::Promote).is_err());
    assert!(
        board.moves().ends_with("4. Ne5 (4. Ne5 c5) 1-0"),
        "{}",
        board.moves()
    );
    board.edit(BoardEdit::Undo).unwrap();

    board.correcting = true;
    board.go("Nf6");
    board.play("g2g3");
    assert_eq!(board.moves(), "1. d4 d5 2. Nf3 Nf6 3. g3 e6 4. Ne5 1-0");
    board.go("d5");
    board.play("b1c3");
    assert_eq!(
        board.moves(),
        "1. d4 d5 2. Nc3 ({Before the correction:} 2. Nf3 Nf6 3. g3 e6 4. Ne5) 2... Nf6 3. g3 e6 1-0"
    );
}

#[test]
fn a_corrected_game_is_found_by_its_new_positions_alone() {
    let (app, mut board) =
        Board::with_game("[White \"Bo\"] [Date \"2030.01.01\"] 1. Nh3 d5 2. Ng1 1-0");
    let account = app.account();
    import(&account, &wins("Mira", "Otto", 0..230));
    while !account.jobs.list().unwrap().is_empty() {
        app.next_event("account-changed");
    }
    board.correcting = true;
    board.play("g1f3");
    let filter = GameFilter {
        since: "2030".parse().ok(),
        ..GameFilter::default()
    };
    assert_eq!(
        explored(&account, ExplorerScope::Library, None, filter),
        [("Nf3".into(), 1)]
    );
    let all = explored(
        &account,
        ExplorerScope::Library,
        None,
        GameFilter::default(),
    );
    assert_eq!(all.iter().map(|(_, games)| games).sum::<usize>(), 231);
}

#[test]
fn a_scoresheet_is_mine_and_todays_and_its_tags_are_checked() {
    let app = TestApp::new();
    let mut board = Board::open(
        &app,
        BoardSubject::Scoresheet {
            side: PlayerSide::Black,
        },
    );
    assert_eq!(library_size(&app.account()), 0);
    board.correcting = true;
    board.play("e2e4 c7c5");
    let mut tag = |name: &str, value: &str| {
        board.edit(BoardEdit::Tags {
            tags: vec![(name.into(), value.into())],
        })
    };
    for (name, value) in [
        ("Date", "2024-02-30"),
        ("Result", "won"),
        ("WhiteElo", "high"),
        ("FEN", "8/8"),
        ("My tag", "x"),
    ] {
        assert!(tag(name, value).unwrap_err().message.starts_with(name));
    }
    tag("White", "O\"Neil]").and(tag("Result", "0-1")).unwrap();
    let listing = app
        .account()
        .library
        .search_games(&Default::default(), 0, 1);
    let row = &listing.unwrap().games[0];
    assert_eq!(
        (row.white.as_str(), row.black.as_str(), row.won),
        ("O\"Neil]", "Ada", Some(true))
    );
    assert_eq!(row.date, copychess_app::drills::today().to_string());
}

#[test]
fn an_analysis_is_filed_only_when_it_is_kept_and_counts_as_no_game() {
    let app = TestApp::new();
    let mut board = Board::open(
        &app,
        BoardSubject::Analysis {
            line: MoveLine {
                fen: None,
                moves: vec!["e2e4".into()],
            },
        },
    );
    board.play("e2e4");
    board.play("e7e5");
    assert_eq!(library_size(&app.account()), 0);
    board.edit(BoardEdit::Keep).unwrap();
    assert_eq!(
        (&board.sheet.subject, board.moves().as_str()),
        (&GAME, "1. e4 e5 *")
    );
    assert!(
        explored(
            &app.account(),
            ExplorerScope::Library,
            None,
            GameFilter::default()
        )
        .is_empty()
    );
}

#[test]
fn an_edit_never_overwrites_what_an_import_added_meanwhile() {
    let (app, mut board) = Board::with_game("[White \"Bo\"] 1. e4 e5 1-0");
    app.account()
        .library
        .import_games([PgnInput::Pasted(
            "[White \"Bo\"] 1. e4 {Noted.} e5 1-0".into(),
        )])
        .unwrap();
    assert!(
        board
            .edit(BoardEdit::Comment {
                text: "Late".into()
            })
            .is_err()
    );
    assert!(Board::open(&app, GAME).moves().contains("Noted"));
}

#[test]
fn the_explorer_keeps_to_a_rival_a_colour_and_a_speed() {
    let app = TestApp::new();
    let account = app.account();
    let id = queue(&account, "Mira");
    let games = |side, speeds: &[Speed]| {
        let filter = GameFilter {
            speeds: speeds.into(),
            ..GameFilter::default()
        };
        explored(&account, ExplorerScope::Rival { id }, side, filter)
            .iter()
            .map(|(_, games)| games)
            .sum::<usize>()
    };
    app.trained();
    assert_eq!(
        [
            games(None, &[]),
            games(Some(PlayerSide::White), &[Speed::Classical]),
            games(None, &[Speed::Blitz])
        ],
        [24, 12, 0]
    );
    assert!(explored(&account, ExplorerScope::Me, None, GameFilter::default()).is_empty());
    assert!(Board::open(&app, GAME).sheet.is_record);
}

#[test]
fn three_lines_deepen_until_they_are_cancelled() {
    let (app, job) = (TestApp::new(), JobId(-1));
    let account = app.account();
    let line = MoveLine {
        fen: None,
        moves: ["e2e4", "e7e5", "g1f3", "d8g5"].map(String::from).into(),
    };
    let last = std::thread::scope(|scope| {
        let search = scope.spawn(|| account.analysis.analyse_position(job, &line).unwrap());
        while app.next_event("engine-lines")["depth"].as_u64() < Some(8) {}
        account.jobs.cancel(job).unwrap();
        search.join().unwrap()
    });
    assert!(
        last.lines.len() == 3
            && last.lines[0].chances > 90.0
            && last.lines[0].text.starts_with("3. Nxg5")
    );
}

#[test]
fn openings_are_found_by_the_names_that_players_use() {
    for (typed, name) in [
        ("Petroff", "Petrov's Defense"),
        ("QGD", "Queen's Gambit Declined"),
        ("kid saemisch", "King's Indian Defense: Sämisch"),
    ] {
        assert!(find_openings(typed)[0].name.starts_with(name), "{typed}");
    }
    let (app, _) = Board::with_game("1. d4 d5 2. c4 e6 *");
    assert_eq!(
        app.account()
            .library
            .ids_found(&Query {
                text: "QGD".into(),
                ..Query::default()
            })
            .unwrap()
            .len(),
        1
    );
}

use copychess_app::{EngineProgram, ErrorKind, library::Query};
use copychess_opponents::{Legend, Personality, PlayingStyle};

use super::*;

fn engine(program: EngineProgram, level: u8) -> OpponentId {
    OpponentId::Engine(copychess_opponents::EngineSettings {
        program,
        level,
        human: true,
        style: PlayingStyle::Aggressive,
    })
}

fn against(opponent: OpponentId) -> NewGame {
    NewGame {
        opponent,
        ..request(None, "")
    }
}

#[test]
fn every_listed_opponent_replies() {
    let app = TestApp::new();
    let account = app.account();
    let catalogue = account.opponents.opponent_catalogue().unwrap();
    assert_eq!(
        (
            catalogue.legends.len(),
            catalogue.personalities.len(),
            catalogue.engine_ratings.len()
        ),
        (8, 3, 10)
    );
    for listed in catalogue.legends.iter().chain(&catalogue.personalities) {
        account.play.start_game(&against(listed.id)).unwrap();
        exchange(&app, "e2e4");
        let seen = view(&account);
        assert_eq!((&seen.opponent_name, seen.problem), (&listed.name, None));
        assert_eq!(sans(&account).len(), 2, "{}", listed.name);
    }
}

#[test]
fn a_built_in_opponent_is_kept_with_its_game() {
    let legend = Legend::Morphy;
    let personality = Personality::OldReliable;
    for (opponent, name) in [
        (OpponentId::Legend { legend }, "Paul Morphy (model)"),
        (OpponentId::Personality { personality }, "Old Reliable"),
        (engine(EngineProgram::BuiltIn, 3), "Engine level 3"),
    ] {
        let app = started(&against(opponent)).0.restart();
        let account = app.account();
        exchange(&app, "e2e4");
        assert_eq!(view(&account).problem, None);
        account.play.resign().unwrap();
        let pgn = view(&account).result.unwrap().pgn;
        assert!(pgn.contains(&format!("[Black \"{name}\"]")), "{pgn}");
        assert!(!pgn.contains("BlackElo"), "{pgn}");

        let query = Query {
            opponent: Some(opponent),
            ..Query::default()
        };
        assert_eq!(account.library.ids_found(&query).unwrap().len(), 1);
        account.play.rematch(view(&account).game_number).unwrap();
        assert_eq!(view(&account).opponent, opponent);
    }
}

/// Games in the library name their opponents so, and are grouped by that text.
#[test]
fn ids_keep_their_stored_form() {
    for stored in [
        r#"{"kind":"legend","legend":"fischer"}"#,
        r#"{"kind":"personality","personality":"steadyEddie"}"#,
        r#"{"kind":"engine","program":"builtIn","level":4,"human":true,"style":"defensive"}"#,
    ] {
        let id: OpponentId = serde_json::from_str(stored).unwrap();
        assert_eq!(serde_json::to_string(&id).unwrap(), stored);
    }
}

#[test]
fn an_impossible_engine_is_refused() {
    let app = TestApp::new();
    let refusal = |opponent| {
        app.account()
            .play
            .start_game(&against(opponent))
            .unwrap_err()
    };
    for level in [0, 11] {
        assert_eq!(
            refusal(engine(EngineProgram::BuiltIn, level)).message,
            "Choose an engine level from 1 to 10."
        );
    }
    assert_eq!(
        refusal(engine(EngineProgram::Chosen, 5)).kind,
        ErrorKind::NotFound
    );
}

#[cfg(unix)]
mod chosen_engine {
    use std::{fs, io::Cursor, path::PathBuf, process::Command};

    use super::*;

    /// Answers 1. e4 with a6, and quits at its second search.
    const SCRIPT: &str = "#!/bin/sh\nwhile read -r word rest; do case $word in\n\
        uci) echo 'id name Canned'; echo uciok;;\nisready) echo readyok;;\n\
        go) [ -z \"$asked\" ] || exit; asked=1; echo 'info score cp 0 pv a7a6'; echo 'bestmove a7a6';;\n\
        esac; done\n";

    fn choose_canned(app: &TestApp) -> PathBuf {
        let [text, program] = ["text", "engine"].map(|name| app.folder.path().join(name));
        fs::write(&text, SCRIPT).unwrap();
        // Another process writes the program: a file open for writing here could not be run.
        let installed = Command::new("install").args([&text, &program]).status();
        assert!(installed.unwrap().success());
        app.account().opponents.choose_engine(&program).unwrap();
        program
    }

    fn chosen_name(account: &Account) -> Option<String> {
        Some(
            account
                .opponents
                .opponent_catalogue()
                .unwrap()
                .chosen_engine?
                .name,
        )
    }

    #[test]
    fn it_plays_until_it_dies_and_then_the_built_in_one_does() {
        let app = TestApp::new();
        let account = app.account();
        choose_canned(&app);
        account
            .play
            .start_game(&against(engine(EngineProgram::Chosen, 5)))
            .unwrap();
        exchange(&app, "e2e4");
        let seen = view(&account);
        assert_eq!(
            (seen.opponent_name.as_str(), seen.problem),
            ("Canned level 5", None)
        );
        assert_eq!(sans(&account), ["e4", "a6"]);

        exchange(&app, "d2d4");
        assert_eq!(sans(&account).len(), 4);
        let problem = view(&account).problem.unwrap();
        assert!(problem.contains("Canned quit unexpectedly"), "{problem}");
    }

    #[test]
    fn one_that_has_gone_is_reported_before_any_move() {
        let app = TestApp::new();
        fs::remove_file(choose_canned(&app)).unwrap();
        app.account()
            .play
            .start_game(&against(engine(EngineProgram::Chosen, 5)))
            .unwrap();
        let problem = view(&app.account()).problem.unwrap();
        assert!(problem.contains("could not be started"), "{problem}");
        assert!(!problem.contains("os error"), "{problem}");
    }

    #[test]
    fn a_file_that_is_no_engine_is_refused_and_the_choice_stays() {
        let app = TestApp::new();
        let account = app.account();
        let text = choose_canned(&app).with_file_name("text");
        let refusal = account.opponents.choose_engine(&text).unwrap_err().message;
        assert!(refusal.contains("does not work as a UCI engine"));
        assert_eq!(chosen_name(&account).as_deref(), Some("Canned"));
        account.opponents.forget_engine().unwrap();
        assert_eq!(chosen_name(&account), None);
    }

    #[test]
    fn a_backup_does_not_carry_it() {
        let test = TestApp::new();
        choose_canned(&test);
        let mut backup = Cursor::new(Vec::new());
        test.app.back_up(&mut backup).unwrap();
        let restored = test.app.restore(&backup.get_ref()[..]).unwrap();
        let accounts = test.app.roster().unwrap().accounts;
        let copy = accounts.iter().find(|listed| listed.name == restored);
        test.app.sign_in(&copy.unwrap().id, "").unwrap();
        assert_eq!(chosen_name(&test.account()), None);
    }
}

#[test]
fn the_view_says_whether_a_copy_follows_a_real_game_or_theory() {
    let fischer = against(OpponentId::Legend {
        legend: Legend::Fischer,
    });
    let following = |app: &TestApp| serde_json::to_value(view(&app.account()).following).unwrap();
    let (app, account) = started(&fischer);
    assert!(following(&app).is_null());
    // He strays from his own games about one time in twenty.
    let followed = (0..10).find_map(|_| {
        exchange(&app, "e2e4");
        let said = following(&app);
        account.play.take_back().unwrap();
        (said["kind"] == "game").then_some(said)
    });
    let followed = followed.unwrap();
    assert!(
        followed["date"].as_str().unwrap().starts_with("19"),
        "{followed}"
    );
    assert!(followed["against"].is_string() && followed["games"].as_u64() > Some(0));
    assert!(following(&app).is_null());

    let is_theory = |mv: &&str| {
        exchange(&app, mv);
        let said = following(&app);
        account.play.take_back().unwrap();
        said["kind"] == "theory" && said["games"].as_u64() >= Some(3)
    };
    assert!(["a2a3", "d2d3", "c2c3", "e2e3"].iter().any(is_theory));
    for mv in ["b1a3", "a3b1", "g1h3"] {
        exchange(&app, mv);
    }
    assert_eq!(following(&app)["kind"], "guessing");
    account.play.start_game(&request(None, "")).unwrap();
    exchange(&app, "e2e4");
    assert!(following(&app).is_null());
}

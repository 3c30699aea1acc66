use std::path::PathBuf;

use copychess_opponents::{Legend, OpponentId, OpponentSpec, RivalId};

#[test]
fn names_are_read_loosely_and_a_wrong_one_lists_the_right_ones() {
    let legend = Legend::Polgar;
    for name in ["polgar", "Judit Polgar", "JUDIT-POLGAR"] {
        assert_eq!(
            OpponentId::named(name).ok(),
            Some(OpponentId::Legend { legend })
        );
    }
    let error = |name| OpponentId::named(name).unwrap_err().to_string();
    assert!(error("fisher").contains("the names are fischer, carlsen"));
    assert!(error("engine:11").contains("a level from 1 to 10"));
}

#[test]
fn the_command_also_takes_a_rating_or_a_path() {
    let read = |text: &str| text.parse::<OpponentSpec<PathBuf>>();
    assert_eq!(read("1500").unwrap(), OpponentSpec::generic(1500));
    assert_eq!(
        read("./tal").unwrap(),
        OpponentSpec::Rival { id: "./tal".into() }
    );
    let error = |text| read(text).unwrap_err().to_string();
    assert_eq!(error("9000"), "a rating is a whole number from 600 to 2600");
    assert!(error("fisher").starts_with("there is no such file, and there is no opponent"));
}

#[test]
fn every_kind_keeps_its_stored_form() {
    let named = |name| OpponentId::named(name).unwrap();
    for (opponent, stored) in [
        (
            OpponentId::generic(900),
            r#"{"kind":"generic","rating":900}"#,
        ),
        (
            OpponentId::Rival { id: RivalId(3) },
            r#"{"kind":"rival","id":3}"#,
        ),
        (named("tal"), r#"{"kind":"legend","legend":"tal"}"#),
        (
            named("old-reliable"),
            r#"{"kind":"personality","personality":"oldReliable"}"#,
        ),
        (
            named("stockfish:7:human"),
            r#"{"kind":"engine","program":"stockfish","level":7,"human":true,"style":"balanced"}"#,
        ),
    ] {
        assert_eq!(serde_json::to_string(&opponent).unwrap(), stored);
        assert_eq!(
            serde_json::from_str::<OpponentId>(stored).unwrap(),
            opponent
        );
    }
}

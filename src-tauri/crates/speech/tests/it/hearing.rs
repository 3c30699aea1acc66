use copychess_speech::{Guess, Phrase, interpret};
use shakmaty::Chess;

/// What is made of guesses with these probabilities at the start of a game, with "?" for asking first.
fn heard(guesses: &[(&str, f32)]) -> String {
    let guess = |&(text, probability): &(&str, f32)| Guess {
        phrase: Phrase::read(text).unwrap(),
        score: probability.ln(),
    };
    let guesses: Vec<_> = guesses.iter().map(guess).collect();
    interpret(&guesses, Some(&Chess::new())).map_or("nothing".into(), |hearing| {
        format!(
            "{}{}",
            hearing.phrase,
            if hearing.confirm { "?" } else { "" }
        )
    })
}

#[test]
fn two_legal_moves_that_sound_alike_are_asked_about() {
    assert_eq!(heard(&[("d4", 0.6), ("b4", 0.001)]), "d4");
    assert_eq!(heard(&[("d4", 0.4), ("b4", 0.3)]), "d4?");
    assert_eq!(
        heard(&[("knight to f3", 0.4), ("knight f3", 0.3)]),
        "knight to f3"
    );
}

#[test]
fn an_illegal_move_that_was_clearly_said_is_not_bent() {
    assert_eq!(
        heard(&[("knight to d3", 0.7), ("knight to c3", 0.001)]),
        "knight to d3"
    );
    for legal in [0.003, 0.01, 0.03, 0.1] {
        assert_ne!(
            heard(&[("knight to d3", 0.7), ("knight to c3", legal)]),
            "knight to c3"
        );
    }
}

#[test]
fn what_hardly_sounds_like_chess_is_ignored() {
    assert_eq!(heard(&[("e4", 1e-9)]), "nothing");
    assert_eq!(heard(&[]), "nothing");
}

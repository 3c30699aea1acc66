//! A rival can be played at once, with any number of games, and is improved afterwards.

use std::net::TcpListener;

use copychess_app::{
    Account, ErrorKind, OpponentId, RivalId,
    rivals::{PriorChoice, RivalSource, RivalSubject},
};
use copychess_chess::Game;
use copychess_games::{RatingPool, RatingScale};

use crate::{
    fixtures::{from_pgn, import, job_id, plan, queue, rival, wins},
    support::TestApp,
};

/// An app whose improvements wait for Maia, from a loopback server that answers nobody.
fn stalled() -> (TestApp, TcpListener) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let test = TestApp::with(|config| {
        config.maia_url = Some(format!("http://{}", server.local_addr().unwrap()));
    });
    let rivals = test.account().rivals;
    rivals.choose_prior(PriorChoice::Download).unwrap();
    (test, server)
}

fn first_moves(account: &Account, id: RivalId) -> usize {
    let opponent = account.opponents.opponent(OpponentId::Rival { id });
    opponent.unwrap().imitator.policy(&Game::default()).len()
}

fn queued(account: &Account) -> Vec<(String, String)> {
    let jobs = account.jobs.list().unwrap().into_iter();
    jobs.map(|job| (job.kind, job.title)).collect()
}

#[test]
fn a_rival_plays_before_it_is_improved_and_the_next_does_not_wait_for_that() {
    let (test, _server) = stalled();
    let account = test.account();
    let ids = ["Mira", "Noor"].map(|name| {
        let id = queue(&account, name);
        assert_eq!(
            test.finished_job().message,
            format!("{name} is ready to play.")
        );
        assert_eq!(first_moves(&account, id), 20);
        assert!(rival(&account, id).model.unwrap().likeness.is_none());
        id
    });
    account.rivals.rename_rival(ids[0], "Varga").unwrap();
    let improving = |name: &str| ("improve".to_owned(), name.to_owned());
    assert_eq!(queued(&account), [improving("Noor"), improving("Varga")]);

    account.rivals.delete_rival(ids[1]).unwrap();
    assert_eq!(queued(&account), [improving("Varga")]);
    account.jobs.cancel(job_id(&account, ids[0])).unwrap();
    account.rivals.choose_prior(PriorChoice::Without).unwrap();
    drop(account);

    let test = test.restart();
    let account = test.account();
    assert_eq!(first_moves(&account, ids[0]), 20);
    account.jobs.retry(job_id(&account, ids[0])).unwrap();
    assert!(test.improved(ids[0]).model.unwrap().likeness.is_some());
}

#[test]
fn a_draft_that_arrives_as_a_file_is_improved_there() {
    let (laptop, _server) = stalled();
    let id = queue(&laptop.account(), "Mira");
    laptop.finished_job();
    let mut file = Vec::new();
    laptop.account().rivals.export_model(id, &mut file).unwrap();

    let phone = TestApp::new();
    let landed = phone.account().rivals.import_model(&file[..]).unwrap();
    assert!(phone.improved(landed).model.unwrap().likeness.is_some());
}

#[test]
fn a_rival_with_no_games_is_a_typical_player_until_one_comes() {
    let test = TestApp::new();
    let account = test.account();
    let fide = RatingPool::new(RatingScale::Fide, None);
    let add = |value| {
        let rating = fide.rating(value);
        let source = RivalSource::Rating { rating };
        (account.rivals).queue_rival(plan("Ek, Bo", RivalSubject::Player, source))
    };
    assert_eq!(add(3900).unwrap_err().kind, ErrorKind::Invalid);
    let id = add(1950).unwrap();
    let model = test.trained().model.unwrap();
    assert_eq!((model.games, model.rating), (0, fide.rating(1950)));
    let odds = |id| {
        let opponent = account.opponents.opponent(id).unwrap();
        assert_eq!(opponent.own_rating(), fide.rating(1950));
        opponent.imitator.policy(&Game::default())
    };
    let typical = OpponentId::Generic {
        rating: 1950,
        pool: Some(fide),
    };
    assert_eq!(odds(OpponentId::Rival { id }), odds(typical));

    import(&account, &wins("Ek, Bo", "Otto", 0..1));
    let source = vec![from_pgn("Ek, Bo")];
    account.rivals.add_sources(id, source).unwrap();
    let model = test.trained().model.unwrap();
    assert_eq!((model.games, model.rating), (1, fide.rating(1950)));
}

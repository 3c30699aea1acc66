use copychess_app::{
    ErrorKind, OpponentId,
    jobs::JobStatus,
    rivals::{GameFilter, PriorChoice, RivalSubject},
};
use copychess_chess::Game;
use copychess_games::{RatingPool, RatingScale, prelude::*};
use copychess_imitation::PlayerModel;
use sha2::{Digest, Sha256};

use crate::{
    fixtures::{ENOUGH, account_folder, from_pgn, import, job, job_id, plan, queue, rival, wins},
    support::TestApp,
};

#[test]
fn a_player_of_a_file_becomes_an_opponent_under_all_their_spellings() {
    let test = TestApp::new();
    let account = test.account();
    let games = [
        wins("Varga, Mira", "Otto", 0..20),
        wins("Varga,M", "Otto", 20..30),
        wins("Varga,H", "Otto", 30..35),
    ];
    import(&account, &games.concat());
    let id = account
        .rivals
        .queue_rival(plan("Mira", RivalSubject::Player, from_pgn("Varga, Mira")))
        .unwrap();
    assert_eq!(test.trained().model.unwrap().games, 30);

    let test = test.restart();
    let opponent = test
        .account()
        .opponents
        .opponent(OpponentId::Rival { id })
        .unwrap();
    assert_eq!(opponent.imitator.policy(&Game::default()).len(), 20);
    let model = opponent.model.unwrap();
    assert!(
        model
            .games()
            .iter()
            .all(|played| played.game.player(played.side).starts_with("Varga"))
    );
    assert!(model.games().is_sorted_by_key(|played| played.game.date()));
}

#[test]
fn a_rival_that_cannot_be_made_is_refused_and_leaves_nothing() {
    let test = TestApp::new();
    let account = test.account();
    import(&account, &wins("Mira", "Otto", 0..ENOUGH));
    let refusal = |subject, player| {
        account
            .rivals
            .queue_rival(plan("Rival", subject, from_pgn(player)))
            .unwrap_err()
            .kind
    };
    assert_eq!(refusal(RivalSubject::Player, "Nobody"), ErrorKind::NoGames);
    assert_eq!(refusal(RivalSubject::Nemesis, "Mira"), ErrorKind::NoGames);
    assert!(account.rivals.list().unwrap().rivals.is_empty());
}

#[test]
fn a_nemesis_learns_from_the_winners_and_can_be_deepened() {
    let test = TestApp::new();
    let account = test.account();
    let losses = [
        wins("Otto", "Mira", 0..ENOUGH),
        wins("Noor", "Mira", 30..31),
    ]
    .concat();
    let others = [
        wins("Mira", "Pia", 40..45),
        wins("Otto", "Pia", 50..57),
        wins("Noor", "Pia", 60..63),
    ]
    .concat();
    import(&account, &[losses.clone(), others].concat());

    let id = account
        .rivals
        .queue_rival(plan("Nemesis", RivalSubject::Nemesis, from_pgn("Mira")))
        .unwrap();
    assert_eq!(test.trained().model.unwrap().games as usize, losses.len());
    let model = account
        .opponents
        .opponent(OpponentId::Rival { id })
        .unwrap()
        .model
        .unwrap();
    assert!(
        model
            .games()
            .iter()
            .all(|won| won.game.outcome().winner() == Some(won.side))
    );

    // Otto's seven other games join; Noor, who won once, is no frequent winner.
    account
        .rivals
        .queue_rival(plan("Deep", RivalSubject::DeepNemesis, from_pgn("Mira")))
        .unwrap();
    assert_eq!(
        test.trained().model.unwrap().games as usize,
        losses.len() + 7
    );
}

#[test]
fn filters_retrain_from_the_rivals_own_copy_and_a_failure_keeps_the_old_model() {
    let test = TestApp::new();
    let account = test.account();
    import(&account, &wins("Mira", "Otto", 0..60));
    let id = account
        .rivals
        .queue_rival(plan("Mira", RivalSubject::Player, from_pgn("Mira")))
        .unwrap();
    test.trained();
    let since = |date: &str| {
        Some(GameFilter {
            since: date.parse().ok(),
            ..GameFilter::default()
        })
    };

    account.rivals.refresh_rival(id, since("2020-02")).unwrap();
    assert_eq!(test.trained().model.unwrap().games, 29);

    account.rivals.refresh_rival(id, since("2031")).unwrap();
    assert_eq!(test.finished_job().error.unwrap().kind, ErrorKind::NoGames);
    assert!(matches!(job(&account, id), Some(JobStatus::Failed { .. })));
    account.jobs.dismiss(job_id(&account, id)).unwrap();
    let kept = rival(&account, id);
    assert!(job(&account, id).is_none());
    assert_eq!(Some(kept.recipe.filter), since("2020-02"));
    assert_eq!(kept.model.unwrap().games, 29);
}

#[test]
fn a_model_travels_as_one_file_and_can_be_retrained_where_it_lands() {
    let laptop = TestApp::new();
    let id = queue(&laptop.account(), "Mira");
    laptop.trained();
    let mut file = Vec::new();
    laptop.account().rivals.export_model(id, &mut file).unwrap();

    let phone = TestApp::new();
    assert_eq!(
        phone
            .account()
            .rivals
            .import_model(&file[..file.len() - 9])
            .unwrap_err()
            .kind,
        ErrorKind::Damaged
    );
    assert_eq!(
        phone
            .account()
            .rivals
            .import_model(&b"1. e4 *"[..])
            .unwrap_err()
            .kind,
        ErrorKind::Damaged
    );
    assert!(phone.account().rivals.list().unwrap().rivals.is_empty());

    let landed = phone.account().rivals.import_model(&file[..]).unwrap();
    let odds = |test: &TestApp, id| {
        let odds = test
            .account()
            .opponents
            .opponent(OpponentId::Rival { id })
            .unwrap()
            .imitator
            .policy(&Game::default());
        odds.iter()
            .map(|odds| (odds.mv, odds.probability))
            .collect::<Vec<_>>()
    };
    assert_eq!(odds(&phone, landed), odds(&laptop, id));
    phone.account().rivals.refresh_rival(landed, None).unwrap();
    assert_eq!(u64::from(phone.trained().model.unwrap().games), ENOUGH);
}

#[test]
fn the_limit_refuses_another_rival_until_one_is_deleted() {
    let test = TestApp::new();
    let account = test.account();
    assert_eq!(account.rivals.list().unwrap().limit, 20);
    assert_eq!(
        account.rivals.set_model_limit(0).unwrap_err().kind,
        ErrorKind::Invalid
    );
    account.rivals.set_model_limit(1).unwrap();
    let first = queue(&account, "Mira");
    let again = || {
        account
            .rivals
            .queue_rival(plan("Again", RivalSubject::Player, from_pgn("Mira")))
    };
    assert_eq!(again().unwrap_err().kind, ErrorKind::LimitReached);

    account.rivals.delete_rival(first).unwrap();
    let second = again().unwrap();
    assert_ne!(second, first);
    account.rivals.rename_rival(second, " Mira  II ").unwrap();
    assert_eq!(rival(&account, second).name, "Mira II");
}

#[test]
fn offline_a_rival_is_trained_without_the_prior_and_says_so() {
    let test = TestApp::new();
    let account = test.account();
    assert_eq!(account.rivals.list().unwrap().prior, PriorChoice::Undecided);
    let empty = PriorChoice::Folder {
        path: test.folder.path().into(),
    };
    assert_eq!(
        account.rivals.choose_prior(empty).unwrap_err().kind,
        ErrorKind::Invalid
    );

    account.rivals.choose_prior(PriorChoice::Download).unwrap();
    let id = queue(&account, "Mira");
    let model = test.trained().model.unwrap();
    assert_eq!(model.prior, None);
    assert!(model.prior_problem.is_some());

    account.rivals.choose_prior(PriorChoice::Without).unwrap();
    account.rivals.refresh_rival(id, None).unwrap();
    assert_eq!(test.trained().model.unwrap().prior_problem, None);
}

/// The same model as a version with another base network would have made it.
fn on_another_base(model: &[u8]) -> Vec<u8> {
    // The file begins with a magic word, a format number and the checksum of the rest.
    const CHECKSUM: std::ops::Range<usize> = 12..44;
    // In this one, six bytes of name and rating come before the base's fingerprint.
    let other = PlayerModel::typical(
        "A".into(),
        RatingPool::new(RatingScale::Fide, None).rating(2000),
    )
    .to_bytes();
    let is_signature = |bytes: &[u8]| other[CHECKSUM.end + 6..].starts_with(bytes);
    let mut model = model.to_vec();
    let named_at = model
        .windows(CHECKSUM.len())
        .position(is_signature)
        .unwrap();
    model[named_at] ^= 1;
    let checksum = Sha256::digest(&model[CHECKSUM.end..]);
    model[CHECKSUM].copy_from_slice(&checksum);
    model
}

#[test]
fn a_model_whose_base_has_changed_is_retrained_by_itself() {
    let test = TestApp::new();
    let id = queue(&test.account(), "Mira");
    test.trained();
    let mut file = Vec::new();
    test.account().rivals.export_model(id, &mut file).unwrap();
    let outdated = on_another_base(&file);
    let is_current = |test: &TestApp, id| {
        !test
            .account()
            .opponents
            .opponent(OpponentId::Rival { id })
            .unwrap()
            .model
            .unwrap()
            .needs_retraining()
    };

    let test = test.restart_after(|data| {
        let db = rusqlite::Connection::open(account_folder(data).join("store.sqlite")).unwrap();
        db.execute("UPDATE models SET file = ?", [&outdated])
            .unwrap();
    });
    assert!(is_current(&test, test.trained().id));

    let imported = test.account().rivals.import_model(&outdated[..]).unwrap();
    assert_eq!(test.trained().id, imported);
    assert!(is_current(&test, imported));
}

#[test]
fn an_exported_nemesis_comes_back_as_one_and_learns_from_the_winners() {
    let (laptop, phone) = (TestApp::new(), TestApp::new());
    import(&laptop.account(), &wins("Mira", "Otto", 0..12));
    let mut nemesis = plan("Otto's nemesis", RivalSubject::Nemesis, from_pgn("Otto"));
    nemesis.recipe.filter.since = "2019".parse().ok();
    let recipe = nemesis.recipe.clone();
    let id = laptop.account().rivals.queue_rival(nemesis).unwrap();
    laptop.trained();
    let mut file = Vec::new();
    laptop.account().rivals.export_model(id, &mut file).unwrap();

    let account = phone.account();
    let id = account.rivals.import_model(&file[..]).unwrap();
    assert_eq!(rival(&account, id).recipe, recipe);
    import(&account, &wins("Noor", "Otto", 20..23));
    import(&account, &wins("Otto", "Noor", 30..35));
    account
        .rivals
        .add_sources(id, vec![from_pgn("Otto")])
        .unwrap();
    assert_eq!(phone.trained().model.unwrap().games, 15);
}

#[test]
fn a_rival_outlives_the_removal_of_its_first_job() {
    let test = TestApp::new();
    let account = test.account();
    import(&account, &wins("Mira", "Otto", 0..12));
    let mut too_late = plan("Mira", RivalSubject::Player, from_pgn("Mira"));
    too_late.recipe.filter.since = "2031".parse().ok();
    let id = account.rivals.queue_rival(too_late).unwrap();
    assert!(test.finished_job().error.is_some());
    account.jobs.dismiss(job_id(&account, id)).unwrap();
    account
        .rivals
        .refresh_rival(id, Some(GameFilter::default()))
        .unwrap();
    assert_eq!(test.trained().model.unwrap().games, 12);
}

#[test]
fn retraining_takes_the_games_that_the_library_has_gained() {
    let test = TestApp::new();
    let account = test.account();
    let id = queue(&account, "Mira");
    test.trained();
    import(&account, &wins("Mira", "Otto", 50..53));
    assert_eq!(u64::from(rival(&account, id).sources[0].games), ENOUGH + 3);
    account.rivals.refresh_rival(id, None).unwrap();
    assert_eq!(u64::from(test.trained().model.unwrap().games), ENOUGH + 3);
}

//! Rivals by username, and the queue's controls, against a loopback server.

use std::time::Duration;

use copychess_app::{
    ErrorKind, OpponentId, RivalId,
    jobs::JobStatus,
    people::Reach,
    rivals::{GameFilter, Handle, RivalSource, RivalSubject, Site},
};
use copychess_chess::Game;
use copychess_mock_sites::{Fault, MockSites, TOKEN};

use crate::{
    fixtures::{
        ENOUGH, from_pgn, import, job, job_id, library_size, plan, queue, rival, search, wins,
    },
    support::{PATIENCE, TestApp},
};

const EXPORT: &str = "/api/games/user";

pub fn serving(games: Vec<Game>) -> (TestApp, MockSites) {
    let sites = MockSites::start().unwrap();
    sites.add_games(games);
    let test = TestApp::with(|config| {
        config.lichess_url = Some(sites.lichess_url());
        config.chesscom_url = Some(sites.chess_com_url());
        config.broadcasts_url = Some(sites.broadcasts_url());
        config.patience.retry = Duration::from_millis(1);
        config.patience.rate_limit = Duration::from_millis(1);
        config.patience.read_timeout = PATIENCE;
    });
    test.account().services.set_contact("ada").unwrap();
    (test, sites)
}

fn online(site: Site, username: &str, max_games: u32) -> RivalSource {
    RivalSource::Online {
        handle: Handle {
            site,
            username: username.into(),
        },
        max_games,
    }
}

fn queue_online(test: &TestApp, username: &str, max_games: u32) -> RivalId {
    test.account()
        .rivals
        .queue_rival(plan(
            username,
            RivalSubject::Player,
            online(Site::Lichess, username, max_games),
        ))
        .unwrap()
}

/// Queues Mira, and returns once her download has stored some games and is stuck.
fn stuck_download(test: &TestApp, sites: &MockSites) -> RivalId {
    sites.fail(EXPORT, Fault::StallAfter(3_000));
    let id = queue_online(test, "Mira", 100);
    while test.next_event("job-progress")["status"]["games"]
        .as_u64()
        .unwrap_or(0)
        == 0
    {}
    id
}

fn last_export(sites: &MockSites) -> copychess_mock_sites::Request {
    sites
        .requests()
        .into_iter()
        .rfind(|request| request.path.contains(EXPORT))
        .unwrap()
}

#[test]
fn a_refresh_fetches_only_new_games_and_sources_merge() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..40));
    let account = test.account();
    account.services.set_lichess_token(TOKEN).unwrap();
    sites.fail(EXPORT, Fault::CutAfter(2_000));
    sites.fail(EXPORT, Fault::RateLimit(None));
    let id = queue_online(&test, "mira", 30);
    assert_eq!(test.trained().model.unwrap().games, 30);
    assert!(
        last_export(&sites)
            .header("authorization")
            .unwrap()
            .ends_with(TOKEN)
    );

    sites.add_games(wins("Mira", "Otto", 40..45));
    account.rivals.refresh_rival(id, None).unwrap();
    assert_eq!(test.trained().model.unwrap().games, 35);
    assert!(last_export(&sites).query.contains_key("since"));

    sites.add_games(wins("MiraV", "Otto", 50..53));
    import(&account, &wins("Varga, Mira", "Otto", 60..62));
    account
        .rivals
        .add_sources(
            id,
            vec![
                online(Site::ChessCom, "MiraV", 100),
                from_pgn("Varga, Mira"),
            ],
        )
        .unwrap();
    let merged = test.trained();
    assert_eq!(
        merged
            .sources
            .iter()
            .map(|source| source.games)
            .collect::<Vec<_>>(),
        [35, 3, 2]
    );
    assert_eq!(
        (merged.model.unwrap().games, library_size(&account)),
        (40, 40)
    );

    sites.close_account("MiraV");
    account.rivals.refresh_rival(id, None).unwrap();
    assert!(
        test.trained().sources[1]
            .report
            .problem
            .as_ref()
            .unwrap()
            .contains("closed")
    );
}

#[test]
fn dates_choose_which_games_are_downloaded() {
    let (test, _sites) = serving(wins("Mira", "Otto", 0..100));
    let mut february = plan(
        "Mira",
        RivalSubject::Player,
        online(Site::Lichess, "Mira", 30),
    );
    february.recipe.filter = GameFilter {
        since: "2020-02".parse().ok(),
        until: "2020-02".parse().ok(),
        speeds: Vec::new(),
    };
    test.account().rivals.queue_rival(february).unwrap();
    assert_eq!(test.trained().model.unwrap().games, 29);
}

#[test]
fn a_deep_nemesis_downloads_its_frequent_winners() {
    let (test, _sites) = serving(
        [
            wins("Otto", "Mira", 0..ENOUGH),
            wins("Mira", "Pia", 30..35),
            wins("Otto", "Pia", 40..47),
        ]
        .concat(),
    );
    test.account()
        .rivals
        .queue_rival(plan(
            "Nemesis",
            RivalSubject::DeepNemesis,
            online(Site::Lichess, "Mira", 100),
        ))
        .unwrap();
    let nemesis = test.trained();
    assert_eq!(
        nemesis
            .sources
            .iter()
            .map(|source| u64::from(source.games))
            .collect::<Vec<_>>(),
        [ENOUGH, ENOUGH + 7]
    );
}

#[test]
fn a_failed_job_keeps_its_reason_and_can_be_retried() {
    let (test, sites) = serving(Vec::new());
    sites.add_account("Mira");
    let id = queue_online(&test, "Mira", 100);
    assert_eq!(test.finished_job().error.unwrap().kind, ErrorKind::NoGames);

    let test = test.restart();
    assert!(
        matches!(job(&test.account(), id), Some(JobStatus::Failed { error }) if error.message.contains("no games"))
    );
    sites.add_games(wins("Mira", "Otto", 0..ENOUGH));
    test.account()
        .jobs
        .retry(job_id(&test.account(), id))
        .unwrap();
    assert_eq!(test.trained().id, id);
}

#[test]
fn a_download_goes_on_from_where_it_was_after_a_quit() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..40));
    let id = stuck_download(&test, &sites);
    assert!(test.account().opponents.opponents().unwrap().is_empty());
    assert_eq!(
        test.account()
            .opponents
            .opponent(OpponentId::Rival { id })
            .err()
            .unwrap()
            .kind,
        ErrorKind::NotFound
    );

    let test = test.restart();
    assert_eq!(test.trained().model.unwrap().games, 40);
    assert!(last_export(&sites).query.contains_key("until"));
}

#[test]
fn cancelling_frees_the_queue_and_a_retry_finishes_the_job() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..40));
    let (account, stuck) = (test.account(), stuck_download(&test, &sites));
    let next = queue(&account, "Noor");
    assert!(matches!(job(&account, next), Some(JobStatus::Waiting)));

    account.jobs.cancel(job_id(&account, stuck)).unwrap();
    assert_eq!(test.trained().id, next);
    assert!(
        matches!(job(&account, stuck), Some(JobStatus::Failed { error }) if error.kind == ErrorKind::Cancelled)
    );
    account.jobs.retry(job_id(&account, stuck)).unwrap();
    assert_eq!(test.trained().model.unwrap().games, 40);
}

#[test]
fn a_job_moved_to_the_front_runs_first() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..40));
    let (account, first) = (test.account(), stuck_download(&test, &sites));
    let (second, third) = (queue(&account, "Noor"), queue(&account, "Pia"));
    account.jobs.move_to(job_id(&account, third), 0).unwrap();
    assert_eq!(
        [test.trained().id, test.trained().id, test.trained().id],
        [third, first, second]
    );
}

#[test]
fn the_old_model_plays_while_a_refresh_runs() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..ENOUGH));
    let id = queue_online(&test, "Mira", 100);
    test.trained();
    sites.add_games(wins("Mira", "Otto", 30..60));
    sites.fail(EXPORT, Fault::StallAfter(100));
    test.account().rivals.refresh_rival(id, None).unwrap();
    assert!(job(&test.account(), id).is_some());
    assert_eq!(
        test.account()
            .opponents
            .opponent(OpponentId::Rival { id })
            .unwrap()
            .model
            .unwrap()
            .games()
            .len() as u64,
        ENOUGH
    );
}

#[test]
fn linking_a_username_downloads_its_games_and_later_only_the_new_ones() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..6));
    let account = test.account();
    let mira = search(&account, "mira", Reach::Online).players.remove(0);
    account.people.claim(mira.alias).unwrap();
    assert_eq!(test.finished_job().error, None);
    assert_eq!(account.library.own_games(100).unwrap().len(), 6);

    sites.add_games(wins("Mira", "Otto", 6..8));
    account.people.fetch_own_games().unwrap();
    assert_eq!(test.finished_job().error, None);
    assert_eq!(account.library.own_games(100).unwrap().len(), 8);
}

#[test]
fn a_nemesis_learns_from_no_program_and_looks_up_no_anonymous_player() {
    let mut bots = wins("Robo", "Mira", 30..34);
    for game in &mut bots {
        let side = if game.tags.get("White") == Some("Robo") {
            "WhiteTitle"
        } else {
            "BlackTitle"
        };
        game.tags.set(side, "BOT");
    }
    let (test, sites) = serving(
        [
            wins("Otto", "Mira", 0..6),
            wins("Anonymous", "Mira", 10..13),
            wins("lichess AI level 5", "Mira", 20..24),
            bots,
        ]
        .concat(),
    );
    let source = online(Site::Lichess, "Mira", 100);
    test.account()
        .rivals
        .queue_rival(plan("Nemesis", RivalSubject::DeepNemesis, source))
        .unwrap();
    let nemesis = test.trained();
    assert_eq!(
        (nemesis.model.unwrap().games, nemesis.sources.len()),
        (9, 2)
    );
    assert!(
        sites
            .requests()
            .iter()
            .all(|request| !request.path.contains("anonymous"))
    );
}

#[test]
fn a_job_waits_for_a_contact_and_outlives_a_missing_month() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..60));
    let account = test.account();
    account.services.set_contact("").unwrap();
    let source = online(Site::ChessCom, "Mira", 100);
    let id = account
        .rivals
        .queue_rival(plan("Mira", RivalSubject::Player, source))
        .unwrap();
    let error = test.finished_job().error.unwrap();
    assert_eq!(error.kind, ErrorKind::ContactNeeded);
    assert!(error.message.contains("in Settings") && sites.requests().is_empty());

    account.services.set_contact("ada@example.org").unwrap();
    (0..4).for_each(|_| sites.fail("2020/01", Fault::Status(404)));
    let source_after = |started: copychess_app::Result<()>| {
        started.unwrap();
        assert_eq!(test.finished_job().error, None);
        rival(&account, id).sources.remove(0)
    };
    let partial = source_after(account.jobs.retry(job_id(&account, id)));
    assert!(partial.games < 60 && partial.report.problem.unwrap().contains("2020-01"));
    let whole = source_after(account.rivals.refresh_rival(id, None));
    assert_eq!((whole.games, whole.report.problem), (60, None));
}

#[test]
fn bringing_me_up_to_date_keeps_the_usernames_and_amounts_that_i_chose() {
    let games = [wins("Mira", "Otto", 0..12), wins("Alt", "Otto", 20..26)];
    let (test, _sites) = serving(games.concat());
    let account = test.account();
    let username = "Mira".into();
    let site = Site::Lichess;
    account
        .people
        .claim(Handle { site, username }.into())
        .unwrap();
    test.finished_job();
    let me = account.rivals.copy_me(false).unwrap();
    test.trained();
    let chosen = vec![online(site, "Mira", 2000), online(site, "Alt", 100)];
    account.rivals.add_sources(me, chosen.clone()).unwrap();
    test.trained();

    account.rivals.copy_me(false).unwrap();
    let refreshed = test.trained();
    assert_eq!(refreshed.model.unwrap().games, 18);
    assert!(refreshed.sources.into_iter().map(|it| it.source).eq(chosen));
}

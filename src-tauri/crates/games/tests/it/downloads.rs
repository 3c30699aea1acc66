use std::time::Duration;

use copychess_chess::{Eval, Game};
use copychess_games::{
    Cursor, Download, DownloadEvent, DownloadRequest, FetchError, Handle, Patience, RatingScale,
    Site, Sites, SitesConfig, SkipReason, Speed, Token, prelude::*,
};
use copychess_mock_sites::{Fault, MockSites, TOKEN};
use shakmaty::Color;
use tokio::time::{Instant, timeout};

use crate::support::{game, san};

pub const SITES: [Site; 2] = [Site::Lichess, Site::ChessCom];
const PATIENCE: Patience = Patience {
    read_timeout: Duration::from_secs(120),
    retry: Duration::from_millis(2),
    rate_limit: Duration::from_millis(40),
};

/// Game `n` is against `foe{n}`, forty to a month, and every third one is bullet.
pub fn numbered(n: u32) -> Game {
    game(&[
        ("White", "Rival"),
        ("Black", &format!("foe{n}")),
        ("Result", "1-0"),
        ("WhiteElo", "1640"),
        ("Date", &format!("2024.{:02}.01", n / 40 + 1)),
        (
            "TimeControl",
            if n.is_multiple_of(3) { "60+0" } else { "300+0" },
        ),
    ])
}

pub struct Rig {
    pub mock: MockSites,
    pub sites: Sites,
    pub request: DownloadRequest,
}

#[derive(Debug, Default)]
pub struct Fetched {
    pub games: Vec<Game>,
    pub skipped: Vec<SkipReason>,
    pub waits: Vec<(FetchError, Duration)>,
    pub progress: Vec<(u32, u32)>,
    pub cursor: Cursor,
    pub error: Option<FetchError>,
}

impl Rig {
    pub fn new(site: Site, games: u32) -> Self {
        Self::with_patience(site, games, PATIENCE)
    }

    fn with_patience(site: Site, games: u32, patience: Patience) -> Self {
        let mock = MockSites::start().unwrap();
        mock.add_account("Rival");
        mock.add_games((0..games).map(numbered));
        let config = SitesConfig {
            lichess_url: Some(mock.lichess_url()),
            chess_com_url: Some(mock.chess_com_url()),
            patience,
        };
        Self {
            mock,
            sites: Sites::new(config).unwrap().with_contact("me".parse().ok()),
            request: DownloadRequest {
                handle: Handle::parse("rIVAL", site).unwrap(),
                speeds: Vec::new(),
                max: None,
                token: None,
            },
        }
    }

    /// Spoils the next request for games.
    pub fn fail(&self, fault: Fault) {
        let part = match self.request.handle.site {
            Site::Lichess => "/games/user/",
            Site::ChessCom => "/games/2024/",
        };
        self.mock.fail(part, fault);
    }

    fn start(&self, cursor: &Cursor) -> Download {
        let stored = serde_json::to_string(cursor).unwrap();
        self.sites
            .download(self.request.clone(), serde_json::from_str(&stored).unwrap())
    }

    pub async fn fetch(&self) -> Fetched {
        self.fetch_from(&Cursor::default()).await
    }

    pub async fn fetch_from(&self, cursor: &Cursor) -> Fetched {
        drain(&mut self.start(cursor), usize::MAX).await
    }
}

async fn drain(download: &mut Download, enough: usize) -> Fetched {
    let mut fetched = Fetched::default();
    while fetched.games.len() < enough && fetched.error.is_none() {
        match download.next().await {
            Ok(Some(DownloadEvent::Batch(batch))) => {
                fetched.games.extend(batch.games);
                fetched
                    .skipped
                    .extend(batch.skipped.into_iter().map(|skip| skip.reason));
                fetched.progress.push((batch.received, batch.expected));
                fetched.cursor = batch.cursor;
            }
            Ok(Some(DownloadEvent::Waiting { cause, wait })) => fetched.waits.push((cause, wait)),
            Ok(None) => break,
            Err(error) => fetched.error = Some(error),
        }
    }
    fetched
}

impl Fetched {
    pub fn numbers(&self) -> Vec<u32> {
        let number = |game: &Game| game.player(Color::Black)["foe".len()..].parse().unwrap();
        self.games.iter().map(number).collect()
    }
}

pub fn newest_first(numbers: std::ops::Range<u32>) -> Vec<u32> {
    numbers.rev().collect()
}

#[tokio::test]
async fn every_game_arrives_once_across_pages_and_months() {
    for site in SITES {
        let fetched = Rig::new(site, 300).fetch().await;
        assert_eq!(fetched.error, None);
        assert_eq!(fetched.numbers(), newest_first(0..300));
        assert_eq!(fetched.progress.first(), Some(&(0, 300)));
        assert_eq!(fetched.progress.last(), Some(&(300, 300)));
        assert!(fetched.progress.is_sorted());
    }
}

#[tokio::test]
async fn a_game_keeps_its_moves_clocks_scores_and_rating_scale() {
    for (site, scale) in SITES
        .into_iter()
        .zip([RatingScale::Lichess, RatingScale::ChessCom])
    {
        let mut sent = numbered(1);
        sent.plies[0].clock = Some(Duration::from_millis(299_400));
        sent.plies[0].eval = Some(Eval::Centipawns(-31));
        sent.plies[1].eval = Some(Eval::Mate(4));
        let rig = Rig::new(site, 0);
        rig.mock.add_games([sent.clone()]);
        let got = rig.fetch().await.games.remove(0);
        assert_eq!((san(&got), &got.plies), (san(&sent), &sent.plies));
        assert_eq!(got.outcome(), sent.outcome());
        assert_eq!(
            (got.rating_scale(), got.rating(Color::White)),
            (scale, Some(1640))
        );
        assert_eq!(got.time_control(), sent.time_control());
        assert_eq!(got.date().unwrap().to_string(), "2024-01-01 00:00:00");
    }
}

#[tokio::test]
async fn the_limit_counts_usable_games_of_the_chosen_speeds() {
    for site in SITES {
        let mut rig = Rig::new(site, 100);
        let (mut variant, mut aborted) = (numbered(100), numbered(101));
        variant.tags.set("Variant", "atomic");
        aborted.plies.clear();
        rig.mock.add_games([variant, aborted]);
        (rig.request.speeds, rig.request.max) = (vec![Speed::Blitz], Some(4));
        let fetched = rig.fetch().await;
        assert_eq!(fetched.numbers(), [98, 97, 95, 94]);
        let skipped = [SkipReason::NoMoves, SkipReason::Variant("atomic".into())];
        // Lichess itself leaves variants out when it is asked for speeds.
        let sent = if site == Site::Lichess { 1 } else { 2 };
        assert_eq!(fetched.skipped, skipped[..sent]);
        assert_eq!(fetched.progress.last(), Some(&(4, 4)));
        assert!(
            !rig.mock
                .requests()
                .iter()
                .any(|request| request.path.ends_with("2024/02"))
        );
    }
}

#[tokio::test]
async fn a_cancelled_download_resumes_from_its_cursor() {
    for site in SITES {
        let mut rig = Rig::new(site, 400);
        rig.request.max = Some(350);
        let first = drain(&mut rig.start(&Cursor::default()), 10).await;
        assert!(first.games.len() < 350);
        rig.mock.add_games([numbered(400)]);
        let rest = rig.fetch_from(&first.cursor).await;
        assert_eq!(
            [first.numbers(), rest.numbers()].concat(),
            newest_first(50..400)
        );
        assert_eq!(
            rig.fetch_from(&rest.cursor.refreshed()).await.numbers(),
            [400]
        );
    }
}

#[tokio::test]
async fn a_refresh_fetches_only_newer_games() {
    for site in SITES {
        let rig = Rig::new(site, 70);
        let first = rig.fetch().await;
        let asked_before = rig.mock.requests().len();
        let idle = rig.fetch_from(&first.cursor.refreshed()).await;
        assert_eq!((idle.numbers(), idle.error), (vec![], None));
        let asked = rig.mock.requests().pop().unwrap();
        assert!(asked.query.contains_key("since") || asked.header("if-none-match").is_some());

        rig.mock.add_games((70..90).map(numbered));
        let fresh = rig.fetch_from(&idle.cursor.refreshed()).await;
        assert_eq!(fresh.numbers(), newest_first(70..90));
        assert_eq!(fresh.progress.first(), Some(&(0, 20)));
        let asked = rig.mock.requests().split_off(asked_before);
        assert!(
            !asked
                .iter()
                .any(|request| request.path.ends_with("2024/01"))
        );
    }
}

#[tokio::test]
async fn cuts_and_outages_are_retried_without_losing_or_repeating_a_game() {
    for site in SITES {
        let rig = Rig::new(site, 60);
        rig.fail(Fault::CutAfter(2500));
        rig.fail(Fault::Html(502));
        rig.fail(Fault::CutAfter(0));
        let fetched = rig.fetch().await;
        assert_eq!(fetched.numbers(), newest_first(0..60));
        let causes: Vec<_> = fetched.waits.into_iter().map(|(cause, _)| cause).collect();
        let outage = FetchError::Outage { site, status: 502 };
        assert_eq!(
            causes,
            [FetchError::Cut(site), outage, FetchError::Cut(site)]
        );
    }
}

#[tokio::test]
async fn a_stalled_stream_is_given_up_and_asked_for_again() {
    let patience = Patience {
        read_timeout: Duration::from_secs(3),
        ..PATIENCE
    };
    let stall = async |site| {
        let rig = Rig::with_patience(site, 20, patience);
        rig.fail(Fault::StallAfter(1500));
        let fetched = rig.fetch().await;
        assert_eq!(fetched.numbers(), newest_first(0..20));
        assert_eq!(fetched.waits[0].0, FetchError::Stalled(site));
    };
    tokio::join!(stall(Site::Lichess), stall(Site::ChessCom));
}

#[tokio::test]
async fn a_rate_limit_is_waited_out() {
    for (site, retry_after, least) in [
        (Site::Lichess, None, PATIENCE.rate_limit),
        (Site::Lichess, Some(0), PATIENCE.rate_limit),
        (Site::ChessCom, Some(1), Duration::from_secs(1)),
    ] {
        let rig = Rig::new(site, 5);
        rig.fail(Fault::RateLimit(retry_after));
        let started = Instant::now();
        let fetched = rig.fetch().await;
        assert!(started.elapsed() >= least);
        assert_eq!(
            fetched.waits,
            [(FetchError::RateLimited { site, wait: least }, least)]
        );
        assert_eq!(fetched.numbers(), newest_first(0..5));
    }
}

#[tokio::test]
async fn nothing_is_sent_for_a_minute_after_lichess_says_429() {
    let rig = Rig::with_patience(Site::Lichess, 5, Patience::default());
    rig.mock.fail("/api/user/", Fault::RateLimit(None));
    let limited = rig.sites.profile(&rig.request.handle).await.unwrap_err();
    assert_eq!(
        limited.to_string(),
        "Lichess is limiting requests for the next 60 s"
    );
    let again = rig.sites.clone().profile(&rig.request.handle).await;
    assert!(matches!(again, Err(FetchError::RateLimited { .. })));
    assert_eq!(rig.mock.requests().len(), 1);
}

#[tokio::test]
async fn a_second_request_waits_until_the_first_is_cancelled() {
    let rig = Rig::new(Site::Lichess, 20);
    rig.fail(Fault::StallAfter(1500));
    let mut download = rig.start(&Cursor::default());
    drain(&mut download, 1).await;
    let asked = rig.mock.requests().len();
    let look_up = || rig.sites.profile(&rig.request.handle);
    assert!(
        timeout(Duration::from_millis(300), look_up())
            .await
            .is_err()
    );
    assert_eq!(rig.mock.requests().len(), asked);
    drop(download);
    assert_eq!(look_up().await.unwrap().games, 20);
}

#[tokio::test]
async fn the_token_goes_to_lichess_alone_and_is_never_shown() {
    for site in SITES {
        let mut rig = Rig::new(site, 3);
        rig.request.token = Token::new(TOKEN);
        let fetched = rig.fetch().await;
        assert_eq!(fetched.games.len(), 3);
        let sent = rig
            .mock
            .requests()
            .iter()
            .any(|r| r.header("authorization").is_some());
        assert_eq!(sent, site == Site::Lichess);
        assert!(!format!("{:?} {fetched:?}", rig.request).contains(TOKEN));
    }
    for wrong in ["lip_revoked", "lip_two\nlines"] {
        let mut rig = Rig::new(Site::Lichess, 3);
        rig.request.token = Token::new(wrong);
        assert_eq!(rig.fetch().await.error, Some(FetchError::BadToken));
    }
}

use std::time::Duration;

use copychess_games::{Alias, Broadcasts, Patience, prelude::*};
use copychess_mock_sites::{Fault, MockSites};
use copychess_reference::{Result, Update};
use tokio::runtime::Runtime;

use crate::support::{Rig, pgn, quietly};

struct Served {
    rig: Rig,
    sites: MockSites,
    runtime: Runtime,
}

impl Served {
    /// January to March, with a hundred games each.
    fn new() -> Self {
        let (rig, sites, runtime) = (
            Rig::new(),
            MockSites::start().unwrap(),
            Runtime::new().unwrap(),
        );
        let served = Self {
            rig,
            sites,
            runtime,
        };
        (1..=3).for_each(|month| served.publish(month));
        served
    }

    fn publish(&self, month: u64) {
        let games = pgn(100 * month..100 * (month + 1), &[]);
        self.sites
            .add_month(&format!("2026-{month:02}"), &games)
            .unwrap();
    }

    fn with<T>(&self, months: u32, player: Option<&str>, work: impl FnOnce(&Update) -> T) -> T {
        let moment = Duration::from_millis(1);
        let patience = Patience {
            retry: moment,
            rate_limit: moment,
            ..Patience::default()
        };
        let broadcasts = &Broadcasts::new(Some(&self.sites.broadcasts_url()), patience).unwrap();
        let (runtime, players) = (
            self.runtime.handle(),
            player.map(|name| vec![Alias::spelling(name)]),
        );
        quietly(|watcher| {
            work(&Update {
                broadcasts,
                runtime,
                months,
                players,
                watcher,
            })
        })
    }

    fn update(&self, months: u32, player: Option<&str>) -> Result<()> {
        self.with(months, player, |update| {
            self.rig.reference.edit()?.update(update)
        })
    }

    /// Each month that was asked for, and from which byte.
    fn fetched(&self) -> Vec<String> {
        let files = self.sites.requests().into_iter().filter(|it| !it.is_head);
        let told = |it: copychess_mock_sites::Request| {
            let month = it.path.strip_suffix(".pgn.zst")?.rsplit('-').next()?;
            Some(format!(
                "{month} {}",
                it.header("range")?.strip_prefix("bytes=")?
            ))
        };
        files.filter_map(told).collect()
    }
}

#[test]
fn the_newest_come_first_and_later_only_what_is_new() {
    let served = Served::new();
    let offer = |months| {
        served
            .with(months, None, |it| it.offer(&served.rig.reference))
            .unwrap()
    };
    let (one, two) = (offer(1), offer(2));
    assert_eq!((one.months, two.months), (1, 2));
    assert!(one.bytes > Some(1000) && two.bytes > one.bytes);
    assert!(served.fetched().is_empty());

    served.update(2, None).unwrap();
    assert_eq!((offer(2).months, served.rig.games()), (0, 200));
    (4..=6).for_each(|month| served.publish(month));
    served.update(2, None).unwrap();
    assert_eq!(
        served.fetched(),
        ["03 0-", "02 0-", "06 0-", "05 0-", "04 0-"]
    );

    let sources = served.rig.reference.contents().unwrap().sources;
    assert!(sources.len() == 1 && sources[0].credit.unwrap().contains("CC BY-SA 4.0"));
    let undated = &served.rig.games_of("Guest200, Tom")[0];
    assert_eq!(undated.date().unwrap().to_string(), "2026-02");
    assert_eq!(
        served
            .rig
            .folder
            .path()
            .join("reference/downloads")
            .read_dir()
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn a_cut_download_goes_on_from_its_last_byte() {
    let served = Served::new();
    served.sites.fail("2026-03", Fault::CutAfter(700));
    served.update(1, None).unwrap();
    assert_eq!(
        (served.fetched(), served.rig.games()),
        (vec!["03 0-".into(), "03 700-".into()], 100)
    );
}

#[test]
fn a_corrupt_or_missing_month_is_named_and_costs_no_other() {
    let served = Served::new();
    served.sites.fail("2026-03", Fault::Corrupt);
    served.sites.fail("2026-02", Fault::Html(404));
    let message = served.update(3, None).unwrap_err().to_string();
    assert!(
        message.contains("2026-03.pgn.zst did not arrive as") && message.contains("status 404"),
        "{message}"
    );
    assert_eq!(served.rig.games(), 100);
    served.update(3, None).unwrap();
    assert_eq!((served.fetched().len(), served.rig.games()), (5, 300));
}

#[test]
fn a_pause_is_waited_out_but_not_for_ever() {
    let served = Served::new();
    served.sites.fail("list.txt", Fault::RateLimit(None));
    served.sites.fail("2026-03", Fault::RateLimit(None));
    (0..3).for_each(|_| served.sites.fail("2026-02", Fault::RateLimit(None)));
    let message = served.update(3, None).unwrap_err().to_string();
    assert!(message.contains("limiting requests"), "{message}");
    assert_eq!(served.rig.games(), 100);
}

#[test]
fn a_list_that_is_a_web_page_is_refused() {
    let served = Served::new();
    served.sites.fail("sha256sums.txt", Fault::Html(200));
    assert!(served.update(3, None).is_err() && served.fetched().is_empty());
}

#[test]
fn only_chosen_players_are_kept_until_more_are_wanted() {
    let served = Served::new();
    for (player, games) in [
        (Some("Guest301, Tom"), 1),
        (Some("Guest302, Tom"), 2),
        (Some("Dana Orlik"), 100),
        (None, 100),
        (Some("Guest303, Tom"), 100),
    ] {
        served.update(1, player).unwrap();
        assert_eq!(served.rig.games(), games, "{player:?}");
    }
    assert_eq!(served.fetched().len(), 4);
}

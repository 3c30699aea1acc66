//! Games that a site lists out of turn, or holds back, still arrive, and only once.

use copychess_games::{Cursor, Site, Speed};
use copychess_mock_sites::Fault;

use crate::downloads::{Rig, newest_first, numbered};

const NEW_YEAR: i64 = 1_704_067_200_000;
const MINUTE: i64 = 60_000;
const DAY: i64 = 24 * 60 * MINUTE;
const BLITZ: &str = "300+0";
const POSTAL: &str = "-";
const FILTERS: [&[Speed]; 2] = [&[], &[Speed::Blitz, Speed::Correspondence]];

fn lichess(speeds: &[Speed]) -> Rig {
    let mut rig = Rig::new(Site::Lichess, 0);
    rig.request.speeds = speeds.to_vec();
    rig
}

impl Rig {
    fn play(&self, number: u32, control: &str, start: i64, last_move: i64) {
        let mut game = numbered(number);
        game.tags.set("TimeControl", control);
        self.mock
            .add_timed_game(game, NEW_YEAR + start..NEW_YEAR + last_move);
    }

    /// The numbers of the games that arrive, sorted. The cursor is left ready for a refresh.
    async fn update(&self, cursor: &mut Cursor) -> Vec<u32> {
        let fetched = self.fetch_from(cursor).await;
        assert_eq!(fetched.error, None);
        *cursor = fetched.cursor.refreshed();
        let mut numbers = fetched.numbers();
        numbers.sort_unstable();
        numbers
    }
}

#[tokio::test]
async fn paging_skips_nothing_after_a_long_game_or_within_one_second() {
    for speeds in FILTERS {
        let rig = lichess(speeds);
        // Seven end in each second, so a page ends inside one.
        for n in 0..600 {
            rig.play(n, BLITZ, i64::from(n), DAY + i64::from(n) * 143);
        }
        rig.play(600, POSTAL, -DAY, 2 * DAY);
        assert_eq!(
            rig.update(&mut Cursor::default()).await,
            Vec::from_iter(0..=600)
        );
    }
}

#[tokio::test]
async fn a_refresh_gets_the_games_that_were_still_being_played() {
    for speeds in FILTERS {
        let (rig, cursor) = (lichess(speeds), &mut Cursor::default());
        rig.play(0, POSTAL, -9 * DAY, -DAY);
        rig.play(1, POSTAL, -8 * DAY, 2 * MINUTE);
        rig.play(2, BLITZ, 0, 5 * MINUTE);
        assert_eq!(rig.update(cursor).await, [0, 1, 2]);

        rig.play(3, POSTAL, -90 * DAY, DAY);
        // Lost on time, days after its last move.
        rig.play(4, POSTAL, -7 * DAY, -2 * DAY);
        // Begun first, as in a simultaneous display.
        rig.play(5, BLITZ, -MINUTE, 8 * MINUTE);
        rig.play(6, BLITZ, 20 * MINUTE, 25 * MINUTE);
        assert_eq!(rig.update(cursor).await, [3, 4, 5, 6]);
        assert_eq!(rig.update(cursor).await, [0; 0]);
    }
}

#[tokio::test]
async fn a_cursor_stored_by_the_first_release_loses_no_game() {
    let mark = |n: i64| {
        format!(
            r#"{{"time":{},"ids":["g{n:07}"],"archive":null}}"#,
            NEW_YEAR + n * DAY
        )
    };
    let counts = r#""site_count":4,"earlier_site_count":0"#;
    let (first, last) = (mark(0), mark(3));
    // It may have passed over any game between its marks.
    for stored in [
        format!(r#"{{"floor":{last},"newest":null,"oldest":null,"received":0,{counts}}}"#),
        format!(r#"{{"floor":null,"newest":{last},"oldest":{first},"received":2,{counts}}}"#),
    ] {
        for speeds in FILTERS {
            let rig = lichess(speeds);
            for n in 0..4 {
                rig.play(n, BLITZ, i64::from(n) * DAY, i64::from(n) * DAY + MINUTE);
            }
            let cursor = &mut serde_json::from_str(&stored).unwrap();
            assert_eq!(rig.update(cursor).await, [0, 1, 2, 3]);
            assert_eq!(rig.update(cursor).await, [0; 0]);
        }
    }
}

fn withhold(rig: &Rig, month: u32) {
    (0..4).for_each(|_| rig.mock.fail(&format!("2024/0{month}"), Fault::Status(404)));
}

#[tokio::test]
async fn a_missing_month_is_named_and_asked_for_at_each_refresh_until_it_comes() {
    for month in 1..=3 {
        let rig = Rig::new(Site::ChessCom, 120);
        let withheld = (month - 1) * 40..month * 40;
        withhold(&rig, month);
        let first = rig.fetch().await;
        let mut others = newest_first(0..120);
        others.retain(|n| !withheld.contains(n));
        assert_eq!((first.numbers(), &first.error), (others, &None));
        assert_eq!(
            first.cursor.missing_months().unwrap().to_string(),
            format!("Chess.com did not send the games of 2024-0{month}")
        );

        let cursor = &mut first.cursor.refreshed();
        withhold(&rig, month);
        rig.mock.add_games([numbered(120)]);
        assert_eq!(rig.update(cursor).await, [120]);
        assert_eq!(rig.update(cursor).await, Vec::from_iter(withheld));
        assert_eq!(cursor.missing_months(), None);
        assert_eq!(rig.update(cursor).await, [0; 0]);
    }
}

#[tokio::test]
async fn a_month_that_is_partly_held_is_filled_across_refreshes_without_repeats() {
    let (mut rig, cursor) = (Rig::new(Site::ChessCom, 30), &mut Cursor::default());
    rig.update(cursor).await;
    rig.mock.add_games((30..42).map(numbered));
    withhold(&rig, 1);
    assert_eq!(rig.update(cursor).await, [40, 41]);
    rig.request.max = Some(7);
    assert_eq!(rig.update(cursor).await, Vec::from_iter(33..40));
    assert_eq!(rig.update(cursor).await, [30, 31, 32]);
}

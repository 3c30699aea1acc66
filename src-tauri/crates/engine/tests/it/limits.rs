use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use copychess_engine::{Engine, Limit, Query, Resources};
use shakmaty::{Chess, Position};

use crate::position;

/// Nearly every man can be taken, and taken again.
const MELEES: [&str; 3] = [
    "qqqqkqqq/qqrrbbnn/8/8/8/8/NNBBRRQQ/QQQQKQQQ w - - 0 1",
    "k7/1qqqqqqq/qqrrbbnn/8/8/NNBBRRQQ/QQQQQQQ1/7K w - - 0 1",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
];

fn positions() -> impl Iterator<Item = Chess> {
    MELEES.map(position).into_iter().chain([Chess::new()])
}

#[test]
fn a_node_limit_is_never_passed_and_every_line_is_given() {
    for start in positions() {
        for (nodes, lines) in [(0, 1), (1, 3), (300, 200), (5_000, 1), (5_000, 4)] {
            let query = Query::new(&start, &[], Limit::nodes(nodes)).with_lines(lines);
            let last = Engine::built_in().deepen(&query, |_| {});
            assert!(last.nodes <= nodes, "{} of {nodes}", last.nodes);
            assert_eq!(last.lines.len(), lines.min(start.legal_moves().len()));
        }
    }
}

#[test]
fn a_shallow_depth_takes_few_nodes_however_many_men_hang() {
    for start in positions() {
        let last = Engine::built_in().deepen(&Query::new(&start, &[], Limit::depth(3)), |_| {});
        assert!(last.depth <= 3 && last.nodes < 200_000, "{last:?}");
    }
}

#[test]
fn no_time_at_all_searches_nothing_and_still_gives_moves() {
    for start in positions() {
        let query = Query::new(&start, &[], Limit::time(Duration::ZERO)).with_lines(2);
        let last = Engine::built_in().deepen(&query, |_| {});
        assert_eq!((last.nodes, last.lines.len()), (0, 2));
    }
}

#[test]
fn the_flag_ends_a_search_that_has_no_limit_on_all_its_threads() {
    for threads in [1, 3] {
        let (start, stop) = (Chess::new(), AtomicBool::new(false));
        let query = Query {
            stop: Some(&stop),
            ..Query::new(&start, &[], Limit::NONE)
        };
        let mut engine = Engine::with_resources(Resources {
            hash_megabytes: 1,
            threads,
        });
        let last = engine.deepen(&query, |iteration| {
            stop.store(iteration.depth >= 9, Ordering::Relaxed)
        });
        assert_eq!(last.lines.len(), 1);
        assert!((9..=10).contains(&last.depth), "{last:?}");
    }
}

#[test]
fn a_clock_is_never_used_up() {
    for (left, increment, moves_to_go) in [
        (60_000, 0, None),
        (100, 30_000, None),
        (5_000, 0, Some(1)),
        (0, 0, Some(0)),
    ] {
        let [left, increment] = [left, increment].map(Duration::from_millis);
        let time = Limit::clock(left, increment, moves_to_go).time.unwrap();
        assert!(
            time <= left * 2 / 3 && time >= left / 30,
            "{time:?} of {left:?}"
        );
    }
}

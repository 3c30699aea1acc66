//! Sharing long work among threads, with progress and a way to stop.

use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError, mpsc},
    thread,
};

use copychess_engine::Engine;
use rayon::{ThreadPoolBuilder, prelude::*};

/// Told the share of the work that is done; `Break` cancels the rest.
pub type OnProgress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the report was cancelled")]
pub struct Cancelled;

/// Every core on a desktop; a phone keeps one for its interface.
fn thread_count() -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let spare = usize::from(cfg!(any(target_os = "android", target_os = "ios")));
    (cores - spare).clamp(1, 8)
}

/// Does `work` on each item and returns the results in order; `seen` gets each as it comes.
/// The engine starts each item afresh, so results do not depend on the number of threads.
pub(crate) fn par_map<I: Sync, T: Send>(
    items: &[I],
    engine: impl Fn() -> Engine + Sync,
    work: impl Fn(&mut Engine, &I) -> T + Sync,
    seen: impl FnMut(&T) -> ControlFlow<()>,
) -> Result<Vec<T>, Cancelled> {
    par_map_on(thread_count(), items, engine, work, seen)
}

fn par_map_on<I: Sync, T: Send>(
    threads: usize,
    items: &[I],
    engine: impl Fn() -> Engine + Sync,
    work: impl Fn(&mut Engine, &I) -> T + Sync,
    mut seen: impl FnMut(&T) -> ControlFlow<()>,
) -> Result<Vec<T>, Cancelled> {
    // A pool of its own, so that a short report never waits behind a long one.
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1));
    let pool = pool.build().expect("the system can start threads");
    // Engines are used again, as starting another program is slow.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let answer = |item| {
        let spare = idle().pop();
        let mut engine = spare.unwrap_or_else(&engine);
        engine.clear_hash();
        let result = work(&mut engine, item);
        idle().push(engine);
        result
    };
    pool.in_place_scope(|scope| {
        let (sender, finished) = mpsc::channel();
        scope.spawn(move |_| {
            // Sending fails once the receiver has cancelled, and that ends the work.
            let in_order = items.iter().enumerate().par_bridge();
            in_order.try_for_each(|(index, item)| sender.send((index, answer(item))).ok());
        });
        let mut results = Vec::with_capacity(items.len());
        for (index, result) in finished {
            if seen(&result).is_break() {
                return Err(Cancelled);
            }
            results.push((index, result));
        }
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}

/// [`par_map`] with the built-in engine, reporting progress.
pub(crate) fn par_map_built_in<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&mut Engine, &I) -> T + Sync,
    on_progress: OnProgress<'_>,
) -> Result<Vec<T>, Cancelled> {
    let mut done = 0;
    par_map(items, Engine::built_in, work, |_| {
        done += 1;
        on_progress(done as f32 / items.len() as f32)
    })
}

/// Progress through a part of the work, told as progress through the whole.
pub(crate) fn part(
    whole: OnProgress<'_>,
    from: f32,
    to: f32,
) -> impl FnMut(f32) -> ControlFlow<()> {
    move |done| whole(from + (to - from) * done)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use copychess_engine::{Limit, Query};
    use shakmaty::{Chess, Position};

    use super::*;

    #[test]
    fn results_and_their_order_do_not_depend_on_the_threads() {
        let (start, moves) = (Chess::new(), Chess::new().legal_moves());
        let run = |threads| {
            let (started, mut seen) = (AtomicUsize::new(0), 0);
            let engine = || {
                started.fetch_add(1, Ordering::Relaxed);
                Engine::built_in()
            };
            let work = |engine: &mut Engine, mv: &_| {
                engine.analyse(&Query::new(&start, &[*mv], Limit::nodes(2_000)))
            };
            let lines = par_map_on(threads, &moves, engine, work, |_| {
                seen += 1;
                ControlFlow::Continue(())
            });
            assert_eq!(seen, moves.len());
            assert!(started.into_inner() <= threads);
            lines.unwrap()
        };
        assert_eq!(run(1), run(4));
    }

    #[test]
    fn cancelling_leaves_the_rest_undone() {
        let (items, done) = ([(); 100_000], AtomicUsize::new(0));
        let work = |_: &mut Engine, _: &()| done.fetch_add(1, Ordering::Relaxed);
        let results = par_map_on(
            3,
            &items,
            Engine::built_in,
            work,
            |_| ControlFlow::Break(()),
        );
        assert_eq!(results, Err(Cancelled));
        assert!(done.into_inner() < items.len());
    }
}

//! The requests, read on a thread of their own so that `stop` and `isready` are heard at any time.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{output::say, request::Request};

/// As much as a main thread has, for the search's recursion.
const STACK_BYTES: usize = 8 << 20;

enum Event {
    Request(Request),
    EndOfInput,
    WorkDone,
}

/// What cuts a search or a pause short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    Stop,
    PonderHit,
    Quit,
    /// The input has ended, or has gone on to another `go`: no `stop` is to come for this one.
    Abandoned,
}

pub struct Inbox {
    events: Receiver<Event>,
    sender: Sender<Event>,
    /// Requests that came during a search or a pause, in their order.
    waiting: VecDeque<Request>,
    has_ended: bool,
}

/// Says that the work is done even if it panics.
struct Done(Sender<Event>);

impl Drop for Done {
    fn drop(&mut self) {
        // The inbox outlives the work.
        let _ = self.0.send(Event::WorkDone);
    }
}

impl Inbox {
    pub fn open() -> Self {
        let (sender, events) = mpsc::channel();
        let from_input = sender.clone();
        thread::spawn(move || {
            let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
            let requests = lines.filter_map(|line| Request::parse(&String::from_utf8_lossy(&line)));
            let mut events = requests.map(Event::Request).chain([Event::EndOfInput]);
            events.try_for_each(|event| from_input.send(event).ok())
        });
        Self {
            events,
            sender,
            waiting: VecDeque::new(),
            has_ended: false,
        }
    }

    /// None at the end of the input.
    pub fn next(&mut self) -> Option<Request> {
        while self.waiting.is_empty() && !self.has_ended {
            self.receive(Duration::MAX);
        }
        self.waiting.pop_front()
    }

    /// Returns whether the event was the end of some work.
    fn receive(&mut self, within: Duration) -> bool {
        match self.events.recv_timeout(within) {
            Ok(Event::Request(request)) => self.waiting.push_back(request),
            Ok(Event::EndOfInput) => self.has_ended = true,
            Ok(Event::WorkDone) => return true,
            Err(_) => {}
        }
        false
    }

    /// What has been asked of the present `go`. An `isready` is answered on the way.
    pub fn interruption(&mut self) -> io::Result<Option<Interruption>> {
        while let Some(Request::IsReady) = self.waiting.front() {
            self.waiting.pop_front();
            say("readyok")?;
        }
        let interruption = |request: &Request| match request {
            Request::Stop => Some(Interruption::Stop),
            Request::PonderHit => Some(Interruption::PonderHit),
            Request::Quit => Some(Interruption::Quit),
            Request::Go(_) => Some(Interruption::Abandoned),
            _ => None,
        };
        let first = self.waiting.iter().find_map(interruption);
        Ok(first.or(self.has_ended.then_some(Interruption::Abandoned)))
    }

    /// Forgets a `ponderhit`, so that what follows it is heard.
    pub fn take_ponder_hit(&mut self) {
        let is_hit = |request: &Request| matches!(request, Request::PonderHit);
        let first = self.waiting.iter().position(is_hit);
        first.and_then(|index| self.waiting.remove(index));
    }

    /// Does `work` on another thread, and sets its flag at an interruption that `stops` it.
    pub fn during<T: Send>(
        &mut self,
        stops: impl Fn(Interruption) -> bool,
        work: impl FnOnce(&AtomicBool) -> T + Send,
    ) -> io::Result<T> {
        let (stop, done) = (AtomicBool::new(false), Done(self.sender.clone()));
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, || (work(&stop), drop(done)).0)?;
            loop {
                // If nobody reads the output any more, the next line written will say so.
                if self
                    .interruption()
                    .map_or(true, |it| it.is_some_and(&stops))
                {
                    stop.store(true, Ordering::Relaxed);
                }
                if self.receive(Duration::MAX) {
                    return Ok(worker
                        .join()
                        .unwrap_or_else(|it| std::panic::resume_unwind(it)));
                }
            }
        })
    }

    /// Waits for any interruption, or the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let left = || {
            deadline.map_or(Duration::MAX, |at| {
                at.saturating_duration_since(Instant::now())
            })
        };
        while self.interruption()?.is_none() && !left().is_zero() {
            self.receive(left());
        }
        Ok(())
    }
}

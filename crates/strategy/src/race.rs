//! Letting idle threads try one hard puzzle in other ways.

use crate::{CancelFlag, Counters, End, Limits, Search};
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::{panic, thread};

/// The looks at the clock before any rival starts, which come to about a tenth of a second. A puzzle
/// that is solved by then has the same answer on any number of threads.
const HEAD_START: u64 = 1024;

impl Search<'_, '_> {
    /// Calls `turn` until it has an answer. If that takes long, each thread that the limits
    /// [can spare](Limits::with_threads) runs `rival` with its own number, from 1 to `most_rivals`.
    /// The first answer wins, so which one comes may then differ from run to run.
    ///
    /// A turn should take some milliseconds, and is told how many rivals there are. A rival's
    /// counters are added to this search's, and if it breaks, only that rival ends.
    pub fn race<T: Send + Sync>(
        &mut self,
        most_rivals: usize,
        rival: impl Fn(u64, &mut Search<'_, '_>) -> ControlFlow<End, T> + Sync,
        mut turn: impl FnMut(&mut Self, usize) -> ControlFlow<End, Option<T>>,
    ) -> ControlFlow<End, T> {
        let (stop, answer) = (CancelFlag::new(), OnceLock::new());
        let (limits, threads) = (Limits::none().with_cancel(stop.clone()), self.threads());
        let run_rival = |number: u64| -> Counters {
            let algorithm = |search: &mut Search<'_, '_>| {
                drop(answer.set(rival(number, search)?));
                ControlFlow::Continue(())
            };
            Search::run_unchecked(&limits, None, algorithm).counters()
        };
        let own = thread::scope(|scope| {
            // Without this, a panic in a turn would wait for ever for the rivals.
            let stop = StopOnDrop(stop);
            let mut rivals = Vec::new();
            let own = loop {
                match turn(self, rivals.len()) {
                    ControlFlow::Continue(None) if answer.get().is_none() => {}
                    ended => break ended,
                }
                let idle = threads.as_ref().filter(|_| self.polls() >= HEAD_START);
                let idle = std::iter::from_fn(|| idle?.occupy_if_idle());
                for busy in idle.take(most_rivals - rivals.len()) {
                    let (number, run_rival) = (rivals.len() as u64 + 1, &run_rival);
                    let run = move || (run_rival(number), busy).0;
                    rivals.extend(thread::Builder::new().spawn_scoped(scope, run));
                }
            };
            drop(stop);
            for rival in rivals {
                let counters = rival.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                self.guessed(counters.guesses().unwrap_or(0));
                self.backtracked(counters.backtracks().unwrap_or(0));
            }
            own
        });
        let first = own?.or(answer.into_inner());
        ControlFlow::Continue(first.expect("the turns go on until someone has an answer"))
    }
}

struct StopOnDrop(CancelFlag);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;

    /// Races turns that answer 0 at the `last`, against rivals of which only number 2 answers.
    fn winner(threads: &Threads, most_rivals: usize, last: u64) -> (u64, usize) {
        let (_own, mut result) = (threads.occupy(), None);
        let limits = Limits::none().with_threads(threads.clone());
        Search::run_unchecked(&limits, None, |search| {
            let rival = |number, search: &mut Search<'_, '_>| loop {
                if number == 2 {
                    return ControlFlow::Continue(number);
                }
                search.poll()?;
            };
            let (mut turns, mut most_seen) = (0, 0);
            let answer = search.race(most_rivals, rival, |search, rivals| {
                (turns, most_seen) = (turns + 1, rivals);
                search.poll()?;
                ControlFlow::Continue((turns == last).then_some(0))
            })?;
            result = Some((answer, most_seen));
            ControlFlow::Continue(())
        });
        result.unwrap()
    }

    #[test]
    fn idle_threads_join_after_the_head_start_and_are_given_back() {
        let threads = Threads::new(3.try_into().unwrap());
        assert_eq!(winner(&threads, 9, HEAD_START), (0, 0));
        assert_eq!(winner(&threads, 9, u64::MAX).0, 2);
        assert_eq!(winner(&threads, 1, 2 * HEAD_START), (0, 1));
        let _elsewhere = [threads.occupy(), threads.occupy()];
        assert_eq!(winner(&threads, 9, 2 * HEAD_START), (0, 0));
    }
}

use super::{Meeting, threads};
use crate::parallel::{Outlet, ThreadError, pipeline};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::{panic, thread};

#[derive(Debug, PartialEq)]
enum Fault {
    Read,
    Write,
    Threads,
}

impl From<ThreadError> for Fault {
    fn from(_: ThreadError) -> Self {
        Self::Threads
    }
}

type Chunk = Vec<usize>;

/// Reads the numbers below `end`, at most `most` at a time.
fn numbers(
    end: usize,
    most: usize,
) -> impl FnMut(&mut Chunk, usize) -> Result<Option<usize>, Fault> {
    let mut numbers = 0..end;
    move |chunk, size| {
        *chunk = numbers.by_ref().take(size.min(most)).collect();
        Ok((!chunk.is_empty()).then_some(chunk.len()))
    }
}

fn collect(written: &mut Chunk) -> impl FnMut(&mut Chunk) -> Result<(), Fault> {
    |product| {
        written.extend_from_slice(product);
        Ok(())
    }
}

fn copy(chunk: &mut Chunk, mut outlet: Outlet<'_, Chunk>) {
    outlet.product().extend_from_slice(chunk);
}

#[test]
fn keeps_the_order_whether_products_are_flushed_or_handed_in() {
    let work = |chunk: &mut Chunk, mut outlet: Outlet<'_, Chunk>| {
        for &number in &*chunk {
            outlet.product().push(number);
            if number % 97 == 0 {
                thread::yield_now();
            }
            if number % 211 == 0 {
                assert!(outlet.flush().is_continue() && outlet.is_due());
            }
        }
    };
    for count in [1, 2, 7] {
        let mut written = Vec::new();
        pipeline(threads(count), numbers(5000, 13), || work, collect(&mut written)).unwrap();
        assert!(written.into_iter().eq(0..5000), "{count} threads");
    }
}

#[test]
fn one_thread_is_the_callers() {
    let caller = thread::current().id();
    let worker = || {
        assert_eq!(thread::current().id(), caller);
        copy
    };
    pipeline(threads(1), numbers(10, 1), worker, collect(&mut Vec::new())).unwrap();
}

#[test]
fn a_few_slow_items_reach_every_thread() {
    let meeting = Meeting::of(4);
    let work = |_: &mut Chunk, _: Outlet<'_, Chunk>| meeting.attend();
    pipeline(threads(4), numbers(4, 100), || work, collect(&mut Vec::new())).unwrap();
}

#[test]
fn threads_run_only_so_far_ahead_of_a_slow_chunk() {
    let (started, most_ahead) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = |chunk: &mut Chunk, mut outlet: Outlet<'_, Chunk>| {
        started.fetch_add(1, SeqCst);
        outlet.product().reserve_exact((1 << 20) / size_of::<usize>());
        if chunk[0] == 0 {
            while started.load(SeqCst) < 16 {
                thread::yield_now();
            }
            // The others should be waiting by now. This lets any that is not run on.
            (0..1000).for_each(|_| thread::yield_now());
            most_ahead.store(started.load(SeqCst), SeqCst);
        }
    };
    pipeline(threads(3), numbers(500, 1), || work, collect(&mut Vec::new())).unwrap();
    assert_eq!(started.into_inner(), 500);
    assert!(most_ahead.into_inner() <= 16 + 3);
}

#[test]
fn everything_before_a_read_error_is_written() {
    let mut read = numbers(300, 7);
    let read = |chunk: &mut Chunk, size| read(chunk, size)?.ok_or(Fault::Read).map(Some);
    let mut written = Vec::new();
    assert_eq!(pipeline(threads(3), read, || copy, collect(&mut written)), Err(Fault::Read));
    assert!(written.into_iter().eq(0..300));
}

#[test]
fn a_write_error_ends_an_endless_stream() {
    let mut writes = 0;
    let write = |_: &mut Chunk| {
        writes += 1;
        if writes == 5 { Err(Fault::Write) } else { Ok(()) }
    };
    assert_eq!(pipeline(threads(3), numbers(usize::MAX, 9), || copy, write), Err(Fault::Write));
    assert_eq!(writes, 5);
}

#[test]
fn a_panic_reaches_the_caller_and_strands_no_thread() {
    let work = |chunk: &mut Chunk, mut outlet: Outlet<'_, Chunk>| {
        assert_ne!(chunk[0], 3, "on purpose");
        let _ = outlet.flush();
    };
    let run = || pipeline(threads(3), numbers(usize::MAX, 1), || work, collect(&mut Vec::new()));
    assert!(panic::catch_unwind(run).is_err());
}

//! Work on all cores, or in turn where there are no threads, so that the page need not load a thread pool.

use std::sync::Mutex;

use rayon::prelude::*;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");

pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    if HAS_THREADS { rayon::join(first, second) } else { (first(), second()) }
}

/// Frees a large value while the caller goes on.
pub fn discard(value: impl Send + 'static) {
    if HAS_THREADS {
        rayon::spawn(|| drop(value));
    }
}

/// Reading a dense text takes some fifty times its size, so long ones take turns, however many cores there are.
/// `work` must not call on other threads, which may be waiting for their turn.
pub fn in_turn_if_long<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    const LEAST_LONG_BYTES: usize = 1 << 20;
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = (HAS_THREADS && bytes >= LEAST_LONG_BYTES).then(|| TURN.lock());
    work()
}

/// The results, in the order of the items. `work` is also given each item's index.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(usize, &'a T) -> R + Sync) -> Vec<R> {
    let work = |(index, item)| work(index, item);
    if HAS_THREADS {
        items.par_iter().enumerate().map(work).collect()
    } else {
        items.iter().enumerate().map(work).collect()
    }
}

/// Stops at a failure. Items that one thread takes in a row share a state.
pub fn try_each<T: Sync, S, E: Send>(
    items: &[T],
    new_state: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, &T) -> Result<(), E> + Sync + Send,
) -> Result<(), E> {
    if HAS_THREADS {
        return items.par_iter().try_for_each_init(new_state, work);
    }
    let mut state = new_state();
    items.iter().try_for_each(|item| work(&mut state, item))
}

/// The same for items that arrive one after another, and are not all in memory at once.
pub fn try_each_arriving<T: Send, E: Send>(
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync + Send,
) -> Result<(), E> {
    if HAS_THREADS { items.par_bridge().try_for_each(work) } else { items.try_for_each(work) }
}

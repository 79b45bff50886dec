//! Hash collections that iterate in insertion order, which is the same on every target, and sorting.

use std::cmp::Ordering;

use rustc_hash::FxBuildHasher;

pub type Map<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
pub type Set<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// Stable sorts that share one body. The standard ones are compiled anew for each use, at over 1 KB of the page each.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_indexes(self.len(), &|left, right| compare(&self[left], &self[right]));
        permute(sources, &mut |left, right| self.swap(left, right));
    }
}

/// None for a list that is in order already, as most are.
#[inline(never)]
fn sorted_indexes(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut indexes: Vec<usize> = (0..length).collect();
    indexes.sort_by(|left, right| compare(*left, *right));
    indexes
}

/// Brings the item at `sources[place]` to each place, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordering_is_the_standard_stable_sort() {
        for length in 0..40 {
            let mut ours: Vec<(usize, usize)> = (0..length).map(|place| ((place * 7 + length) % 11, place)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|(key, _)| *key);
            standard.sort_by_key(|(key, _)| *key);
            assert_eq!(ours, standard);
        }
    }
}

//! Hash collections that iterate in insertion order, which is the same on every target.

use rustc_hash::FxBuildHasher;

pub type Map<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
pub type Set<T> = indexmap::IndexSet<T, FxBuildHasher>;

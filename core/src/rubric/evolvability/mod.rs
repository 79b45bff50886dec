pub mod copied_share;
pub mod defect_markers;
pub mod leftovers;
pub mod repeated_blocks;
pub mod repeated_pairs;
pub mod repetition;

//! The build tools of the Java platform, which share their packages' names.

pub mod gradle;
pub mod maven;
pub mod names;

use super::Pin;

/// These tools take a plain version as exact. Ranges and words for "the newest" move.
fn pin(version: &str) -> Pin {
    let is_range = version.starts_with(['[', '(', ']']) && version.contains(',');
    let moves = version.ends_with('+') || version.starts_with("latest.") || matches!(version, "LATEST" | "RELEASE");
    Pin::exact_if(!is_range && !moves)
}

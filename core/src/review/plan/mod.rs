//! The plan review: what is wrong with a plan before any work starts.

pub mod reading;

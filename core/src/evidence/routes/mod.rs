//! The requests that shipped source serves.
use super::Evidence;
use crate::{Error, Snapshot};
pub struct Routes {
    pub list: Vec<Route>,
    pub unread: Vec<String>,
}
pub struct Route {
    pub file: String,
    pub line: u32,
    pub method: String,
    pub path: String,
    pub is_mutating: bool,
    pub guard: Guard,
}
#[derive(PartialEq, Eq)]
pub enum Guard {
    Open,
    Unknown,
}
pub fn gather(_: &Snapshot, _: &Evidence) -> Result<Routes, Error> {
    Ok(Routes { list: Vec::new(), unread: vec!["no framework is read yet".to_owned()] })
}

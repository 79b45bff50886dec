//! One file to a command.

mod assess;
mod batch;
pub mod diff;
mod plan;
mod properties;
mod readiness;
mod reference;
mod stop_hook;
mod verify;

use assessor_core::Error;

use crate::arguments::{Arguments, Command};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Pass = 0,
    Fail = 1,
    /// Could not assess.
    Error = 2,
}

impl Exit {
    pub fn of(succeeds: bool) -> Self {
        if succeeds { Self::Pass } else { Self::Fail }
    }
}

pub fn run(arguments: Arguments) -> Result<Exit, Error> {
    let Arguments { command, assess } = arguments;
    if let Some(notice) = crate::disk::git_variables::unread_notice() {
        crate::console::note(&notice);
    }
    match command {
        None if assess.fingerprint => reference::fingerprint(assess.rules.spec),
        None if assess.subjects.len() > 1 => batch::run(&assess),
        None => assess::run(&assess),
        Some(Command::Explain(explain)) => reference::explain(&explain),
        Some(Command::Diff(diff)) => diff::run(&diff),
        Some(Command::Verify(verify)) => verify::run(&verify),
        Some(Command::Plan(plan)) => plan::run(&plan),
        Some(Command::Properties(properties)) => properties::run(&properties),
        Some(Command::Readiness(readiness)) => readiness::run(&readiness),
        Some(Command::Mcp) => crate::mcp::serve().map(|()| Exit::Pass),
        Some(Command::StopHook(hook)) => stop_hook::run(&hook),
        Some(Command::Completions { shell }) => reference::completions(shell),
        Some(Command::Man) => reference::manual(),
    }
}

//! The `assessor` command.

mod arguments;
mod commands;
mod console;
mod disk;
mod mcp;
mod output;
mod plan_file;
mod readiness;
mod remote;
mod reply;
mod subject;

use std::process::ExitCode;

use crate::arguments::Arguments;

/// An assessment makes a few hundred thousand small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let exit = Arguments::read().and_then(commands::run).unwrap_or_else(|error| {
        console::error(&error);
        commands::Exit::Error
    });
    ExitCode::from(exit as u8)
}

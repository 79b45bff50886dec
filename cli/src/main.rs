//! The `assessor` command.

mod disk;

use std::path::PathBuf;
use std::process::ExitCode;

use assessor_core::{Options, Release, assess};
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    path: PathBuf,
    #[arg(long)]
    json: bool,
    #[arg(long)]
    spec: Option<String>,
    #[arg(long)]
    rev: Option<String>,
    #[arg(long)]
    untracked: bool,
    #[arg(long)]
    no_history: bool,
}

fn run(arguments: Arguments) -> Result<bool, assessor_core::Error> {
    let selection = disk::Selection { rev: arguments.rev, untracked: arguments.untracked };
    let opened = disk::open(&arguments.path, &selection)?;
    opened.notices.iter().for_each(|notice| eprintln!("{notice}"));
    let mut options = Options::default();
    options.release = arguments.spec.as_deref().map(Release::named).transpose()?;
    options.no_history = arguments.no_history;
    let report = assess(&opened.snapshot, &options)?;
    println!("{}", report.to_canonical_json());
    Ok(report.verdict.badge)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("assessor: {error}");
            ExitCode::from(2)
        }
    }
}

//! Compares the lexers with tree-sitter on every source file under a folder.
//!
//!     cargo run --release -p assessor-oracle --example compare -- FOLDER

#[path = "../comparison/mod.rs"]
mod comparison;

use std::collections::BTreeMap;
use std::process::ExitCode;

use comparison::{Comparison, compare};

#[derive(Default)]
struct Tally {
    agreeing: u32,
    differing: u32,
    unparsed: u32,
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args().nth(1) else {
        eprintln!("usage: compare FOLDER");
        return ExitCode::from(2);
    };
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for (path, text) in comparison::files_below(folder.as_ref()) {
        let Some((language, comparison)) = compare(&path, &text) else { continue };
        let tally = tallies.entry(language).or_default();
        match comparison {
            Comparison::Agrees => tally.agreeing += 1,
            Comparison::Unparsed => tally.unparsed += 1,
            Comparison::Differs(difference) => {
                tally.differing += 1;
                println!("{path}: {difference}");
            }
        }
    }
    for (language, Tally { agreeing, differing, unparsed }) in &tallies {
        let compared = agreeing + differing;
        let percent = 100.0 * f64::from(*agreeing) / f64::from(compared.max(1));
        println!(
            "{language:<10} {agreeing:>5} of {compared:>5} files agree ({percent:.2}%); tree-sitter rejects {unparsed} more"
        );
    }
    if tallies.is_empty() {
        eprintln!("{folder} holds no source file in a language that has a grammar here");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

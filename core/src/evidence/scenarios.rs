//! Gherkin's scenarios, which are tests where something carries out their steps.

use super::{File, Files, Packages};
use crate::collections::Set;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::Term;

const STEP_PACKAGES: &[&str] = &["*karate*", "*/mink*", "aruba", "*-steps", "*_steps", "*/*-tests", "behatch/*"];
const LEAST_LINES: u32 = 4;

pub const TERMS: &[Term] = &[
    Term::List("dependencies that bring the steps of scenarios", STEP_PACKAGES),
    Term::Number("least lines of a feature that is not in English", LEAST_LINES as u64),
];

pub fn is_feature(file: &File) -> bool {
    file.role.is_judged() && path::extension(&file.path) == "feature"
}

/// It is a feature with a `Then`, or one in a language whose keywords are not known.
pub fn states_outcome(file: &File) -> bool {
    let says = |keyword| file.words().any(|word| word == keyword);
    is_feature(file) && (says("Then") || !says("Feature") && file.text_lines >= LEAST_LINES)
}

/// A dependency is known to bring steps, or the runner's settings name a class of them that is not here.
pub fn borrows_steps(files: &Files, packages: &Packages) -> bool {
    let own: Set<&str> = files.iter().map(|file| path::stem(&file.path)).collect();
    let mut settings = files.iter().filter(|file| path::name(&file.path).starts_with("behat.")).flat_map(File::words);
    let mut dependencies = packages.iter().flat_map(|package| &package.manifest.dependencies);
    settings.any(|word| word.ends_with("Context") && word != "FeatureContext" && !own.contains(word))
        || dependencies.any(|dependency| fits_any(&dependency.name, STEP_PACKAGES))
}

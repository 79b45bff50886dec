//! Files that a runner takes for tests, though their cases or their checks stand elsewhere.

use super::files::Reading;
use super::{Evidence, File, Role, roles, scenarios};
use crate::collections::Set;
use crate::language::Name;
use crate::path;
use crate::rubric::Term;

const REGISTRARS: &[&str] = &["add_test", "TESTS"];
const CASE_EXTENSIONS: &[&str] = &["test", "txtar", "slt", "trycmd", "golden", "exp", "expected"];

pub const TERMS: &[Term] = &[
    Term::List("words by which a build registers programs as tests", REGISTRARS),
    Term::List("extensions of data files that each hold a case", CASE_EXTENSIONS),
];

/// How many there are besides the suite's own files.
pub fn count(evidence: &Evidence) -> usize {
    let files = &evidence.files;
    let accepted: Set<usize> = evidence.tests.files.iter().copied().collect();
    let (mut suites, mut bases, mut registered) = (Set::default(), Set::default(), Set::default());
    for (index, file) in files.iter().enumerate() {
        for class in file.code.iter().flat_map(|code| &code.classes) {
            suites.extend(accepted.contains(&index).then(|| Name::of(&class.name)));
            bases.extend(class.bases.iter().copied());
        }
        if file.words().any(|word| REGISTRARS.contains(&word)) {
            registered.extend(file.words().map(path::stem));
        }
    }
    let is_test = |file: &File| {
        let Some(code) = file.code.as_ref().filter(|_| file.role == Role::Test) else { return false };
        let mut leaves = code.classes.iter().filter(|class| !bases.contains(&Name::of(&class.name)));
        code.is_program && !code.calls.is_empty() && registered.contains(path::stem(&file.path))
            || leaves.any(|class| {
                let is_filled = class.name.ends_with("TestCase") && !code.functions.is_empty();
                class.bases.iter().any(|base| is_filled || suites.contains(base))
            })
    };
    let others = files.iter().enumerate().filter(|(index, _)| !accepted.contains(index));
    others.filter(|(_, file)| is_test(file) || holds_case(file) || scenarios::states_outcome(file)).count()
}

/// A data file among the tests that one of them plays through. Fixtures are not read, and are taken to be filled.
fn holds_case(file: &File) -> bool {
    CASE_EXTENSIONS.contains(&path::extension(&file.path))
        && !path::name(&file.path).starts_with('.')
        && (file.role == Role::Fixture || file.role.is_judged() && roles::is_among_tests(&file.path))
        && (file.text_lines > 0 || file.reading == Reading::NotNeeded)
}

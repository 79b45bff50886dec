//! The programs and scripts that a build runs as tests, and judges by how they end.

use super::{File, Files, Role, tests, work};
use crate::collections::Set;
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const AUTOMAKE_LISTS: &[&str] = &["TESTS", "check_PROGRAMS", "test_programs"];
const REGISTRARS: &[(&str, &[&str])] = &[("CMakeLists.txt", &["add_test"]), ("meson.build", &["test"])];

pub const TERMS: &[Term] = &[
    Term::List("Automake's lists of tests", AUTOMAKE_LISTS),
    Term::Table("other build files, with their commands that register a test", REGISTRARS),
    Term::Group(work::TERMS),
];

/// The indexes of those that do some work.
pub fn find(files: &Files) -> Set<usize> {
    // Paths without their extensions, and the names that a build with tests mentions.
    let (mut listed, mut mentioned) = (Set::<String>::default(), Set::<&str>::default());
    for build in files.iter().filter(|file| file.role.is_judged()) {
        let name = path::name(&build.path);
        if name == "Makefile.am" {
            let paths = automake_tests(build).filter_map(|word| path::join(path::parent(&build.path), word));
            // Several tests may be links to one script.
            listed.extend(
                paths.filter_map(|path| files.real_path(&path)).map(|path| without_extension(&path).to_owned()),
            );
        } else if let Some((_, commands)) = REGISTRARS.iter().find(|(known, _)| *known == name)
            && build.words().any(|word| commands.contains(&word))
        {
            mentioned.extend(build.words().map(path::stem));
        }
    }
    let is_test = |file: &File| {
        let is_program = file.code.as_ref().map_or(file.role != Role::Configuration, |code| code.is_program);
        let is_registered = listed.contains(without_extension(&file.path))
            || file.role == Role::Test && file.code.is_some() && mentioned.contains(path::stem(&file.path));
        is_registered
            && is_program
            && matches!(file.role, Role::Source | Role::Test | Role::Configuration)
            && !tests::only_sets_up(&file.path)
            && work::is_done_by(file)
    };
    (0..files.len()).filter(|&index| is_test(&files[index])).collect()
}

fn automake_tests(build: &File) -> impl Iterator<Item = &str> {
    let tasks = build.automation.iter().flat_map(|facts| &facts.tasks).flat_map(|(_, tasks)| tasks);
    let lists = tasks.flat_map(|tasks| &tasks.variables).filter(|(name, _)| is_one_of(name, AUTOMAKE_LISTS));
    lists.flat_map(|(_, value)| value.split_whitespace()).map(|word| word.trim_end_matches("${EXEEXT}"))
}

fn without_extension(path: &str) -> &str {
    path[..path.len() - path::extension(path).len()].trim_end_matches('.')
}

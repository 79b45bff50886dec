//! Whether a shell script is the project's source, or only builds, checks and ships it.

use super::{File, Role, roles};
use crate::automation::words::{CHORE_WORDS, has_part, names_tests, program_name};
use crate::automation::wrappers::is_known;
use crate::automation::{checks, shell};
use crate::collections::Set;
use crate::rubric::Term;
use crate::spelling::is_one_of;
use crate::{language, path};

const WRAPPERS: &[&str] = &[
    "gradlew",
    "mvnw",
    "configure",
    "autogen",
    "install-sh",
    "ltmain",
    "config.guess",
    "config.sub",
    "depcomp",
    "missing",
    "test-driver",
    "dotnet-install",
];
const CHORES: &[&str] = &[
    "build",
    "compile",
    "ci",
    "lint",
    "format",
    "fmt",
    "check",
    "test",
    "tests",
    "coverage",
    "release",
    "publish",
    "deploy",
    "setup",
    "bootstrap",
    "install",
    "uninstall",
    "clean",
    "entrypoint",
];
const CHORE_FOLDERS: &[&str] = &["ci", "docker", "packaging", "debian"];

pub const TERMS: &[Term] = &[
    Term::List("scripts that wrap a build tool", WRAPPERS),
    Term::List("names of scripts for chores, unless a test names them", CHORES),
    Term::List("folders of such scripts, besides dot folders", CHORE_FOLDERS),
];

/// Scripts are source where they hold more code than all other languages do, or where a shell test names them.
pub fn settle(files: &mut [File]) {
    let tests = files.iter().filter(|file| is_script(file)).filter_map(|file| file.code.as_deref());
    let tested: Set<Box<str>> =
        tests.filter(|code| !code.cases.is_empty()).flat_map(|code| code.strings.iter().cloned()).collect();
    let is_tested = |file: &File| tested.contains(path::name(&file.path));
    let lines = |is_counted: &dyn Fn(&File) -> bool| -> u64 {
        files.iter().filter(|file| !file.is_aside && is_counted(file)).map(|file| u64::from(file.text_lines)).sum()
    };
    let is_shell_project = lines(&|file| is_script(file) && role_of(file, true, is_tested(file)) == Role::Source)
        > lines(&|file| !is_script(file) && file.role == Role::Source);
    for file in files.iter_mut().filter(|file| is_script(file)) {
        file.role = role_of(file, is_shell_project, is_tested(file));
    }
}

/// Whether more of what the project ships is in a language that this release does not read than in those that it does.
pub fn is_mostly_unread(files: &[File]) -> bool {
    let is_program = |file: &File| file.automation.as_ref().is_some_and(|facts| facts.text.starts_with("#!"));
    let (mut read, mut unread) = (0, 0);
    for file in files.iter().filter(|file| !file.is_aside) {
        let is_source = file.role == Role::Source
            || file.role == Role::Configuration && is_program(file) && roles::of_code(&file.path) == Role::Source;
        match file.language {
            Some(_) if file.role == Role::Source => read += u64::from(file.text_lines),
            None if is_source && !is_chore(&file.path) && !is_wrapper(&file.path) => {
                unread += u64::from(file.text_lines)
            }
            _ => {}
        }
    }
    unread > read
}

fn is_wrapper(path: &str) -> bool {
    WRAPPERS.contains(&path::name(path)) || WRAPPERS.contains(&path::stem(path))
}

fn is_script(file: &File) -> bool {
    file.language.is_some_and(language::is_shell)
        && matches!(file.role, Role::Source | Role::Test | Role::Configuration)
}

fn role_of(file: &File, is_shell_project: bool, is_tested: bool) -> Role {
    let (path, code) = (file.path.as_str(), file.code.as_deref());
    let has_cases = code.is_some_and(|code| !code.cases.is_empty());
    let is_plain = !matches!(path::extension(path), "bats" | "zunit" | "t" | "test");
    match roles::of_code(path) {
        _ if is_wrapper(path) || code.is_none_or(|code| code.is_generated) => Role::Configuration,
        // Beside another language, `test.sh` only starts that language's tests.
        Role::Test if is_shell_project || !is_chore(path) || !is_plain => Role::Test,
        Role::Test if judges_by_itself(file) => Role::Test,
        Role::Source if has_cases => Role::Test,
        Role::Source if is_shell_project && (is_tested || !is_chore(path)) => Role::Source,
        Role::Source if is_tested && !is_chore(path) => Role::Source,
        _ => Role::Configuration,
    }
}

/// It starts no runner and does no other chore, and has several checks or compares an output.
fn judges_by_itself(file: &File) -> bool {
    let (Some(code), Some(facts)) = (&file.code, &file.automation) else { return false };
    let compares = code.strings.iter().any(|word| matches!(&**word, "diff" | "cmp"));
    let starts_runner = |command: &shell::Command| {
        !checks::CHORES.contains(&command.program())
            && command.words.iter().any(|word| {
                checks::always_tests(program_name(word)) || names_tests(word) && is_known(command.program())
            })
    };
    code.assertions > u32::from(!compares)
        && !has_part(path::stem(&file.path), CHORE_WORDS)
        && !shell::commands(&facts.text).iter().any(starts_runner)
}

/// `build.sh`, `run-tests.sh` and `ci/anything`, but not `test_cart.sh` or `git-release`.
fn is_chore(path: &str) -> bool {
    let stem = path::stem(path);
    let stem = ["run-", "run_", "docker-"].iter().find_map(|start| stem.strip_prefix(start)).unwrap_or(stem);
    let first_word = stem.split(['-', '_']).next().filter(|word| !word.starts_with("test")).unwrap_or(stem);
    is_one_of(first_word, CHORES)
        || path::folders(path).any(|folder| folder.starts_with('.') || CHORE_FOLDERS.contains(&folder))
}

//! Questions asked of a command's words.

use crate::spelling::is_one_of;

pub const PROGRAM_EXTENSIONS: &[&str] = &[".exe", ".cmd", ".bat", ".phar", ".js", ".mjs", ".cjs"];
pub const TEST_WORDS: &[&str] = &[
    "test",
    "tests",
    "spec",
    "specs",
    "e2e",
    "unit",
    "unittest",
    "unittests",
    "runtests",
    "testsuite",
    "selftest",
    "testrunner",
];
/// Beside a test word, these name the work around tests.
pub const CHORE_WORDS: &[&str] = &[
    "setup", "install", "prepare", "seed", "generate", "gen", "clean", "cleanup", "teardown", "report", "reporter",
    "results", "result", "publish", "upload", "summary", "deps", "data", "fixtures", "lint", "format", "build",
    "compile", "server", "env", "db", "update", "download", "create", "start", "stop", "wait", "split",
];

/// A command line's arguments, sorted by kind.
#[derive(Default)]
pub struct Arguments<'a> {
    pub operands: Vec<&'a str>,
    options: Vec<(&'a str, &'a str)>,
    /// What follows `--`, or the last operand that was asked for.
    pub rest: &'a [String],
}

impl<'a> Arguments<'a> {
    /// Reads the words after the program. The options in `valued` take the next word.
    pub fn of(words: &'a [String], valued: &[&str]) -> Self {
        Self::up_to(usize::MAX, words, valued)
    }

    pub fn up_to(most_operands: usize, words: &'a [String], valued: &[&str]) -> Self {
        let mut arguments = Self::default();
        let mut words = words.get(1..).unwrap_or_default().iter();
        while arguments.operands.len() < most_operands
            && let Some(word) = words.next().filter(|word| *word != "--")
        {
            if !word.starts_with('-') {
                arguments.operands.push(word);
            } else if valued.contains(&word.as_str()) {
                arguments.options.push((word, words.next().map_or("", String::as_str)));
            } else {
                arguments.options.push(word.split_once('=').unwrap_or((word, "")));
            }
        }
        arguments.rest = words.as_slice();
        arguments
    }

    pub fn values(&self, names: &'static [&str]) -> impl Iterator<Item = &'a str> {
        self.options.iter().filter(move |(name, _)| names.contains(name)).map(|(_, value)| *value)
    }

    pub fn value(&self, names: &'static [&str]) -> Option<String> {
        self.values(names).last().map(str::to_owned)
    }

    pub fn has(&self, names: &'static [&str]) -> bool {
        self.values(names).next().is_some()
    }

    /// The first operand, or nothing.
    pub fn first(&self) -> &'a str {
        self.operands.first().copied().unwrap_or_default()
    }
}

pub fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

/// A program's name without its folder, version or extension: `./bin/python3.12` is `python`.
pub fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let name = name.split_once(['@', '=']).map_or(name, |(name, _)| name);
    let name = PROGRAM_EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name);
    let unversioned = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.' || letter == '-');
    if ["python", "pypy", "pip", "pytest", "php", "ruby", "clang-tidy"].contains(&unversioned) {
        unversioned
    } else {
        name
    }
}

/// What stands between its punctuation.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|part| !part.is_empty())
}

pub fn has_part(name: &str, list: &[&str]) -> bool {
    parts(name).any(|part| is_one_of(part, list))
}

/// `test:unit` and `run_tests`, but not `test-setup`.
pub fn names_tests(name: &str) -> bool {
    (has_part(name, TEST_WORDS) || name.ends_with("Tests")) && !has_part(name, CHORE_WORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_known_by_its_bare_name() {
        let names = [".venv/bin/python3.12", "vitest@2", "gradlew.bat", "c8"].map(program_name);
        assert_eq!(names, ["python", "vitest", "gradlew", "c8"]);
    }
}

//! The repository's test suite: its files, its cases, and what each case asserts.

use super::test_helpers::{CallTally, Helpers, Member, Power};
use super::{Evidence, File, Files, Packages, Role, registered, roles, scenarios};
use crate::automation::words::has_part;
use crate::collections::Set;
use crate::language::{Case, Code, DOCSTRING_RUNNER, Name, Skip};
use crate::path;
use crate::rubric::Term;

const DOCSTRING_OPTION: &str = "--doctest-modules";
const SETUP_FILES: &[&str] = &["conftest", "setupTests", "test_helper", "test_helpers"];
const SETUP_WORDS: &[&str] = &["setup", "teardown", "bootstrap", "prepare", "provision", "seed", "cleanup"];
const SUITE_WORDS: &[&str] = &["test", "spec", "suite"];
const IGNORED_OPTIONS: &[&str] = &["--ignored", "--include-ignored", "--run-ignored"];

pub const SKIP_TERMS: &[Term] = &[
    Term::Group(crate::language::SKIP_TERMS),
    Term::List("Rust: options with which CI runs the ignored tests", IGNORED_OPTIONS),
];
pub const FILE_TERMS: &[Term] = &[
    Term::List("files that only set tests up", SETUP_FILES),
    Term::List("words in the name of a script that does so, unless it is named as a test", SETUP_WORDS),
    Term::Group(scenarios::TERMS),
    Term::Group(registered::TERMS),
    Term::List("parts of the names of test files that are not read", SUITE_WORDS),
    Term::List("words that make cases of the examples in docstrings", &[DOCSTRING_RUNNER, DOCSTRING_OPTION]),
];

#[derive(Default)]
pub struct Tests {
    /// The indexes of the files that hold a case, are named as tests and assert, or are run as tests by the build.
    pub files: Vec<usize>,
    pub cases: Vec<TestCase>,
    /// Those written in test code, and the cases' calls of helpers that assert.
    pub assertions: usize,
    /// The cases that helpers make: each call, outside any case, of one that asserts, or each row that it is handed.
    pub made_cases: usize,
}

pub struct TestCase {
    /// The index of its file.
    pub file: usize,
    pub name: Box<str>,
    pub line: u32,
    pub is_skipped: bool,
    pub is_unwritten: bool,
    /// It stands among examples, benchmarks or docs.
    is_aside: bool,
    /// Its own, and its calls of helpers that assert. One, if it only demands success.
    pub assertions: u32,
    /// One of them rests on more than constants.
    pub can_fail: bool,
}

impl Tests {
    pub fn gather(files: &Files, packages: &Packages, registered: &Set<usize>) -> Self {
        let members: Vec<Member<'_>> =
            files.iter().enumerate().filter_map(|(index, file)| Member::new(index, file)).collect();
        let functions = || files.code().flat_map(|(_, code)| &code.functions);
        let doubted: Set<Name> = members.iter().flat_map(|member| member.calls_that_may_check()).collect();
        let names = functions().map(|function| Name::of(&function.name));
        let defined: Set<Name> = names.filter(|name| doubted.contains(name)).collect();
        let helpers = Helpers::find(&members, &defined);
        let makers = functions().filter(|function| function.defines_tests).map(|function| &*function.name);
        let macros: Set<Name> =
            makers.chain(runs_docstrings(files).then_some(DOCSTRING_RUNNER)).map(Name::of).collect();
        let mut tests = Self::default();
        for &member in &members {
            let made = member.code.macro_cases.iter().filter(|(name, _)| macros.contains(name)).map(|(_, case)| case);
            tests.add(member, member.code.cases.iter().chain(made).collect(), &helpers, &defined);
            if registered.contains(&member.index) && tests.files.last() != Some(&member.index) {
                tests.files.push(member.index);
            }
        }
        // Scenarios are not read, but the code that carries out their steps is.
        if tests.files.is_empty() && files.iter().any(scenarios::is_feature) {
            let asserts = |member: &&Member<'_>| member.file.role == Role::Test && member.code.assertions > 0;
            tests.files.extend(members.iter().filter(asserts).map(|member| member.index));
            if tests.files.is_empty() && scenarios::borrows_steps(files, packages) {
                tests.files.extend((0..files.len()).filter(|&index| scenarios::states_outcome(&files[index])));
                tests.assertions += tests.files.len();
            }
        }
        tests
    }

    fn add(&mut self, member: Member<'_>, cases: Vec<&Case>, helpers: &Helpers, defined: &Set<Name>) {
        if cases.is_empty() && member.file.role != Role::Test {
            return;
        }
        let calls = CallTally::new(member, helpers, defined);
        let is_named =
            roles::is_named_as_test(&member.file.path) && !SETUP_FILES.contains(&path::stem(&member.file.path));
        let asserts = member.code.assertions > 0 || calls.count(0..member.code.calls.len(), Power::Asserts) > 0;
        let runs_by_itself =
            (member.code.asserts_on_load || member.code.is_program) && !only_sets_up(&member.file.path);
        if cases.iter().any(|case| !case.is_unwritten) || asserts && (is_named || runs_by_itself) {
            self.files.push(member.index);
        }
        // A bare skip may cover the calls, and would then be thinned out by what it turns off.
        if is_named && member.code.skips.iter().all(|skip| skip.has_reason) {
            let forms = calls.0[Power::Asserts as usize].iter().filter_map(|&call| member.code.call_forms.get(call));
            self.made_cases += forms.map(|form| usize::from(form.rows)).sum::<usize>();
        }
        self.assertions += member.code.assertions as usize;
        for case in cases {
            let through = |power| calls.count(case.checks.calls.clone(), power);
            let power = calls.power(&case.checks);
            let written = case.checks.assertions + through(Power::Asserts) + through(Power::AssertsOnConstants);
            let can_fail = power >= Power::Demands || power == Power::Unseen;
            let assertions = written.max(u32::from(can_fail));
            self.assertions += (assertions - case.checks.assertions) as usize;
            self.cases.push(TestCase {
                file: member.index,
                name: case.name.clone(),
                line: case.line,
                is_skipped: case.is_skipped,
                is_unwritten: case.is_unwritten,
                is_aside: member.file.is_aside,
                assertions,
                can_fail,
            });
        }
    }

    /// The cases that are asked to assert. A skipped one that does not is left out, unless no case runs at all, and so
    /// is one that only shows or times something, unless all do.
    pub fn written_cases(&self) -> impl Iterator<Item = &TestCase> + Clone {
        let any_runs = self.cases.iter().any(|case| !case.is_skipped);
        let any_is_own = self.cases.iter().any(|case| !case.is_aside && !case.is_skipped);
        let is_excused = move |case: &TestCase| any_runs && case.is_skipped || any_is_own && case.is_aside;
        self.cases.iter().filter(move |case| !case.is_unwritten && (case.can_fail || !is_excused(case)))
    }
}

/// Whether a test, a setting or a command turns to the runner of the examples in docstrings.
fn runs_docstrings(files: &Files) -> bool {
    let is_runner = |word: &str| word == DOCSTRING_RUNNER || word == DOCSTRING_OPTION;
    let mut imports = files.code().flat_map(|(_, code)| &code.imports);
    let has_examples =
        |code: &Code| code.macro_cases.first().is_some_and(|(name, _)| *name == Name::of(DOCSTRING_RUNNER));
    files.code().any(|(_, code)| has_examples(code))
        && (imports.any(|import| is_runner(&import.module)) || files.iter().flat_map(File::words).any(is_runner))
}

/// A script that prepares for tests stops where something is amiss, but tests nothing.
pub fn only_sets_up(path: &str) -> bool {
    has_part(path::stem(path), SETUP_WORDS) && !roles::is_named_as_test(path)
}

/// The test files in a language that this release does not read.
pub fn unread(files: &Files) -> impl Iterator<Item = &File> {
    files.with_role(Role::Test).filter(|file| file.language.is_none() && file.link.is_none())
}

/// Those of them that are named for tests, and not only for helping them.
pub fn unread_suite(files: &Files) -> impl Iterator<Item = &File> {
    unread(files).filter(|file| {
        let stem = path::stem(&file.path).to_ascii_lowercase();
        let is_named = SUITE_WORDS.iter().any(|word| stem.contains(word)) && !stem.contains("helper");
        file.text_lines > 0 && (is_named || roles::is_named_as_test(&file.path))
    })
}

/// Every skip in the suite, with its file. A mark that CI overrides only sorts tests into tiers. What lies
/// among benchmarks is no part of a suite that stands elsewhere.
pub fn skips(evidence: &Evidence) -> impl Iterator<Item = (&File, &Skip)> {
    let words = evidence.ci.runs.iter().flat_map(|run| &run.words);
    let runs_ignored = words.filter_map(|word| word.split('=').next()).any(|option| IGNORED_OPTIONS.contains(&option));
    let any_is_own = evidence.tests.cases.iter().any(|case| !case.is_aside && !case.is_skipped);
    let is_excused = move |file: &File| {
        runs_ignored && file.is_written_in(&["rs"])
            || any_is_own
                && file.is_aside
                && path::folders(&file.path).any(|folder| folder.starts_with("bench"))
                && !path::folders(&file.path).next().is_some_and(roles::is_test_folder)
    };
    let skipping = evidence.files.code().filter(move |(file, _)| !is_excused(file));
    skipping.flat_map(|(file, code)| code.skips.iter().map(move |skip| (file, skip)))
}

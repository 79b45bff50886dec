//! The repository's test suite: its files, its cases, and what each case asserts, through helpers too.

use super::{File, Files, Role, roles};
use crate::collections::{Map, Set};
use crate::language::{Case, Checks, Code, Name, Skip};
use crate::path;
use crate::rubric::Term;

const MOST_HELPERS_IN_A_CHAIN: usize = 8;
const SUPPORT_OPENINGS: &[&str] = &[
    "testutil",
    "testhelper",
    "testsupport",
    "testkit",
    "testlib",
    "testtool",
    "testcase",
    "testharness",
    "testing",
    "testfixture",
    "assertion",
    "matchers",
];
/// Too many types have these for a call to tell which is meant.
const COMMON_METHODS: &[&str] =
    &["new", "default", "from", "into", "clone", "fmt", "next", "constructor", "__init__", "call"];
const SETUP_FILES: &[&str] = &["conftest", "setupTests", "test_helper", "test_helpers"];

pub const HELPER_TERMS: &[Term] = &[
    Term::Number("most helpers between a case and an assertion", MOST_HELPERS_IN_A_CHAIN as u64),
    Term::List("openings of test-support modules' and folders' names, less `-` and `_`", SUPPORT_OPENINGS),
    Term::List("methods that are never taken for helpers", COMMON_METHODS),
];
pub const FILE_TERMS: &[Term] = &[Term::List("files that only set tests up", SETUP_FILES)];

#[derive(Default)]
pub struct Tests {
    /// The indexes of the files that hold a case, or are named as tests and assert.
    pub files: Vec<usize>,
    pub cases: Vec<TestCase>,
    /// Those written in test code, and the cases' calls of helpers that assert.
    pub assertions: usize,
}

pub struct TestCase {
    /// The index of its file.
    pub file: usize,
    pub name: Box<str>,
    pub line: u32,
    pub is_skipped: bool,
    pub is_unwritten: bool,
    /// Its own, and its calls of helpers that assert. One, if it only demands success.
    pub assertions: u32,
    /// One of them rests on more than constants.
    pub can_fail: bool,
}

/// The most that calling a function does for a test.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    #[default]
    Nothing,
    AssertsOnConstants,
    Demands,
    Asserts,
}

/// What each name does when a test calls it.
#[derive(Default, PartialEq)]
struct Helpers {
    /// By language: a Python test calls no Go helper.
    anywhere: Map<(Name, Name), Power>,
    /// By file. A file's own function hides others of its name.
    local: Map<(usize, Name), Power>,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    index: usize,
    file: &'a File,
    code: &'a Code,
    language: Name,
    is_support: bool,
}

impl Tests {
    pub fn gather(files: &Files) -> Self {
        let members: Vec<Member<'_>> =
            files.iter().enumerate().filter_map(|(index, file)| Member::new(index, file)).collect();
        let helpers = Helpers::find(&members);
        let functions = members.iter().flat_map(|member| &member.code.functions);
        let macros: Set<Name> =
            functions.filter(|function| function.defines_tests).map(|function| Name::of(&function.name)).collect();
        let mut tests = Self::default();
        for member in members {
            let made = member.code.macro_cases.iter().filter(|(name, _)| macros.contains(name)).map(|(_, case)| case);
            tests.add(member, member.code.cases.iter().chain(made).collect(), &helpers);
        }
        tests
    }

    fn add(&mut self, member: Member<'_>, cases: Vec<&Case>, helpers: &Helpers) {
        if cases.is_empty() && member.file.role != Role::Test {
            return;
        }
        let calls = CallTally::new(member, helpers);
        let is_named =
            roles::is_named_as_test(&member.file.path) && !SETUP_FILES.contains(&path::stem(&member.file.path));
        let asserts = member.code.assertions > 0 || calls.count(0..member.code.calls.len(), Power::Asserts) > 0;
        let runs_by_itself = member.code.asserts_on_load || member.code.is_program;
        if cases.iter().any(|case| !case.is_unwritten) || asserts && (is_named || runs_by_itself) {
            self.files.push(member.index);
        }
        self.assertions += member.code.assertions as usize;
        for case in cases {
            let through = |power| calls.count(case.checks.calls.clone(), power);
            let power = calls.power(&case.checks);
            let written = case.checks.assertions + through(Power::Asserts) + through(Power::AssertsOnConstants);
            let assertions = written.max(u32::from(power == Power::Demands));
            self.assertions += (assertions - case.checks.assertions) as usize;
            self.cases.push(TestCase {
                file: member.index,
                name: case.name.clone(),
                line: case.line,
                is_skipped: case.is_skipped,
                is_unwritten: case.is_unwritten,
                assertions,
                can_fail: power >= Power::Demands,
            });
        }
    }

    /// The cases that are asked to assert. A skipped one that does not is left out, unless no case runs at all.
    pub fn written_cases(&self) -> impl Iterator<Item = &TestCase> + Clone {
        let any_runs = self.cases.iter().any(|case| !case.is_skipped);
        self.cases.iter().filter(move |case| !(case.is_unwritten || any_runs && case.is_skipped && !case.can_fail))
    }
}

/// The test files in a language that this release does not read.
pub fn unread(files: &Files) -> impl Iterator<Item = &File> {
    files.with_role(Role::Test).filter(|file| file.language.is_none() && file.link.is_none())
}

/// Every skip in the suite, with its file.
pub fn skips(files: &Files) -> impl Iterator<Item = (&File, &Skip)> {
    files.code().flat_map(|(file, code)| code.skips.iter().map(move |skip| (file, skip)))
}

/// A module that is there for tests to use, though it may be shipped.
pub fn is_test_support(path: &str) -> bool {
    let plain = path.to_ascii_lowercase().replace(['-', '_'], "");
    plain.split(['/', '.']).any(|name| SUPPORT_OPENINGS.iter().any(|part| name.starts_with(part)))
}

impl<'a> Member<'a> {
    fn new(index: usize, file: &'a File) -> Option<Self> {
        let code = file.code.as_deref().filter(|_| matches!(file.role, Role::Source | Role::Test))?;
        let is_support = file.role == Role::Test || is_test_support(&file.path);
        let has_test_code = is_support
            || !code.cases.is_empty()
            || !code.macro_cases.is_empty()
            || code.functions.iter().any(|function| function.is_in_test);
        has_test_code.then_some(Self { index, file, code, language: Name::of(file.language?.name), is_support })
    }
}

impl Helpers {
    /// Each round sees one call further, until nothing changes.
    fn find(members: &[Member<'_>]) -> Self {
        let mut helpers = Self::default();
        for _ in 0..MOST_HELPERS_IN_A_CHAIN {
            let mut further = Self::default();
            members.iter().for_each(|member| further.add(*member, &helpers));
            if further == helpers {
                break;
            }
            helpers = further;
        }
        helpers
    }

    fn add(&mut self, member: Member<'_>, known: &Self) {
        let calls = CallTally::new(member, known);
        for function in member.code.functions.iter().filter(|function| !function.name.is_empty()) {
            let is_common = function.owner.is_some() && COMMON_METHODS.contains(&&*function.name);
            let is_helper = (member.is_support || function.is_in_test) && !is_common;
            let power = if is_helper { calls.power(&function.checks) } else { Power::Nothing };
            let name = Name::of(&function.name);
            let raise = |held: &mut Power| *held = power.max(*held);
            if function.owner.is_none() || power > Power::Nothing {
                raise(self.local.entry((member.index, name)).or_default());
            }
            if power > Power::Nothing {
                raise(self.anywhere.entry((member.language, name)).or_default());
            }
        }
    }

    fn power(&self, member: Member<'_>, name: Name) -> Power {
        let Some(anywhere) = self.anywhere.get(&(member.language, name)) else { return Power::Nothing };
        *self.local.get(&(member.index, name)).unwrap_or(anywhere)
    }
}

/// The positions, among a file's calls, of those with each power.
struct CallTally([Vec<usize>; 4]);

impl CallTally {
    fn new(member: Member<'_>, helpers: &Helpers) -> Self {
        let mut positions: [Vec<usize>; 4] = Default::default();
        let calls = if helpers.anywhere.is_empty() { &[] } else { member.code.calls.as_slice() };
        for (position, name) in calls.iter().enumerate() {
            match helpers.power(member, *name) {
                Power::Nothing => {}
                power => positions[power as usize].push(position),
            }
        }
        Self(positions)
    }

    fn count(&self, calls: std::ops::Range<usize>, power: Power) -> u32 {
        let before = |end| self.0[power as usize].partition_point(|position| *position < end);
        (before(calls.end) - before(calls.start)) as u32
    }

    fn power(&self, checks: &Checks) -> Power {
        let own = [
            (Power::Asserts, checks.assertions > checks.on_constants),
            (Power::Demands, checks.has_demand),
            (Power::AssertsOnConstants, checks.on_constants > 0),
        ];
        let held = own.into_iter().find(|(power, is_own)| *is_own || self.count(checks.calls.clone(), *power) > 0);
        held.map_or(Power::Nothing, |(power, _)| power)
    }
}

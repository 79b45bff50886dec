//! What each function that tests call does for them: whether it asserts, itself or through others.

use super::{File, Role};
use crate::collections::{Map, Set};
use crate::language::{CallForm, Checks, Code, Name};
use crate::rubric::Term;
use crate::snapshot::text;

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

pub const HELPER_TERMS: &[Term] = &[
    Term::Number("most helpers between a case and an assertion", MOST_HELPERS_IN_A_CHAIN as u64),
    Term::List("openings of test-support modules' and folders' names, less `-` and `_`", SUPPORT_OPENINGS),
    Term::List("methods that are never taken for helpers", COMMON_METHODS),
];

/// The most that calling a function does for a test.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    #[default]
    Nothing,
    /// It may check, and is defined out of sight.
    Unseen,
    AssertsOnConstants,
    Demands,
    Asserts,
}

/// What each name does when a test calls it.
#[derive(Default, PartialEq)]
pub(super) struct Helpers {
    /// By language: a Python test calls no Go helper.
    anywhere: Map<(Name, Name), Power>,
    /// By file. A file's own function hides others of its name.
    local: Map<(usize, Name), Power>,
}

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub index: usize,
    pub file: &'a File,
    pub code: &'a Code,
    language: Name,
    is_support: bool,
}

/// A module that is there for tests to use, though it may be shipped.
pub fn is_test_support(path: &str) -> bool {
    text::pieces(path, |byte| matches!(byte, b'/' | b'.')).any(|name| {
        let letters = name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')).map(|byte| byte.to_ascii_lowercase());
        let first = letters.clone().next();
        let mut alike = SUPPORT_OPENINGS.iter().filter(|opening| opening.bytes().next() == first);
        alike.any(|opening| opening.bytes().eq(letters.clone().take(opening.len())))
    })
}

impl<'a> Member<'a> {
    pub fn new(index: usize, file: &'a File) -> Option<Self> {
        let code = file.code.as_deref().filter(|_| matches!(file.role, Role::Source | Role::Test))?;
        let is_support = file.role == Role::Test || is_test_support(&file.path);
        let has_test_code = is_support
            || !code.cases.is_empty()
            || !code.macro_cases.is_empty()
            || code.functions.iter().any(|function| function.is_in_test);
        has_test_code.then_some(Self { index, file, code, language: Name::of(file.language?.name), is_support })
    }

    pub fn calls_that_may_check(self) -> impl Iterator<Item = Name> {
        let calls = self.code.calls.iter().zip(&self.code.call_forms);
        calls.filter(|(_, form)| form.may_check).map(|(name, _)| *name)
    }
}

impl Helpers {
    /// Each round sees one call further, until nothing changes.
    pub fn find(members: &[Member<'_>], defined: &Set<Name>) -> Self {
        let mut helpers = Self::default();
        for _ in 0..MOST_HELPERS_IN_A_CHAIN {
            let mut further = Self::default();
            members.iter().for_each(|member| further.add(*member, &helpers, defined));
            if further == helpers {
                break;
            }
            helpers = further;
        }
        helpers
    }

    fn add(&mut self, member: Member<'_>, known: &Self, defined: &Set<Name>) {
        let calls = CallTally::new(member, known, defined);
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
        for &(alias, original) in &member.code.aliases {
            let power = known.power(member, original, CallForm::default());
            if power > Power::Nothing {
                let held = self.anywhere.entry((member.language, alias)).or_default();
                *held = power.max(*held);
            }
        }
    }

    fn power(&self, member: Member<'_>, name: Name, form: CallForm) -> Power {
        let Some(anywhere) = self.anywhere.get(&(member.language, name)) else { return Power::Nothing };
        let local = self.local.get(&(member.index, name));
        *local.filter(|power| !form.is_qualified || **power > Power::Nothing).unwrap_or(anywhere)
    }
}

/// The positions, among a file's calls, of those with each power.
pub(super) struct CallTally(pub [Vec<usize>; 5]);

impl CallTally {
    pub fn new(member: Member<'_>, helpers: &Helpers, defined: &Set<Name>) -> Self {
        let mut positions: [Vec<usize>; 5] = Default::default();
        for (position, name) in member.code.calls.iter().enumerate() {
            let form = member.code.call_forms.get(position).copied().unwrap_or_default();
            match helpers.power(member, *name, form) {
                Power::Nothing if form.may_check && !defined.contains(name) => {
                    positions[Power::Unseen as usize].push(position);
                }
                Power::Nothing => {}
                power => positions[power as usize].push(position),
            }
        }
        Self(positions)
    }

    pub fn count(&self, calls: std::ops::Range<usize>, power: Power) -> u32 {
        let before = |end| self.0[power as usize].partition_point(|position| *position < end);
        (before(calls.end) - before(calls.start)) as u32
    }

    pub fn power(&self, checks: &Checks) -> Power {
        let own = [
            (Power::Asserts, checks.assertions > checks.on_constants),
            (Power::Demands, checks.has_demand),
            (Power::AssertsOnConstants, checks.on_constants > 0),
            (Power::Unseen, false),
        ];
        let held = own.into_iter().find(|(power, is_own)| *is_own || self.count(checks.calls.clone(), *power) > 0);
        held.map_or(Power::Nothing, |(power, _)| power)
    }
}

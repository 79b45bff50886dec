//! The cases, assertions and skips that a language finds, joined into facts.

use std::cell::LazyCell;
use std::ops::Range;

use super::assertions::Strength;
use super::notes::{self, Notes};
use super::syntax::{Node, Span, Tree};
use super::{Case, Checks, Name, Skip, aliases, call_forms, reasons, refusals};
use crate::collections::{Order, Set};
use crate::snapshot::text;

const MOST_TITLE_BYTES: usize = 200;

#[derive(Default)]
pub struct Suite<'a> {
    cases: Vec<Candidate<'a>>,
    assertions: Vec<(Node<'a>, Strength)>,
    skips: Vec<Skipping<'a>>,
    /// Hooks that run after each test of the group that holds them.
    pub teardowns: Vec<Span<'a>>,
    /// Functions that are handed over to be called, and not called where they are named.
    pub callbacks: Vec<Node<'a>>,
    /// Calls that are handed the means to fail a test.
    pub delegates: Vec<Node<'a>>,
}

pub struct Candidate<'a> {
    extent: Span<'a>,
    pub case: Case,
    /// Only its name says that it is a test, so it is one only if it asserts.
    pub is_doubtful: bool,
    /// It is a case only if this macro defines tests.
    pub macro_name: Option<Name>,
}

pub struct Skipping<'a> {
    at: Node<'a>,
    /// What it turns off. If this is `None`, the case that it stands in.
    covers: Option<Span<'a>>,
    name: &'a str,
    pub has_reason: bool,
    pub is_conditional: bool,
}

impl<'a> Suite<'a> {
    pub fn new(tree: &Tree<'_>) -> Self {
        Self { cases: tree.new_list(), ..Self::default() }
    }

    /// Notes a case. Its extent includes any attributes, which may hold assertions.
    pub fn case(&mut self, at: Node<'a>, name: &str, extent: Span<'a>) -> &mut Candidate<'a> {
        let name = name[..name.floor_char_boundary(MOST_TITLE_BYTES)].into();
        let case = Case { name, line: at.line(), last_line: extent.last().line(), ..Case::default() };
        self.cases.push_mut(Candidate { extent, case, is_doubtful: false, macro_name: None })
    }

    pub fn assertion(&mut self, at: Node<'a>, strength: Strength) {
        self.assertions.push((at, strength));
    }

    /// Notes a mark that turns off the test or group in `covers`. Its `header` runs from the first of its marks to
    /// its name, and a comment on or above that is a reason.
    pub fn skip_mark(&mut self, at: Node<'a>, name: &'a str, header: Span<'a>, covers: Span<'a>) -> &mut Skipping<'a> {
        let has_reason = reasons::in_comments(at.tree, header.first.line(), header.last().line())
            || reasons::opens_body(at.tree, header.last().line(), covers.last().line());
        let is_conditional = notes::is_conditional(header.first);
        self.skips.push_mut(Skipping { at, covers: Some(covers), name, has_reason, is_conditional })
    }

    /// Notes a call that skips the running test.
    pub fn skip_call(&mut self, at: Node<'a>, arguments: Span<'a>) -> &mut Skipping<'a> {
        let has_reason = reasons::in_arguments(arguments) || reasons::in_comments(at.tree, at.line(), at.line());
        let is_second_operand =
            Span::new(at.statement_start(), at).siblings().any(|node| node.is_any(&["&&", "||", "?"]));
        let is_on_failure = at.heads().any(|head| head.is_any(&["catch", "except"]))
            || at.ancestors().any(|call| call.previous().is_any(&["catch", "then"]) && call.previous().is_member());
        let is_conditional = is_second_operand || is_on_failure || notes::is_conditional(at);
        self.skips.push_mut(Skipping { at, covers: None, name: "", has_reason, is_conditional })
    }
}

/// A title as its author would say it: the text of a string, or else the expression.
pub fn title(argument: Span<'_>) -> &str {
    argument.string().unwrap_or_else(|| argument.source().trim_matches(['`', '"']))
}

/// Answers what any run of tokens holds, in logarithmic time.
struct Tally {
    /// Each assertion's token, with how many of each strength come before it, and a last entry for all.
    before: Vec<(usize, [u32; 3])>,
    calls: Vec<usize>,
}

impl Tally {
    fn new(assertions: &[(Node<'_>, Strength)], calls: &[Node<'_>]) -> Self {
        let mut sums = [0; 3];
        let mut before = Vec::with_capacity(assertions.len() + 1);
        for (at, strength) in assertions {
            before.push((at.index, sums));
            sums[*strength as usize] += 1;
        }
        before.push((usize::MAX, sums));
        Self { before, calls: calls.iter().map(|call| call.index).collect() }
    }

    fn checks(&self, tokens: Range<usize>) -> Checks {
        let sums = |token| self.before[self.before.partition_point(|(at, _)| *at < token)].1;
        let (start, end) = (sums(tokens.start), sums(tokens.end));
        let count = |strength: Strength| end[strength as usize] - start[strength as usize];
        let call = |token| self.calls.partition_point(|at| *at < token);
        Checks {
            assertions: count(Strength::Real) + count(Strength::Constant),
            on_constants: count(Strength::Constant),
            has_demand: count(Strength::Demand) > 0,
            calls: call(tokens.start)..call(tokens.end),
        }
    }
}

pub fn conclude<'a>(notes: &mut Notes<'a>, mut calls: Vec<Node<'a>>) {
    let Suite { mut cases, mut assertions, skips, teardowns, callbacks, delegates } = std::mem::take(&mut notes.suite);
    calls.extend(callbacks);
    calls.order_by_key(|call| call.index);
    if !assertions.is_empty() {
        part_assertions_from_calls(notes, &mut assertions, &mut calls);
        drop_hollow_helpers(notes, &mut assertions, &calls);
    }

    let tally = Tally::new(&assertions, &calls);
    cases.order_by_key(|candidate| candidate.extent.first.index);
    for candidate in &mut cases {
        candidate.case.checks = tally.checks(candidate.extent.range());
    }
    cases.retain(|candidate| !candidate.is_doubtful || candidate.case.checks.assertions > 0);
    drop_groups(&mut cases);
    apply_teardowns(teardowns, &tally, &mut cases);
    if notes.is_test_file || !cases.is_empty() {
        notes.code.skips = apply_skips(skips, &mut cases);
        notes.code.call_forms = call_forms::of(&calls, &delegates, &cases, notes);
    }
    if notes.is_test_file {
        notes.code.aliases = aliases::of(notes.tree);
    }
    count_assertions(notes, &assertions, &cases);
    notes.code.calls = calls.iter().map(|call| Name::of(call.text())).collect();
    let functions = std::mem::take(&mut notes.functions).into_iter().map(|(_, extent, mut function)| {
        function.checks = tally.checks(extent.range());
        function.is_in_test |= notes.is_in_test(function.line);
        refusals::judge_names(&mut function);
        function
    });
    notes.code.functions = fitted(functions);
    notes.code.cases.reserve_exact(cases.iter().filter(|candidate| candidate.macro_name.is_none()).count());
    for candidate in cases {
        match candidate.macro_name {
            Some(name) => notes.code.macro_cases.push((name, candidate.case)),
            None => notes.code.cases.push(candidate.case),
        }
    }
}

/// A function's own name is no assertion, and an assertion is no call unless it only demands.
fn part_assertions_from_calls(
    notes: &Notes<'_>,
    assertions: &mut Vec<(Node<'_>, Strength)>,
    calls: &mut Vec<Node<'_>>,
) {
    assertions.order_by_key(|(at, _)| at.index);
    let defined: Set<usize> = notes.functions.iter().map(|(name, ..)| name.index).collect();
    assertions.retain(|(at, _)| !defined.contains(&at.index));
    calls.retain(|call| {
        let found = assertions.binary_search_by_key(&call.index, |(at, _)| at.index);
        !found.is_ok_and(|index| assertions[index].1 != Strength::Demand)
    });
}

/// Collecting from a whole list takes its memory over, spare room and all. That saves a copy only in a flood.
fn fitted<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    const LEAST_ITEMS_OF_A_FLOOD: usize = 10_000;
    if items.len() >= LEAST_ITEMS_OF_A_FLOOD {
        return items.collect();
    }
    let mut list = Vec::with_capacity(items.len());
    list.extend(items);
    list
}

/// A call of the file's own `assertValid` is no assertion if that function does nothing that could fail.
fn drop_hollow_helpers(notes: &Notes<'_>, assertions: &mut Vec<(Node<'_>, Strength)>, calls: &[Node<'_>]) {
    let tally = LazyCell::new(|| Tally::new(assertions, calls));
    let (mut hollow, mut solid) = (Set::default(), Set::default());
    for (name, extent, function) in
        notes.functions.iter().filter(|(name, ..)| text::find(name.text(), "ssert").is_some())
    {
        let checks = tally.checks(extent.range());
        let is_typed = extent.glimpse().any(|node| node.is("<") || node.is("impl"));
        let is_inert = checks.assertions == checks.on_constants && !checks.has_demand && checks.calls.is_empty();
        if is_inert && function.complexity == 1 && !is_typed { &mut hollow } else { &mut solid }.insert(name.text());
    }
    drop(tally);
    assertions.retain(|(at, _)| !hollow.contains(at.text()) || solid.contains(at.text()));
}

/// A test that holds other tests is their group. A macro's use that holds tests is only their wrapper.
fn drop_groups(cases: &mut Vec<Candidate<'_>>) {
    cases.dedup_by(|candidate, outer| {
        let is_inside = candidate.extent.first.index < outer.extent.end.index && !candidate.extent.is_empty();
        if is_inside {
            std::mem::swap(candidate, outer);
        }
        is_inside
    });
}

/// The indexes of the cases that share a token with these.
fn touching(cases: &[Candidate<'_>], tokens: Range<usize>) -> Range<usize> {
    let start = cases.partition_point(|candidate| candidate.extent.end.index <= tokens.start);
    start..cases.partition_point(|candidate| candidate.extent.first.index < tokens.end).max(start)
}

/// A hook that asserts after each test lets each of them fail.
fn apply_teardowns(mut hooks: Vec<Span<'_>>, tally: &Tally, cases: &mut [Candidate<'_>]) {
    hooks.order_by_key(|hook| hook.first.parent().index);
    let mut applied_until = 0;
    for hook in hooks {
        let (checks, group) = (tally.checks(hook.range()), hook.first.parent());
        if checks.assertions > checks.on_constants {
            let Range { start, end } =
                touching(cases, if group.is_edge() { group.tree.all() } else { group.inside() }.range());
            cases[applied_until.clamp(start, end)..end].iter_mut().for_each(|each| each.case.checks.has_demand = true);
            applied_until = applied_until.max(end);
        }
    }
}

/// A group's reason holds for the skips inside it, and a comment on all of them for those that follow it. A comment
/// above a skipped test heads the skipped ones that follow with no line between.
fn share_reasons(skips: &mut [Skipping<'_>], cases: &[Candidate<'_>]) {
    let Some(bare) = skips.iter().find(|skip| !skip.has_reason && !skip.is_conditional) else { return };
    let blanket_line = reasons::for_all_later_skips(bare.at.tree);
    let (mut explained_until, mut headed_line) = (0, 0);
    for skip in skips.iter_mut().filter(|skip| !skip.is_conditional) {
        skip.has_reason |= skip.at.index < explained_until || blanket_line.is_some_and(|line| line < skip.at.line());
        if let Some(covers) = skip.covers
            && matches!(&cases[touching(cases, covers.range())], [only] if *only.case.name == *skip.name)
        {
            let line = covers.first.line().min(skip.at.line());
            if line == headed_line || reasons::in_comments(skip.at.tree, line, line.saturating_sub(1)) {
                skip.has_reason |= line == headed_line;
                headed_line = covers.last().line() + 1;
            }
        }
        if let Some(covers) = skip.covers.filter(|_| skip.has_reason) {
            explained_until = explained_until.max(covers.end.index);
        }
    }
}

fn apply_skips(mut skips: Vec<Skipping<'_>>, cases: &mut [Candidate<'_>]) -> Vec<Skip> {
    skips.order_by_key(|skip| skip.covers.map_or(skip.at, |covers| covers.first).index);
    share_reasons(&mut skips, cases);
    let (mut skipped_until, mut blamed_until) = (0, 0);
    let mut facts = Vec::with_capacity(skips.len());
    for skip in skips {
        let tokens = skip.covers.unwrap_or(skip.at.whole()).range();
        let Range { start, end } = touching(cases, tokens.clone());
        if !skip.is_conditional {
            cases[skipped_until.clamp(start, end)..end].iter_mut().for_each(|off| off.case.is_skipped = true);
            skipped_until = skipped_until.max(end);
        }
        let has_reason = skip.has_reason || skip.is_conditional;
        let mut blamed = 0;
        if !has_reason {
            // In a hook or a helper, it turns off at least one case.
            blamed = if start == end { tokens.len().min(1) } else { end - blamed_until.clamp(start, end) };
            blamed_until = blamed_until.max(end);
        }
        let name = match &cases[start..end] {
            [only] if skip.name.is_empty() => only.case.name.clone(),
            _ => skip.name[..skip.name.floor_char_boundary(MOST_TITLE_BYTES)].into(),
        };
        facts.push(Skip { line: skip.at.line(), name, has_reason, cases: blamed as u32 });
    }
    facts
}

fn count_assertions(notes: &mut Notes<'_>, assertions: &[(Node<'_>, Strength)], cases: &[Candidate<'_>]) {
    let mut named = notes.functions.iter().filter(|(name, ..)| !name.is_edge() && !name.is("main")).peekable();
    let (mut cases, mut function_end) = (cases.iter().peekable(), 0);
    for (at, _) in assertions.iter().filter(|(_, strength)| *strength != Strength::Demand) {
        while let Some((_, extent, _)) = named.next_if(|(_, extent, _)| extent.first.index <= at.index) {
            function_end = function_end.max(extent.end.index);
        }
        while cases.next_if(|candidate| candidate.extent.end.index <= at.index).is_some() {}
        let is_in_case = cases.peek().is_some_and(|candidate| candidate.extent.first.index <= at.index);
        if is_in_case || notes.is_in_test(at.line()) {
            notes.code.assertions += 1;
            notes.code.asserts_on_load |= at.index >= function_end;
        }
    }
}

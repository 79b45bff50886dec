//! The cases, groups, skips and focus marks of JavaScript's test frameworks.

use crate::collections::Set;
use crate::language::assertions::{Strength, is_literal};
use crate::language::braced::checks;
use crate::language::notes::Notes;
use crate::language::reasons;
use crate::language::suite::title;
use crate::language::syntax::{Group, Node, Span};
use crate::rubric::Term;

const CASES: &[&str] = &["it", "test", "specify"];
const GROUPS: &[&str] = &["describe", "context", "suite"];
const RUNNER_MODULES: &[&str] = &["ava", "tape", "node:test"];
const PREFIXED: &[&str] = &[
    "xit",
    "xtest",
    "xspecify",
    "xdescribe",
    "xcontext",
    "xsuite",
    "fit",
    "ftest",
    "fspecify",
    "fdescribe",
    "fcontext",
    "fsuite",
];
const HOLDERS: &[&str] = &["Deno", "QUnit", "tap", "t", "tt", "st", "vitest", "ctx", "lab"];
const MODIFIERS: &[&str] = &[
    "only",
    "each",
    "for",
    "concurrent",
    "sequential",
    "serial",
    "parallel",
    "shuffle",
    "failing",
    "fails",
    "fail",
    "cb",
    "prop",
    "effect",
];
const SKIPS: &[&str] = &["skip", "todo", "fixme", "ignore"];
const CONDITIONS: &[&str] = &["skipIf", "runIf", "todoIf", "if"];
const CONTEXTS: &[&str] = &["this", "t", "ctx", "context", "testInfo"];

pub const CASE_TERMS: &[Term] = &[
    Term::List("JavaScript: calls that make a case", CASES),
    Term::List("JavaScript: modules that are such a call, under any name", RUNNER_MODULES),
    Term::List("JavaScript: objects that those may be called on, besides any with a title and a body", HOLDERS),
    Term::List("JavaScript: what may follow them", MODIFIERS),
];
pub const SKIP_TERMS: &[Term] = &[
    Term::List("JavaScript: members and options that skip, besides `x…` and `pending()`", SKIPS),
    Term::List("JavaScript: members that skip under a condition", CONDITIONS),
    Term::List("JavaScript: groups of cases", GROUPS),
    Term::List("JavaScript: objects through which a running test skips", CONTEXTS),
];

/// `describe.skip.each(table)("title", body)`, taken apart.
struct Call<'a> {
    first: Node<'a>,
    is_group: bool,
    /// The members between the first word and the brackets.
    members: Span<'a>,
    brackets: Node<'a>,
}

pub fn note(notes: &mut Notes<'_>) {
    let aliases = aliases(notes);
    let declared = notes.functions.iter().filter(|(name, ..)| name.previous().is_word());
    let mut own: Set<&str> = declared.map(|(name, ..)| name.text()).collect();
    let case_words: Vec<_> = notes.tree.words_among(CASES).collect();
    let has_own_harness = case_words.iter().any(|word| own.contains(word.text()) || is_from_own_file(*word));
    own.extend(case_words.into_iter().filter(|word| is_only_parameter(*word)).map(Node::text));
    note_methods(notes);
    let mut has_own_pending = own.contains("pending");
    let cues = [CASES, GROUPS, SKIPS, PREFIXED, &["module", "only", "afterEach", "pending"]].concat();
    let cues: Vec<&str> = cues.into_iter().chain(aliases.iter().copied()).collect();
    for word in notes.tree.words_among(&cues) {
        if let Some(call) = Call::at(word, &aliases) {
            note_call(notes, &call, own.contains(word.text()), has_own_harness);
        } else if word.is("afterEach") {
            notes.suite.teardowns.push(Span::new(word, word.next().after()));
        } else if word.is("pending") && !word.is_member() {
            has_own_pending |= !word.next().is("(");
            if !has_own_pending && word.starts_statement() {
                notes.suite.skip_call(word, word.next().inside());
            }
        } else if word.is_any(&["skip", "todo"])
            && word.next().is("(")
            && word.is_member()
            && word.previous().previous().is_any(CONTEXTS)
        {
            notes.suite.skip_call(word, word.next().inside());
        }
    }
}

/// The file's own names for the function that makes cases.
fn aliases<'a>(notes: &Notes<'a>) -> Set<&'a str> {
    let cues = notes.tree.words_among(&["it", "test", "specify", "suite", "base", "baseTest", "require", "from"]);
    let names = cues.filter_map(|cue| {
        let assigned = cue.previous().previous();
        match cue.text() {
            "from" => Some(cue.previous()).filter(|name| is_renamed_runner(*name)),
            "require" => Some(assigned).filter(|name| is_renamed_runner(*name)),
            _ if cue.next().is("as") && cue.is_any(CASES) => Some(cue.next().next()),
            _ => (notes.is_test_file && cue.previous().is("=") && is_case_maker(cue)).then_some(assigned),
        }
    });
    names.filter(|name| name.is_word()).map(Node::text).collect()
}

/// In `section("title", (test) => …)`, `test` is whatever the caller hands over.
fn is_only_parameter(word: Node<'_>) -> bool {
    let parameters = if word.previous().is("(") && word.next().is(")") { word.previous() } else { word };
    let is_callback = parameters.after().is("=>") || parameters.previous().is("function");
    is_callback && parameters.previous().is_any(&[",", "function"])
}

fn is_from_own_file(name: Node<'_>) -> bool {
    let start = if name.parent().is("{") { name.parent() } else { name };
    let is_relative = |node: Node<'_>| node.string().is_some_and(|module| module.starts_with('.'));
    start.previous().is_any(&["import", "const", "var"])
        && start.after().onwards().take(3).any(|node| is_relative(node) || node.is("(") && is_relative(node.next()))
}

/// A class may hold its cases as methods: `async "test adds"() { … }`.
fn note_methods(notes: &mut Notes<'_>) {
    for (name, extent, function) in &notes.functions {
        if notes.is_test_file && name.is_string() && function.name.starts_with("test ") {
            notes.suite.case(*name, &function.name, *extent);
        }
    }
}

/// `suite("name")`, `test.extend({…})` and `require("tape")` each give a function that makes cases.
fn is_case_maker(value: Node<'_>) -> bool {
    value.is("suite") && value.next().is_any(&["(", "<"])
        || value.is_any(&["test", "it", "base", "baseTest"]) && value.next().next().is("extend")
}

/// `import check from "ava"` and `const check = require("tape")`.
pub fn is_renamed_runner(name: Node<'_>) -> bool {
    let module = match name.next().text() {
        "from" => name.next().next(),
        "=" if name.next().next().is("require") => name.next().next().next().next(),
        _ => return false,
    };
    module.string().is_some_and(|module| RUNNER_MODULES.contains(&module))
}

impl<'a> Call<'a> {
    fn at(first: Node<'a>, aliases: &Set<&str>) -> Option<Self> {
        let name = first.text();
        let plain = name.strip_prefix(['x', 'f']).unwrap_or(name);
        let receiver = first.previous().previous();
        let has_body = || first.next().next().is_string() && first.next().arguments().nth(1).is_some_and(is_function);
        let is_held = first.is_member() && (receiver.is_any(HOLDERS) || name == "test" && has_body());
        let mut is_group = GROUPS.contains(&plain) || is_held && name == "module";
        let is_known = is_group
            || CASES.contains(&plain)
            || !aliases.is_empty() && aliases.contains(name)
            || is_held && receiver.is("QUnit") && (first.is_any(SKIPS) || name == "only");
        if !is_known || first.is_member() && !is_held || first.previous().is("function") {
            return None;
        }
        let mut next = first.next();
        while next.is(".") {
            let member = next.next();
            is_group |= member.is("describe");
            if ![MODIFIERS, SKIPS, CONDITIONS, &["describe"]].iter().any(|known| member.is_any(known)) {
                return None;
            }
            next = member.next();
            if member.is_any(&["each", "for", "prop"]) || member.is_any(CONDITIONS) {
                next = next.onwards().find(|node| node.is("(") || node.is_string())?.after();
            }
        }
        next.opens(Group::Round).then(|| Self { first, is_group, members: Span::new(first, next), brackets: next })
    }

    fn member(&self, names: &[&str]) -> Option<Node<'a>> {
        self.members.siblings().find(|word| word.is_any(names))
    }

    /// In `test.only = (title, body) => it.only(title, body)`, the marks are those of the wrapper's callers.
    fn is_forwarded(&self) -> bool {
        self.member(&["skip", "only", "todo"]).is_some_and(|mark| {
            let mut targets = self.first.heads().map(|head| head.path("."));
            targets.any(|target| target.end.is("=") && target.last().is(mark.text()))
        })
    }

    /// The value of an option, as in `{ skip: true }`.
    fn option(&self, names: &[&str]) -> Option<Span<'a>> {
        let options = self.brackets.arguments().take(2).find(|argument| argument.first.opens(Group::Curly))?;
        let option = options.first.arguments().find(|option| option.first.is_any(names))?;
        let value = if option.len() == 1 { option } else { Span::new(option.first.next().next(), option.end) };
        (value.source() != "false").then_some(value)
    }
}

pub fn is_function(argument: Span<'_>) -> bool {
    argument.siblings().take(32).any(|node| node.is("=>") || node.is("function"))
}

/// Where the file has a `test` function of its own, only a call that is given a body makes a case.
fn note_call<'a>(notes: &mut Notes<'a>, call: &Call<'a>, is_own: bool, has_own_harness: bool) {
    let arguments: Vec<Span<'a>> = call.brackets.arguments().take(4).collect();
    let skip_member = call.member(SKIPS);
    let has_title = arguments.first().is_some_and(|first| first.first.is_string());
    if !has_title && call.is_forwarded() {
        return;
    }
    let has_function =
        arguments.iter().any(|argument| is_function(*argument)) || call.option(&["fn", "async"]).is_some();
    let takes_condition = arguments.first().is_none_or(|first| !has_title && (!has_function || is_function(*first)));
    if let Some(member) = skip_member.filter(|_| takes_condition && call.option(&["name"]).is_none()) {
        // `test.skip(isSlow, "why")` in a test's body.
        let is_conditional = arguments.first().is_some_and(|first| !first.glimpse().all(is_literal));
        notes.suite.skip_call(member, call.brackets.inside()).is_conditional |= is_conditional;
        return;
    }
    let is_statement = call.first.statement_start().path(".").end.index >= call.members.first.next().index
        && !call.brackets.after().is_any(&["{", "."])
        && !call.first.parent().is("(");
    let is_unwritten = !has_function && arguments.iter().skip(1).all(|argument| argument.first.opens(Group::Curly));
    let is_given_a_call = arguments.get(1).is_some_and(|body| body.last().is(")"));
    let is_test = has_function && !call.brackets.after().is("{")
        || has_title && is_statement && notes.is_test_file && (!is_own || is_given_a_call);
    if !is_test || is_unwritten && call.is_group && skip_member.is_none() {
        return;
    }
    let name =
        call.option(&["name"]).or(arguments.first().copied().filter(|first| !is_function(*first))).map_or("", title);
    if !call.is_group {
        // A framework's `test` is no helper of the project's, whatever another file defines.
        let first = if has_function && !has_own_harness { call.first.next() } else { call.first };
        let candidate = notes.suite.case(call.first, name, Span::new(first, call.brackets.after()));
        (candidate.case.is_unwritten, candidate.is_doubtful) = (is_unwritten, !notes.is_test_file);
        note_body(notes, call, &arguments, has_function);
    }
    if call.first.text().starts_with('f') && call.first.is_any(&["fit", "fdescribe", "ftest"])
        || call.member(&["only"]).is_some()
        || call.option(&["only"]).is_some()
    {
        notes.code.focus_marks.extend(Some(call.first.line()).filter(|_| notes.is_test_file));
    }
    note_skip(notes, call, name, is_unwritten);
}

/// A body that is named or made by a call, and not written out, is what runs the test.
fn note_body<'a>(notes: &mut Notes<'a>, call: &Call<'a>, arguments: &[Span<'a>], has_function: bool) {
    for argument in arguments.iter().skip(1) {
        let last = argument.last();
        notes.suite.callbacks.extend(last.is_word().then_some(last));
        let maker = if last.is(")") { last.partner().previous() } else { last };
        notes.suite.delegates.extend((!has_function).then_some(maker));
    }
    let link = call.brackets.after().next();
    if link.is_member() && link.is("throws") || call.member(&["failing", "fails", "prop"]).is_some() {
        notes.suite.assertion(call.brackets, Strength::Demand);
    }
}

fn note_skip<'a>(notes: &mut Notes<'a>, call: &Call<'a>, name: &'a str, is_unwritten: bool) {
    let (option, condition) = (call.option(SKIPS), call.member(CONDITIONS));
    let is_prefixed = call.first.is_any(&["xit", "xtest", "xspecify", "xdescribe", "xcontext"]);
    if !is_prefixed && !is_unwritten && option.is_none() && condition.is_none() && call.member(SKIPS).is_none() {
        return;
    }
    let (inside, end) = (call.brackets.inside(), call.brackets.inside().last());
    let is_empty = call.is_group && end.is("}") && end.previous().is("{");
    if is_empty && name.is_empty()
        || call.is_group && inside.glimpse().any(|word| word.is("bench") && word.next().is("("))
    {
        return;
    }
    let header = Span::new(call.first, option.map_or(call.brackets.next().next(), |value| value.end));
    let covers = Span::new(call.first, if is_empty { call.first } else { call.brackets.after() });
    let skip = notes.suite.skip_mark(call.first, name, header, covers);
    if let Some(value) = option {
        skip.has_reason |= reasons::in_arguments(value);
        skip.is_conditional |= !value.glimpse().all(is_literal);
    }
    let is_constant_skip = |member: Node<'_>| {
        member.next().inside().source() == if member.is_any(&["runIf", "if"]) { "false" } else { "true" }
    };
    skip.is_conditional |=
        checks::is_conditional(call.first) || condition.is_some_and(|member| !is_constant_skip(member));
}

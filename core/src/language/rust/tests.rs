//! Rust's test cases, assertions and ignored tests.

use super::attributes::{Attribute, attributed_start, item_start};
use super::functions;
use crate::language::assertions::{self, Strength};
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Node, Span};
use crate::language::{Case, Checks, Name, reasons};
use crate::rubric::Term;

const CASE_ATTRIBUTES: &[&str] =
    &["test", "rstest", "test_case", "test_matrix", "proptest", "quickcheck", "wasm_bindgen_test", "gtest"];
const FAILING_MACROS: &[&str] = &["panic", "unreachable", "expect_that", "verify_that", "check", "ensure"];
const CHECKING_METHODS: &[&str] = &["unwrap_err", "expect_err", "compile_fail", "times"];
const DEMANDS: &[&str] = &["unwrap", "expect", "bail", "pass", "quickcheck", "TestCases"];
const IDLE_MACROS: &[&str] = &[
    "print",
    "println",
    "eprint",
    "eprintln",
    "dbg",
    "format",
    "write",
    "writeln",
    "vec",
    "json",
    "matches",
    "todo",
    "unimplemented",
    "trace",
    "debug",
    "info",
    "warn",
    "error",
];
const SKIP_ATTRIBUTES: &[&str] = &["ignore"];

pub const CASE_TERMS: &[Term] = &[Term::List(
    "Rust: attributes of a test, besides `…_test` and a documentation example that asserts",
    CASE_ATTRIBUTES,
)];
pub const ASSERTION_TERMS: &[Term] = &[
    Term::List("Rust: macros that fail a test, besides `…assert…`", FAILING_MACROS),
    Term::List("Rust: calls that check, besides `assert…`", CHECKING_METHODS),
    Term::List("Rust: the only macros from outside the project that are known to check nothing", IDLE_MACROS),
    Term::List("Rust: calls that demand success, besides `?`", DEMANDS),
];
pub const SKIP_TERMS: &[Term] = &[Term::List("Rust: attributes that skip", SKIP_ATTRIBUTES)];

pub fn marks_case(attribute: Attribute<'_>) -> bool {
    let name = attribute.name();
    name.is_any(CASE_ATTRIBUTES)
        || name.text().ends_with("_test") && !name.is("traced_test")
        || name.is("cfg_attr") && name.next().arguments().skip(1).any(|applied| applied.last().is_any(CASE_ATTRIBUTES))
}

pub fn note(notes: &mut Notes<'_>) {
    for node in notes.tree.nodes() {
        if node.is("fn") {
            note_case(notes, node);
        } else if let Some(strength) = assertion(node) {
            notes.suite.assertion(node, strength);
        } else if node.is("!") && node.previous().is_word() && node.next().is_opener() {
            note_macro_use(notes, node.previous());
        }
    }
    note_documentation_tests(notes);
}

fn note_case<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let start = item_start(keyword);
    let is_property = keyword.parent().previous().previous().is("quickcheck");
    let is_template = || Attribute::before(start).any(|attribute| attribute.name().is("template"));
    if !is_property && !Attribute::before(start).any(marks_case) || is_template() {
        return;
    }
    let Some(body) = functions::body(keyword) else { return };
    let (name, first) = (keyword.next(), attributed_start(keyword));
    let extent = Span::new(first, body.after());
    notes.suite.case(keyword, name.text(), extent);
    // What it returns is judged, and what a macro is given cannot be seen from here.
    let is_returning = Span::new(name, body).siblings().any(|node| node.is("->"));
    let is_judged = is_returning && !body.inside().source().ends_with("Ok(())") && body.inside().source() != "true";
    if is_judged || body.inside().glimpse().any(|word| word.text().starts_with('$')) {
        notes.suite.assertion(body, Strength::Demand);
    }
    for attribute in Attribute::before(start) {
        let mark = attribute.name();
        if mark.is("should_panic") || mark.is("test_case") && mark.next().inside().siblings().any(|node| node.is("=>"))
        {
            notes.suite.assertion(mark, Strength::Real);
        }
        let is_conditional =
            mark.is("cfg_attr") && mark.next().inside().siblings().any(|word| word.is_any(SKIP_ATTRIBUTES));
        if mark.is_any(SKIP_ATTRIBUTES) || is_conditional {
            let skip = notes.suite.skip_mark(mark, name.text(), Span::new(first, name.next()), extent);
            skip.has_reason |= reasons::in_arguments(Span::new(mark.next(), attribute.inside().end));
            skip.is_conditional = is_conditional;
        }
    }
}

fn note_macro_use<'a>(notes: &mut Notes<'a>, name: Node<'a>) {
    let (holder, input) = (name.parent(), name.next().next());
    let is_statement = name.starts_statement() || name.previous().is("::");
    notes.suite.delegates.extend((is_statement && !name.is_any(IDLE_MACROS)).then_some(name));
    if (holder.is_edge() || holder.previous().previous().is("mod")) && !name.is_any(&["if", "while", "return"]) {
        let title = Some(input.next()).filter(|word| word.is_word()).unwrap_or(name).text();
        notes.suite.case(name, title, Span::new(name, input.after())).macro_name = Some(Name::of(name.text()));
    }
}

fn assertion(node: Node<'_>) -> Option<Strength> {
    if !node.is_word() {
        return (node.is("?") && !node.next().is_capitalised()).then_some(Strength::Demand);
    }
    let (name, next) = (node.text(), node.next());
    if next.is("!") && next.next().is_opener() {
        let arguments = next.next().arguments();
        match name.strip_prefix("debug_").or(name.strip_prefix("prop_")).unwrap_or(name) {
            "assert" => Some(assertions::strength(node.whole(), arguments.take(1))),
            "assert_eq" | "assert_ne" => Some(assertions::strength(node.whole(), arguments.take(2))),
            _ if name.contains("assert") || node.is_any(FAILING_MACROS) => Some(Strength::Real),
            _ => node.is_any(DEMANDS).then_some(Strength::Demand),
        }
    } else if !next.opens(Group::Round) && !next.is("::") {
        None
    } else if assertions::is_named(name, "assert") && (next.is("(") || next.next().is("<"))
        || node.is_any(CHECKING_METHODS)
    {
        Some(Strength::Real)
    } else {
        (node.is_any(DEMANDS) && !is_on_constant(node)).then_some(Strength::Demand)
    }
}

/// `Some(1).unwrap()`.
fn is_on_constant(method: Node<'_>) -> bool {
    let arguments = method.previous().before();
    arguments.previous().is_any(&["Some", "Ok"]) && arguments.inside().glimpse().all(assertions::is_literal)
}

/// The compiler runs each fenced example in a documentation comment. Those that assert are test cases.
fn note_documentation_tests(notes: &mut Notes<'_>) {
    let mut open: Option<(Case, bool)> = None;
    for comment in &notes.tree.comments {
        let text = notes.tree.comment_text(comment);
        let Some(line) = text.strip_prefix("///").or(text.strip_prefix("//!")).map(str::trim_ascii) else { continue };
        match (line.strip_prefix("```"), open.take()) {
            (Some(tags), None) => {
                let runs = tags.split(',').all(|tag| matches!(tag.trim(), "" | "rust" | "should_panic"));
                open =
                    Some((Case { name: "documentation example".into(), line: comment.line, ..Case::default() }, runs));
            }
            (Some(_), Some((case, runs))) if runs && case.checks.assertions > 0 => {
                notes.code.assertions += case.checks.assertions;
                notes.code.cases.push(Case { last_line: comment.line, ..case });
            }
            (None, Some((mut case, runs))) => {
                count_assertion(line, &mut case.checks);
                open = Some((case, runs));
            }
            _ => {}
        }
    }
}

fn count_assertion(line: &str, checks: &mut Checks) {
    if line.starts_with("assert") {
        let tree = super::lexer::lex(line);
        checks.assertions += 1;
        checks.on_constants +=
            u32::from(line.ends_with(");") && assertion(tree.all().first) == Some(Strength::Constant));
    }
}

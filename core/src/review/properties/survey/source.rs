//! What the source text says and its facts do not: interfaces, hollow functions, and names that nothing uses.

use super::contracts::{self, Contract};
use super::reader::Reader;
use super::settings::is_tooling;
use super::unimported::Unimported;
use crate::Error;
use crate::collections::Set;
use crate::evidence::test_helpers::is_test_support;
use crate::evidence::{Evidence, File, Role, stubs};
use crate::language::{Code, Function};
use crate::review::words::{Phrases, Words};

const MODIFIERS: &[&str] = &["export", "pub", "pub(crate)", "public", "declare", "sealed", "internal", "default"];
const INTERFACE_OPENERS: &[&str] = &["interface ", "trait ", "protocol ", "abstract class ", "__all__"];
const INTERFACE_MARKS: &[&str] = &["(Protocol)", "(Protocol[", ".Protocol)", "(ABC)", ".ABC)", "ABCMeta", "@typedef"];
const MOST_HOLLOW_LINES: u32 = 8;
/// Whole bodies, less any `return`, that do nothing with what they are given.
const EMPTY_BODIES: &[&str] = &[
    "",
    "pass",
    "...",
    "None",
    "null",
    "nil",
    "undefined",
    "[]",
    "{}",
    "\"\"",
    "''",
    "0",
    "True",
    "true",
    "Ok(())",
    "Vec::new()",
    "vec![]",
    "String::new()",
    "nil, nil",
    "\"\", nil",
];
const EXCUSES: Phrases = "todo|fixme|stub|stubbed|placeholder|not implemented|not yet implemented|unimplemented|\
    notimplemented*|hard coded|hardcoded|for now|coming soon";

pub struct Source<'a> {
    /// The files that declare an interface, each with the line of its first.
    pub interfaces: Vec<(&'a File, u32)>,
    /// The functions that stand in for work not done.
    pub stubs: Vec<(&'a File, &'a Function)>,
    /// The modules that nothing starts, imports or names.
    pub uncalled: Vec<&'a File>,
    /// The tests that name a formal contract.
    pub contract_tests: Vec<&'a File>,
}

/// What one file's text shows.
struct Seen<'a> {
    file: &'a File,
    interface: Option<u32>,
    hollow: Vec<&'a Function>,
    /// The names of unimported modules that it uses.
    uses: Set<usize>,
    names_contract: bool,
}

impl<'a> Source<'a> {
    pub(super) fn read(
        reader: &mut Reader<'a>,
        evidence: &'a Evidence,
        contracts: &[Contract<'_>],
    ) -> Result<Self, Error> {
        let unimported = Unimported::find(evidence)?;
        let is_text = |file: &&File| file.role.is_judged() && (file.code.is_some() || file.automation.is_some());
        let seen = reader.scan(evidence.files.iter().filter(is_text), |file, text| {
            let code = file.code.as_deref().filter(|_| is_shipped(file));
            Some(Seen {
                file,
                interface: code.and_then(|_| interface_line(text)),
                hollow: code.map(|code| hollow_functions(code, text)).unwrap_or_default(),
                uses: unimported.names_in(text),
                names_contract: file.role == Role::Test && contracts::is_named_in(contracts, text),
            })
        })?;
        let uses = seen.iter().flat_map(|seen| seen.uses.iter().map(|name| (*name, seen.file)));
        let hollow = seen.iter().flat_map(|seen| seen.hollow.iter().map(|function| (seen.file, *function)));
        Ok(Self {
            interfaces: seen.iter().filter_map(|seen| Some((seen.file, seen.interface?))).collect(),
            stubs: stubs::find(&evidence.files).filter(|(file, _)| is_shipped(file)).chain(hollow).collect(),
            uncalled: unimported.unused(uses),
            contract_tests: seen.iter().filter(|seen| seen.names_contract).map(|seen| seen.file).collect(),
        })
    }
}

/// Source of the product itself, and not of its examples or its tools.
pub fn is_shipped(file: &File) -> bool {
    file.role == Role::Source && !file.is_aside && !is_tooling(&file.path) && !is_test_support(&file.path)
}

fn interface_line(text: &str) -> Option<u32> {
    let declares = |line: &str| {
        let mut rest = line.trim_start();
        while let Some((_, after)) = rest.split_once(' ').filter(|(first, _)| MODIFIERS.contains(first)) {
            rest = after;
        }
        let opens = |opener: &&str| {
            rest.strip_prefix(opener).is_some_and(|name| !name.starts_with(|first: char| first.is_lowercase()))
        };
        INTERFACE_OPENERS.iter().any(opens)
            || line.starts_with("pub use ")
            || rest.starts_with("type ") && (rest.contains(" interface {") || line.starts_with("export "))
            || (rest.starts_with("class ") || rest.contains('@'))
                && INTERFACE_MARKS.iter().any(|mark| rest.contains(mark))
    };
    (1..).zip(text.lines()).find(|(_, line)| declares(line)).map(|(number, _)| number)
}

/// Short functions without a branch that say that they are not done, or that do nothing at all.
fn hollow_functions<'a>(code: &'a Code, text: &str) -> Vec<&'a Function> {
    let lines: Vec<&str> = text.lines().collect();
    let is_hollow = |function: &&Function| {
        let Some(body) = lines.get(function.line as usize - 1..function.last_line as usize) else { return false };
        let is_excused = body.iter().any(|line| Words::of_all(remark(line)).has(EXCUSES));
        // A decorator may be all that a function is for.
        let above = lines[..function.line as usize - 1].last();
        let is_decorated = above.into_iter().chain(body.first()).any(|line| line.starts_with(['@', ')']));
        is_excused || function.owner.is_none() && function.is_public && !is_decorated && is_empty(body)
    };
    let is_slight = |function: &&Function| {
        let is_exempt =
            function.is_abstract || function.is_in_test || function.is_test_double || function.is_placeholder;
        let length = function.last_line.saturating_sub(function.line);
        !is_exempt && !function.name.is_empty() && function.complexity <= 1 && length < MOST_HOLLOW_LINES
    };
    code.functions.iter().filter(is_slight).filter(is_hollow).collect()
}

/// Whether a function takes something, and does nothing with it.
fn is_empty(lines: &[&str]) -> bool {
    let Some((signature, body)) = lines.split_first().filter(|(_, body)| !body.is_empty()) else { return false };
    let is_idle = |line: &&str| {
        let value = line.trim().trim_end_matches(';').trim_start_matches("return").trim();
        value == "}"
            || EMPTY_BODIES.contains(&value)
            || ["#", "//", "\"\"\""].iter().any(|mark| value.starts_with(mark))
    };
    signature.split_once('(').is_some_and(|(_, parameters)| !parameters.starts_with(')')) && body.iter().all(is_idle)
}

/// The start of a line's comment, docstring or error message.
fn remark(line: &str) -> &str {
    const MOST_BYTES: usize = 200;
    let line = &line[..line.floor_char_boundary(MOST_BYTES)];
    let marks = ["#", "//", "/*", "\"\"\"", "rror", "todo!"];
    marks.iter().filter_map(|mark| line.find(mark)).min().map_or("", |start| &line[start..])
}

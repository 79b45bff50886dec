//! What a language's recognisers note about one file, and the facts that follow from it for any language.

use std::ops::Range;

use super::suite::Suite;
use super::syntax::{Kind, Node, Span, Tree};
use super::{Class, Code, Function, Import, ImportKind, Name, debugging, functions, generated, lines, markers};
use crate::collections::{Order, Set};
use crate::evidence::{Role, roles};
use crate::snapshot::conflict;

const MOST_STRING_BYTES: usize = 120;
const CONDITIONS: &[&str] = &["if", "elif", "elsif", "else", "unless", "case", "switch", "match", "when"];
pub const TEMPLATE_TAGS: &[&str] = &["<%", "{{", "{%"];
pub const PROCESS_STARTERS: &[&str] =
    &["child_process", "node:child_process", "execa", "cross-spawn", "tinyexec", "shelljs", "zx", "bun", "subprocess"];

/// What the shared recognisers need to know of a language.
pub struct Dialect {
    /// The words and symbols that may add one to a function's complexity.
    pub branches: &'static [&'static str],
    /// Whether one of those does, where it stands.
    pub is_branch: fn(Node<'_>) -> bool,
    /// Whether a word is the name of something that is called there.
    pub is_call: fn(Node<'_>) -> bool,
    /// A file that holds none of these has no breakpoint.
    pub breakpoint_cues: &'static [&'static str],
    /// Whether a word starts a statement that stops in a debugger.
    pub is_breakpoint: fn(Node<'_>) -> bool,
    /// Modules and names through which a test starts a process or calls a server.
    pub program_runners: &'static [&'static str],
}

pub struct Notes<'a> {
    pub tree: &'a Tree<'a>,
    pub code: Code,
    pub suite: Suite<'a>,
    /// Its path says that the whole file is test code.
    pub is_test_file: bool,
    /// Each function with its name's token and its extent.
    pub functions: Vec<(Node<'a>, Span<'a>, Function)>,
    /// Test code inside a source file, in order and without overlap.
    test_code: Vec<Span<'a>>,
    /// Tokens that duplication is not judged on.
    unlisted: Vec<Range<usize>>,
    mentioned: Set<&'a str>,
}

impl<'a> Notes<'a> {
    pub fn new(path: &str, tree: &'a Tree<'a>) -> Self {
        Self {
            tree,
            code: Code::default(),
            suite: Suite::new(tree),
            is_test_file: roles::of_code(path) == Role::Test,
            functions: tree.new_list(),
            test_code: Vec::new(),
            unlisted: Vec::new(),
            mentioned: Set::default(),
        }
    }

    pub fn import(&mut self, at: Node<'_>, kind: ImportKind, module: impl Into<Box<str>>) -> &mut Import {
        let (line, module) = (at.line(), module.into());
        self.code.imports.push_mut(Import {
            line,
            kind,
            module,
            names: Vec::new(),
            is_guarded: false,
            is_deferred: false,
            is_in_test: false,
        })
    }

    /// Notes a path that is used with no import, unless it is noted already.
    pub fn mention(&mut self, path: Span<'a>) -> Option<&mut Import> {
        self.mentioned.insert(path.source()).then(|| self.import(path.first, ImportKind::Mention, path.joined()))
    }

    /// Keeps a statement, with any `;` after it, out of the lines that duplication is judged on.
    pub fn unlist(&mut self, statement: Span<'_>) {
        self.unlisted.push(statement.first.index..statement.end.index + usize::from(statement.end.is(";")));
    }

    /// Notes a function that runs from `first` to the end of `body`. Its name's token may be an edge.
    pub fn function(&mut self, name: Node<'a>, first: Node<'a>, body: Span<'a>) -> &mut Function {
        let last = if body.first.previous().is_opener() { body.end } else { body.last() };
        self.function_until(name, first, body, last)
    }

    /// The same, where the function's `last` token cannot be told from its body.
    pub fn function_until(&mut self, name: Node<'a>, first: Node<'a>, body: Span<'a>, last: Node<'a>) -> &mut Function {
        let function = functions::describe(name, first, body, last);
        &mut self.functions.push_mut((name, Span::new(first, last.next()), function)).2
    }

    pub fn class(&mut self, name: Node<'a>, bases: impl Iterator<Item = Node<'a>>) {
        let bases = bases.filter(|base| base.is_capitalised()).map(|base| Name::of(base.text())).collect();
        self.code.classes.push(Class { name: name.text().into(), bases });
    }

    /// Notes test code inside a source file. Call it in the order of the text.
    pub fn test_code(&mut self, extent: Span<'a>) {
        if self.test_code.last().is_none_or(|last| last.end.index <= extent.first.index) {
            self.test_code.push(extent);
            self.unlist(extent);
        }
    }

    /// Most source holds none of the `cues` that test code needs, and is spared the search for it.
    pub fn may_hold_tests(&self, cues: &[&str]) -> bool {
        self.is_test_file || self.tree.holds_any(cues)
    }

    pub fn is_in_test(&self, line: u32) -> bool {
        let earlier = &self.test_code[..self.test_code.partition_point(|extent| extent.first.line() <= line)];
        self.is_test_file || earlier.last().is_some_and(|extent| line <= extent.last().line())
    }

    pub fn finish(mut self, dialect: &Dialect) -> Code {
        self.functions.order_by_key(|(_, extent, _)| extent.first.index);
        let calls = functions::count_branches_and_list_calls(&mut self, dialect);
        super::suite::conclude(&mut self, calls);
        self.code.markers = markers::find(&self);
        self.code.debug_marks = debugging::marks(&self, dialect);
        self.code.runs_programs = self.runs_programs(dialect.program_runners);
        self.code.expects_refusal = self.is_test_file && super::refusals::names_refusal(self.tree.text);
        self.code.lines_of_code = lines::count(self.tree);
        if !self.is_test_file || conflict::line(self.tree.text).is_some() {
            self.unlisted.order_by_key(|range| range.start);
            self.code.lines = lines::list(self.tree, &self.unlisted);
            self.code.is_table = lines::is_table(self.tree);
        }
        self.code.is_generated = generated::has_generator_header(self.tree, self.is_test_file)
            || generated::has_generator_directive(self.tree.text);
        self.code.is_program |= self.tree.text.starts_with("#!") && !self.tree.text.starts_with("#![");
        let starts_processes = self.code.imports.iter().any(|import| PROCESS_STARTERS.contains(&&*import.module));
        self.code.strings = short_strings(self.tree, self.code.runs_programs || starts_processes);
        self.code
    }

    fn runs_programs(&self, runners: &[&str]) -> bool {
        let is_runner = |module: &str| runners.contains(&module.strip_prefix("node:").unwrap_or(module));
        (self.is_test_file || !self.code.cases.is_empty())
            && (self.code.imports.iter().any(|import| is_runner(&import.module))
                || self.tree.words_among(runners).any(|word| !word.is_member()))
    }
}

/// The usual form of a call: a name and a round bracket.
pub fn is_call(word: Node<'_>) -> bool {
    word.next().is("(")
}

/// Whether a token runs only under a condition.
pub fn is_conditional(node: Node<'_>) -> bool {
    let is_condition = |head: Node<'_>| head.is_any(CONDITIONS) && !head.is_member();
    node.heads().any(|head| is_condition(head) && !is_always_true(head.next()))
}

/// `if (true)` is no condition.
fn is_always_true(condition: Node<'_>) -> bool {
    let (value, end) =
        if condition.is("(") { (condition.next(), condition.partner()) } else { (condition, condition.next()) };
    value.is_any(&["true", "True"]) && value.next() == end && (end.is_end() || end.is_opener() || end.starts_line())
}

/// Whether a token runs only under a condition, or where its failure is caught.
pub fn is_guarded(node: Node<'_>) -> bool {
    node.heads().any(|head| head.is_any(CONDITIONS) || head.is_any(&["try", "catch", "except"]))
}

/// Where the code runs programs, its strings may be command lines, and each of their words counts.
fn short_strings(tree: &Tree<'_>, has_commands: bool) -> Vec<Box<str>> {
    let is_name = |text: &&str| {
        (2..=MOST_STRING_BYTES).contains(&text.len()) && !text.bytes().any(|byte| byte.is_ascii_whitespace())
    };
    let texts = || tree.nodes_where(|token| matches!(token.kind, Kind::Text | Kind::Piece));
    let literals = texts().filter_map(|node| node.string().or_else(|| start_of_name(node)));
    let words =
        has_commands.then(texts).into_iter().flatten().flat_map(|node| node.source().split([' ', '=', '"', '\'', '`']));
    let mut distinct = Set::with_capacity_and_hasher(tree.tokens.len().min(1 << 10) / 16, Default::default());
    distinct.extend(literals.chain(words).filter(is_name));
    // Their openings, as numbers, settle most comparisons.
    let mut strings: Vec<(u64, &str)> = distinct.into_iter().map(|string| (opening(string), string)).collect();
    strings.sort_unstable();
    strings.iter().map(|(_, string)| Box::from(*string)).collect()
}

fn opening(string: &str) -> u64 {
    let mut bytes = [0; 8];
    bytes.iter_mut().zip(string.bytes()).for_each(|(slot, byte)| *slot = byte);
    u64::from_be_bytes(bytes)
}

/// The fixed start of a template that works out a name, such as `@scope/${name}`.
fn start_of_name(piece: Node<'_>) -> Option<&str> {
    piece.source().strip_prefix('`').filter(|start| start.ends_with(['/', '-']) && !start.starts_with(['/', '.']))
}

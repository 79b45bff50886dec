//! What a source file says, in terms that no criterion needs a language for.

use std::ops::Range;

pub const DOCSTRING_RUNNER: &str = "doctest";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    /// Lines that hold more than space and comments.
    pub lines_of_code: u32,
    /// The lines that duplication is judged on: no blank line, comment, import or test module inside source.
    /// A test file has none, unless they are needed to tell a merge conflict from a string that shows one.
    pub lines: Vec<Line>,
    /// It is data, written in the syntax of code.
    pub is_table: bool,
    /// Its header or its line directives show that a generator wrote the file.
    pub is_generated: bool,
    /// The package or namespace that the file declares itself part of.
    pub package: Option<Box<str>>,
    pub imports: Vec<Import>,
    /// The names that it gives to modules, by declaring them or by renaming an import, where an import may start with one.
    pub module_names: Vec<Box<str>>,
    /// What it declares for other files besides classes and functions: values, delegates, a name for other languages.
    pub declared_names: Vec<Box<str>>,
    /// Short string literals without spaces, which may name a plug-in, module or file. Sorted, each once.
    pub strings: Vec<Box<str>>,
    /// The file can be run as a program: it has a `main`, a main guard or a `#!` line.
    pub is_program: bool,
    /// It does its work as soon as it is loaded, as what is run by hand or by a page does.
    pub is_script: bool,
    /// It loads a module whose name is worked out as it runs.
    pub loads_by_name: bool,
    /// The names that it registers modules under as it runs; `*` for one that is worked out.
    pub module_aliases: Vec<Box<str>>,
    /// A type carries an annotation by which a framework may find it.
    pub is_annotated: bool,
    /// A macro stands among its items, and may declare more of them.
    pub has_item_macro: bool,
    /// Words such as TODO in comments.
    pub markers: Vec<Marker>,
    /// In the order in which they start, nested and unnamed ones included.
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// The name of each call that is not itself an assertion, in order. [`Checks::calls`] indexes it.
    pub calls: Vec<Name>,
    /// How each of those calls is made, in a file with test code.
    pub call_forms: Vec<CallForm>,
    /// Debugger statements and tagged probes, outside test code.
    pub debug_marks: Vec<DebugMark>,
    pub cases: Vec<Case>,
    /// Each use of a macro where an item could stand, which is a case if that macro defines tests. Also each example
    /// in a docstring, under [`DOCSTRING_RUNNER`], which is a case if the project uses that.
    pub macro_cases: Vec<(Name, Case)>,
    /// The assertions in the file's test code, inside a case or not.
    pub assertions: u32,
    /// An assertion runs as soon as the file does.
    pub asserts_on_load: bool,
    /// In a test file, each further name of a function, with its first.
    pub aliases: Vec<(Name, Name)>,
    pub skips: Vec<Skip>,
    /// The lines of marks such as `.only`, which shut out the other tests.
    pub focus_marks: Vec<u32>,
    /// It defines tests, but its name hides it from their runner.
    pub is_misnamed: bool,
    /// It is a test file that names the not-implemented error.
    pub expects_refusal: bool,
    /// Its test code starts a process or calls a server.
    pub runs_programs: bool,
}

impl Code {
    pub fn calls_in(&self, checks: &Checks) -> &[Name] {
        &self.calls[checks.calls.clone()]
    }

    /// The names of its classes, and of its functions outside them.
    pub fn defined_names(&self) -> impl Iterator<Item = &str> {
        let functions = self.functions.iter().filter(|function| function.owner.is_none());
        let names = functions.map(|function| &*function.name).chain(self.classes.iter().map(|class| &*class.name));
        names.filter(|name| !name.is_empty())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    /// Of the line's tokens, so spacing and comments do not count.
    pub hash: u64,
    pub number: u32,
    /// Characters with the spacing evened, up to the type's limit.
    pub width: u16,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub line: u32,
    pub kind: ImportKind,
    /// As written: `./a`, `..b.c`, `serde::de`, `shop.Cart`.
    pub module: Box<str>,
    /// The names taken from the module, before any renaming; `*` for all.
    pub names: Vec<Box<str>>,
    /// It may fail or be left out: in a `try`, under a condition, or behind a `cfg`.
    pub is_guarded: bool,
    /// The module is loaded only when its name is first used.
    pub is_deferred: bool,
    /// It stands in test code inside a source file.
    pub is_in_test: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImportKind {
    /// An ordinary import, `require` or `use`.
    Module,
    /// Only types are taken.
    Types,
    /// A file, from the importing file's folder: `require_relative`, `include!`, `#[path]`.
    File,
    /// Rust's `mod x;`, with any enclosing inline modules in front: `outer::x`.
    Submodule,
    /// A pattern of files: `import.meta.glob`, or an import whose path is a template.
    Glob,
    /// A name used with no import, once per file: `tokio::spawn`, `Faraday::Error`, `Cart`.
    Mention,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CallForm {
    /// It is made on an object or a module.
    pub is_qualified: bool,
    /// It is named as a check, or is handed the means to fail the test.
    pub may_check: bool,
    /// The rows of the tables that it is handed, or else one. None where it stands in a case or a named function.
    pub rows: u16,
}

/// A name that can be compared but not read, which saves a string for every call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u64);

impl Name {
    pub fn of(name: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marker {
    pub line: u32,
    pub word: &'static str,
    /// The start of its line, from the word on.
    pub note: Box<str>,
    pub opens_comment: bool,
    pub is_in_test: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DebugMark {
    pub line: u32,
    pub text: Box<str>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Function {
    /// Empty for a function that has none.
    pub name: Box<str>,
    /// The class or type that it belongs to.
    pub owner: Option<Box<str>>,
    pub line: u32,
    pub last_line: u32,
    pub is_public: bool,
    /// One more than its branches, less those of the functions inside it.
    pub complexity: u32,
    /// Its whole body says that it is not implemented.
    pub is_placeholder: bool,
    pub admission: Admission,
    /// Its file shows that something else is to supply the body: a subclass, an implementer, another platform.
    pub is_abstract: bool,
    /// It stands in test code, or is written for tests to call.
    pub is_in_test: bool,
    /// Its name, or its owner's, says that it stands in for the real thing.
    pub is_test_double: bool,
    /// A macro whose every use is a test case.
    pub defines_tests: bool,
    pub checks: Checks,
}

/// How far a placeholder's own words show that work is left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Admission {
    /// A to-do, a "not yet", or what an editor writes for a body that is to come.
    #[default]
    Unfinished,
    /// It says no more than that it is not implemented.
    Plain,
    /// It has no message and no comment, and raises the error with which its language also refuses.
    Silent,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Class {
    pub name: Box<str>,
    /// What it extends, implements or mixes in, by last name.
    pub bases: Vec<Name>,
}

/// The ways in which a piece of code can fail a test.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Checks {
    pub assertions: u32,
    /// How many of those hold whatever the code does.
    pub on_constants: u32,
    /// It demands something without an assertion, as `unwrap` or a `throw` under a condition does.
    pub has_demand: bool,
    /// Its part of [`Code::calls`].
    pub calls: Range<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Case {
    /// Its function's name, or its title.
    pub name: Box<str>,
    pub line: u32,
    pub last_line: u32,
    /// It never runs, under any condition.
    pub is_skipped: bool,
    /// It is only a title.
    pub is_unwritten: bool,
    pub checks: Checks,
}

/// A mark that skips or disables tests, or leaves them pending.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skip {
    pub line: u32,
    /// The test or group that it applies to, where it has a name.
    pub name: Box<str>,
    pub has_reason: bool,
    /// For a skip without a reason, the cases that it turns off and no earlier such skip does.
    pub cases: u32,
}

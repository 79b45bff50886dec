//! What a source file says, in terms that no criterion needs a language for.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    /// Lines that hold more than space and comments.
    pub lines_of_code: u32,
    /// The lines that duplication is judged on: no blank line, comment, import or test module inside source.
    pub lines: Vec<Line>,
    /// The comments above the first code say that a generator wrote the file.
    pub is_generated: bool,
    /// The package or namespace that the file declares itself part of.
    pub package: Option<Box<str>>,
    pub imports: Vec<Import>,
    /// Short string literals without spaces, which may name a plug-in, module or file. Sorted, each once.
    pub strings: Vec<Box<str>>,
    /// The file can be run as a program: it has a `main`, a main guard or a `#!` line.
    pub is_program: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    /// xxh3 of the line's tokens, so spacing and comments do not count.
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

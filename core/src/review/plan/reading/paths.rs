//! The paths that a plan names, and what it means to do with each.

use super::blocks::{Block, Shape};
use super::fields::Field;
use crate::collections::Set;
use crate::path;
use crate::review::words::{NEGATIONS, Phrases, Words, bare, is_among, sentences};
use crate::spelling::is_one_of;

const EXTENSIONS: &str = "astro bash c cc cfg cjs conf cpp cs csproj css csv cts dart ex exs gemspec go gradle graphql h \
    hpp html ini java js json jsonc jsonl jsx kt kts lock lua md mdx mjs mod mts php png prisma properties proto ps1 py pyi \
    rake rb rs rst scala scss sh snap sql sum svelte svg swift tf toml ts tsx txt vue xml yaml yml zig";
const BARE_FILES: &[&str] =
    &["Makefile", "Dockerfile", "Gemfile", "Rakefile", "Justfile", "LICENSE", ".gitignore", ".env"];
const USUAL_FOLDERS: &[&str] =
    &["src", "lib", "app", "apps", "packages", "crates", "internal", "cmd", "pkg", "docs", "tests"];
const PRODUCTS: &[&str] =
    &["node.js", "next.js", "vue.js", "nuxt.js", "react.js", "express.js", "three.js", "chart.js", "d3.js"];

const CREATING: Phrases = "create|creates|creating|new|scaffold|introduce|introduces";
const WRITING: Phrases = "add|adds|implement|implements|write|writes|generate|generates|produce|produces|own|owns|define|\
    defines|build|builds";
const CHANGING: Phrases = "modif*|updat*|edit*|extend*|change|changes|refactor*|rewrit*|fix|replac*|renam*|move|register|\
    wire|append*|delet*|remov*|existing";
const READING: Phrases = "see|read|reads|use|uses|using|import|imports|from|like|per|follow|following|mirror|\
    mirrors|run|runs|call|calls|load|loads|reference|against|consume|consumes";
/// Words that may stand between "create" and the path that is created.
const FILLERS: Phrases = "a|an|the|new|file|files|module|script|and|at|called|named";
const TOUCHING: Phrases = "touch*|modif*|chang*|edit*|alter*";
const LEFT_ALONE: Phrases = "must not change|must not be changed|must not be modified|must not be touched|\
    must not be edited|is out of scope|are out of scope|is off limits|are off limits|stays unchanged|stay unchanged|\
    remains unchanged|remain unchanged|stays untouched|untouched|alone|unchanged|do not touch|do not modify|do not edit";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    /// A file, a folder or a glob, without `./` or a line number. A folder may end in `/`.
    pub path: String,
    pub line: u32,
    pub intent: Intent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Create,
    /// Written whole, with no word of whether it is new.
    Write,
    Change,
    /// In a list of files, with no word of what happens to it.
    Listed,
    /// Read, run or imported.
    Use,
    Named,
    RuledOut,
}

impl Intent {
    pub fn is_work(self) -> bool {
        matches!(self, Self::Create | Self::Write | Self::Change | Self::Listed)
    }
}

impl Mention {
    pub fn is_file(&self) -> bool {
        is_file(&self.path) && !self.path.contains('*')
    }
}

pub fn mentions(block: &Block) -> Vec<Mention> {
    if block.shape == Shape::Code {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (start, sentence) in sentences(&block.text) {
        let pieces = pieces(sentence);
        let mut lead = Lead::default();
        for (index, piece) in pieces.iter().enumerate() {
            let Some(path) = as_path(piece.text, piece.is_code || block.field == Field::Files) else {
                lead.take(piece);
                continue;
            };
            let intent = intent(block.field, &lead, &pieces[index + 1..]);
            found.push(Mention { path: path.to_owned(), line: block.line_at(start + piece.offset), intent });
        }
    }
    found
}

/// A file's bare name is short for a full path among the others, and is left out.
pub fn without_short_names(mentions: &[Mention]) -> impl Iterator<Item = &Mention> {
    let in_folders: Set<&str> = mentions.iter().filter_map(|file| Some(file.path.rsplit_once('/')?.1)).collect();
    mentions.iter().filter(move |file| !in_folders.contains(file.path.as_str()))
}

struct Piece<'a> {
    offset: usize,
    text: &'a str,
    is_code: bool,
}

fn pieces(sentence: &str) -> Vec<Piece<'_>> {
    let (mut offset, mut is_code) = (0, false);
    let pieces = sentence.split_inclusive([' ', '`']).map(|run| {
        let piece = Piece { offset, text: run.trim_end_matches([' ', '`']), is_code };
        offset += run.len();
        is_code ^= run.ends_with('`');
        piece
    });
    pieces.filter(|piece| !piece.text.is_empty()).collect()
}

/// What the words so far say of the next path.
#[derive(Default)]
struct Lead {
    intent: Option<Intent>,
    /// How many words ago a negation stood.
    since_negation: Option<usize>,
}

impl Lead {
    fn take(&mut self, piece: &Piece<'_>) {
        let words = Words::of(piece.text);
        for word in words.iter().map(|word| if piece.is_code { "" } else { word }) {
            let is_negated = self.since_negation.is_some_and(|since| since < 2);
            self.intent = match self.intent {
                _ if is_negated && is_among(word, TOUCHING) => Some(Intent::RuledOut),
                Some(Intent::RuledOut) if is_among(word, "except|but|outside|only|other|beyond") => None,
                Some(Intent::RuledOut) if is_among(word, "or|and|in|under|to|any|anything") => self.intent,
                Some(Intent::RuledOut) if is_among(word, FILLERS) || is_among(word, TOUCHING) => self.intent,
                _ if is_negated => None,
                _ if is_among(word, CREATING) => Some(Intent::Create),
                _ if is_among(word, WRITING) => Some(Intent::Write),
                _ if is_among(word, CHANGING) => Some(Intent::Change),
                _ if is_among(word, READING) => Some(Intent::Use),
                // "Create a handler in app.py" does not create app.py.
                Some(Intent::Create | Intent::Write) if !is_among(word, FILLERS) => Some(Intent::Change),
                Some(Intent::RuledOut) => None,
                kept => kept,
            };
            self.since_negation =
                if is_among(word, NEGATIONS) { Some(0) } else { self.since_negation.map(|since| since + 1) };
        }
        if piece.text.ends_with(';') {
            *self = Self::default();
        }
    }
}

fn intent(field: Field, lead: &Lead, after: &[Piece<'_>]) -> Intent {
    let near: Vec<_> = after.iter().take(4).take_while(|piece| !piece.is_code).map(|piece| piece.text).collect();
    let near = near.join(" ");
    let trail = Words::of(&near);
    let is_remark = near.starts_with(['(', '[', '-', '—', '–', '|']);
    let is_new = trail.is("new") || trail.starts_with("new file|new module") || near.to_lowercase().starts_with("(new");
    match (field, lead.intent) {
        (Field::OutOfScope, Some(Intent::Use)) | (Field::Aside, _) => Intent::Named,
        (Field::OutOfScope, _) | (_, Some(Intent::RuledOut)) => Intent::RuledOut,
        _ if trail.starts_with(LEFT_ALONE) => Intent::RuledOut,
        _ if is_remark && (is_new || trail.is("create|created")) => Intent::Create,
        _ if is_remark && trail.starts_with("read only|read|reference") => Intent::Use,
        _ if is_remark && trail.starts_with("modif*|extend*|updat*|edit*|append*") => Intent::Change,
        (_, Some(intent)) => intent,
        (Field::Files, None) => Intent::Listed,
        (_, None) => Intent::Named,
    }
}

/// The path that a token is. In prose, `and/or` and `Node.js` are none.
fn as_path(token: &str, is_set_off: bool) -> Option<&str> {
    let token = bare(token);
    let token = token.split([':', '#']).next().filter(|_| !token.contains("://"))?.trim_start_matches("./");
    let is_allowed = |letter: char| letter.is_alphanumeric() || "/._-*[]()@+$".contains(letter);
    if !token.chars().all(is_allowed) || token.starts_with(['/', '@', '-', '$']) || token.contains("..") {
        return None;
    }
    let is_folder = token.split_once('/').is_some_and(|(top, _)| {
        let is_host = top.contains('.') && !top.starts_with('.');
        !is_host && (is_set_off || token.ends_with(['/', '*']) || USUAL_FOLDERS.contains(&top))
    });
    ((is_file(token) || is_folder) && token.contains(char::is_alphabetic)).then_some(token)
}

pub fn is_file(token: &str) -> bool {
    let own = path::extension(token);
    let has_extension = !own.is_empty() && EXTENSIONS.split(' ').any(|extension| extension == own);
    has_extension && !is_product(token) || BARE_FILES.contains(&path::name(token))
}

/// A product whose name looks like a file's.
pub fn is_product(token: &str) -> bool {
    is_one_of(token, PRODUCTS)
}

//! The names and paths that settings, stylesheets, markup and commands mention.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::collections::Set;
use crate::data::{Node, Value};
use crate::document::prose::is_letter;
use crate::evidence::Role;
use crate::path;
use crate::rubric::Term;
use crate::snapshot::text;

const STYLESHEETS: &[&str] = &["css", "scss", "sass", "less", "styl", "pcss"];
const MARKUP: &[&str] = &[
    "html", "htm", "erb", "haml", "slim", "ejs", "hbs", "pug", "njk", "jinja", "jinja2", "j2", "twig", "liquid",
    "cshtml", "razor",
];
const COMPONENTS: &[&str] = &["vue", "svelte", "astro"];
const ASSETS: &[&str] = &["js", "mjs", "css"];
const COMMAND_FILES: &[&str] = &["sh", "bash", "bats"];
const DATA_FOLDERS: &[&str] =
    &["locales", "locale", "i18n", "l10n", "intl", "lang", "translations", "messages", "data", "content"];
const MOST_SETTINGS_BYTES: usize = 256 << 10;
const MOST_WORD_BYTES: usize = 200;

pub const TERMS: &[Term] = &[
    Term::List("stylesheets, whose at-rules and addresses are read", STYLESHEETS),
    Term::List("markup, whose quoted words and template tags are read", MARKUP),
    Term::List("extensions of the files that a page loads from a package", ASSETS),
    Term::List("folders whose JSON and YAML is data, not settings", DATA_FOLDERS),
    Term::Number("most bytes of JSON, YAML or XML that is settings, not data", MOST_SETTINGS_BYTES as u64),
];

/// Each word once, kept in one allocation.
#[derive(Debug, Clone, Default)]
pub struct Words(String);

impl Words {
    pub fn of_texts<'a>(mut texts: impl Iterator<Item = &'a str>) -> Self {
        Self::joined(&mut texts)
    }

    /// One body serves every kind of text.
    fn joined<'a>(texts: &mut dyn Iterator<Item = &'a str>) -> Self {
        let is_separator =
            |letter| !matches!(letter, '0'..='9' | '@' | '/' | '.' | '_' | '-' | '*' | ':') && !is_letter(letter);
        static ASCII_SEPARATORS: OnceLock<[bool; 256]> = OnceLock::new();
        let separators =
            ASCII_SEPARATORS.get_or_init(|| from_fn(|byte| byte < 0x80 && is_separator(char::from(byte as u8))));
        let mut words = Set::default();
        let mut add = |word: &'a str| {
            let word = word.trim_end_matches(':');
            if (2..=MOST_WORD_BYTES).contains(&word.len()) {
                words.insert(word);
            }
        };
        for text in texts {
            if text.is_ascii() {
                text::pieces(text, |byte| separators[usize::from(byte)])
                    .filter(|word| word.len() > 1)
                    .for_each(&mut add);
            } else {
                text.split(is_separator).for_each(&mut add);
            }
        }
        Self(words.into_iter().collect::<Vec<_>>().join(" "))
    }

    /// Every key and value under these nodes.
    pub(super) fn of_nodes<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let (mut waiting, mut texts): (Vec<&Node>, Vec<&str>) = (nodes.collect(), Vec::new());
        while let Some(node) = waiting.pop() {
            match &node.value {
                Value::Null => {}
                Value::Scalar(text) => texts.push(text),
                Value::List(items) => waiting.extend(items),
                Value::Table(entries) => {
                    texts.extend(entries.iter().map(|(key, _)| key.as_str()));
                    waiting.extend(entries.iter().map(|(_, inner)| inner));
                }
            }
        }
        Self::of_texts(texts.into_iter())
    }

    pub(super) fn of_file(path: &str, text: &str, role: Role) -> Self {
        let extension = path::extension(path);
        let is_settings = matches!(role, Role::Configuration | Role::Ci) || COMMAND_FILES.contains(&extension);
        if STYLESHEETS.contains(&extension) || COMPONENTS.contains(&extension) {
            Self::of_texts(outside(text, "/*", "*/").flat_map(uncommented_lines).filter(|line| is_style_import(line)))
        } else if MARKUP.contains(&extension) && !path::stem(path).ends_with("redirects") {
            Self::of_texts(outside(text, "<!--", "-->").flat_map(markup_names))
        } else if extension == "php" && ["<script", "<link", "@push"].iter().any(|tag| text::find(text, tag).is_some())
        {
            let quoted = outside(text, "<!--", "-->").flat_map(markup_names);
            Self::of_texts(quoted.filter_map(|address| address.split('?').next()).filter(|path| is_asset(path)))
        } else if role == Role::Documentation && matches!(extension, "md" | "mdx") {
            Self::of_texts(page_imports(text))
        } else if extension == "py"
            && let Some(start) = text::find(text, "# /// script\n")
        {
            // A script may declare its dependencies in a comment.
            Self::of_texts(text[start..].lines().skip(1).take_while(|line| *line != "# ///"))
        } else if is_settings && !is_data(path, text) {
            Self::of_texts(outside(text, "<!--", "-->").flat_map(uncommented_lines))
        } else {
            Self::default()
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn contains(&self, word: &str) -> bool {
        self.iter().any(|held| held == word)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A script or a stylesheet that the site serves itself.
pub fn is_asset(address: &str) -> bool {
    ASSETS.contains(&path::extension(address)) && address.contains('/') && !address.contains("//")
}

/// Data, and lists of files to leave alone, mention names without using them.
fn is_data(path: &str, text: &str) -> bool {
    let is_bulk = text.len() > MOST_SETTINGS_BYTES || path::folders(path).any(|folder| DATA_FOLDERS.contains(&folder));
    let name = path::name(path);
    is_bulk && matches!(path::extension(path), "json" | "yml" | "yaml" | "xml")
        || name.ends_with("ignore")
        || ["renovate", "dependabot", "cspell", "CODEOWNERS", "LICEN", ".gitattributes"]
            .iter()
            .any(|part| name.contains(part))
}

/// The stretches of `text` that are not between these marks.
fn outside<'a>(text: &'a str, opening: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    let mut stretches = text::split(text, opening);
    stretches
        .next()
        .into_iter()
        .chain(stretches.map(move |rest| text::find(rest, end).map_or(rest, |at| &rest[at + end.len()..])))
}

fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text::split(text, "\n").map(str::trim_start);
    let lines = lines.filter(|line| !["#", "//", "/*", "* ", ";"].iter().any(|mark| line.starts_with(mark)));
    lines.map(|line| {
        let mut marks = memchr::memchr2_iter(b'#', b'/', line.as_bytes());
        let comment = marks
            .find(|&at| line[..at].ends_with(' ') && ["# ", "// "].iter().any(|mark| line[at..].starts_with(mark)));
        comment.map_or(line, |at| &line[..at - 1])
    })
}

fn is_style_import(line: &str) -> bool {
    let is_plain_rule =
        memchr::memchr3(b'@', b'(', b'<', line.as_bytes()).is_none() && text::find(line, "composes:").is_none();
    !is_plain_rule
        && [
            "@import",
            "@use",
            "@forward",
            "@plugin",
            "@config",
            "@source",
            "@tailwind",
            "url(",
            "composes:",
            "<style",
            "<script",
        ]
        .iter()
        .any(|mark| text::find(line, mark).is_some())
}

fn markup_names(text: &str) -> impl Iterator<Item = &str> {
    let quoted = text::pieces(text, |byte| matches!(byte, b'"' | b'\''))
        .filter(|piece| !piece.bytes().any(|byte| matches!(byte, b' ' | b'\n' | b'<' | b'>')));
    let tags = |opening, end| text::split(text, opening).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0));
    quoted.chain(tags("{%", "%}")).chain(tags("<%", "%>"))
}

/// The imports that a page of a docs site runs, and not those that it shows.
fn page_imports(text: &str) -> impl Iterator<Item = &str> {
    let lines = text::split(text, "```")
        .step_by(2)
        .filter(|prose| text::find(prose, "import ").is_some())
        .flat_map(|prose| text::split(prose, "\n"));
    lines
        .filter(|line| line.starts_with("import ") || line.starts_with("} from "))
        .filter_map(|line| line.split(['"', '\'']).nth(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(path: &str, text: &str) -> Vec<String> {
        Words::of_file(path, text, Role::Configuration).iter().map(str::to_owned).collect()
    }

    #[test]
    fn comments_and_selectors_mention_nothing() {
        assert_eq!(words("a.css", "/* @import 'old'; */\n@import 'new';\n.chalk { }"), ["@import", "new"]);
        assert_eq!(words("Procfile", "# old\nweb: gunicorn app:main # slow"), ["web", "gunicorn", "app:main"]);
    }

    #[test]
    fn markup_mentions_what_it_quotes() {
        assert_eq!(words("a.html", "<p>one moment</p><script src=\"/a.js\"></script>"), ["/a.js"]);
    }
}

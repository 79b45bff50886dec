//! What a path says of a document: its format, and what it is for.

pub use super::agent_files::{INSTRUCTION_NAMES, INSTRUCTION_PLACES, is_agent_prompt, is_instruction, is_skill_page};
use crate::path;
use crate::spelling::{has_word, is_one_of, name_words};

pub const DOCS_FOLDERS: &[&str] = &[
    "doc",
    "docs",
    ".docs",
    "_docs",
    "docsite",
    "docs-src",
    "docsrc",
    "man",
    "user-guide",
    "user_guide",
    "userguide",
    "documentation",
    "manual",
    "guide",
    "guides",
    "handbook",
    "book",
    "wiki",
    "xdoc",
    "xdocs",
];
pub const MANUAL_SECTIONS: &[&str] = &["1", "3", "5", "7", "8"];
pub const MANUAL_SOURCES: &[&str] = &["in", "md", "adoc", "rst", "txt", "scd", "ronn", "pod"];
pub const SITE_FOLDERS: &[&str] = &["site", "website", "www", "docsite", "docs-site", "gh-pages"];
pub const POST_FOLDERS: &[&str] = &["blog", "blogs", "posts", "_posts", "news", "articles"];
pub const LOCALE_FOLDERS: &[&str] =
    &["locale", "locales", "i18n", "l10n", "nls", "lang", "langs", "languages", "translations"];
pub const LANGUAGE_CODES: &[&str] = &[
    "ar", "bg", "bn", "ca", "chs", "cht", "cn", "cs", "da", "de", "el", "en", "es", "fa", "fi", "fr", "he", "hi", "hu",
    "id", "it", "ja", "jp", "ko", "kr", "nl", "no", "pl", "pt", "ro", "ru", "si", "sk", "sr", "sv", "sw", "ta", "th",
    "tr", "tw", "ua", "uk", "vi", "zh",
];
pub const DESIGN_WORDS: &[&str] = &[
    "spec",
    "specs",
    "specification",
    "specifications",
    "design",
    "designs",
    "architecture",
    "architectural",
    "decision",
    "decisions",
    "adr",
    "adrs",
    "rfc",
    "rfcs",
    "requirement",
    "requirements",
    "prd",
    "internals",
    "rationale",
    "whitepaper",
];
/// As a part of a name, or as a folder of code, these say nothing.
pub const DESIGN_NAMES: &[&str] = &[
    "algorithm",
    "algorithms",
    "protocol",
    "wireprotocol",
    "fileformat",
    "howitworks",
    "theory",
    "theoryofoperation",
    "implementationnotes",
    "technotes",
];
pub const UNSPACED_DESIGN_WORDS: &[&str] = &["架构", "设计", "需求", "設計", "仕様", "要件", "설계"];
pub const RECORD_FOLDERS: &[&str] = &[
    "adr",
    "adrs",
    "decisions",
    "decision-records",
    "decision_records",
    "decision-log",
    "architecture-decisions",
    "architecture_decisions",
    "architectural-decisions",
    "architecture-decision-records",
    "design-decisions",
];
pub const NOT_RECORD_NAMES: &[&str] = &[
    "readme",
    "index",
    "_index",
    "toc",
    "summary",
    "overview",
    "log",
    "changelog",
    "contributing",
    "agents",
    "claude",
];
pub const LICENCE_WORDS: &[&str] =
    &["license", "licence", "licenses", "licences", "copying", "unlicense", "copyright", "eula", "gpl", "agpl", "lgpl"];
pub const OTHERS_LICENCE_WORDS: &[&str] =
    &["third", "thirdparty", "party", "dependencies", "vendor", "header", "template", "check", "checker", "rdparty"];
const GUIDE_WORDS: &[&str] =
    &["contributing", "contribute", "development", "developing", "developers", "hacking", "building", "build"];
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Restructured,
    AsciiDoc,
    Org,
    /// The XML of a build tool's site.
    Xdoc,
    Text,
}

pub fn format(path: &str) -> Format {
    match path::extension(path).to_ascii_lowercase().as_str() {
        "md" | "mdx" | "mdc" | "markdown" | "mdown" | "mkd" | "mdoc" => Format::Markdown,
        "rst" | "rest" => Format::Restructured,
        "adoc" | "asciidoc" => Format::AsciiDoc,
        "org" => Format::Org,
        "xml" if path::folders(path).any(|folder| matches!(folder, "xdoc" | "xdocs")) => Format::Xdoc,
        _ => Format::Text,
    }
}

/// Plain text is as often data, so it is a document only where its name or folder says so.
pub fn is_document(path: &str) -> bool {
    let extension = path::extension(path);
    let is_plain = is_one_of(extension, &["txt", "text", "rdoc", "textile", "pod", "texi", "texinfo"]);
    let is_named_plain = || is_readme(path) || is_instruction(path) || is_guide(path) && is_upper_case(path);
    format(path) != Format::Text
        || is_licence(path)
        || matches!(extension, "apt" | "vm") && path.contains("src/site/")
        || is_one_of(extension, MANUAL_SECTIONS) && is_in_docs_folder(path)
        || is_named_as_man_page(path)
        || extension == "in"
            && matches!(path::extension(path::stem(path)), "txt" | "md" | "rst")
            && is_in_docs_folder(path)
        || (is_plain || extension.is_empty()) && is_named_plain()
        || is_plain && (is_in_docs_folder(path) || says_design(path)) && !path::name(path).starts_with("requirements")
        || extension.is_empty() && is_upper_case(path) && says_design(path::name(path))
}

/// `tides.1`, or what one is made from, such as `tides.1.in`. A version or a shared library also ends in a number.
pub fn is_named_as_man_page(path: &str) -> bool {
    let page = if MANUAL_SOURCES.contains(&path::extension(path)) { path::stem(path) } else { path };
    MANUAL_SECTIONS.contains(&path::extension(page))
        && path::stem(page).ends_with(|last: char| last.is_ascii_alphabetic())
        && !matches!(path::extension(path::stem(page)), "so" | "log")
}

/// It lies in a folder of posts, or is named for its day.
pub fn is_post(path: &str) -> bool {
    let is_dated = |name: &str| matches!(name.as_bytes(), [b'2', b'0', _, _, b'-', _, _, b'-', ..]);
    path::folders(path).any(|folder| is_one_of(folder, POST_FOLDERS)) || is_dated(path::name(path))
}

/// `fr`, `pt-BR` or `zh_Hans`.
pub fn names_a_language(name: &str) -> bool {
    name.len() <= "zh_Hans".len() && name_words(name).next().is_some_and(|code| is_one_of(code, LANGUAGE_CODES))
}

/// `locales/pt-BR.js` or `lang/fr/menu.php`. A folder of `languages` may hold `go.rs`, so there the code must be known.
pub fn is_translation(path: &str) -> bool {
    let mut inner = path::parts(path).skip_while(|folder| !is_one_of(folder, LOCALE_FOLDERS));
    let Some(folder) = inner.next() else { return matches!(path::stem(path), "locales" | "translations") };
    inner.filter_map(|name| name_words(name).next()).any(|code| match folder {
        "lang" | "langs" | "languages" => is_one_of(code, LANGUAGE_CODES),
        _ => code.len() == 2 || code.len() == 3 && folder.starts_with("locale"),
    })
}

fn is_upper_case(path: &str) -> bool {
    !path::stem(path).contains(|letter: char| letter.is_ascii_lowercase())
}

/// `README`, with any extension and any language: `Readme.fr.md`, `README_zh.md`.
pub fn is_readme(path: &str) -> bool {
    path::name(path).split(['.', '_', '-']).next().is_some_and(|first| first.eq_ignore_ascii_case("readme"))
}

/// A README, a contributor guide or an agent's instructions, whose commands are meant for this repository.
pub fn is_guide(path: &str) -> bool {
    is_readme(path)
        || is_instruction(path)
        || name_words(path::stem(path)).next().is_some_and(|word| is_one_of(word, GUIDE_WORDS))
}

pub fn is_licence(path: &str) -> bool {
    let (name, extension) = (path::name(path), path::extension(path));
    let is_text = extension.is_empty()
        || format(path) != Format::Text
        || is_one_of(extension, &["txt", "html", "mit", "bsd", "apache", "lesser", "lib"])
        || !extension.contains(|letter: char| letter.is_ascii_lowercase());
    let is_named = has_word(name, LICENCE_WORDS) && name_words(path::stem(path)).count() <= 4 && !name.starts_with('.');
    is_text
        && (is_named || is_one_of(path::name(path::parent(path)), &["licenses", "licences"]))
        && !has_word(name, OTHERS_LICENCE_WORDS)
}

pub fn is_in_docs_folder(path: &str) -> bool {
    // Deeper down, or as plain text, these are as often a program's data.
    let is_in_documents = path::folders(path).next().is_some_and(|top| top.eq_ignore_ascii_case("documents"));
    path::folders(path).any(|folder| is_one_of(folder, DOCS_FOLDERS) || folder.ends_with(".docc"))
        || is_in_documents && format(path) != Format::Text
}

pub fn says_design(path: &str) -> bool {
    let is_named = |name: &&str| {
        let letters = path::stem(path).bytes().filter(u8::is_ascii_alphabetic);
        letters.map(|letter| letter.to_ascii_lowercase()).eq(name.bytes())
    };
    has_word(path, DESIGN_WORDS)
        || DESIGN_NAMES.iter().any(is_named)
        || !path.is_ascii() && UNSPACED_DESIGN_WORDS.iter().any(|word| path.contains(word))
}

/// A form to be filled in, whose blanks and links mean nothing yet.
pub fn is_template(path: &str) -> bool {
    let is_form = |name: &str| name_words(name).last().is_some_and(|word| word.eq_ignore_ascii_case("template"));
    let starts_as_form = name_words(path::stem(path)).next().is_some_and(|word| word.eq_ignore_ascii_case("template"));
    is_form(path::stem(path))
        || starts_as_form && is_in_record_folder(path)
        || path::folders(path).any(|folder| {
            is_form(folder)
                || is_one_of(folder, &["templates", "_templates", "merge_request_templates", "issue_templates"])
        })
}

fn is_in_record_folder(path: &str) -> bool {
    path::folders(path)
        .any(|folder| is_one_of(folder.trim_start_matches(|sign: char| !sign.is_ascii_alphabetic()), RECORD_FOLDERS))
}

pub fn is_decision_record(path: &str) -> bool {
    let stem = path::stem(path);
    let is_numbered_record = stem.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("adr"))
        && stem[3..].trim_start_matches(['-', '_', ' ']).starts_with(|first: char| first.is_ascii_digit());
    let words: Vec<&str> =
        name_words(stem).filter(|word| !is_one_of(word, &["adr", "adrs", "decision", "decisions"])).collect();
    let is_index = match words.as_slice() {
        [] => !stem.contains(|character: char| character.is_ascii_digit()),
        [word] => is_one_of(word, NOT_RECORD_NAMES) || is_readme(path),
        _ => is_readme(path),
    };
    let is_dated_plan = stem.starts_with("20") && stem.get(4..5) == Some("-") && has_word(path, &["plan", "plans"]);
    (is_numbered_record || is_in_record_folder(path))
        && !(is_index || is_dated_plan || is_template(path) || is_agent_prompt(path))
}

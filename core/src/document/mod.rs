//! Documentation text in, neutral facts out.

mod agent_files;
pub mod contract;
mod html;
pub mod kinds;
mod markdown;
mod page;
mod plain;
mod prerequisites;
pub mod prose;
mod samples;
pub mod status;
mod subject;

pub use kinds::is_document;
pub use markdown::without_tabs_after_fences;
pub use page::{Passage, Setting};
pub use subject::Subject;

use self::page::Page;
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const PAGE_KEYS: &[&str] = &["title", "slug", "permalink", "layout", "sidebar_label", "sidebar_position", "nav_order"];
const MAN_PAGE_HEADINGS: &[&str] = &["NAME", "SYNOPSIS", "Synopsis", "DESCRIPTION"];
const UNWRITTEN_MARKS: &[&str] = &["TODO", "TBD", "FIXME", "placeholder"];
const MOST_UNWRITTEN_BYTES: usize = 300;

pub const SITE_PAGE_TERMS: &[Term] =
    &[Term::List("keys of front matter that mark a site's page", PAGE_KEYS), Term::Group(samples::TERMS)];
pub const MANUAL_TERMS: &[Term] = &[
    Term::List("sections of man pages", kinds::MANUAL_SECTIONS),
    Term::List("extensions of what they are made from", kinds::MANUAL_SOURCES),
    Term::List("headings of which a man page has one", MAN_PAGE_HEADINGS),
    Term::Group(prerequisites::TERMS),
    Term::Group(subject::TERMS),
];
pub const UNWRITTEN_TERMS: &[Term] = &[
    Term::List("first words of a text that is yet to be written", UNWRITTEN_MARKS),
    Term::Number("most bytes of such a text", MOST_UNWRITTEN_BYTES as u64),
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// Its format has links.
    pub is_marked_up: bool,
    /// What a reader sees, less markup, headings and code.
    pub prose_letters: u32,
    pub code_letters: u32,
    /// Its prose is dummy text, or a few words over and over.
    pub is_filler: bool,
    /// It is only a note that it is yet to be written.
    pub is_unwritten: bool,
    /// Those that point into the repository. The front README keeps the others too.
    pub links: Vec<Link>,
    /// Routes that its front matter gives it on a documentation site.
    pub routes: Vec<String>,
    /// Its format or its front matter is that of a site's page.
    pub is_site_page: bool,
    /// It is named as a page for `man`, and is laid out as one.
    pub is_man_page: bool,
    /// It is named for requirements, and says only what must be installed.
    pub lists_prerequisites: bool,
    pub subject: Subject,
    /// Kept for decision records only.
    pub status: Option<status::Stated>,
    /// A decision record that is not in English, whose status may be in words that no list holds.
    pub is_foreign_record: bool,
    /// Kept for guides only; see [`kinds::is_guide`].
    pub passages: Vec<Passage>,
    /// Code blocks and inline code. Kept for guides only.
    pub snippets: Vec<Snippet>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snippet {
    /// The line of the first line of `text`.
    pub line: u32,
    pub is_block: bool,
    /// A block's stated language in lower case, or empty.
    pub language: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// Where the target is written.
    pub line: u32,
    pub target: String,
    /// What the reader clicks.
    pub label: String,
    pub is_image: bool,
}

impl Link {
    /// It has no scheme or host, and is more than a place on the same page.
    pub fn is_relative(&self) -> bool {
        let first_part = self.target.split(['/', '?', '#']).next().unwrap_or_default();
        !(self.target.is_empty()
            || self.target.starts_with(['#', '?'])
            || self.target.starts_with("//")
            || first_part.contains(':'))
    }
}

/// A document is also a README where a symbolic link of that name leads to it.
pub fn read(path: &str, text: &str, is_linked_as_readme: bool) -> Document {
    let (is_readme, is_record) = (is_linked_as_readme || kinds::is_readme(path), kinds::is_decision_record(path));
    let is_guide = is_readme || kinds::is_guide(path);
    let page = fill(Page::new(is_guide || is_record, is_guide), path, text);
    let Page { prose, code_letters, mut links, front_matter, passages, snippets, .. } = page;
    links.retain(|link| is_readme || link.is_relative());
    let routes = ["slug", "id", "permalink", "url", "aliases", "redirect_from"]
        .into_iter()
        .flat_map(|key| front_matter[key].texts());
    Document {
        is_marked_up: kinds::format(path) != kinds::Format::Text,
        prose_letters: prose.letters,
        code_letters,
        is_filler: prose.is_filler(),
        is_unwritten: text.len() <= MOST_UNWRITTEN_BYTES
            && prose::words(text).next().is_some_and(|first| is_one_of(first, UNWRITTEN_MARKS)),
        is_site_page: is_mdx(path) || !is_record && PAGE_KEYS.iter().any(|key| !front_matter[key].is_null()),
        is_man_page: kinds::is_named_as_man_page(path)
            && MAN_PAGE_HEADINGS.iter().any(|heading| text.contains(heading)),
        lists_prerequisites: prerequisites::are_listed(path, text),
        subject: subject::of(path, front_matter["title"].texts().next(), &passages),
        links,
        routes: routes.map(str::to_owned).collect(),
        status: is_record.then(|| status::find(&front_matter, &passages)).flatten(),
        is_foreign_record: is_record && status::is_in_another_language(&passages),
        passages: if is_guide { passages } else { Vec::new() },
        snippets,
    }
}

/// With every passage, snippet and link, which [`read`] keeps for few documents.
pub fn read_whole(path: &str, text: &str) -> Page {
    fill(Page::new(true, true), path, text)
}

fn is_mdx(path: &str) -> bool {
    path::extension(path).eq_ignore_ascii_case("mdx")
}

fn fill(mut page: Page, path: &str, text: &str) -> Page {
    match kinds::format(path) {
        kinds::Format::Markdown => {
            markdown::read(text, is_mdx(path), &mut page);
            samples::drop_links(text, &mut page.links);
        }
        kinds::Format::Xdoc => {
            html::read(text, 1, Setting::Paragraph, &mut page);
            // They lead to the pages that the site's build makes.
            page.links.clear();
        }
        format => plain::read(text, format, &mut page),
    }
    page
}

/// Whether this line lies in a fenced or literal block, where a document shows things.
pub fn is_shown_as_code(text: &str, line: u32) -> bool {
    let above = text.lines().take(line as usize - 1).map(str::trim_start);
    above.filter(|line| line.starts_with("```") || line.starts_with("~~~") || *line == "----").count() % 2 == 1
}

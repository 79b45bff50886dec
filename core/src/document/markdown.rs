//! Markdown and MDX.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, MetadataBlockKind, OffsetIter, Options, Parser, Tag, TagEnd};

use super::page::{Page, Setting};
use super::{Link, html};
use crate::data;
use crate::snapshot::text::Lines;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS);

/// A fence such as `{note}` holds prose.
pub const PROSE_DIRECTIVES: &[&str] = &[
    "admonition",
    "attention",
    "caution",
    "confval",
    "deprecated",
    "dropdown",
    "envvar",
    "glossary",
    "hint",
    "important",
    "note",
    "option",
    "seealso",
    "tip",
    "versionadded",
    "versionchanged",
    "warning",
];

pub fn read(text: &str, is_mdx: bool, page: &mut Page) {
    let text = if is_mdx { Cow::Owned(without_scripts(text)) } else { without_admonitions(text) };
    let text = without_tabs_after_fences(&text);
    let events = Parser::new_ext(&text, options(&text)).into_offset_iter();
    let mut reader = Reader {
        text: &text,
        lines: Lines::new(&text),
        events,
        page,
        settings: Vec::new(),
        open_links: Vec::new(),
        in_code_tag: false,
        links_before_diff: None,
    };
    let mut line = 1;
    while let Some((event, range)) = reader.events.next() {
        line = reader.lines.at_or_near(range.start, line);
        reader.take(event, line, range);
    }
    reader.page.links.truncate(reader.links_before_diff.unwrap_or(usize::MAX));
}

/// The parser would not let such a fence close its block. Spaces keep every offset as it is.
pub fn without_tabs_after_fences(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    if memchr::memchr(b'\t', text.as_bytes()).is_none() {
        return mended;
    }
    let mut start = 0;
    for line in text.split('\n') {
        let content = line.trim_end_matches([' ', '\t']);
        if (content.ends_with("```") || content.ends_with("~~~")) && line[content.len()..].contains('\t') {
            let blanks = " ".repeat(line.len() - content.len());
            mended.to_mut().replace_range(start + content.len()..start + line.len(), &blanks);
        }
        start += line.len() + 1;
    }
    mended
}

/// Further down, text between two rules is text, though the parser would take it for front matter.
fn options(text: &str) -> Options {
    let metadata = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    if text.trim_start().starts_with(['-', '+']) { OPTIONS } else { OPTIONS - metadata }
}

/// MDX has scripts and its own comments, and indents its components' content without making it code.
fn without_scripts(text: &str) -> String {
    let mut in_fence = false;
    let mut in_front_matter = text.starts_with("---");
    let lines = text.lines().enumerate().map(|(index, line)| {
        let content = line.trim_start();
        in_front_matter &= index == 0 || content != "---";
        let is_fence = content.starts_with("```");
        in_fence ^= is_fence;
        let is_component = content.trim_start_matches(['<', '/']).starts_with(|first: char| first.is_ascii_uppercase())
            && content.starts_with('<')
            && content.ends_with('>');
        match content {
            _ if in_front_matter || in_fence && !is_fence => Cow::Borrowed(line),
            _ if is_component || line.starts_with("import ") || line.starts_with("export ") => Cow::Borrowed(""),
            _ if content.contains("{/*") || content.contains("*/}") => {
                Cow::Owned(content.replace("{/*", "<!--").replace("*/}", "-->"))
            }
            _ => Cow::Borrowed(content),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The body of a `!!! note` is indented, but is no code.
fn without_admonitions(text: &str) -> Cow<'_, str> {
    const MARKS: [&str; 4] = ["!!! ", "??? ", "???+ ", "=== \""];
    const INDENT: usize = 4;
    if !MARKS.iter().any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some()) {
        return Cow::Borrowed(text);
    }
    let mut depth = 0;
    let lines = text.lines().map(|line| {
        let content = line.trim_start_matches(' ');
        if content.is_empty() {
            return content;
        }
        depth = usize::min(depth, (line.len() - content.len()) / INDENT);
        let line = &line[depth * INDENT..];
        depth += usize::from(MARKS.iter().any(|mark| line.starts_with(mark)));
        line
    });
    Cow::Owned(lines.collect::<Vec<_>>().join("\n"))
}

struct Reader<'a> {
    text: &'a str,
    lines: Lines,
    events: OffsetIter<'a>,
    page: &'a mut Page,
    settings: Vec<Setting>,
    /// Indexes into the page's links, whose labels are still being read.
    open_links: Vec<usize>,
    in_code_tag: bool,
    /// A diff that is pasted with no fence holds other files' links, and nothing shows where it ends.
    links_before_diff: Option<usize>,
}

impl Reader<'_> {
    fn take(&mut self, event: Event<'_>, line: u32, range: Range<usize>) {
        let setting = self.settings.last().copied().unwrap_or(Setting::Paragraph);
        match event {
            Event::Start(tag) => self.open(tag, line, range),
            Event::End(TagEnd::Heading(_) | TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::Table) => {
                _ = self.settings.pop()
            }
            Event::End(TagEnd::Link | TagEnd::Image) => _ = self.open_links.pop(),
            Event::End(TagEnd::TableCell) => self.page.show(line, setting, "\t", "\t"),
            Event::End(TagEnd::Paragraph) => self.in_code_tag = false,
            Event::Text(code) if self.in_code_tag => self.page.inline_code(line, setting, &code),
            Event::Text(text) => self.words(line, setting, &text),
            Event::Code(code) => self.page.inline_code(line, setting, &code),
            Event::InlineHtml(tag) => match tag.to_ascii_lowercase().as_str() {
                "<code>" | "<kbd>" | "<tt>" => self.in_code_tag = true,
                "</code>" | "</kbd>" | "</tt>" => self.in_code_tag = false,
                _ => html::read(&tag, line, setting, self.page),
            },
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag<'_>, line: u32, range: Range<usize>) {
        let is_image = matches!(tag, Tag::Image { .. });
        match tag {
            Tag::Heading { .. } => self.settings.push(Setting::Heading),
            Tag::Item => self.settings.push(Setting::ListItem),
            Tag::BlockQuote(_) => self.settings.push(Setting::Quotation),
            Tag::Table(_) => self.settings.push(Setting::TableRow),
            Tag::CodeBlock(CodeBlockKind::Indented) => {
                let code = self.content();
                self.page.code_block(line, "", &code);
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let language =
                    info.split([' ', ',', ':', '{', '}', '[']).find(|word| !word.is_empty()).unwrap_or_default();
                let code = self.content();
                if info.starts_with('{') && PROSE_DIRECTIVES.contains(&language) {
                    self.paragraphs(line + 1, &code);
                } else {
                    self.page.code_block(line + 1, language, &code);
                }
            }
            Tag::HtmlBlock => {
                let markup = self.content();
                html::read(&markup, line, Setting::Paragraph, self.page);
            }
            Tag::MetadataBlock(kind) => self.front_matter(kind, line, range),
            Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. } => {
                let definition = self.events.reference_definitions().get(&id).filter(|_| !id.is_empty());
                let line = definition.map_or(line, |definition| self.lines.at(definition.span.start));
                let target = if link_type == LinkType::Email { "mailto:" } else { &dest_url };
                self.open_links.push(self.page.links.len());
                self.page.link(line, target, "", is_image);
            }
            _ => {}
        }
    }

    /// The text of a block that holds no other.
    fn content(&mut self) -> String {
        let mut content = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            content.push_str(&text);
        }
        content
    }

    fn front_matter(&mut self, kind: MetadataBlockKind, line: u32, range: Range<usize>) {
        // The padding keeps the lines of the file.
        let source = "\n".repeat(line as usize) + &self.content();
        if self.text[..range.start].trim().is_empty() {
            let parse = if kind == MetadataBlockKind::YamlStyle { data::yaml } else { data::toml };
            self.page.front_matter = parse(&source).unwrap_or_default();
        } else {
            self.paragraphs(1, &source);
        }
    }

    fn paragraphs(&mut self, first_line: u32, text: &str) {
        for (line, text) in (first_line..).zip(text.lines()) {
            self.page.text(line, Setting::Paragraph, text);
        }
    }

    fn words(&mut self, line: u32, setting: Setting, text: &str) {
        let links = &mut self.page.links;
        if text.starts_with("@@ -") && text.contains(" +") {
            self.links_before_diff.get_or_insert(links.len());
        }
        // A link written in HTML has no end that the parser knows of, so its label is the next text on its line.
        let is_bare = |link: &&mut Link| {
            self.open_links.is_empty() && !link.is_image && link.line == line && link.label.is_empty()
        };
        if let Some(link) = links.last_mut().filter(is_bare) {
            link.label.push_str(text);
        }
        // A badge is an image inside a link, so two are as many as need the label.
        self.open_links.iter().rev().take(2).for_each(|&index| links[index].label.push_str(text));
        if self.open_links.last().is_none_or(|&index| !links[index].is_image) {
            self.page.text(line, setting, text);
        }
    }
}

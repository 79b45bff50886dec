//! HTML inside a document: its links, its words and its code.

use super::page::{Page, Setting};
use crate::snapshot::text::Lines;

/// More unclosed tags than any document has, and few enough for the parser to stay quick.
const MOST_TAGS: usize = 20_000;
/// A link's tag may be spread over a few lines before its text comes.
const MOST_LINES_TO_LABEL: u32 = 5;

pub fn read(markup: &str, first_line: u32, setting: Setting, page: &mut Page) {
    let end = markup.match_indices('<').nth(MOST_TAGS).map_or(markup.len(), |(offset, _)| offset);
    let Ok(dom) = tl::parse(&markup[..end], tl::ParserOptions::default()) else { return };
    let lines = Lines::new(markup);
    let span = |bytes: &tl::Bytes<'_>| {
        let start = bytes.as_bytes().as_ptr().addr().saturating_sub(markup.as_ptr().addr());
        start..start + bytes.as_bytes().len()
    };
    let line_at = |offset| first_line + lines.at(offset) - 1;
    // The end of the innermost element whose text is not plain prose, and its name.
    let mut special: (usize, String) = (0, String::new());
    for node in dom.nodes() {
        match node {
            tl::Node::Tag(tag) => {
                let (name, place) = (tag.name().as_utf8_str().to_ascii_lowercase(), span(tag.raw()));
                if place.start < special.0 && !is_heading(&special.1) {
                    continue;
                }
                for (attribute, value) in tag.attributes().iter() {
                    let value = value.unwrap_or_default();
                    let value = html_escape::decode_html_entities(&value);
                    targets(&name, &attribute, &value, line_at(place.start), page);
                }
                if is_heading(&name) || matches!(name.as_str(), "pre" | "code" | "script" | "style") {
                    special = (place.end, name);
                }
            }
            tl::Node::Raw(bytes) => {
                let (text, start) = (bytes.as_utf8_str(), span(bytes).start);
                match if start < special.0 { special.1.as_str() } else { "" } {
                    "script" | "style" => {}
                    "pre" => page.code_block(line_at(start), "", &text),
                    "code" => page.inline_code(line_at(start), setting, &text),
                    name => {
                        words(&text, line_at(start), if is_heading(name) { Setting::Heading } else { setting }, page)
                    }
                }
            }
            tl::Node::Comment(_) => {}
        }
    }
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

fn words(text: &str, first_line: u32, setting: Setting, page: &mut Page) {
    for (line, part) in (first_line..).zip(text.lines()) {
        let unlabelled = page.links.last_mut().filter(|link| !link.is_image && link.label.is_empty());
        if let Some(link) = unlabelled.filter(|link| line.saturating_sub(link.line) <= MOST_LINES_TO_LABEL) {
            link.label = part.trim().to_owned();
        }
        page.text(line, setting, &part.replace("&nbsp;", " "));
    }
}

fn targets(tag: &str, attribute: &str, value: &str, line: u32, page: &mut Page) {
    match (tag, attribute.to_ascii_lowercase().as_str()) {
        ("a", "href") => page.link(line, value, "", false),
        ("img" | "source" | "video" | "audio", "src" | "poster") => page.link(line, value, "", true),
        ("img" | "source", "srcset") => {
            let candidates = value.split(", ").filter_map(|candidate| candidate.split_whitespace().next());
            candidates.for_each(|target| page.link(line, target, "", true));
        }
        _ => {}
    }
}

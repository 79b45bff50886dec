//! reStructuredText, AsciiDoc, Org and plain text, read line by line for the little that the rubric asks of them.

use super::kinds::Format;
use super::page::{Page, Setting};

const CODE_DIRECTIVES: &[&str] =
    &["code", "code-block", "sourcecode", "doctest", "parsed-literal", "ipython", "prompt"];

pub fn read(text: &str, format: Format, page: &mut Page) {
    let lines: Vec<&str> = text.lines().collect();
    let mut index = 0;
    while index < lines.len() {
        index += block(&lines[index..], index as u32 + 1, format, page).max(1);
    }
}

/// Reads what starts at the first of `lines`, and returns how many it took.
fn block(lines: &[&str], number: u32, format: Format, page: &mut Page) -> usize {
    let line = lines[0].trim();
    if let Some(closer) = fence_closer(line, format) {
        let length =
            lines[1..].iter().position(|line| line.trim().eq_ignore_ascii_case(closer)).unwrap_or(lines.len() - 1);
        if closer != "////" {
            page.code_block(number + 1, "", &lines[1..=length].join("\n"));
        }
        return length + 2;
    }
    if let Some(markup) = line.strip_prefix(".. ").filter(|_| format == Format::Restructured) {
        return directive(markup, lines, number, page);
    }
    let is_underlined = lines
        .get(1)
        .is_some_and(|next| is_rule(next) && (format != Format::AsciiDoc || next.trim().len() == line.len()));
    let heading_marks: &[char] = if format == Format::Org { &['*'] } else { &['=', '#'] };
    if line.is_empty()
        || is_rule(line)
        || format == Format::AsciiDoc && (line.starts_with("//") || line.starts_with('[') && line.ends_with(']'))
    {
        1
    } else if is_underlined || lines[0].starts_with(heading_marks) {
        page.text(number, Setting::Heading, line.trim_matches(heading_marks).trim());
        1 + usize::from(is_underlined)
    } else if line.starts_with("$ ") || line.starts_with(">>> ") {
        page.code_block(number, "", line);
        1
    } else {
        inline(line, number, format, page);
        let leads_to_code = if format == Format::Restructured { line.ends_with("::") } else { line.ends_with(':') };
        1 + if leads_to_code { indented_code(lines, number, "", page) } else { 0 }
    }
}

fn fence_closer(line: &str, format: Format) -> Option<&'static str> {
    match format {
        _ if line.starts_with("```") => Some("```"),
        Format::AsciiDoc => ["----", "....", "////"].into_iter().find(|fence| line == *fence),
        Format::Org => [("#+begin_src", "#+end_src"), ("#+begin_example", "#+end_example")]
            .into_iter()
            .find_map(|(opener, closer)| line.get(..opener.len())?.eq_ignore_ascii_case(opener).then_some(closer)),
        _ => None,
    }
}

fn is_rule(line: &str) -> bool {
    let marks = line.trim().as_bytes();
    marks.len() >= 3
        && marks[0].is_ascii_punctuation()
        && marks[0] != b'`'
        && marks.iter().all(|mark| *mark == marks[0])
}

/// How many lines after the first are blank or indented beyond it.
fn indented_length(lines: &[&str]) -> usize {
    let indent = |line: &str| line.len() - line.trim_start().len();
    lines[1..].iter().take_while(|line| line.trim().is_empty() || indent(line) > indent(lines[0])).count()
}

fn indented_code(lines: &[&str], number: u32, language: &str, page: &mut Page) -> usize {
    let length = indented_length(lines);
    page.code_block(
        number + 1,
        language,
        &lines[1..=length].iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n"),
    );
    length
}

fn directive(markup: &str, lines: &[&str], number: u32, page: &mut Page) -> usize {
    match markup.split_once("::").map(|(name, argument)| (name.rsplit(' ').next().unwrap_or(name), argument.trim())) {
        Some((name, language)) if CODE_DIRECTIVES.contains(&name) => {
            return 1 + indented_code(lines, number, language, page);
        }
        Some(("image" | "figure", target)) => page.link(number, target, "", true),
        Some(("toctree" | "raw", _)) => return 1 + indented_length(lines),
        Some(_) => {}
        None => match markup.strip_prefix('_').map(|definition| definition.split_once(": ")) {
            Some(Some((label, target))) if !target.ends_with('_') => page.link(number, target, label, false),
            Some(_) => {}
            // Anything else after two dots is a comment.
            None => return 1 + indented_length(lines),
        },
    }
    1
}

fn inline(line: &str, number: u32, format: Format, page: &mut Page) {
    let setting = if line.starts_with(['-', '*']) { Setting::ListItem } else { Setting::Paragraph };
    let code_mark = if format == Format::Restructured { "``" } else { "`" };
    for (index, part) in line.split(code_mark).enumerate() {
        match format {
            _ if index % 2 == 1 => page.inline_code(number, setting, part),
            Format::Restructured => restructured_links(part, number, setting, page),
            _ => part.split_inclusive(' ').for_each(|word| macro_or_word(word, number, setting, format, page)),
        }
    }
}

/// `` `label <target>`_ ``, where a target that ends in an underscore names another link.
fn restructured_links(mut text: &str, number: u32, setting: Setting, page: &mut Page) {
    while let Some((before, after)) = text.split_once(">`_") {
        let (seen, target) = before.rsplit_once('<').unwrap_or((before, "_"));
        if !target.ends_with('_') {
            page.link(number, target, seen.rsplit('`').next().unwrap_or(seen), false);
        }
        page.text(number, setting, seen);
        text = after;
    }
    page.text(number, setting, text);
}

fn macro_or_word(word: &str, number: u32, setting: Setting, format: Format, page: &mut Page) {
    let (head, label) = word.split_once('[').unwrap_or((word, ""));
    match head.split_once(':') {
        Some(("link", target)) if format == Format::AsciiDoc && !label.is_empty() => {
            page.link(number, target, label, false)
        }
        Some(("http" | "https", _)) => page.link(number, head, label, false),
        _ => page.text(number, setting, word),
    }
}

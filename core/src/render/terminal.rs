//! What every report for a terminal shares: styles, wrapping, and keeping repository text inert.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARY: Style = AnsiColor::Yellow.on_default();
pub const PLACE: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn stamp(style: Style, word: &str) -> String {
    paint(style.bold().invert(), format!(" {word} "))
}

/// Text on one line, with whatever could steer a terminal or a CI log written out as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |character: char| matches!(character, '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // CI runners obey these anywhere in a line of their log.
    const LOG_COMMANDS: [(&str, &str); 2] = [("##[", "##\\["), ("##vso[", "##vso\\[")];
    if !text.contains(steers) && !text.contains("##") {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            _ if steers(character) => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    LOG_COMMANDS.iter().fold(shown, |shown, (command, escaped)| shown.replace(command, escaped)).into()
}

/// Styled text, built up line by line.
pub struct Screen {
    width: Option<usize>,
    text: String,
}

impl Screen {
    pub fn new(width: Option<usize>) -> Self {
        Self { width, text: String::new() }
    }

    /// `lead`, then `body`, which wraps beneath itself.
    pub fn line(&mut self, lead: &str, body: &str) {
        let hanging = " ".repeat(textwrap::core::display_width(lead));
        let options =
            textwrap::Options::new(self.width.unwrap_or(usize::MAX)).initial_indent(lead).subsequent_indent(&hanging);
        self.text +=
            &textwrap::fill(body, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation));
        self.text.push('\n');
    }

    /// A gap, and then a title in bold.
    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.line("", &paint(BOLD, title));
    }

    /// A message that may quote the repository, after its place if it has one.
    pub fn finding(&mut self, lead: &str, place: Option<String>, message: &str) {
        let place = place.map(|place| paint(PLACE, printable(&place)) + "  ");
        self.line(lead, &(place.unwrap_or_default() + &printable(message)));
    }

    pub fn fix(&mut self, indent: &str, fix: &str) {
        self.line(&format!("{indent}{} ", paint(GOOD, "Fix:")), &printable(fix));
    }

    /// Says how many items a list leaves out, if any.
    pub fn more(&mut self, left_out: usize) {
        if left_out > 0 {
            self.line("  ", &paint(DIM, format!("… and {left_out} more; --all lists them")));
        }
    }

    /// A line of source, cut at the edge of the screen.
    pub fn source(&mut self, number: u32, source: &str) {
        const MARGIN: usize = 14;
        let room = self.width.unwrap_or(120).saturating_sub(MARGIN);
        let source: String = printable(source.trim()).chars().take(room).collect();
        self.text += &paint(DIM, format!("    {number:>5} │ {source}"));
        self.text.push('\n');
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    pub fn finish(self) -> String {
        self.text
    }
}

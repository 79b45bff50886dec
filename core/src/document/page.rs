//! What each format's reader fills in.

use super::prose::{self, Prose};
use super::{Link, Snippet};
use crate::data::Node;

/// One line of what a reader sees. Inline code stands in it as `` ` ``.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    pub line: u32,
    pub setting: Setting,
    /// A table row's cells are parted by tabs.
    pub text: String,
    /// The same, with its inline code written out.
    pub with_code: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Heading,
    Paragraph,
    ListItem,
    Quotation,
    TableRow,
}

#[derive(Default)]
pub struct Page {
    /// Headings are kept either way.
    keeps_passages: bool,
    keeps_snippets: bool,
    pub prose: Prose,
    pub code_letters: u32,
    pub links: Vec<Link>,
    pub front_matter: Node,
    pub passages: Vec<Passage>,
    pub snippets: Vec<Snippet>,
}

impl Page {
    pub fn new(keeps_passages: bool, keeps_snippets: bool) -> Self {
        Self { keeps_passages, keeps_snippets, ..Self::default() }
    }

    /// Adds text that lies on one line.
    pub fn text(&mut self, line: u32, setting: Setting, text: &str) {
        if setting != Setting::Heading {
            self.prose.add(text);
        }
        self.show(line, setting, text, text);
    }

    /// Adds to the line's passage, but not to the prose.
    pub fn show(&mut self, line: u32, setting: Setting, text: &str, with_code: &str) {
        if !self.keeps_passages && setting != Setting::Heading {
            return;
        }
        match self.passages.last_mut() {
            Some(last) if last.line == line => {
                last.text.push_str(text);
                last.with_code.push_str(with_code);
            }
            _ if text.trim_matches(' ').is_empty() => {}
            _ => self.passages.push(Passage { line, setting, text: text.to_owned(), with_code: with_code.to_owned() }),
        }
    }

    pub fn inline_code(&mut self, line: u32, setting: Setting, code: &str) {
        self.show(line, setting, "`", code);
        self.snippet(line, false, "", code);
    }

    pub fn code_block(&mut self, line: u32, language: &str, code: &str) {
        self.snippet(line, true, language, code);
    }

    fn snippet(&mut self, line: u32, is_block: bool, language: &str, code: &str) {
        self.code_letters += prose::letters(code);
        if self.keeps_snippets && !code.trim().is_empty() {
            self.snippets.push(Snippet { line, is_block, language: language.to_lowercase(), text: code.to_owned() });
        }
    }

    pub fn link(&mut self, line: u32, target: &str, label: &str, is_image: bool) {
        self.links.push(Link { line, target: target.trim().to_owned(), label: label.to_owned(), is_image });
    }
}

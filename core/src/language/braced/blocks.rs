//! Tests that are written as a call with a title and a closure: `it("adds") { … }`.

use super::outline::setting;
use crate::language::notes::Notes;
use crate::language::suite;
use crate::language::syntax::{Node, Span};

/// With `x` in front, each of these words skips. With `f`, it focuses.
pub struct Vocabulary {
    pub cases: &'static [&'static str],
    pub groups: &'static [&'static str],
}

/// Notes the test or group that a word opens, and says whether it opens one.
pub fn note<'a>(notes: &mut Notes<'a>, word: Node<'a>, vocabulary: &Vocabulary) -> bool {
    let name = word.text().trim_matches('`');
    let is_known = |name: &&str| vocabulary.cases.contains(name) || vocabulary.groups.contains(name);
    let Some(plain) = [Some(name), name.strip_prefix(['x', 'f'])].into_iter().flatten().find(is_known) else {
        return false;
    };
    let is_call = word.next().is("(") && !word.is_member() && !word.previous().is_any(&["fun", "func"]);
    let Some(title) = word.next().arguments().next().filter(|_| is_call) else { return false };
    let Some(block) = Block::after(word, title, word.next().after()) else { return false };
    block.note(notes, vocabulary.cases.contains(&plain));
    if plain != name && name.starts_with('x') {
        block.skip(notes);
    } else if plain != name {
        notes.code.focus_marks.push(word.line());
    }
    true
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    title: &'a str,
    /// The arguments of any `.config(…)` between the title and the closure.
    settings: Span<'a>,
    extent: Span<'a>,
}

impl<'a> Block<'a> {
    /// The block that starts at `first`, if a closure stands at `next` or behind its settings.
    pub fn after(first: Node<'a>, title: Span<'a>, next: Node<'a>) -> Option<Self> {
        let settings = Some(next.next().next()).filter(|bracket| bracket.previous().is("config") && bracket.is("("));
        let closure = Some(settings.map_or(next, Node::after)).filter(|closure| closure.is("{"))?;
        let settings = settings.map_or(Span::new(first, first), Node::inside);
        Some(Self { title: suite::title(title), settings, extent: Span::new(first, closure.after()) })
    }

    pub fn note(self, notes: &mut Notes<'a>, is_case: bool) {
        if is_case {
            notes.suite.case(self.extent.first, self.title, self.extent);
        }
        let is_switched_off = setting(self.settings, &["enabled"]).is_some_and(|value| value.source() == "false");
        if is_switched_off || self.title.starts_with('!') {
            self.skip(notes);
        } else if self.title.starts_with("f:") {
            notes.code.focus_marks.push(self.extent.first.line());
        }
    }

    pub fn skip(self, notes: &mut Notes<'a>) {
        let first = self.extent.first;
        let header = Span::new(first, first.next());
        notes.suite.skip_mark(first, self.title, header, self.extent);
    }
}

//! Lines such as `#if` and `#include`. Each is a block of its own, so that the code around it keeps its shape.

use crate::language::notes::Notes;
use crate::language::syntax::{Group, Kind, Lexeme, Node, Scanner, Span, Tree};

/// Wraps a scanner's handling of lines and brackets.
#[derive(Default)]
pub struct Preprocessor {
    /// How many groups were open outside the current directive.
    directive: Option<usize>,
    /// How many were open at each `#if` that has not ended.
    conditions: Vec<usize>,
    /// Closers that an earlier branch has already given.
    spent_closers: usize,
}

impl Preprocessor {
    /// Opens a directive at the current `#`.
    pub fn open(&mut self, scanner: &mut Scanner<'_>) {
        let rest = scanner.rest().trim_ascii_start();
        if rest.starts_with(b"if") {
            self.conditions.push(scanner.depth());
        } else if rest.starts_with(b"el") {
            // Each branch may open or close the same bracket.
            let depth = self.conditions.last().copied().unwrap_or(scanner.depth());
            self.spent_closers = depth.saturating_sub(scanner.depth());
            close_down_to(scanner, depth);
        } else if rest.starts_with(b"endif") {
            self.conditions.pop();
            self.spent_closers = 0;
        }
        self.directive = Some(scanner.depth());
        scanner.open(Group::Block, 0);
    }

    pub fn accept(&mut self, scanner: &mut Scanner<'_>, lexeme: Lexeme) {
        match (lexeme, self.directive) {
            (Lexeme::Newline, Some(depth)) => {
                close_down_to(scanner, depth);
                self.directive = None;
                scanner.accept(lexeme);
            }
            (Lexeme::Close(group), Some(_)) if !scanner.is_in(group) && !scanner.is_in(Group::Hole) => {
                scanner.push(Kind::Symbol);
            }
            (Lexeme::Close(_), None) if self.spent_closers > 0 && self.is_at_branch_level(scanner) => {
                self.spent_closers -= 1;
                scanner.push(Kind::Symbol);
            }
            _ => scanner.accept(lexeme),
        }
    }

    pub fn may_open(&self, scanner: &Scanner<'_>) -> bool {
        scanner.at_line_start && self.directive.is_none()
    }

    fn is_at_branch_level(&self, scanner: &Scanner<'_>) -> bool {
        self.conditions.last().is_some_and(|depth| scanner.depth() < *depth)
    }
}

fn close_down_to(scanner: &mut Scanner<'_>, depth: usize) {
    while scanner.depth() > depth {
        scanner.close_unmarked();
    }
}

/// The word after each directive's `#`.
pub fn keywords<'a>(tree: &'a Tree<'a>) -> impl Iterator<Item = Node<'a>> {
    tree.nodes().filter(|node| node.opens(Group::Block)).map(Node::next)
}

/// The code that is compiled only under a condition.
#[derive(Default)]
pub struct Conditions<'a> {
    /// The outermost such runs, in order.
    regions: Vec<Span<'a>>,
    /// Those under `#if 0` and `#if false`.
    switched_off: Vec<Span<'a>>,
}

impl<'a> Conditions<'a> {
    pub fn of(tree: &'a Tree<'a>) -> Self {
        let (mut conditions, mut open) = (Self::default(), Vec::new());
        for keyword in keywords(tree) {
            let is_ending = keyword.is_any(&["else", "elif", "elseif", "endif"]);
            if let Some(start) = open.pop_if(|_| is_ending) {
                conditions.add(start, keyword);
            }
            if keyword.text().starts_with("if") || is_ending && !keyword.is("endif") {
                open.push(keyword);
            }
        }
        conditions
    }

    fn add(&mut self, start: Node<'a>, end: Node<'a>) {
        let (condition, following) = (start.next(), start.parent().after().next());
        let is_include_guard = start.is("ifndef") && following.is("define") && following.next().is(condition.text());
        if condition.is_any(&["0", "false"]) && condition.next().is_end() {
            add_outermost(&mut self.switched_off, Span::new(start, end));
        }
        if !is_include_guard {
            add_outermost(&mut self.regions, Span::new(start, end));
        }
    }

    pub fn cover(&self, node: Node<'_>) -> bool {
        holds(&self.regions, node)
    }

    pub fn switch_off(&self, node: Node<'_>) -> bool {
        holds(&self.switched_off, node)
    }

    /// Notes a skip for each run of switched-off code that holds one of these tests, which are in order.
    pub fn note_switched_off(&self, notes: &mut Notes<'a>, cases: &[Node<'a>]) {
        for &region in &self.switched_off {
            let next_case = cases.get(cases.partition_point(|case| case.index < region.first.index));
            if next_case.is_some_and(|case| case.index < region.end.index) {
                notes.suite.skip_mark(region.first, "", region.first.whole(), region).is_conditional = false;
            }
        }
    }
}

fn add_outermost<'a>(regions: &mut Vec<Span<'a>>, region: Span<'a>) {
    regions.truncate(regions.partition_point(|inner| inner.first.index < region.first.index));
    regions.push(region);
}

fn holds(regions: &[Span<'_>], node: Node<'_>) -> bool {
    let earlier = &regions[..regions.partition_point(|region| region.first.index <= node.index)];
    earlier.last().is_some_and(|region| node.index < region.end.index)
}

//! Markdown as a flat list of headings, paragraphs, list items, table rows and code.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::fields::{self, Field, Label};
use super::numbering::Number;
use crate::snapshot::text::Lines;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Shape {
    Heading(u8),
    #[default]
    Text,
    Item,
    /// Each cell with the heading of its column.
    Row(Vec<(String, String)>),
    Code,
}

#[derive(Debug, Clone, Default)]
pub struct Block {
    pub shape: Shape,
    pub line: u32,
    /// How many lists it is in.
    pub depth: usize,
    /// Without markup, but for the backticks of code spans.
    pub text: String,
    /// An item's place in a numbered list.
    pub ordinal: Option<u64>,
    /// Whether its box is ticked, if it has one.
    pub ticked: Option<bool>,
    /// The length of the bold text that it opens with.
    pub bold_lead: usize,
    pub label: Option<Label>,
    /// What its own label, or the one above it, makes it.
    pub field: Field,
    /// Where in `text` each further line starts.
    breaks: Vec<usize>,
}

impl Block {
    pub fn entry(line: u32, field: Field, text: &str) -> Self {
        Self { line, field, text: text.to_owned(), ..Self::default() }
    }

    /// What follows its label.
    pub fn value(&self) -> &str {
        self.text[self.label.map_or(0, |label| label.length)..].trim()
    }

    /// Whether it is more than a label or a sub-heading.
    pub fn says_something(&self) -> bool {
        !self.value().is_empty() && (self.label.is_some() || !self.is_heading())
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.line + self.breaks.partition_point(|&start| start <= offset) as u32
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.shape, Shape::Heading(_))
    }

    /// Whether `later` is beneath this heading, or inside this item.
    pub fn holds(&self, later: &Self) -> bool {
        match (&self.shape, &later.shape) {
            (Shape::Heading(own), Shape::Heading(other)) => other > own,
            (Shape::Heading(_), _) => true,
            (Shape::Item, Shape::Item) => later.depth > self.depth,
            (Shape::Item, _) => later.depth >= self.depth,
            _ => false,
        }
    }
}

/// The front matter, and the blocks after it.
pub fn read(text: &str) -> (String, Vec<Block>) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let (front_matter, start) = front_matter(text).unwrap_or_default();
    let mut reader = Reader { text, lines: Lines::new(text), ..Reader::default() };
    let body = crate::document::without_tabs_after_fences(&text[start..]);
    for (event, range) in Parser::new_ext(&body, options).into_offset_iter() {
        reader.take(event, range.start + start..range.end + start);
    }
    reader.close();
    (front_matter.to_owned(), reader.blocks)
}

/// The YAML between the opening rules, and where the rest starts. Blank lines or a title may come first.
fn front_matter(text: &str) -> Option<(&str, usize)> {
    let mut offset = 0;
    let mut lines = text.split_inclusive('\n').map(|line| {
        offset += line.len();
        (offset - line.len(), offset, line.trim())
    });
    let (_, start, _) =
        lines.find(|(.., line)| !line.is_empty() && !line.starts_with("# ")).filter(|rule| rule.2 == "---")?;
    let (end, rest, _) = lines.find(|(.., line)| *line == "---")?;
    let yaml = &text[start..end];
    let (key, _) = yaml.trim_start().split_once(':')?;
    key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)).then_some((yaml, rest))
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    lines: Lines,
    blocks: Vec<Block>,
    open: Option<Block>,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    columns: Vec<String>,
    cells: Vec<String>,
    cell_start: usize,
    bold_start: usize,
    struck: usize,
}

impl Reader<'_> {
    fn take(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Text(text) => self.write(&text, range.start),
            Event::Code(code) => self.write(&format!("`{}`", code.replace('`', "'")), range.start),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.write(" ", range.start),
            Event::InlineHtml(tag) if !tag.starts_with("<!--") => self.write(&tag, range.start),
            Event::TaskListMarker(ticked) => self.current(range.start).ticked = Some(ticked),
            Event::SoftBreak | Event::HardBreak => self.next_line(range.end),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag<'_>, range: Range<usize>) {
        match tag {
            Tag::Heading { level, .. } => self.begin(Shape::Heading(*level as u8), range.start),
            Tag::CodeBlock(_) => self.begin(Shape::Code, range.start),
            Tag::TableHead | Tag::TableRow => self.begin(Shape::Text, range.start),
            Tag::TableCell => self.cell_start = self.current(range.start).text.len(),
            Tag::List(first) => {
                self.close();
                self.lists.push(*first);
            }
            Tag::Item => {
                let marker = self.text[range.clone()].trim_start();
                let start = range.end - marker.len();
                self.begin(Shape::Item, start);
                let next = self.lists.last_mut().and_then(Option::as_mut);
                self.current(start).ordinal = next.map(|next| std::mem::replace(next, *next + 1));
            }
            Tag::Strong if self.is_dunder(&range) => self.write("__", range.start),
            Tag::Strong => self.bold_start = self.current(range.start).text.len(),
            Tag::Strikethrough => self.struck += 1,
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock => self.close(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::TableCell => {
                let start = self.cell_start;
                let cell = self.current(range.start).text[start..].trim().to_owned();
                self.cells.push(cell);
                self.write(" | ", range.start);
            }
            TagEnd::TableHead => (self.columns, self.open) = (std::mem::take(&mut self.cells), None),
            TagEnd::TableRow => {
                let cells = self.columns.iter().cloned().zip(self.cells.drain(..)).collect();
                self.current(range.start).shape = Shape::Row(cells);
                self.close();
            }
            TagEnd::Strong if self.is_dunder(&range) => self.write("__", range.start),
            TagEnd::Strong => {
                let start = self.bold_start;
                let block = self.current(range.start);
                if block.bold_lead == 0 && block.text.get(..start).is_some_and(is_ornament) {
                    block.bold_lead = block.text.len();
                }
            }
            TagEnd::Strikethrough => self.struck -= 1,
            _ => {}
        }
    }

    /// `__init__.py` is no emphasis.
    fn is_dunder(&self, range: &Range<usize>) -> bool {
        let after = &self.text[range.end..];
        self.text[range.clone()].starts_with('_') && (after.starts_with(".py") || after.starts_with('/'))
    }

    /// A line that opens with a label or a number starts a block, though Markdown would run it on.
    fn next_line(&mut self, start: usize) {
        let ahead = &self.text[start..self.text.ceil_char_boundary(start + fields::LONGEST_LABEL)];
        let ahead = ahead.lines().next().unwrap_or_default().trim_start_matches([' ', '>']);
        let is_bold_label = ahead.starts_with("**") && (ahead.contains(":**") || ahead.contains("**:"));
        let ends_bold_line =
            self.open.as_ref().is_some_and(|open| open.bold_lead > 0 && open.bold_lead == open.text.len());
        if is_bold_label
            || ends_bold_line
            || fields::is_labelled(ahead)
            || ahead.contains(':') && Number::opening(ahead).is_some()
        {
            return self.close();
        }
        let block = self.current(start);
        block.text.push(' ');
        block.breaks.push(block.text.len());
    }

    fn begin(&mut self, shape: Shape, offset: usize) {
        self.close();
        self.current(offset).shape = shape;
    }

    fn current(&mut self, offset: usize) -> &mut Block {
        self.open.get_or_insert_with(|| Block {
            line: self.lines.at(offset),
            depth: self.lists.len(),
            ..Block::default()
        })
    }

    fn write(&mut self, text: &str, offset: usize) {
        if self.struck > 0 {
            return;
        }
        let line = self.lines.at(offset);
        let block = self.current(offset);
        if block.shape == Shape::Code {
            block.line = if block.text.is_empty() { line } else { block.line };
            block.breaks.extend(text.match_indices('\n').map(|(index, _)| block.text.len() + index + 1));
        }
        block.text.push_str(text);
    }

    fn close(&mut self) {
        self.blocks.extend(self.open.take().filter(|block| !block.text.trim().is_empty()));
    }
}

/// An emoji or a mark, as people put before a label.
fn is_ornament(text: &str) -> bool {
    text.len() < 16 && !text.contains(char::is_alphanumeric)
}

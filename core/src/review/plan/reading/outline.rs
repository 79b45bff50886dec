//! Which blocks open checkpoints, and how far each one reaches.

use std::ops::Range;

use super::blocks::{Block, Shape};
use super::fields::Field;
use super::numbering::Number;
use crate::review::words::{Phrases, Words};

/// The columns that make a table a list of work.
const WORK_COLUMNS: Phrases = "checkpoint|cp|phase|step|task|milestone|stage|slice";
const PLAN_TITLES: Phrases = "plan|tasks|task|todo|steps|roadmap";

pub struct Opening {
    pub number: Option<Number>,
    pub title: String,
    pub blocks: Range<usize>,
}

/// The checkpoints in the plainest form that the plan has.
pub fn openings(blocks: &[Block]) -> Vec<Opening> {
    let outline = Outline::new(blocks);
    let forms = [
        Outline::unit_headings,
        Outline::unit_lines,
        Outline::numbered_boxes,
        Outline::work_headings,
        Outline::table_rows,
        Outline::boxes,
        Outline::work_items,
    ];
    forms.into_iter().map(|form| form(&outline)).find(|found| !found.is_empty()).unwrap_or_default()
}

struct Outline<'a> {
    blocks: &'a [Block],
    /// For each block, the field of the nearest heading or label above it that names one.
    sections: Vec<Field>,
}

impl<'a> Outline<'a> {
    fn new(blocks: &'a [Block]) -> Self {
        let mut assigned = blocks.to_vec();
        super::fields::assign(&mut assigned, &[]);
        Self { blocks, sections: assigned.iter().map(|block| block.field).collect() }
    }

    /// `### Checkpoint 01: title`, or `## Phase 2`. A phase gives way to its tasks where they stand on their own.
    fn unit_headings(&self) -> Vec<Opening> {
        let heading = |block: &'a Block| Number::opening(&block.text).filter(|_| block.is_heading());
        let whole = 0..self.blocks.len();
        let checkpoints =
            self.find(whole.clone(), |_, block| heading(block).filter(|(number, _)| number.unit == "checkpoint"));
        let outermost = self.find(whole, |_, block| heading(block));
        if checkpoints.len() * 2 > outermost.len() {
            return checkpoints;
        }
        let is_title = |outer: &Opening| outer.blocks == (0..self.blocks.len());
        let finest = outermost.into_iter().flat_map(|outer| {
            let inner = self.find(outer.blocks.start + 1..outer.blocks.end, |_, block| heading(block));
            let standing =
                inner.iter().filter(|task| self.states(task, &[Field::Criteria, Field::Verification, Field::Files]));
            if standing.count() * 2 > inner.len() || is_title(&outer) && !inner.is_empty() {
                inner
            } else {
                vec![outer]
            }
        });
        finest.collect()
    }

    /// `**Step 1: title**` or `- [ ] T001 title`.
    fn unit_lines(&self) -> Vec<Opening> {
        let found = self.find(0..self.blocks.len(), |_, block| {
            let (number, title) = Number::opening(&block.text)?;
            let lead = block.text.trim_end().strip_suffix(title)?;
            let is_set_off = lead.contains([':', '—', '–', '.']);
            let stands_out = is_set_off || block.bold_lead > 0 || block.ticked.is_some();
            (matches!(block.shape, Shape::Text | Shape::Item) && stands_out).then_some((number, title))
        });
        // A summary of phases may come before the real list.
        if self.numbered_boxes().len() > found.len() { Vec::new() } else { found }
    }

    /// `- [ ] 1. title`, with its `1.1` and `1.2`.
    fn numbered_boxes(&self) -> Vec<Opening> {
        let mut found = self.find(0..self.blocks.len(), |_, block| {
            let text = block.text.strip_prefix("[ ]").unwrap_or(&block.text);
            Number::plain(text).filter(|_| block.ticked.is_some() || text.len() < block.text.len())
        });
        found.dedup_by(|part, whole| {
            let numbers = part.number.as_ref().zip(whole.number.as_ref());
            let belongs = numbers.is_some_and(|(part, whole)| part.id.starts_with(&format!("{}.", whole.id)));
            whole.blocks.end = if belongs { part.blocks.end } else { whole.blocks.end };
            belongs
        });
        found
    }

    /// Headings that are numbered in a section of work, or that have their own criteria.
    fn work_headings(&self) -> Vec<Opening> {
        let numbered = self.find(0..self.blocks.len(), |_, block| {
            Number::plain(&block.text).filter(|_| block.is_heading() && block.label.is_none())
        });
        let is_work = |opening: &Opening| {
            self.sections[opening.blocks.start] == Field::Work || self.states(opening, &[Field::Criteria, Field::Files])
        };
        if numbered.iter().any(is_work) {
            return numbered.into_iter().filter(is_work).collect();
        }
        let mut named =
            self.unnumbered(|section, block| section == Field::Work && matches!(block.shape, Shape::Heading(2..)));
        let is_specified =
            named.iter().any(|opening| self.states(opening, &[Field::Criteria, Field::Files, Field::Type]));
        named.retain(|_| is_specified);
        named
    }

    fn table_rows(&self) -> Vec<Opening> {
        let rows = self.candidates(0..self.blocks.len()).filter_map(|(index, block)| {
            let Shape::Row(cells) = &block.shape else { return None };
            let column =
                |names| cells.iter().filter(move |(name, _)| Words::of(name).is(names)).map(|(_, cell)| cell.as_str());
            let named = column(WORK_COLUMNS).next()?;
            let first = format!("{}.", cells[0].1);
            let numbered = Number::opening(named).or_else(|| Number::opening(&first)).or_else(|| Number::plain(&first));
            let titles = column(WORK_COLUMNS).chain(column("title|name|scope|description|goal|what"));
            let mut titles = titles.map(|cell| Number::opening(cell).map_or(cell, |(_, title)| title));
            let title = titles.find(|title| title.contains(char::is_alphabetic)).unwrap_or(named);
            Some(Opening {
                number: numbered.map(|(number, _)| number),
                title: title.to_owned(),
                blocks: index..index + 1,
            })
        });
        rows.collect()
    }

    fn boxes(&self) -> Vec<Opening> {
        let is_work = |section| !matches!(section, Field::Criteria | Field::Verification | Field::Requirements);
        self.unnumbered(|section, block| block.ticked.is_some() && is_work(section))
    }

    /// The items of a section of work, or a numbered list in something that calls itself a plan.
    fn work_items(&self) -> Vec<Opening> {
        let numbered = self.unnumbered(|section, block| section == Field::Work && block.ordinal.is_some());
        if !numbered.is_empty() {
            return numbered;
        }
        let title = self.blocks.iter().find(|block| block.is_heading());
        let is_plan = title.is_none_or(|title| Words::of(&title.text).has(PLAN_TITLES));
        self.unnumbered(|section, block| match section {
            Field::Work => block.shape == Shape::Item,
            Field::Other => is_plan && block.ordinal.is_some(),
            _ => false,
        })
    }

    fn unnumbered(&self, opens: impl Fn(Field, &Block) -> bool) -> Vec<Opening> {
        let mut found = self.find(0..self.blocks.len(), |section, block| {
            let number = Number { unit: "", id: block.ordinal.map(|ordinal| ordinal.to_string()).unwrap_or_default() };
            (opens(section, block) && block.label.is_none()).then_some((number, block.text.as_str()))
        });
        for opening in &mut found {
            opening.number.take_if(|number| number.id.is_empty());
        }
        found
    }

    fn candidates(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &'a Block)> {
        let counts =
            |index: &usize| !matches!(self.sections[*index], Field::OutOfScope | Field::Aside | Field::DependsOn);
        range.filter(counts).map(|index| (index, &self.blocks[index]))
    }

    /// The outermost blocks in `range` that `opens` accepts.
    fn find(&self, range: Range<usize>, opens: impl Fn(Field, &'a Block) -> Option<(Number, &'a str)>) -> Vec<Opening> {
        let mut found: Vec<Opening> = Vec::new();
        for (index, block) in self.candidates(range.clone()) {
            let is_inside = found.last().is_some_and(|last| index < last.blocks.end);
            let Some((number, title)) = opens(self.sections[index], block).filter(|_| !is_inside) else { continue };
            let holds = |later: &'a Block| match block.shape {
                Shape::Text if later.is_heading() => false,
                Shape::Text => opens(Field::Other, later).is_none_or(|(next, _)| next.unit != number.unit),
                Shape::Item if later.depth == 0 => {
                    !later.is_heading() && (later.shape == Shape::Code || later.label.is_some())
                }
                _ => block.holds(later),
            };
            let length = self.blocks[index + 1..range.end].iter().take_while(|later| holds(later)).count();
            found.push(Opening { number: Some(number), title: title.to_owned(), blocks: index..index + 1 + length });
        }
        found
    }

    fn states(&self, opening: &Opening, fields: &[Field]) -> bool {
        let mut labels = self.blocks[opening.blocks.clone()].iter().filter_map(|block| block.label);
        labels.any(|label| fields.contains(&label.field))
    }
}

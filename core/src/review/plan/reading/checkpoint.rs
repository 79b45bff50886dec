//! One unit of work: a checkpoint, a phase, a step or a task.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::blocks::{Block, Shape};
use super::fields::Field;
use super::numbering::Number;
use super::outline::Opening;
use super::paths::{self, Intent, Mention};
use crate::review::words::{Phrases, Words};
use crate::wording::quote;

pub struct Checkpoint {
    pub number: Option<Number>,
    pub title: String,
    pub line: u32,
    /// Its type, where it states one.
    pub kind: Option<Kind>,
    /// The paths that it names, but for those that it rules out.
    pub paths: Vec<Mention>,
    /// What it says, with each cell of a table's row under the field of its column.
    pub entries: Vec<Block>,
    pub(super) blocks: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Frontend,
    Backend,
    Fullstack,
    Infrastructure,
}

const KINDS: &[(Kind, Phrases)] = &[
    (Kind::Fullstack, "fullstack|full stack"),
    (Kind::Backend, "backend|back end"),
    (Kind::Frontend, "frontend|front end|ui"),
    (Kind::Infrastructure, "infra*|devops"),
];

impl Checkpoint {
    pub(super) fn new(opening: Opening, blocks: &[Block]) -> Self {
        let entries: Vec<Block> = blocks[opening.blocks.clone()].iter().enumerate().flat_map(spread).collect();
        let stated = entries.iter().filter(|entry| entry.field == Field::Type);
        let kind = stated.map(|entry| Words::of_all(entry.value())).find_map(|words| Kind::named(&words));
        let paths = entries.iter().flat_map(paths::mentions).filter(|mention| mention.intent != Intent::RuledOut);
        let Opening { number, title, blocks: range } = opening;
        Self { number, title, line: blocks[range.start].line, kind, paths: paths.collect(), entries, blocks: range }
    }

    /// As the plan calls it: `Checkpoint 01`, `Step 2`, or else by its title.
    pub fn name(&self) -> String {
        match &self.number {
            Some(Number { unit: "", id }) => format!("Item {id}"),
            Some(Number { unit, id }) => format!("{}{} {id}", unit[..1].to_uppercase(), &unit[1..]),
            None => quote(&self.title.replace('`', "")),
        }
    }

    /// The entries of one field that say something.
    pub fn field(&self, field: Field) -> impl Iterator<Item = &Block> {
        self.entries.iter().filter(move |entry| entry.field == field && entry.says_something())
    }
}

impl Kind {
    fn named(words: &Words) -> Option<Self> {
        let mut named = KINDS.iter().filter(|(_, names)| words.has(names)).map(|(kind, _)| *kind);
        match (named.next()?, named.next()) {
            (Self::Backend, Some(Self::Frontend)) => Some(Self::Fullstack),
            (first, _) => Some(first),
        }
    }
}

/// A row that is a checkpoint has a field in each cell. A row of two cells may be a label and its value.
fn spread((index, block): (usize, &Block)) -> Vec<Block> {
    let Shape::Row(cells) = &block.shape else { return vec![block.clone()] };
    let entry = |field: Field, text: &str| Block::entry(block.line, field, text);
    match &cells[..] {
        _ if index == 0 => {
            cells.iter().map(|(column, cell)| entry(Field::named(column).unwrap_or_default(), cell)).collect()
        }
        [(_, label), (_, value)] => {
            vec![Field::named(label).map_or_else(|| block.clone(), |field| entry(field, value))]
        }
        _ => vec![block.clone()],
    }
}

//! A plan or a task in Markdown, read into checkpoints and the paths that they name.

mod blocks;
mod checkpoint;
mod fields;
mod numbering;
mod outline;
mod paths;

pub use blocks::{Block, Shape};
pub use checkpoint::{Checkpoint, Kind};
pub use fields::Field;
pub use numbering::{Number, references};
pub use paths::{Intent, Mention, is_file, is_product, mentions, without_short_names};

use crate::collections::Set;
use crate::data::{self, Node};
use crate::snapshot::text::decode;

pub struct Plan {
    pub text: String,
    pub front_matter: Node,
    pub blocks: Vec<Block>,
    /// In the plan's order. A task in plain prose has none.
    pub checkpoints: Vec<Checkpoint>,
}

impl Plan {
    pub fn read(bytes: &[u8]) -> Self {
        let text = decode(bytes).into_owned();
        let (front_matter, mut blocks) = blocks::read(&text);
        fields::label(&mut blocks);
        let openings = outline::openings(&blocks);
        fields::assign(&mut blocks, &openings);
        let checkpoints = openings.into_iter().map(|opening| Checkpoint::new(opening, &blocks)).collect();
        Self { front_matter: data::yaml(&front_matter).unwrap_or_default(), text, blocks, checkpoints }
    }

    /// Every block in order, with the index of the checkpoint that holds it.
    pub fn passages(&self) -> Vec<(&Block, Option<usize>)> {
        let (mut passages, mut next) = (Vec::new(), 0);
        for (index, checkpoint) in self.checkpoints.iter().enumerate() {
            passages.extend(self.blocks[next..checkpoint.blocks.start].iter().map(|block| (block, None)));
            passages.extend(checkpoint.entries.iter().map(|entry| (entry, Some(index))));
            next = checkpoint.blocks.end;
        }
        passages.extend(self.blocks[next..].iter().map(|block| (block, None)));
        passages
    }

    /// The paths that the plan names as part of its work.
    pub fn stated_paths(&self) -> Vec<Mention> {
        self.mentions().filter(|mention| mention.intent != Intent::RuledOut).collect()
    }

    /// The paths that the plan says to leave alone, and nowhere says to work on.
    pub fn ruled_out_paths(&self) -> Vec<Mention> {
        let worked_on: Set<String> =
            self.mentions().filter(|mention| mention.intent.is_work()).map(|mention| mention.path).collect();
        let ruled_out = self.mentions().filter(|mention| mention.intent == Intent::RuledOut);
        ruled_out.filter(|mention| !worked_on.contains(&mention.path)).collect()
    }

    fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.blocks.iter().flat_map(paths::mentions)
    }
}

#[cfg(test)]
mod tests;

//! All that the checks read: the plan by sentences, its criteria, its names, and the repository.

use super::card::Card;
use super::criteria::{self, Criterion};
use super::names::{self, NewName};
use super::reading::{Block, Field, Plan, Shape};
use crate::evidence::Evidence;
use crate::review::words::{Words, sentences};

pub struct Context<'a> {
    pub plan: &'a Plan,
    pub evidence: Option<&'a Evidence>,
    pub has_card: bool,
    /// Every block, with the index of its checkpoint.
    pub passages: Vec<(&'a Block, Option<usize>)>,
    /// The sentences of the prose, in order.
    pub statements: Vec<Statement<'a>>,
    /// By checkpoint.
    pub criteria: Vec<Vec<Criterion>>,
    pub new_names: Vec<NewName>,
}

pub struct Statement<'a> {
    pub text: &'a str,
    pub words: Words,
    pub block: &'a Block,
    /// Its block's index among the passages.
    pub passage: usize,
    pub checkpoint: Option<usize>,
    offset: usize,
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, evidence: Option<&'a Evidence>, card: Option<Card>) -> Self {
        let passages = plan.passages();
        let prose = passages.iter().enumerate().filter(|(_, (block, _))| block.shape != Shape::Code);
        let statements = prose.flat_map(|(passage, &(block, checkpoint))| {
            let statement =
                move |(offset, text)| Statement { text, words: Words::of(text), block, passage, checkpoint, offset };
            sentences(&block.text).into_iter().map(statement)
        });
        let statements: Vec<_> = statements.collect();
        let criteria = plan.checkpoints.iter().map(|checkpoint| criteria::of(checkpoint, card.as_ref())).collect();
        let new_names =
            statements.iter().filter(|statement| statement.block.field.binds()).flat_map(names::new_in).collect();
        Self { plan, evidence, has_card: card.is_some(), passages, statements, criteria, new_names }
    }

    /// The sentences that commit the plan to something.
    pub fn commitments(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.statements.iter().filter(|statement| statement.block.field.binds())
    }

    pub fn success_criteria(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.statements.iter().filter(|statement| statement.is_success_criterion())
    }

    pub fn name_of(&self, checkpoint: usize) -> String {
        self.plan.checkpoints[checkpoint].name()
    }
}

impl Statement<'_> {
    pub fn line(&self) -> u32 {
        self.block.line_at(self.offset)
    }

    /// The line on which a word in lower case stands, in a sentence that may be wrapped.
    pub fn line_of(&self, word: &str) -> u32 {
        let start = self.text.to_ascii_lowercase().find(word.trim_end_matches('*'));
        self.block.line_at(self.offset + start.unwrap_or_default())
    }

    pub fn is_success_criterion(&self) -> bool {
        self.checkpoint.is_none() && self.block.field == Field::Criteria && self.block.says_something()
    }
}

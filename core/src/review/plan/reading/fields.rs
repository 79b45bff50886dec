//! What each block is for, by the heading or the label that it stands under.

use super::blocks::{Block, Shape};
use super::outline::Opening;
use crate::review::words::Words;

pub const LONGEST_LABEL: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Other,
    Goal,
    /// Acceptance criteria in a checkpoint, and success criteria outside one.
    Criteria,
    /// How to check the work: commands, tests, a demonstration.
    Verification,
    /// A reference to requirements that are written elsewhere.
    Requirements,
    /// The list of work.
    Work,
    Type,
    DependsOn,
    Files,
    Effort,
    OutOfScope,
    /// Questions, risks and alternatives, which commit to nothing.
    Aside,
}

#[derive(Debug, Clone, Copy)]
pub struct Label {
    pub field: Field,
    /// With its colon.
    pub length: usize,
}

/// Each field's labels, with `|` between them.
const LABELS: &[(Field, &str)] = &[
    (Field::Goal, "goal|goals|scope|in scope|objective|objectives|purpose|summary|description|what"),
    (
        Field::Criteria,
        "acceptance criteria|acceptance criterion|acceptance|ac|criteria|success criteria|success|success metrics|\
         exit criteria|exit|done when|done|done criteria|definition of done|dod|completion criteria|complete when|\
         acceptance tests|acceptance test|measurable outcomes|exit gate",
    ),
    (
        Field::Verification,
        "verification|verify|verification commands|verification steps|automated verification|manual verification|\
         validation|validate|test|tests|testing|test plan|test requirements|test cases|test strategy|unit tests|\
         integration tests|independent test|independent test criteria|checkpoint|check|checks|demo|expected|\
         expected result|expected results|expected output|expected outcome|how to verify|how to test|proof|gate",
    ),
    (Field::Requirements, "requirements|requirement|validates|covers|serves|satisfies"),
    (
        Field::Work,
        "checkpoints|tasks|task list|steps|phases|milestones|plan|implementation|implementation plan|\
         implementation steps|implementation tasks|implementation phases|implementation order|work|work items|\
         todo|to do|checklist|implementation checklist|next steps|subtasks|roadmap",
    ),
    (Field::Type, "type|kind|layer|checkpoint type"),
    (
        Field::DependsOn,
        "depends on|depends|dependencies|dependency|deps|blocked by|prerequisites|prerequisite|requires|after",
    ),
    (
        Field::Files,
        "files of interest|files|file|paths|path|affected files|files affected|files touched|files changed|key files|\
         files to change|files to modify|files to create|files to create modify|files to touch|new files|\
         modified files|relevant files|touches|allowed paths|allowed files",
    ),
    (Field::Effort, "effort estimate|effort|estimate|estimated effort|size"),
    (
        Field::OutOfScope,
        "out of scope|not in scope|non goals|non goal|nongoals|do not touch|don t touch|do not modify|do not change|\
         do not edit|must not touch|must not change|off limits|excluded|forbidden|forbidden paths|what we re not doing",
    ),
    (
        Field::Aside,
        "open questions|questions|risks|risks and mitigations|risks mitigations|alternatives|alternatives considered|\
         future work|future enhancements|references",
    ),
];

impl Field {
    /// The field that a label, a heading or a table's column names.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.split('(').next().filter(|name| name.len() <= LONGEST_LABEL)?;
        let words = Words::of(name);
        let name = words.as_str().trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
        LABELS.iter().find(|(_, labels)| labels.split('|').any(|label| label == name)).map(|(field, _)| *field)
    }

    /// Whether what stands here is something that the plan means to do.
    pub fn binds(self) -> bool {
        !matches!(self, Self::OutOfScope | Self::Aside)
    }

    /// Whether it says what must hold once the work is done.
    pub fn is_condition(self) -> bool {
        matches!(self, Self::Criteria | Self::Verification)
    }

    /// Whether an item labelled `inner` is still one of this field's entries, as `Test:` is in a list of files.
    fn keeps(self, inner: Self) -> bool {
        match self {
            Self::OutOfScope | Self::Aside => true,
            Self::Files | Self::Criteria | Self::Verification => matches!(inner, Self::Verification | Self::Other),
            _ => inner == Self::Other,
        }
    }
}

/// Whether a line opens with a known label and a colon.
pub fn is_labelled(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| !name.starts_with(char::is_lowercase) && Field::named(name).is_some())
}

/// Finds each block's own label.
pub fn label(blocks: &mut [Block]) {
    for block in blocks.iter_mut().filter(|block| !matches!(block.shape, Shape::Code | Shape::Row(_))) {
        let text = &block.text;
        let to_colon = text.find(':').map(|colon| colon + 1).filter(|&length| !text[..length].contains('`'));
        let bold = (block.bold_lead > 0).then_some(block.bold_lead);
        let stands_alone = block.is_heading() || bold == Some(text.trim_end().len()) || text.contains(' ');
        let lengths = [to_colon, stands_alone.then_some(text.len()), bold.filter(|_| block.ticked.is_none())];
        let known = |length| Field::named(&text[..length]).map(|field| Label { field, length });
        let is_bare =
            |length: &usize| Some(*length) == to_colon || block.is_heading() || !text[..*length].contains('(');
        let unknown = bold.or(to_colon.filter(|&length| length == text.len() && length <= LONGEST_LABEL));
        let other = unknown.filter(|_| block.shape == Shape::Text).map(|_| Label { field: Field::Other, length: 0 });
        block.label = lengths.into_iter().flatten().filter(is_bare).find_map(known).or(other);
    }
}

/// Gives each block the field of the nearest label that governs it. A checkpoint's opening starts afresh.
pub fn assign(blocks: &mut [Block], openings: &[Opening]) {
    let mut governors: Vec<usize> = Vec::new();
    for index in 0..blocks.len() {
        while governors.last().is_some_and(|&governor| !governs(blocks, governor, index)) {
            governors.pop();
        }
        let inherited = governors.last().map_or(Field::Other, |&governor| blocks[governor].field);
        let opens_checkpoint = openings.binary_search_by_key(&index, |opening| opening.blocks.start).is_ok();
        let block = &mut blocks[index];
        if opens_checkpoint || block.shape == Shape::Item && block.label.is_some_and(|own| inherited.keeps(own.field)) {
            block.label = None;
        }
        block.field = match block.label.map(|label| label.field) {
            _ if opens_checkpoint => Field::Other,
            Some(Field::Other) | None => inherited,
            Some(own) => own,
        };
        if opens_checkpoint || block.label.is_some() || block.is_heading() {
            governors.push(index);
        }
    }
}

/// Whether a label reaches a later block, given that it reached all those between.
fn governs(blocks: &[Block], governor: usize, index: usize) -> bool {
    let (label, later) = (&blocks[governor], &blocks[index]);
    let awaits_value = label.label.is_some() && label.value().is_empty();
    match label.shape {
        Shape::Heading(_) => label.holds(later),
        _ if later.is_heading() || later.depth < label.depth => false,
        Shape::Item => {
            let has_children = label.holds(&blocks[governor + 1]);
            label.holds(later) || awaits_value && !has_children && later.label.is_none()
        }
        _ if later.depth > label.depth => {
            awaits_value || label.text.ends_with(':') || matches!(label.field, Field::Criteria | Field::Other)
        }
        _ if later.shape == Shape::Item || later.label.is_some() => false,
        _ => later.shape != Shape::Text || awaits_value && index == governor + 1,
    }
}

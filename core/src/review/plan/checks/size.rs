//! Whether each checkpoint has criteria that can be tested, and not too many.

use super::{Raised, raise};
use crate::path;
use crate::review::plan::context::Context;
use crate::review::plan::criteria::{Criterion, Origin};
use crate::review::plan::reading::{Block, Checkpoint, Field, Shape, is_product};
use crate::review::plan::testability::{VagueReason, is_foreign};
use crate::review::words::tokens;
use crate::review::{Check, Severity};

const TOO_MANY_CRITERIA: usize = 5;
const BARE_NAMES: &[&str] = &["README", "CHANGELOG", "CONTRIBUTING", "CODEOWNERS", "Procfile", "Caddyfile"];

pub const NO_CHECKPOINTS: Check = Check {
    id: "no-checkpoints",
    title: "There are no checkpoints",
    why: "Without units of work there is nothing to order, size or verify.",
    severity: Severity::Critical,
};
pub const TOO_LARGE: Check = Check {
    id: "too-large",
    title: "A checkpoint is too large",
    why: "A checkpoint with 5 or more criteria is hard to finish and to judge in one go.",
    severity: Severity::Warning,
};
pub const TOO_SMALL: Check = Check {
    id: "too-small",
    title: "A checkpoint is too small",
    why: "A checkpoint with nothing to verify is a part of another one.",
    severity: Severity::Warning,
};
pub const VAGUE_CRITERION: Check = Check {
    id: "vague-criterion",
    title: "A criterion is vague",
    why: "Two people could disagree on whether it is met.",
    severity: Severity::Warning,
};
pub const NO_TESTABLE_CRITERION: Check = Check {
    id: "no-testable-criterion",
    title: "A checkpoint has no testable criterion",
    why: "Nobody can tell when it is done.",
    severity: Severity::Critical,
};

pub fn no_checkpoints(context: &Context<'_>) -> Raised {
    let line = context.plan.blocks.first().map_or(1, |block| block.line);
    let message = "The file has no checkpoints: no Checkpoint, Phase, Step or Task headings, and no list of tasks.";
    let fix = "Divide the work under headings such as `### Checkpoint 01: title`, each with acceptance criteria.";
    raise(&NO_CHECKPOINTS, line, message.to_owned(), fix)
}

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let mut labels =
        context.passages.iter().filter(|(_, checkpoint)| checkpoint.is_some()).filter_map(|(block, _)| block.label);
    let states_criteria = labels.any(|label| label.field == Field::Criteria);
    let checkpoints = context.plan.checkpoints.iter().zip(&context.criteria);
    let judged = checkpoints.filter(|(checkpoint, criteria)| !criteria.is_empty() || !is_foreign(&checkpoint.title));
    let concerns = judged.flat_map(|(checkpoint, criteria)| {
        let vague = criteria.iter().filter_map(|criterion| vague(criterion, context.has_card));
        vague.chain(size(checkpoint, criteria)).chain(untestable(checkpoint, criteria, states_criteria))
    });
    concerns.collect()
}

fn size(checkpoint: &Checkpoint, criteria: &[Criterion]) -> Option<Raised> {
    let stated = criteria.iter().filter(|criterion| criterion.origin == Origin::Stated).count();
    if criteria.is_empty() {
        let message = format!("{} is too small: it states nothing to verify.", checkpoint.name());
        return Some(raise(&TOO_SMALL, checkpoint.line, message, "Give it a criterion, or merge it into a neighbour."));
    }
    (stated >= TOO_MANY_CRITERIA).then(|| {
        let message = format!("{} is too large: it has {stated} criteria.", checkpoint.name());
        raise(&TOO_LARGE, checkpoint.line, message, "Split it into checkpoints of at most four criteria.")
    })
}

/// In a plan that uses no criteria, work that names its files or code can at least be seen to be done.
fn untestable(checkpoint: &Checkpoint, criteria: &[Criterion], plan_states_criteria: bool) -> Option<Raised> {
    let is_concrete = !checkpoint.paths.is_empty() || checkpoint.entries.iter().any(names_code);
    let expects_criteria = plan_states_criteria
        || checkpoint.number.as_ref().is_some_and(|number| number.unit == "checkpoint")
        || criteria.iter().any(|criterion| criterion.origin == Origin::Stated);
    let is_untestable = criteria.iter().all(|criterion| criterion.vagueness.is_some());
    (is_untestable && (expects_criteria || !is_concrete)).then(|| {
        let message = format!("{} has no testable criterion.", checkpoint.name());
        let fix = "Add one that can pass or fail: a command and its result, a request and its response, or a number.";
        raise(&NO_TESTABLE_CRITERION, checkpoint.line, message, fix)
    })
}

/// People often write a file's or a function's name with no backticks around it.
fn names_code(entry: &Block) -> bool {
    entry.shape == Shape::Code || entry.text.contains('`') || tokens(&entry.text).any(looks_like_code)
}

/// `README`, `.env.local`, `cart_total` and `sales.ipynb`, but not `Node.js`, `e.g` or a template's `{{TASK_NAME}}`.
fn looks_like_code(token: &str) -> bool {
    let name = path::name(token);
    let has_extension = path::stem(name).len() > 1 && path::extension(name).starts_with(char::is_alphabetic);
    let is_dot_file = name.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let is_snake_case = name.contains('_') && name.contains(char::is_lowercase);
    let is_named = has_extension || is_dot_file || is_snake_case || BARE_NAMES.contains(&name);
    is_named && !token.contains("://") && !token.contains(['{', '<']) && !is_product(token)
}

fn vague(criterion: &Criterion, has_card: bool) -> Option<Raised> {
    let reason = criterion.vagueness?;
    let (cause, fix) = match reason {
        VagueReason::CriterionWording => {
            ("names no result that can be observed", "Say what is run or done, and what exactly is then seen.")
        }
        VagueReason::TierAbsence => (
            "leans on a convention that the conventions card does not record",
            "Spell the convention out here, or raise it under Open Questions.",
        ),
    };
    let attribution = if has_card { format!(" ({})", reason.name()) } else { String::new() };
    Some(raise(&VAGUE_CRITERION, criterion.line, format!("This criterion is VAGUE{attribution}: it {cause}."), fix))
}

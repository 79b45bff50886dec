//! Which checkpoint owns each file and name, and who else relies on it.

use super::dependencies::Graph;
use super::{Raised, raise};
use crate::collections::{Map, Set};
use crate::review::plan::context::Context;
use crate::review::plan::reading::{Intent, without_short_names};
use crate::review::{Check, Severity};
use crate::wording::quote;

pub const SHARED: Check = Check {
    id: "shared-ownership",
    title: "Two checkpoints own one artifact",
    why: "When both create it, the second undoes or repeats the first.",
    severity: Severity::Warning,
};
pub const UNDECLARED_DEPENDENCY: Check = Check {
    id: "undeclared-dependency",
    title: "A checkpoint uses another's file without depending on it",
    why: "Done in another order, or side by side, it finds the file missing.",
    severity: Severity::Warning,
};

/// One checkpoint's dealing with an artifact.
struct Touch {
    checkpoint: usize,
    line: u32,
    intent: Intent,
}

pub fn check(context: &Context<'_>, graph: &Graph) -> Vec<Raised> {
    let (mut files, mut names) = <(Map<&str, Vec<Touch>>, Map<&str, Vec<Touch>>)>::default();
    for (checkpoint, own) in context.plan.checkpoints.iter().enumerate() {
        for file in without_short_names(&own.paths).filter(|file| file.is_file()) {
            files.entry(&file.path).or_default().push(Touch { checkpoint, line: file.line, intent: file.intent });
        }
    }
    for new in &context.new_names {
        let intent = if new.is_called_new { Intent::Create } else { Intent::Write };
        names.entry(&new.name).or_default().extend(new.checkpoint.map(|checkpoint| Touch {
            checkpoint,
            line: new.line,
            intent,
        }));
    }
    let owned_twice = files.iter().chain(&names).flat_map(|(artifact, touches)| shared(context, artifact, touches));
    let used = files.iter().flat_map(|(file, touches)| undeclared(context, graph, file, touches));
    owned_twice.chain(used).collect()
}

fn owns(touch: &&Touch) -> bool {
    matches!(touch.intent, Intent::Create | Intent::Write)
}

fn shared(context: &Context<'_>, artifact: &str, touches: &[Touch]) -> Vec<Raised> {
    let Some(owner) = touches.iter().find(owns) else { return Vec::new() };
    let extending: Set<usize> =
        touches.iter().filter(|touch| touch.intent == Intent::Change).map(|touch| touch.checkpoint).collect();
    let mut seen = Set::from_iter([owner.checkpoint]);
    let rivals = touches
        .iter()
        .filter(owns)
        .filter(|touch| touch.intent == Intent::Create || !extending.contains(&touch.checkpoint));
    let concern = |rival: &Touch| {
        let (first, second) = (context.name_of(owner.checkpoint), context.name_of(rival.checkpoint));
        let message = format!("{first} and {second} both own {}, with no split of its life.", quote(artifact));
        raise(&SHARED, rival.line, message, format!("Let {first} create it, and say that {second} extends it."))
    };
    rivals.filter(|rival| seen.insert(rival.checkpoint)).map(concern).collect()
}

fn undeclared(context: &Context<'_>, graph: &Graph, file: &str, touches: &[Touch]) -> Vec<Raised> {
    let exists = context.evidence.map(|evidence| evidence.files.exists(file));
    let creator = touches
        .iter()
        .find(|touch| touch.intent == Intent::Create || touch.intent == Intent::Write && exists != Some(true));
    let lister =
        || touches.iter().find(|touch| touch.intent.is_work()).filter(|_| exists != Some(true) && file.contains('/'));
    let Some(owner) = creator.or_else(lister) else { return Vec::new() };
    let mut seen: Set<usize> =
        touches.iter().filter(owns).map(|touch| touch.checkpoint).chain([owner.checkpoint]).collect();
    let needs = |touch: &&Touch| match touch.intent {
        Intent::Use => creator.is_some() || touch.checkpoint > owner.checkpoint,
        Intent::Named => creator.is_some() && touch.checkpoint > owner.checkpoint,
        _ => creator.is_some() || exists == Some(false),
    };
    let users = touches.iter().filter(needs).filter(|touch| !graph.may_rely(touch.checkpoint, owner.checkpoint));
    let concern = |user: &Touch| {
        let (owning, using) = (context.name_of(owner.checkpoint), context.name_of(user.checkpoint));
        let message = format!("{using} uses {}, which belongs to {owning}, but does not depend on it.", quote(file));
        raise(&UNDECLARED_DEPENDENCY, user.line, message, format!("Make {using} come after {owning} and depend on it."))
    };
    users.filter(|user| seen.insert(user.checkpoint)).map(concern).collect()
}

//! SPEC-05: each script or target that a guide names is defined.

use crate::collections::Order;
use crate::evidence::Evidence;
use crate::evidence::commands::{self, Documented};
use crate::rubric::{Criterion, Fault, Outcome, Tell};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-05",
    tell: Tell::Collapsed,
    title: "Each documented command is defined.",
    why: "A newcomer or an agent runs what the guide says first. A command that is not there stops them at once.",
    how: "Each script, target or task that a README, a contributor guide or the agents' instructions name is defined \
        by some file of its runner, in any member of the workspace. Code blocks always count, and inline code counts \
        where the repository has that runner's file. A README below the top counts for the runners whose files lie \
        beside it. Left out are a runner's built-in commands, the programs of dependencies, placeholders, names that \
        the guide's own samples define, commands for the reader's own project or for another clone or branch, posts \
        and lessons for users, and names that a generated or dynamic task file may define. Not applicable where no \
        such command is named.",
    example: "The README says to run the `seed` script, and the manifest has none.",
    fix: "Define the command, or correct the guide.",
    terms: commands::TERMS,
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let commands = &evidence.commands;
    if commands.is_empty() {
        return Outcome::not_applicable("The guides name no script or target.");
    }
    let mut faults: Vec<Fault> = commands.iter().filter(|command| !command.is_defined).map(fault).collect();
    let summary =
        format!("{} of {} defined", commands.len() - faults.len(), count(commands.len(), "documented command"));
    faults.order();
    faults.dedup();
    Outcome::unless(faults, summary)
}

fn fault(command: &Documented) -> Fault {
    if let Some((file, malformed)) = &command.unreadable {
        return Fault::malformed(file, malformed);
    }
    let message =
        format!("The guide runs {} with {}, but nothing defines it.", quote(&command.name), quote(&command.program));
    Fault::at(&command.file, command.line, message)
}

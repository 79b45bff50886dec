//! DEMO: nobody else could run it.

use super::{Gate, Outcome, unless_deployed};
use crate::review::readiness::Item;
use crate::review::readiness::context::Context;
use crate::review::{Check, Severity};
use crate::wording::{count, quote};

pub static GATE: Gate = Gate {
    check: Check {
        id: "DEMO",
        title: "There is nothing to deploy and no run section, or the README names a deploy file that is absent.",
        why: "What runs only on its author's machine is a demonstration.",
        severity: Severity::Warning,
    },
    how: "Container, platform, cluster and infrastructure files deploy, and so do scripts and pipelines named for it. \
        A run section is a heading on running or installing, a command that starts a program, or a link to such a \
        guide. A command that needs a deploy file names it. A file that the README tells its reader to write or fetch \
        is not missed. It does not apply to a library.",
    fix: "Commit the file that deploys the project, and say in the README how to run it.",
    caps: (Item::DeploymentReadiness, 1),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let (guide, files) = (&context.facts.guide, &context.facts.deployment.files);
    if let Some(outcome) = unless_deployed(context) {
        return outcome;
    }
    if !guide.absent_deploy_files.is_empty() {
        let reason = format!(
            "The README relies on {} that the repository lacks.",
            count(guide.absent_deploy_files.len(), "deploy file")
        );
        return Outcome::Fired(reason, guide.absent_deploy_files.clone());
    }
    match (files.first(), guide.says_how_to_run) {
        (Some(path), _) => Outcome::Clear(format!("{} deploys it.", quote(path))),
        (None, true) => Outcome::Clear("The README says how to run it.".to_owned()),
        (None, false) => Outcome::absence("There is no deploy file, and no README says how to run it."),
    }
}

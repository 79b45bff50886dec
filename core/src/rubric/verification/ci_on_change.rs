//! VER-04: a push or a merge request starts a pipeline.

use crate::automation::ci::{TRIGGER_TERMS, Trigger};
use crate::evidence::Evidence;
use crate::evidence::ci::Pipeline;
use crate::rubric::{Criterion, Fault, Outcome, Tell};
use crate::wording::count;

pub static CRITERION: Criterion = Criterion {
    id: "VER-04",
    tell: Tell::Unopened,
    title: "CI runs on each change.",
    why: "A check that someone has to remember is the one that gets skipped on the day it matters.",
    how: "Some pipeline has a step that a push or a merge request starts, once the conditions on the pipeline, its job \
          and the step are applied. Pipelines that run only by hand, on a schedule, or for tags and release branches \
          do not count, nor does one without a step. Where a CI system keeps its triggers on the server, a pipeline \
          is taken to run on each change.",
    example: "The only pipeline publishes a release when a tag is pushed.",
    fix: "Add a pipeline that builds and tests the project on every push or merge request.",
    terms: TRIGGER_TERMS,
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let ci = &evidence.ci;
    if ci.pipelines.is_empty() {
        return Outcome::not_met(
            Fault::anywhere("The repository has no CI configuration of any known system."),
            "no CI configuration",
        );
    }
    let on_change = ci.pipelines.iter().filter(|pipeline| pipeline.trigger == Trigger::Change).count();
    let summary = format!("{on_change} of {} on each change", count(ci.pipelines.len(), "pipeline"));
    if on_change > 0 {
        return Outcome::met(summary);
    }
    let malformed = ci.malformed.iter().map(|(file, malformed)| Fault::malformed(file, malformed));
    let idle = ci.pipelines.iter().filter(|pipeline| !ci.malformed.contains_key(&pipeline.file)).map(fault);
    Outcome::unless(malformed.chain(idle).collect(), summary)
}

fn fault(pipeline: &Pipeline) -> Fault {
    let message = match pipeline.trigger {
        Trigger::Never => "This pipeline has no step that can run by itself.",
        _ => "No push to a branch and no merge request starts this pipeline.",
    };
    Fault::in_file(&pipeline.file, message)
}

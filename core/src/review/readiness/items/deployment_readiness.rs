//! Deployment readiness: whether someone else could put it into service, and watch it there.

use serde_json::json;

use super::{Banding, Limit, Measure, Sheet, UNREAD};
use crate::review::readiness::context::Context;
use crate::wording::count;

static FILES: Measure = Measure { key: "deploy_files", name: "A container or deploy file", limit: Limit::Needed(2) };
static HYGIENE: Measure =
    Measure { key: "hygiene_faults", name: "Faults in the deploy files", limit: Limit::AtMost(&[0, 3]) };
static LOCAL: Measure =
    Measure { key: "fixed_localhost_addresses", name: "Fixed localhost addresses", limit: Limit::AtMost(&[0, 5]) };
static LOGGING: Measure = Measure { key: "structured_logging", name: "Structured logging", limit: Limit::Needed(1) };
static METRICS: Measure = Measure { key: "metrics_or_tracing", name: "Metrics or tracing", limit: Limit::Needed(1) };
static RUN_SECTION: Measure =
    Measure { key: "run_section", name: "A README section on running or installing it", limit: Limit::Needed(2) };
static PIPELINE: Measure = Measure { key: "pipeline", name: "A CI pipeline, for a library", limit: Limit::Needed(1) };
static RELEASES: Measure =
    Measure { key: "automated_release", name: "An automated release, for a library", limit: Limit::Needed(1) };

pub static BANDING: Banding = Banding {
    key: "deployment_readiness",
    title: "Deployment readiness",
    how: "An application is 0 with no deploy file, no run section, no structured logging and no metrics. Faults of \
        hygiene are an image without a fixed version, a container that runs as root or is privileged, a whole folder \
        copied without an ignore file, a port without a health check, and a workload without resource limits. A \
        library is measured on its run section, its pipeline and its releases alone.",
    question: None,
    measures: &[&FILES, &HYGIENE, &LOCAL, &LOGGING, &METRICS, &RUN_SECTION, &PIPELINE, &RELEASES],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    let facts = context.facts;
    sheet.note("project_kind", facts.nature);
    sheet.presence(&RUN_SECTION, facts.guide.says_how_to_run);
    match facts.nature.undeployed_noun() {
        Some(noun) => {
            sheet.open_with(format!("It is {noun}, which is installed and not deployed."));
            sheet.presence(&PIPELINE, !context.evidence.ci.pipelines.is_empty());
            sheet.presence(&RELEASES, facts.deployment.has_automated_release);
        }
        None => measure_application(context, sheet),
    }
}

fn measure_application(context: &Context<'_>, sheet: &mut Sheet) {
    let (deployment, telemetry) = (&context.facts.deployment, &context.facts.telemetry);
    sheet.open_with(format!("It is an application with {}.", count(deployment.files.len(), "deploy file")));
    sheet.presence(&FILES, !deployment.files.is_empty());
    if !deployment.files.is_empty() {
        sheet.keep("files", &json!(deployment.files));
        sheet.tally(&HYGIENE, "hygiene", &deployment.faults);
    }
    if context.is_mostly_unread() {
        return sheet.skip(format!("{UNREAD} Its addresses, logging and metrics were not measured."));
    }
    sheet.tally(&LOCAL, "localhost", &context.facts.survey.local_addresses);
    sheet.keep("observability", &json!(telemetry));
    let signals = [(&LOGGING, &telemetry.structured_logging), (&METRICS, &telemetry.metrics_or_tracing)];
    signals.iter().for_each(|(measure, source)| sheet.presence(measure, source.is_some()));
    let is_watched = signals.iter().any(|(_, source)| source.is_some());
    if deployment.files.is_empty() && !context.facts.guide.says_how_to_run && !is_watched {
        sheet.absent("There is no deploy file, no run section, no structured logging and no metrics.");
    }
}

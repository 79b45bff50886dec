//! What lets an operator see the project at work.

use serde::Serialize;

use super::holds_any;
use super::signs::{JSON_WRITER, LOG_RECORD, METRICS_OR_TRACING, STRUCTURED_LOGGING};
use super::survey::Survey;
use crate::ecosystem::Scope;
use crate::evidence::Evidence;
use crate::wording::quote;

const MOST_LINES_FROM_RECORD_TO_WRITER: u32 = 20;
/// Parts of the names of dependencies that do their work without an import.
const LOGGING_DEPENDENCIES: &[&str] =
    &["logstash-logback", "ecs-encoder", "logging-json", "lograge", "rails_semantic_logger", "logstasher"];
const TRACING_DEPENDENCIES: &[&str] = &[
    "starter-actuator",
    "micrometer",
    "smallrye-metrics",
    "quarkus-opentelemetry",
    "opentelemetry-spring",
    "opentelemetry-distro",
    "sentry-rails",
    "sentry-spring",
    "sentry-laravel",
    "laravel/pulse",
    "laravel/nightwatch",
    "django-prometheus",
    "newrelic_rpm",
    "scout_apm",
    "skylight",
    "yabeda",
];

/// Each is the place or the dependency that shows it.
#[derive(Serialize)]
pub struct Telemetry {
    pub structured_logging: Option<String>,
    pub metrics_or_tracing: Option<String>,
}

impl Telemetry {
    pub fn find(evidence: &Evidence, survey: &Survey) -> Self {
        let place = |(file, line): (usize, u32)| quote(&format!("{}:{line}", evidence.files[file].path));
        let own_format = || survey.place_near(&LOG_RECORD, &JSON_WRITER, MOST_LINES_FROM_RECORD_TO_WRITER);
        let logging = survey.places(&STRUCTURED_LOGGING).next().or_else(own_format).map(place);
        let tracing = survey.places(&METRICS_OR_TRACING).next().map(place);
        Self {
            structured_logging: logging.or_else(|| declared(evidence, LOGGING_DEPENDENCIES)),
            metrics_or_tracing: tracing.or_else(|| declared(evidence, TRACING_DEPENDENCIES)),
        }
    }
}

fn declared(evidence: &Evidence, names: &[&str]) -> Option<String> {
    let packages = evidence.packages.own().filter(|package| !package.is_tooling);
    let mut dependencies = packages.flat_map(|package| &package.manifest.dependencies);
    let found =
        dependencies.find(|dependency| dependency.scope == Scope::Runtime && holds_any(&dependency.name, names));
    found.map(|dependency| quote(&dependency.name))
}

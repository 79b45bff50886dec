//! All that a gate or an item may read.

use super::facts::Facts;
use super::{Observation, Supplied, ToolCheck, ToolFinding, ToolResult, ToolSeverity};
use crate::collections::{Map, Set};
use crate::evidence::routes::Guard;
use crate::evidence::{Evidence, File, Role};
use crate::language::{Code, Function};
use crate::path;
use crate::rubric::weak_case;
use crate::wording::quote;

pub const UNREAD: &str = "Most of the source is in a language that is not read.";
/// Of tests that a runner reads from text of its own.
const SCRIPTED_TEST_EXTENSIONS: &[&str] = &["feature", "hurl", "robot"];

pub struct Context<'a> {
    pub evidence: &'a Evidence,
    pub facts: &'a Facts,
    pub supplied: &'a Supplied,
}

/// What the tools of one kind found in shipped files.
pub struct ToolView<'a> {
    /// The names of those that ran.
    pub ran: Vec<&'a str>,
    /// A sentence for each that did not.
    pub failures: Vec<String>,
    findings: Vec<(&'a ToolResult, &'a ToolFinding)>,
}

impl Context<'_> {
    /// The shipped source in a language that is read.
    pub fn source(&self) -> impl Iterator<Item = (&File, &Code)> {
        self.facts.scope.code(&self.evidence.files)
    }

    pub fn functions(&self) -> impl Iterator<Item = (&File, &Function)> {
        let functions = self.source().flat_map(|(file, code)| code.functions.iter().map(move |it| (file, it)));
        functions.filter(|(_, function)| !function.is_in_test && !function.is_abstract)
    }

    /// Without comments, imports and the tests inside source files.
    pub fn source_lines(&self) -> usize {
        self.source().map(|(_, code)| code.lines.len()).sum()
    }

    /// Most of the shipped source is in languages that are not read, so an absence in the rest proves nothing.
    pub fn is_mostly_unread(&self) -> bool {
        self.source().count() * 2 < self.facts.scope.source.len()
    }

    pub fn has_unread_tests(&self) -> bool {
        self.evidence.files.iter().any(|file| {
            file.role == Role::Test && file.language.is_none()
                || file.role == Role::Other && SCRIPTED_TEST_EXTENSIONS.contains(&path::extension(&file.path))
        })
    }

    /// The test cases that cannot fail.
    pub fn trivial_tests(&self) -> Vec<Observation> {
        let trivial = self.evidence.tests.written_cases().filter(|case| !case.can_fail);
        trivial.map(|case| Observation::of(weak_case(self.evidence, case))).collect()
    }

    /// The mutating routes that nothing guards.
    pub fn open_routes(&self) -> Vec<Observation> {
        let open = self.facts.routes.list.iter().filter(|route| route.is_mutating && route.guard == Guard::Open);
        let observations = open.map(|route| {
            let handler = quote(&format!("{} {}", route.method, route.path));
            Observation::at(&route.file, route.line, format!("{handler} has no authentication."))
        });
        observations.collect()
    }

    /// Those that we found, and then those that only a tool did.
    pub fn secrets(&self) -> Vec<Observation> {
        let own = &self.facts.leaks.found;
        let mut places: Set<_> = own.iter().map(Observation::place).collect();
        let by_tools = self.tools(ToolCheck::Secrets).observations();
        own.iter().cloned().chain(by_tools.into_iter().filter(|found| places.insert(found.place()))).collect()
    }

    pub fn tools(&self, check: ToolCheck) -> ToolView<'_> {
        let mut view = ToolView { ran: Vec::new(), failures: Vec::new(), findings: Vec::new() };
        let is_shipped = |finding: &&ToolFinding| {
            finding.file.as_deref().is_none_or(|path| self.facts.scope.holds_path(&self.evidence.files, path))
        };
        for result in self.supplied.tools.iter().filter(|result| result.check == check) {
            match &result.outcome {
                Ok(findings) => {
                    view.ran.push(&result.tool);
                    view.findings.extend(findings.iter().filter(is_shipped).map(|finding| (result, finding)));
                }
                Err(why) => view.failures.push(format!(
                    "{} gave no result: {}.",
                    result.tool,
                    super::redact(why.trim_end_matches('.'))
                )),
            }
        }
        view
    }
}

impl ToolView<'_> {
    pub fn observations(&self) -> Vec<Observation> {
        let mut observations: Vec<_> = self.findings.iter().map(|(result, found)| found.observed_by(result)).collect();
        observations.sort_unstable();
        observations
    }

    /// Each advisory whose worst rating is this one, once.
    pub fn advisories(&self, severity: ToolSeverity) -> Vec<Observation> {
        let mut findings = self.findings.clone();
        findings.sort_by_key(|(_, finding)| (finding.severity, &finding.id, &finding.file));
        let worst: Map<&str, _> = findings.into_iter().map(|pair| (pair.1.id.as_str(), pair)).collect();
        let rated = worst.values().filter(|(_, finding)| finding.severity == severity);
        rated.map(|(result, finding)| finding.observed_by(result)).collect()
    }

    /// Why these tools do not speak for the whole repository, if they do not. `work` is what they do.
    pub fn shortfall(&self, work: &str) -> Option<String> {
        match (self.ran.is_empty(), self.failures.is_empty()) {
            (true, true) => Some(format!("No tool that {work} was run; `--tools` runs those that fit.")),
            (_, false) => Some(self.failures.join(" ")),
            (false, true) => None,
        }
    }
}

//! The pathologies that low scores suggest, and the order in which to treat them.

use std::ops::RangeInclusive;

use super::Property::{self, Auditable, Bounded, Composable, Defended, Executable, SelfDescribing, Verifiable};
use super::{Scored, Treatment};
use crate::evidence::{Evidence, File, Role, roles};
use crate::path;

const ZERO: &[u8] = &[0];
const ONE: &[u8] = &[1];
const LOW: &[u8] = &[0, 1];
/// The one pathology that needs all of its signs.
const DRIFT: u8 = 1;
const DRIFT_SIGNS: Signs = &[(SelfDescribing, LOW), (Bounded, LOW), (Auditable, LOW)];
const OF_USER_INTERFACES: RangeInclusive<u8> = 26..=29;
const COMPONENT_EXTENSIONS: &[&str] = &["jsx", "tsx", "vue", "svelte", "astro", "razor", "xaml", "storyboard", "xib"];
const MARKUP_EXTENSIONS: &[&str] =
    &["html", "htm", "erb", "haml", "slim", "ejs", "hbs", "pug", "njk", "jinja", "twig", "cshtml", "templ", "gohtml"];
const VIEW_FOLDERS: &[&str] = &["templates", "views", "public", "static", "web", "ui", "frontend", "pages"];
const TOOLKITS: &[&str] = &["SwiftUI", "UIKit", "androidx.compose", "tkinter", "PyQt", "PySide", "streamlit", "egui"];

type Signs = &'static [(Property, &'static [u8])];

pub struct Pathology {
    pub number: u8,
    pub tier: u8,
    pub name: &'static str,
    /// Each property that suggests it, with the scores at which it does.
    pub signs: Signs,
    pub remedy: &'static str,
}

/// The catalogue's 06 and 13 are unknown to us, and no repository shows its 18.
pub static PATHOLOGIES: &[Pathology] = &[
    Pathology::new(
        1,
        1,
        "Architectural Drift",
        DRIFT_SIGNS,
        "Restore one written architecture, split it into short documents, and record each change to it.",
    ),
    Pathology::new(
        2,
        1,
        "Specification Absence",
        &[(SelfDescribing, ZERO)],
        "Write a specification: what it is for, and what it is not for.",
    ),
    Pathology::new(
        3,
        1,
        "Implicit Architecture",
        &[(SelfDescribing, ZERO)],
        "Cover the five categories: identity, standards, constraints, tool sequencing and routing.",
    ),
    Pathology::new(
        4,
        3,
        "Implicit Contract Syndrome",
        &[(Composable, ZERO)],
        "Make the contracts between modules explicit, in one vocabulary.",
    ),
    Pathology::new(5, 3, "Specification Debt", &[(SelfDescribing, ONE)], "Answer in writing what a newcomer must ask."),
    Pathology::new(
        7,
        1,
        "Context Fragmentation",
        &[(Bounded, ZERO)],
        "Gather what a task needs into about five opening documents.",
    ),
    Pathology::new(
        8,
        1,
        "Context Window Blindness",
        &[(Bounded, ZERO)],
        "Keep a short root index, with children that are read on demand.",
    ),
    Pathology::new(9, 2, "Test Theater", &[(Verifiable, ZERO)], "Gate on the mutation score."),
    Pathology::new(10, 2, "Phase Collapse", &[(Defended, LOW)], "Require a failing test before the code."),
    Pathology::new(
        11,
        4,
        "Ghost Failure Cascade",
        &[(Executable, LOW)],
        "Tell faults of the environment from bugs before changing code.",
    ),
    Pathology::new(
        12,
        2,
        "No Code Review Culture",
        &[(Verifiable, ZERO)],
        "Automate the contract checks that a reviewer would make.",
    ),
    Pathology::new(14, 3, "Bus Factor", &[(Auditable, ZERO)], "Write down what only one person knows."),
    Pathology::new(15, 3, "Technical Debt Blindness", &[(Auditable, LOW)], "Record each departure from the design."),
    Pathology::new(16, 3, "ADR Absence", &[(Auditable, LOW)], "Record each decision, with its reasons."),
    Pathology::new(
        17,
        3,
        "Undisciplined Commits",
        &[(Defended, LOW), (Auditable, LOW)],
        "Use typed commits, and check them in a hook.",
    ),
    Pathology::new(19, 4, "Stale Documentation", &[(Auditable, ONE)], "Generate the docs that can be generated."),
    Pathology::new(
        20,
        4,
        "Documentation Drift",
        &[(Auditable, ONE)],
        "Generate the docs, and fail CI when they differ.",
    ),
    Pathology::new(21, 3, "Prompt Illiteracy", &[(SelfDescribing, ONE)], "State the constraint, not examples of it."),
    Pathology::new(22, 2, "AI Security Blindspot", &[(Defended, ZERO)], "Have a person confirm irreversible actions."),
    Pathology::new(23, 2, "Shadow AI", &[(Defended, ZERO)], "List the tools that agents may use, and confine them."),
    Pathology::new(
        24,
        4,
        "Copilot Dependency",
        &[(Executable, LOW)],
        "Verify with a harness, not by asking the assistant.",
    ),
    Pathology::new(25, 4, "Automation Gap", &[(Executable, LOW)], "Automate every step through deployment."),
    Pathology::new(26, 5, "UI Pattern Drift", &[(SelfDescribing, ONE)], "Document the states of the interface."),
    Pathology::new(27, 5, "Design Token Scatter", &[(Defended, ONE)], "Use design tokens, and no literal values."),
    Pathology::new(
        28,
        5,
        "Component Reinvention",
        &[(Bounded, ONE), (Composable, LOW)],
        "Look in the component library first.",
    ),
    Pathology::new(29, 5, "Unspecified Breakpoint Contracts", &[(Auditable, ONE)], "Record the responsive behaviour."),
];

impl Pathology {
    const fn new(number: u8, tier: u8, name: &'static str, signs: Signs, remedy: &'static str) -> Self {
        Self { number, tier, name, signs, remedy }
    }

    fn treatment(&self, scores: &[Scored]) -> Option<Treatment> {
        let is_shown = |(property, at): &&(Property, &[u8])| {
            scores[*property as usize].score.is_some_and(|score| at.contains(&score))
        };
        let properties: Vec<_> = self.signs.iter().filter(is_shown).map(|(property, _)| *property).collect();
        let needed = if self.number == DRIFT { self.signs.len() } else { 1 };
        (properties.len() >= needed).then(|| Treatment {
            tier: self.tier,
            id: format!("{:02}", self.number),
            pathology: self.name.to_owned(),
            remedy: self.remedy.to_owned(),
            properties,
        })
    }
}

pub(super) fn treat(scores: &[Scored], evidence: &Evidence) -> Vec<Treatment> {
    let has_interface = evidence.files.iter().any(is_user_interface);
    let possible =
        PATHOLOGIES.iter().filter(|pathology| has_interface || !OF_USER_INTERFACES.contains(&pathology.number));
    let mut plan: Vec<_> = possible.filter_map(|pathology| pathology.treatment(scores)).collect();
    plan.sort_by_key(|treatment| treatment.tier);
    plan
}

fn is_user_interface(file: &File) -> bool {
    let extension = path::extension(&file.path);
    let is_view = MARKUP_EXTENSIONS.contains(&extension)
        && (file.path == "index.html" || path::folders(&file.path).any(|folder| VIEW_FOLDERS.contains(&folder)));
    let mut imports = file.imports();
    let is_drawn = is_view
        || COMPONENT_EXTENSIONS.contains(&extension)
        || imports.any(|import| TOOLKITS.iter().any(|toolkit| import.module.starts_with(toolkit)));
    is_drawn
        && file.role.is_judged()
        && file.role != Role::Test
        && !file.is_aside
        && !path::folders(&file.path).any(roles::is_test_folder)
}

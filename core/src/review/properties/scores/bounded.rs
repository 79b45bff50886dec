//! Bounded: what a task needs to know fits in a reader's view, and an index leads to it.

use super::self_describing::{CONVENTION_HEADINGS, intent};
use crate::collections::{Map, Set};
use crate::evidence::File;
use crate::path;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::properties::survey::scheme::{CATEGORIES, Scheme};
use crate::review::properties::survey::source::is_shipped;
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::{Phrases, tokens};
use crate::review::{Check, Severity};
use crate::wording::count;

pub const MOST_INDEX_LINES: usize = 200;
const MOST_SPECIFICATION_LINES: usize = 300;
/// Besides the instructions at the root itself.
const ROOT_INDEXES: &[&str] = &[".claude/CLAUDE.md", ".github/copilot-instructions.md"];
const LEAST_ROUTES: usize = 2;
const MODULE_HEADINGS: Phrases = "module|modules|components|packages|crates|layers|layer map|\
    project layout|code layout|repository layout|structure|architecture|code map|codemap|directories|boundaries";
/// The headings of each of the scheme's categories, in their order.
const CATEGORY_HEADINGS: [Phrases; 5] = [
    "identity|architecture",
    CONVENTION_HEADINGS,
    "constraint*|invariant*|rules|never|do not|don t|must not|forbidden|prohibited|guardrails|restrictions|limits",
    "sequenc*|workflow*|commands|tool order|order of|before commit*|before you commit|tooling|procedure",
    "routing|where to|navigation|read next|further reading|see also|document map",
];

pub static DEFINITION: Definition = Definition {
    property: Property::Bounded,
    check: Check {
        id: "Bounded",
        title: "The specification is not cut to size",
        why: "What does not fit in a reader's view is not followed.",
        severity: Severity::Info,
    },
    anchors: [
        "a specification over 300 lines or a root index over 200, or no declared modules",
        "within budget, but a category is missing",
        "within budget, with identity, standards, constraints, tool sequencing and routing",
    ],
    meanings: Meanings {
        development: [
            "rules are missed because they are far from the work",
            "Each task loads only the part that it needs.",
        ],
        staging: [
            "a small change needs the whole system to be tested again",
            "What to test again follows from the module that changed.",
        ],
        production: ["a fault is slow to place", "A fault leads to one module and its document."],
        later_change: ["each change costs more as the whole grows", "The cost of a change follows its own size."],
        outside_users: ["a fix in one feature disturbs another", "A fix in one feature leaves the others alone."],
        company: ["more people and agents bring little more speed", "Work can be shared out."],
        team: ["everyone must hold everything in mind", "Each person can own a part."],
    },
    question: "Do the modules part where the business does, so that a usual change stays inside one?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let scheme = Scheme::of(&survey.pages);
    let is_index = |page: &&Page<'_>| {
        page.kind == Kind::Instructions && (!page.path.contains('/') || ROOT_INDEXES.contains(&page.path))
    };
    let indexes: Map<_, _> =
        scheme.root().into_iter().chain(survey.pages.iter().filter(is_index)).map(|page| (page.path, page)).collect();
    let mut is_over = |pages: Vec<&Page<'_>>, noun: &str, most: usize| {
        let long = pages.into_iter().filter(|page| !page.is_retired && page.lines() > most).map(|page| {
            Observation::at(page.path, most as u32 + 1, format!("This {noun} has {} lines, over {most}.", page.lines()))
        });
        judgement.object(long, &format!("Split each {noun} of over {most} lines, and link the parts."))
    };
    let is_over_budget = is_over(indexes.values().copied().collect(), "root index", MOST_INDEX_LINES)
        | is_over(survey.of_kind(&[Kind::Specification]).collect(), "specification", MOST_SPECIFICATION_LINES);
    // Neither is a specification or an index by its name, so its length costs only the second point.
    let readme: Vec<_> = survey.of_kind(&[Kind::Readme]).filter(|_| indexes.is_empty()).collect();
    let is_long = is_over(readme.clone(), "README that serves as the index", MOST_INDEX_LINES)
        | is_over(survey.of_kind(&[Kind::Design]).collect(), "design document", MOST_SPECIFICATION_LINES);
    let has_modules = judgement.need(
        documented_modules(survey).or_else(|| built_modules(survey)),
        "Neither a document nor the build declares modules.",
        "List the modules, and what each is for.",
    );
    let roots: Vec<_> = indexes.into_values().chain(readme).collect();
    let found = if scheme.nodes.is_empty() { written_categories(survey, &roots) } else { node_categories(&scheme) };
    let mut has_all = !is_long;
    for (category, found) in CATEGORIES.iter().zip(found) {
        let absent = format!("No root index leads to anything on {category}.");
        has_all &= judgement.need(found, &absent, &format!("Cover {category} in the root index, or below it."));
    }
    judgement.earning(has_modules && !is_over_budget, has_all)
}

/// A section on the modules, or a document that names two of them.
fn documented_modules(survey: &Survey<'_>) -> Option<Observation> {
    let shipped = survey.evidence.files.iter().filter(|file| is_shipped(file));
    let places: Set<&str> =
        shipped.flat_map(|file| [&file.path, path::name(&file.path), path::parent(&file.path)]).collect();
    let in_section = |page: &Page<'_>| Some(page.cite(page.section(MODULE_HEADINGS)?, "Modules are declared"));
    let by_name = |page: &Page<'_>| {
        let named = page.statements.iter().flat_map(|statement| {
            let paths = tokens(&statement.text).filter(|token| token.contains(['/', '.']));
            paths.map(|token| (token.trim_end_matches('/'), statement.line)).filter(|(token, _)| places.contains(token))
        });
        let named: Map<&str, u32> = named.collect();
        let line = named.values().min().filter(|_| named.len() > 1)?;
        Some(Observation::at(page.path, *line, format!("This document names {}.", count(named.len(), "module"))))
    };
    survey.governing().find_map(in_section).or_else(|| survey.governing().find_map(by_name))
}

/// A documented package whose source is in several files declares them to its build.
fn built_modules(survey: &Survey<'_>) -> Option<Observation> {
    let has_code = |file: &&File| is_shipped(file) && path::stem(&file.path) != "__init__";
    let modules = survey.evidence.files.iter().filter(has_code).count();
    let manifest = survey.evidence.packages.own().map(|package| &package.path).min_by_key(|path| path.len());
    let makefile = || survey.gates.tasks.values().next().map(|(file, _)| *file);
    let build = manifest.map(String::as_str).or_else(makefile)?;
    let message = format!("The build holds {}.", count(modules, "source module"));
    (modules > 1 && survey.governing().next().is_some()).then(|| Observation::at(build, 1, message))
}

/// A category that is typed into an empty node earns nothing.
fn node_categories(scheme: &Scheme<'_, '_>) -> Vec<Option<Observation>> {
    let reached = scheme.reached();
    let covering = |category: &&str| {
        let lists = |node: &&&Page<'_>| node.front_matter["categories"].texts().any(|listed| listed == *category);
        let is_filled = |node: &&&Page<'_>| {
            let routes = *category == "routing" && !node.front_matter["routes_to"].items().is_empty();
            routes || node.blocks().next().is_some() || node.statements.iter().any(|statement| !statement.is_heading())
        };
        let node = reached.values().filter(lists).find(is_filled)?;
        Some(Observation::at(node.path, node.front_matter["categories"].line, format!("This node covers {category}.")))
    };
    CATEGORIES.iter().map(covering).collect()
}

/// By the headings of the roots, and of the documents that they name.
fn written_categories(survey: &Survey<'_>, roots: &[&Page<'_>]) -> Vec<Option<Observation>> {
    let by_path: Map<&str, &Page<'_>> = survey.pages.iter().map(|page| (page.path, page)).collect();
    let children = |root: &Page<'_>| -> Map<&str, (u32, &Page<'_>)> {
        let mentions = root.statements.iter().flat_map(|said| tokens(&said.text).map(|token| (said.line, token)));
        let targets = root.links.iter().map(|link| (link.line, link.target.as_str())).chain(mentions);
        let found = targets.filter_map(|(line, target)| {
            let target = target.split('#').next()?.trim_start_matches('@');
            let page = *by_path.get(path::join(path::parent(root.path), target)?.as_str())?;
            Some((page.path, (line, page)))
        });
        found.collect()
    };
    let below = roots.iter().flat_map(|root| children(root).into_values()).map(|(_, page)| page);
    // A README leads to the users' manual too, whose headings are about the product.
    let has_index = roots.iter().any(|root| root.kind != Kind::Readme);
    let tree: Vec<&Page<'_>> =
        roots.iter().copied().chain(below.filter(|page| has_index || page.kind.governs())).collect();
    let routing = |root: &&Page<'_>| {
        let children = children(root);
        let line = children.values().map(|(line, _)| *line).min().filter(|_| children.len() >= LEAST_ROUTES)?;
        Some(Observation::at(root.path, line, format!("This index leads to {}.", count(children.len(), "document"))))
    };
    let covering = |(category, headings): (&&str, Phrases)| {
        let lead = format!("A section covers {category}");
        tree.iter().find_map(|page| Some(page.cite(page.section(headings)?, &lead))).or_else(|| match *category {
            "architectural-identity" => roots.iter().find_map(|root| intent(root)),
            "routing" => roots.iter().find_map(routing),
            _ => None,
        })
    };
    CATEGORIES.iter().zip(CATEGORY_HEADINGS).map(covering).collect()
}

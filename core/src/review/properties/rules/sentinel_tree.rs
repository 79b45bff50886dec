//! The invariants of the tree of sentinel nodes.

use super::Effect::Caps;
use super::{Breach, Effects, Rule};
use crate::review::properties::Property::Bounded;
use crate::review::properties::scores::MOST_INDEX_LINES;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::scheme::{CATEGORIES, Scheme, always_loads};
use crate::review::{Check, Severity};
use crate::wording::quote;

const EFFECTS: Effects = &[(Bounded, Caps)];

pub static RULE: Rule = Rule {
    check: Check {
        id: "sentinel-tree",
        title: "The sentinel tree must hold together",
        why: "The root, and only the root, always loads, and is within budget. Every route resolves, every node is \
            reached, and all five categories occur. A fault caps Bounded.",
        severity: Severity::Warning,
    },
    fix: "Mend the tree, so that one short root leads to every node and category.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let scheme = Scheme::of(&survey.pages);
    let Some(root) = scheme.root() else { return Vec::new() };
    let reached = scheme.reached();
    let mut breaches = of_root(root, &scheme);
    for node in scheme.nodes.iter().filter(|node| !node.is_retired) {
        if node.path != root.path && always_loads(node) {
            breaches.push(at(
                node,
                "load",
                format!("This node always loads, but only the root, {}, may.", quote(root.path)),
            ));
        }
        if !reached.contains_key(node.path) {
            breaches.push(at(node, "node", "This node is unreachable: no route from the root leads to it.".to_owned()));
        }
        let dead = node.front_matter["routes_to"]
            .texts()
            .filter(|route| !scheme.leads_somewhere(node, route, &survey.evidence.files));
        breaches.extend(
            dead.map(|route| at(node, "routes_to", format!("The route to {} does not resolve.", quote(route)))),
        );
    }
    breaches
}

fn of_root(root: &Page<'_>, scheme: &Scheme<'_, '_>) -> Vec<Breach> {
    let occurs = |category: &str| {
        scheme.nodes.iter().any(|node| node.front_matter["categories"].texts().any(|listed| listed == category))
    };
    let missing = CATEGORIES.iter().filter(|category| !occurs(category));
    let mut breaches: Vec<_> =
        missing.map(|category| at(root, "categories", format!("No node has the category `{category}`."))).collect();
    if !always_loads(root) {
        breaches.push(at(root, "load", "The root does not have `load: always`.".to_owned()));
    }
    if root.lines() > MOST_INDEX_LINES {
        let message = format!("The root has {} lines, over its budget of {MOST_INDEX_LINES}.", root.lines());
        breaches.push(at(root, "node", message));
    }
    breaches
}

fn at(node: &Page<'_>, key: &str, message: String) -> Breach {
    Breach::new(node.path, node.front_matter[key].line, EFFECTS, message)
}

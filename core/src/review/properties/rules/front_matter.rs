//! The closed schema of the front matter.

use super::Effect::Caps;
use super::{Breach, Effects, Rule};
use crate::collections::Map;
use crate::data::{self, Node, Value};
use crate::review::properties::DEFINITIONS;
use crate::review::properties::Property::SelfDescribing;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::scheme::{self, CATEGORIES, KEYS, NODE_KEYS, Scheme, TIERS, TYPES};
use crate::review::{Check, Severity};
use crate::spelling::is_one_of;
use crate::wording::quote;

const EFFECTS: Effects = &[(SelfDescribing, Caps)];
const CHOICES: &[(&str, &[&str])] = &[
    ("type", TYPES),
    ("status", &["draft", "active", "superseded", "archived"]),
    ("tier", TIERS),
    ("generative_execution", &["green", "red", "unrun"]),
    ("load", &["always", "on-demand"]),
    ("categories", CATEGORIES),
];
const LIST_KEYS: &[&str] = &["properties", "depends_on", "categories", "routes_to"];
const OBLIGATION_WORDS: &[&str] = &["MUST", "SHOULD", "MAY"];

pub static RULE: Rule = Rule {
    check: Check {
        id: "front-matter",
        title: "Front matter must follow its schema",
        why: "In a document that uses the scheme, a key or a value is unknown, an id stands twice, a dependency \
            leads nowhere, or `obligations` is not the count of MUST, SHOULD and MAY. It caps Self-describing.",
        severity: Severity::Warning,
    },
    fix: "Correct the front matter.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let scheme = Scheme::of(&survey.pages);
    let mut breaches: Vec<_> = survey.pages.iter().filter_map(unreadable).collect();
    let mut owners = Map::<&str, &str>::default();
    for page in &scheme.pages {
        for (key, node) in page.front_matter.entries() {
            let mut faults = of_entry(page, key, node);
            if key == "depends_on" {
                let dead = node.texts().filter(|name| !scheme.leads_somewhere(page, name, &survey.evidence.files));
                faults.extend(dead.map(|name| format!("`depends_on` names {}, which does not resolve.", quote(name))));
            }
            if let Some(id) = node.text().filter(|_| key == "id") {
                let owner = *owners.entry(id).or_insert(page.path);
                faults.extend(
                    (owner != page.path).then(|| format!("The id {} is also that of {}.", quote(id), quote(owner))),
                );
            }
            breaches.extend(faults.into_iter().map(|message| Breach::new(page.path, node.line, EFFECTS, message)));
        }
    }
    breaches
}

fn of_entry(page: &Page<'_>, key: &str, node: &Node) -> Vec<String> {
    let is_list = matches!(node.value, Value::List(_));
    let has_shape = node.texts().count() == node.items().len() && (!is_list || LIST_KEYS.contains(&key));
    let outside = |allowed: &[&str], is_allowed: &dyn Fn(&str) -> bool| {
        let wrong = node.texts().filter(|value| !is_allowed(value));
        wrong.map(|value| format!("`{key}` is {}, which is none of {}.", quote(value), allowed.join(", "))).collect()
    };
    match CHOICES.iter().find(|(listed, _)| *listed == key) {
        _ if NODE_KEYS.contains(&key) && !scheme::is_node(&page.front_matter) => {
            vec![format!("The key `{key}` is only for a sentinel node.")]
        }
        _ if !KEYS.contains(&key) && !NODE_KEYS.contains(&key) => {
            vec![format!("The key {} is not in the closed set.", quote(key))]
        }
        _ if !has_shape => {
            vec![format!("`{key}` takes {}.", if LIST_KEYS.contains(&key) { "names" } else { "one value" })]
        }
        Some((_, allowed)) => outside(allowed, &|value| allowed.contains(&value)),
        None if key == "properties" => {
            let names = DEFINITIONS.map(|definition| definition.check.id);
            outside(&names, &|value| is_one_of(&value.replace('_', "-"), &names))
        }
        None if key == "obligations" => miscount(page, node).into_iter().collect(),
        None => Vec::new(),
    }
}

fn miscount(page: &Page<'_>, stated: &Node) -> Option<String> {
    let words = page.statements.iter().flat_map(|said| said.text.split(|letter: char| !letter.is_alphabetic()));
    let counted = words.filter(|word| OBLIGATION_WORDS.contains(word)).count();
    let stated = stated.text().filter(|stated| stated.parse() != Ok(counted))?;
    Some(format!("`obligations` is {}, but the count of MUST, SHOULD and MAY is {counted}.", quote(stated)))
}

/// Front matter that names one of the scheme's types, and is no YAML.
fn unreadable(page: &Page<'_>) -> Option<Breach> {
    let (source, _) = page.text.strip_prefix("---\n").filter(|_| page.front_matter.is_null())?.split_once("\n---")?;
    let names_a_type = |line: &str| line.strip_prefix("type:").is_some_and(|kind| TYPES.contains(&kind.trim()));
    let malformed = data::yaml(source).err().filter(|_| source.lines().any(names_a_type))?;
    let message = format!("The front matter cannot be read: {}.", malformed.cause.trim_end_matches('.'));
    Some(Breach::new(page.path, malformed.line + 1, EFFECTS, message))
}

//! The documents whose front matter follows the scheme, and the tree that its sentinel nodes make.

use super::pages::Page;
use crate::collections::{Map, Set};
use crate::data::Node;
use crate::evidence::Files;
use crate::path;

pub const KEYS: &[&str] =
    &["id", "type", "status", "tier", "properties", "obligations", "generative_execution", "depends_on"];
pub const NODE_KEYS: &[&str] = &["node", "scope", "load", "categories", "routes_to"];
pub const TYPES: &[&str] =
    &["constitution", "sentinel-node", "spec-section", "use-case", "adr", "gate", "pattern", "status"];
pub const CATEGORIES: &[&str] = &["architectural-identity", "standards", "constraints", "tool-sequencing", "routing"];
pub const TIERS: &[&str] = &["T1", "T2", "T3", "T4", "T5"];
/// No other scheme has these keys.
const TELLING_KEYS: &[&str] = &["obligations", "generative_execution", "routes_to"];
/// Other schemes have these too, with other keys beside them.
const COMMON_TYPES: &[&str] = &["adr", "pattern", "status"];

pub struct Scheme<'s, 'a> {
    pub pages: Vec<&'s Page<'a>>,
    pub nodes: Vec<&'s Page<'a>>,
    by_name: Map<&'s str, &'s Page<'a>>,
}

impl<'s, 'a> Scheme<'s, 'a> {
    pub fn of(all: &'s [Page<'a>]) -> Self {
        let is_in_use = all.iter().any(|page| follows_scheme(&page.front_matter, false));
        let pages: Vec<_> = all.iter().filter(|page| follows_scheme(&page.front_matter, is_in_use)).collect();
        let nodes = pages.iter().copied().filter(|page| is_node(&page.front_matter)).collect();
        let named = |key| all.iter().filter_map(move |page| Some((page.front_matter[key].text()?, page)));
        let by_name = all.iter().map(|page| (page.path, page)).chain(named("id")).chain(named("node")).collect();
        Self { pages, nodes, by_name }
    }

    /// The document that a reference names: by its id, by its node, or by its path from `from` or from the root.
    fn resolve(&self, from: &Page<'_>, reference: &str) -> Option<&'s Page<'a>> {
        let by_path = |folder| self.by_name.get(path::join(folder, reference)?.as_str());
        self.by_name.get(reference).or_else(|| by_path(path::parent(from.path))).or_else(|| by_path("")).copied()
    }

    /// Whether a reference names a document, or any other file or folder.
    pub fn leads_somewhere(&self, from: &Page<'_>, reference: &str, files: &Files) -> bool {
        let is_at = |folder| path::join(folder, reference).is_some_and(|path| files.exists(&path));
        self.resolve(from, reference).is_some() || is_at(path::parent(from.path)) || is_at("")
    }

    /// The node that is named so, or else the likeliest: one that always loads, that no route leads to, on top.
    pub fn root(&self) -> Option<&'s Page<'a>> {
        let routed: Set<&str> = self.nodes.iter().flat_map(|node| self.routes(node)).map(|page| page.path).collect();
        self.nodes.iter().copied().min_by_key(|node| {
            let is_named = node.front_matter["node"].text() == Some("root");
            (!is_named, path::folders(node.path).count().min(1), routed.contains(node.path), !always_loads(node))
        })
    }

    /// The root and all that its routes lead to, by path.
    pub fn reached(&self) -> Map<&'a str, &'s Page<'a>> {
        let mut reached: Map<_, _> = self.root().into_iter().map(|root| (root.path, root)).collect();
        let mut next = 0;
        while let Some((_, &page)) = reached.get_index(next) {
            reached.extend(self.routes(page).map(|child| (child.path, child)));
            next += 1;
        }
        reached
    }

    fn routes(&self, node: &'s Page<'a>) -> impl Iterator<Item = &'s Page<'a>> {
        node.front_matter["routes_to"].texts().filter_map(move |route| self.resolve(node, route))
    }
}

pub fn always_loads(node: &Page<'_>) -> bool {
    node.front_matter["load"].text() == Some("always")
}

pub fn is_node(front_matter: &Node) -> bool {
    let has = |key| front_matter.get(key).is_some();
    front_matter["type"].text().map_or(has("node") || has("routes_to"), |kind| kind == "sentinel-node")
}

/// Where the repository has the scheme `in_use`, a slighter likeness is enough.
fn follows_scheme(front_matter: &Node, in_use: bool) -> bool {
    let is_own = |key: &str| KEYS.contains(&key) || NODE_KEYS.contains(&key);
    let own = front_matter.entries().filter(|(key, _)| is_own(key)).count();
    let others = front_matter.entries().count() - own;
    let has = |key: &str| front_matter.get(key).is_some();
    let kind = front_matter["type"].text().unwrap_or_default();
    TELLING_KEYS.iter().any(|key| has(key))
        || TYPES.contains(&kind) && (in_use || own >= others && own > 1 || others == 0 || !COMMON_TYPES.contains(&kind))
        || front_matter["tier"].text().is_some_and(|tier| TIERS.contains(&tier))
        || has("node") && has("load")
        || has("id") && others == 0 && (in_use || own > 1)
}

//! The lockfiles of npm, pnpm, Yarn, Bun and Deno. They run to tens of megabytes, so only what is needed is built.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::SECTIONS;
use crate::data::{self, Malformed};
use crate::ecosystem::Lock;
use crate::path;
use crate::snapshot::text;

const MANIFEST: &str = "package.json";
pub const DENO_SETTINGS: &str = "deno.json";

pub fn read(path: &str, text: &str) -> Result<Lock, Malformed> {
    match path::name(path) {
        "pnpm-lock.yaml" => pnpm(text),
        "yarn.lock" => yarn(text),
        "bun.lock" => bun(text),
        "deno.lock" => deno(text),
        "bun.lockb" => Ok(Lock { is_on_trust: !text.trim().is_empty(), ..Lock::new("Bun", MANIFEST) }),
        _ => npm(text),
    }
}

/// The name and the rest of `name@range` or `@scope/name@range`.
pub fn split_descriptor(descriptor: &str) -> (&str, &str) {
    let at = descriptor.match_indices('@').find(|(at, _)| *at > 0);
    at.map_or((descriptor, ""), |(at, _)| (&descriptor[..at], &descriptor[at + 1..]))
}

/// An object's entries as they are written. Nothing looks one up, so no map is built.
#[derive(Default)]
struct Entries<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(entry) = object.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NpmLock {
    packages: Entries<Installed>,
    /// The first format's list.
    dependencies: Entries<Versioned>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Versioned {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Installed {
    version: String,
    dependencies: Entries<String>,
    dev_dependencies: Entries<String>,
    peer_dependencies: Entries<IgnoredAny>,
}

fn npm(text: &str) -> Result<Lock, Malformed> {
    let parsed: NpmLock = serde_json::from_str(text)
        .map_err(|error| Malformed { line: error.line() as u32, cause: "it is not the JSON of a lockfile".into() })?;
    let mut lock = Lock::new("npm", MANIFEST);
    parsed.dependencies.0.iter().for_each(|(name, held)| lock.hold(name, &held.version));
    for (folder, installed) in parsed.packages.0 {
        if let Some((_, name)) = folder.rsplit_once("node_modules/") {
            lock.hold(name, &installed.version);
            installed.peer_dependencies.0.iter().for_each(|(peer, _)| lock.expect_peer(name, peer));
        } else {
            let requests = installed.dependencies.0.iter().chain(&installed.dev_dependencies.0);
            requests.for_each(|(name, requirement)| lock.request(&folder, name, requirement));
        }
    }
    Ok(lock)
}

fn pnpm(text: &str) -> Result<Lock, Malformed> {
    // An earlier document may lock the package manager itself.
    let document = text.rsplit("\n---\n").find(|document| !document.trim().is_empty()).unwrap_or(text);
    let (head, packages) = document.split_at(text::find(document, "\npackages:\n").unwrap_or(document.len()));
    let root = data::yaml(head)?;
    let mut lock = Lock::new("pnpm", MANIFEST);
    for (folder, importer) in root["importers"].entries().chain([(".", &root)]) {
        for (name, node) in SECTIONS.iter().flat_map(|(section, _)| importer[section].entries()) {
            let version = node.text().or(node["version"].text()).unwrap_or_default();
            lock.hold(name, version.split(['(', '_']).next().unwrap_or(version));
            lock.request(folder, name, node["specifier"].text().unwrap_or_default());
        }
    }
    let (mut package, mut is_in_peers) = ("", false);
    for line in text::split(packages, "\n").take_while(|line| !line.starts_with("snapshots:")) {
        let key = || {
            text::split(line.trim(), ": ").next().unwrap_or_default().trim_end_matches(':').trim_matches(['\'', '"'])
        };
        match line.len() - line.trim_ascii_start().len() {
            2 => {
                let (name, version) = split_descriptor(key().trim_start_matches('/'));
                lock.hold(name, version.split('(').next().unwrap_or(version));
                package = name;
            }
            4 => is_in_peers = line.ends_with("peerDependencies:"),
            6 if is_in_peers => lock.expect_peer(package, key()),
            _ => {}
        }
    }
    Ok(lock)
}

/// Both of Yarn's formats list descriptors at the margin, with a version below.
fn yarn(text: &str) -> Result<Lock, Malformed> {
    let mut lock = Lock::new("Yarn", MANIFEST);
    let (mut names, mut is_in_peers): (Vec<&str>, _) = (Vec::new(), false);
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.starts_with('#') && !text.trim().is_empty()) {
        if let Some(inner) = text.strip_prefix("    ") {
            if is_in_peers && let Some((name, (peer, _))) = names.first().zip(inner.split_once(": ")) {
                lock.expect_peer(name, peer.trim_matches('"'));
            }
        } else if let Some(field) = text.strip_prefix(' ').map(str::trim) {
            is_in_peers = field == "peerDependencies:";
            if let Some(version) = field.strip_prefix("version") {
                std::mem::take(&mut names)
                    .into_iter()
                    .for_each(|name| lock.hold(name, version.trim_matches([':', ' ', '"'])));
            } else if let Some(resolution) = field.strip_prefix("resolution: ") {
                names = vec![split_descriptor(resolution.trim_matches('"')).0];
            }
        } else if let Some(descriptors) = text.trim_end().strip_suffix(':').or_else(|| text.strip_prefix("? ")) {
            names =
                descriptors.split(", ").map(|descriptor| split_descriptor(descriptor.trim_matches('"')).0).collect();
            names.dedup();
        } else if !text.starts_with(':') {
            return Err(Malformed { line, cause: "a line is neither an entry nor a part of one".into() });
        }
    }
    Ok(lock)
}

/// It may lock only what Deno's own settings and scripts import, and is then no lock of a package.
fn deno(text: &str) -> Result<Lock, Malformed> {
    let root = data::json(text)?;
    let workspace = &root["workspace"];
    let members = workspace["members"].entries().map(|(_, member)| member).chain([workspace]);
    let asked: Vec<&str> = members.flat_map(|member| member["packageJson"]["dependencies"].texts()).collect();
    let mut lock = Lock::new("Deno", if asked.is_empty() { DENO_SETTINGS } else { MANIFEST });
    for specifier in asked {
        lock.hold(split_descriptor(specifier.trim_start_matches("npm:")).0, "");
    }
    Ok(lock)
}

fn bun(text: &str) -> Result<Lock, Malformed> {
    let root = data::jsonc(text)?;
    let mut lock = Lock::new("Bun", MANIFEST);
    for (folder, workspace) in root["workspaces"].entries() {
        for (name, node) in SECTIONS.iter().flat_map(|(section, _)| workspace[section].entries()) {
            lock.request(folder, name, node.text().unwrap_or_default());
        }
    }
    for (key, entry) in root["packages"].entries() {
        let (name, version) = split_descriptor(entry.texts().next().unwrap_or_default());
        // The key is an alias, or the way to a nested copy.
        lock.hold(if key.ends_with(&format!("/{name}")) { name } else { key }, version);
        let peers = entry.items().iter().flat_map(|part| part["peerDependencies"].entries());
        peers.for_each(|(peer, _)| lock.expect_peer(name, peer));
    }
    Ok(lock)
}

//! The Swift Package Manager: `Package.swift` and `Package.resolved`.

use super::script::{self, Token};
use super::{Dependency, Ecosystem, Lock, Manifest, Package, Pin, Purpose, Scope, Usage, Use, Wire, Words};
use crate::collections::{Map, Set};
use crate::data::{self, Malformed, Node, Value};
use crate::evidence::Files;
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "SwiftPM",
    since: Edition::V1_1,
    manifests: &["Package.swift", "Package@swift-*.swift"],
    lockfiles: &["Package.resolved"],
    extensions: &["swift"],
    is_inherited: false,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

const TARGET_KINDS: &[&str] =
    &["target", "executableTarget", "testTarget", "macro", "systemLibrary", "binaryTarget", "plugin"];
const SOURCE_FOLDERS: &[&str] = &["Sources", "Source", "src", "srcs"];
const TOOLS: &[&str] =
    &["*plugin*", "*lint*", "*format*", "*docc*", "*danger*", "*sourcery*", "*swiftgen*", "*benchmark*"];

pub const TERMS: &[Term] = &[Term::List("Swift packages that are tools", TOOLS)];

/// `.name(…)`, with the tokens between its brackets.
struct Call<'t, 'a> {
    name: &'a str,
    line: u32,
    inside: &'t [Token<'a>],
}

impl<'t, 'a> Call<'t, 'a> {
    /// The calls of these names, less those inside one of them.
    fn all(mut tokens: &'t [Token<'a>], names: &[&str]) -> Vec<Self> {
        let mut calls = Vec::new();
        let name_of = |token: &Token<'a>| token.text.rsplit('.').next().unwrap_or_default();
        while let Some(at) = tokens.windows(2).position(|pair| pair[1].is("(") && names.contains(&name_of(&pair[0]))) {
            let (word, rest) = (&tokens[at], &tokens[at + 2..]);
            let length = with_depths(rest).position(|(depth, _)| depth < 0).unwrap_or(rest.len());
            calls.push(Self { name: name_of(word), line: word.line, inside: &rest[..length] });
            tokens = &rest[length..];
        }
        calls
    }

    /// What follows `label:`.
    fn argument(&self, label: &str) -> Option<&'t [Token<'a>]> {
        self.inside.get(with_depths(self.inside).position(|(depth, token)| depth == 0 && token.is(label))? + 2..)
    }

    /// An argument that is one plain string.
    fn text(&self, label: &str) -> Option<&'a str> {
        let [value, rest @ ..] = self.argument(label)? else { return None };
        value.string().filter(|text| !text.contains('\\') && rest.first().is_none_or(|next| next.is(",")))
    }

    /// `.target(name:)` also refers to a target, and `.plugin` also names a product.
    fn declares_target(&self) -> bool {
        self.argument("condition").is_none() && (self.name != "plugin" || self.argument("capability").is_some())
    }

    fn folder(&self) -> Option<String> {
        let usual = match self.name {
            _ if self.argument("path").is_some() || self.name == "binaryTarget" => {
                return self.text("path").map(str::to_owned);
            }
            "testTarget" => "Tests",
            "plugin" => "Plugins",
            _ => "Sources",
        };
        Some(format!("{usual}/{}", self.text("name")?))
    }
}

fn with_depths<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (i32, &'t Token<'a>)> {
    tokens.iter().scan(0, |depth, token| {
        *depth += token.nesting();
        Some((*depth, token))
    })
}

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    // A manifest for an older toolchain says again what the main one does.
    if path::name(path) != "Package.swift" {
        return Ok(Manifest::default());
    }
    let tokens = script::tokens(text, &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")]);
    let packages = Call::all(&tokens, &["Package"]);
    let package = packages.first().map_or(&[][..], |package| package.inside);
    let targets: Vec<_> = Call::all(&tokens, TARGET_KINDS).into_iter().filter(Call::declares_target).collect();
    let is_computed = tokens.iter().any(|token| token.is("func") || token.text.ends_with(".path") || token.is("map"))
        || targets.iter().any(|target| target.folder().is_none() || target.name == "binaryTarget");
    let listed = Call::all(package, TARGET_KINDS).into_iter().filter(|target| target.declares_target() && !is_computed);
    let has = |name| !Call::all(&tokens, &[name]).is_empty();
    let mut manifest = Manifest {
        name: packages.first().and_then(|package| package.text("name")).map(str::to_owned),
        purpose: if !has("library") && (has("executable") || has("executableTarget")) {
            Purpose::Application
        } else {
            Purpose::Library
        },
        wires: listed
            .filter_map(|target| Some(Wire::unsettled("target folder", target.line, &target.folder()?)))
            .collect(),
        programs: targets
            .iter()
            .filter(|target| target.name != "testTarget")
            .filter_map(|target| target.text("name"))
            .map(str::to_owned)
            .collect(),
        has_computed_dependencies: is_computed
            || targets.len() > Call::all(package, TARGET_KINDS).iter().filter(|call| call.declares_target()).count(),
        words: Words::of_texts(tokens.iter().filter_map(Token::string)),
        details: products(&tokens),
        ..Manifest::default()
    };
    take_dependencies(&mut manifest, &tokens, package, &targets);
    Ok(manifest)
}

/// Each product that a target takes, under its package's key.
fn products(tokens: &[Token<'_>]) -> Node {
    let entry = |product: Call<'_, '_>| {
        let name = Node { value: Value::Scalar(product.text("name")?.to_owned()), ..Node::default() };
        Some((product.text("package")?.to_ascii_lowercase(), name))
    };
    Node {
        value: Value::Table(Call::all(tokens, &["product"]).into_iter().filter_map(entry).collect()),
        ..Node::default()
    }
}

fn key(address: &str) -> String {
    path::name(address.trim_end_matches('/')).trim_end_matches(".git").to_ascii_lowercase()
}

fn take_dependencies(manifest: &mut Manifest, tokens: &[Token<'_>], package: &[Token<'_>], targets: &[Call<'_, '_>]) {
    let mut is_only_for_tests = Map::<String, bool>::default();
    for target in targets {
        for name in target.inside.iter().filter_map(Token::string) {
            *is_only_for_tests.entry(name.to_ascii_lowercase()).or_insert(true) &= target.name == "testTarget";
        }
    }
    let always: Set<u32> = Call::all(package, &["package"]).iter().map(|call| call.line).collect();
    for call in Call::all(tokens, &["package"]) {
        let Some(address) = ["url", "id", "path"].into_iter().find_map(|label| call.text(label)) else { continue };
        let (key, is_local, is_conditional) = (key(address), call.text("path").is_some(), !always.contains(&call.line));
        let is_exact = call.inside.iter().any(|token| token.is("exact") || token.is("revision"));
        let least = call.text("from").map(|version| format!(">={version}"));
        let requirement = least.as_deref().or(call.text("exact")).unwrap_or_default();
        let is_for_development = fits_any(&key, TOOLS) || is_only_for_tests.get(&key) == Some(&true);
        let scope = if is_for_development { Scope::Development } else { Scope::Runtime };
        let pin = if is_local { Pin::Local } else { Pin::exact_if(is_exact) };
        manifest.wires.extend((is_local && !is_conditional).then(|| Wire::unsettled("package", call.line, address)));
        manifest
            .dependencies
            .push(Dependency { is_conditional, ..Dependency::new(&key, call.line, scope, requirement, pin) });
    }
}

fn read_lock(_path: &str, text: &str) -> Result<Lock, Malformed> {
    let (root, mut lock) = (data::json(text)?, Lock::new("SwiftPM", "Package.swift"));
    for pin in root["pins"].items().iter().chain(root["object"]["pins"].items()) {
        let names = ["identity", "location", "repositoryURL"].into_iter().filter_map(|field| pin[field].text());
        names.for_each(|name| lock.hold(&key(name), pin["state"]["version"].text().unwrap_or("any")));
    }
    Ok(lock)
}

/// Where a target's files may lie. The only target of its kind needs no folder of its own.
fn places(wires: &[Wire], wire: &Wire) -> Vec<String> {
    let mut places = vec![wire.written.clone()];
    if let Some((usual @ ("Sources" | "Tests"), name)) = wire.written.split_once('/') {
        places.extend(SOURCE_FOLDERS.iter().map(|folder| format!("{folder}/{name}")));
        let is_alone = wires.iter().filter(|other| other.written.starts_with(usual)).nth(1).is_none();
        places.extend(is_alone.then(|| usual.to_owned()));
    }
    places
}

fn complete(packages: &mut [Package], files: &Files) {
    for package in packages {
        let wires = package.manifest.wires.clone();
        package.settle_wires(files, |wire| places(&wires, wire));
    }
}

/// Whether a file lies in one of the package's targets.
pub fn builds(package: &Package, file: &str) -> bool {
    let wires = &package.manifest.wires;
    let mut folders = wires.iter().flat_map(|wire| places(wires, wire)).filter_map(|place| package.path_of(&place));
    folders.any(|folder| path::below(file, &folder).is_some())
}

/// A product's modules may have other names, so it is unused only where every import is accounted for.
fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let plain = |name: &str| name.to_ascii_lowercase().replace("swift", "").replace(['-', '_', '.'], "");
    let manifest = &usage.package.manifest;
    let products = || manifest.details.entries().filter_map(|(package, name)| Some((package, name.text()?)));
    let own_products = || products().filter(|(package, _)| *package == dependency.key);
    if own_products().any(|(_, name)| usage.imports(name))
        || usage.spellings(|| usage.modules.iter().map(|module| plain(module))).contains(&plain(&dependency.key))
    {
        return Use::Used;
    }
    let is_renamed = products().any(|(package, _)| !usage.declared.contains(package));
    let has_other_code =
        usage.has_unread_code || ["c", "m", "cpp"].iter().any(|extension| usage.extensions.contains(extension));
    // A target may take a product by its name alone, with no word of its package.
    let known: Set<&str> =
        products().map(|(_, name)| name).chain(manifest.programs.iter().map(String::as_str)).collect();
    let is_taken_by_name = own_products().next().is_none()
        && manifest.words.iter().any(|word| usage.imports(word) && !known.contains(word));
    let is_in_doubt = !usage.strays.is_empty() || is_renamed || has_other_code || is_taken_by_name;
    if is_in_doubt { Use::Unknown } else { Use::Unused }
}

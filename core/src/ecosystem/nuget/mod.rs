//! NuGet: project files, solutions, central versions and lockfiles.

mod project;
pub mod untested;

use super::{Dependency, Ecosystem, Lock, Manifest, Package, Pin, Presence, Usage, Use, Wire};
use crate::collections::{Map, Set};
use crate::data::{self, Malformed};
use crate::evidence::Files;
use crate::path;
use crate::rubric::{Edition, Term};
use crate::spelling::is_one_of;

pub use project::LINKS_FILES;

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    name: "NuGet",
    since: Edition::V1_1,
    manifests: &["*.csproj", "*.sln", "*.slnx", "Directory.*.props", "Directory.Build.targets", "packages.config"],
    lockfiles: &["packages.lock.json"],
    extensions: &["cs"],
    is_inherited: true,
    read_manifest,
    read_lock,
    complete,
    use_of,
};

/// They do nothing until code calls them, and their namespaces start as their names do.
const PLAIN_LIBRARIES: &[&str] = &[
    "AngleSharp",
    "AutoMapper",
    "ClosedXML",
    "CsvHelper",
    "Dapper",
    "FluentValidation",
    "Flurl.Http",
    "HtmlAgilityPack",
    "Humanizer",
    "MailKit",
    "Markdig",
    "MediatR",
    "Newtonsoft.Json",
    "NodaTime",
    "Polly",
    "QRCoder",
    "Refit",
    "RestSharp",
    "Serilog",
    "SixLabors.ImageSharp",
    "Spectre.Console",
    "YamlDotNet",
];

pub const USE_TERMS: &[Term] = &[Term::List("NuGet packages whose namespaces are known", PLAIN_LIBRARIES)];

pub fn is_project(package: &Package) -> bool {
    path::extension(&package.path) == "csproj"
}

fn read_manifest(path: &str, text: &str) -> Result<Manifest, Malformed> {
    let mut manifest = if path::extension(path) == "sln" { solution(text) } else { project::read(path, text)? };
    if path::extension(path).starts_with("sln") {
        manifest.members = Some(vec!["**".to_owned()]);
    }
    Ok(manifest)
}

/// Each project is a line: `Project("{kind}") = "Name", "path", "{id}"`.
fn solution(text: &str) -> Manifest {
    let projects = (1..).zip(text.lines()).filter(|(_, text)| text.trim_start().starts_with("Project("));
    let paths = projects.filter_map(|(line, text)| Some((line, text.split('"').nth(5)?)));
    let wires =
        paths.filter(|(_, path)| path.ends_with(".csproj")).map(|(line, path)| Wire::unsettled("project", line, path));
    Manifest { wires: wires.collect(), ..Manifest::default() }
}

fn read_lock(_path: &str, text: &str) -> Result<Lock, Malformed> {
    let mut lock = Lock::new("NuGet", "*.csproj");
    for (name, entry) in data::json(text)?["dependencies"].entries().flat_map(|(_, framework)| framework.entries()) {
        // A plain version is a minimum, so what was asked for is held too.
        let least = entry["requested"].text().and_then(|range| range.trim_start_matches('[').split([',', ']']).next());
        for version in
            [entry["resolved"].text().unwrap_or("any")].into_iter().chain(least.filter(|least| !least.contains('*')))
        {
            lock.hold(&name.to_ascii_lowercase(), version);
        }
    }
    Ok(lock)
}

/// The lowest version that fits is taken, so a plain one is exact.
fn pin(version: &str) -> Pin {
    Pin::exact_if(!version.contains(['*', ',']))
}

fn complete(packages: &mut [Package], files: &Files) {
    let mut central = Map::<(String, String), String>::default();
    for package in packages.iter() {
        for (name, version) in package.manifest.details.entries() {
            central.insert((package.folder.clone(), name.to_owned()), version.text().unwrap_or_default().to_owned());
        }
    }
    let mut in_any_case = None::<Set<String>>;
    for package in packages {
        package.lockfiles.retain(|lockfile| path::parent(&lockfile.path) == package.folder);
        let is_project = is_project(package);
        for dependency in &mut package.manifest.dependencies {
            let mut versions = path::ancestors(&package.path)
                .filter_map(|folder| central.get(&(folder.to_owned(), dependency.key.clone())));
            if let Some(version) = versions.next().filter(|_| dependency.requirement.is_empty()) {
                (dependency.requirement, dependency.pin) = (version.clone(), pin(version));
            }
            // Shared settings have no lock of their own, though each project may have.
            dependency.pin = if is_project { dependency.pin } else { Pin::Exact };
        }
        package.settle_wires(files, |wire| vec![wire.written.clone()]);
        // Most of these projects are built where letter case does not matter.
        for wire in package.manifest.wires.iter_mut().filter(|wire| wire.presence == Presence::Missing) {
            let paths = in_any_case.get_or_insert_with(|| files.iter().map(|file| file.path.to_lowercase()).collect());
            if path::join(&package.folder, &wire.written.replace('\\', "/"))
                .is_some_and(|path| paths.contains(&path.to_lowercase()))
            {
                wire.presence = Presence::Committed;
            }
        }
    }
}

fn use_of(dependency: &Dependency, usage: &Usage<'_>) -> Use {
    let root = dependency.name.split('.').next().unwrap_or_default();
    let has_markup = ["razor", "cshtml"].iter().any(|extension| usage.extensions.contains(extension));
    let has_relative = || {
        let own_root = root.to_ascii_lowercase();
        usage.declared.iter().any(|other| *other != dependency.key && other.contains(&own_root))
    };
    if usage.imports(root) || usage.modules.iter().any(|name| name.starts_with("Add") && name.contains(root)) {
        Use::Used
    } else if !is_one_of(&dependency.name, PLAIN_LIBRARIES)
        || has_markup
        || usage.package.manifest.words.contains(LINKS_FILES)
        || has_relative()
    {
        Use::Unknown
    } else {
        Use::Unused
    }
}

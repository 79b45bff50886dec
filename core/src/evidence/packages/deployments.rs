//! Which packages are deployed, and which are published and only offer an image as well.

use super::purposes::{MOST_NEIGHBOURS, is_the_library, shows_application};
use crate::collections::Map;
use crate::ecosystem::{Package, Purpose, Table, Words, listed_for};
use crate::evidence::{File, Files, roles};
use crate::path;
use crate::rubric::Term;

const DEPLOYMENT_FILES: &[&str] = &[
    "Procfile",
    "fly.toml",
    "render.yaml",
    "railway.json",
    "railway.toml",
    "app.yaml",
    "serverless.yml",
    "serverless.yaml",
    "wrangler.toml",
    "wrangler.json",
    "wrangler.jsonc",
    "heroku.yml",
    "config.ru",
];
const CONTAINER_STARTS: &[&str] = &["CMD", "ENTRYPOINT", "EXPOSE"];
const CONTAINER_CHECKS: &[&str] =
    &["pytest", "tox", "nox", "rspec", "phpunit", "test", "bash", "/bin/bash", "sleep", "/dev/null"];
const SHOWCASES: &[&str] = &["jupyter", "mkdocs", "sphinx", "docusaurus", "vitepress", "storybook", "jekyll"];
const APPLICATION_MODULES: &[&str] = &["app", "main", "src", "backend"];
const TOOLCHAINS: Table = &[
    ("py", &["python", "python3", "pip", "pip3", "uv", "poetry", "pdm"]),
    ("js", &["node", "nodejs", "npm", "yarn", "pnpm", "bun", "deno"]),
    ("php", &["php", "composer"]),
];

pub const TERMS: &[Term] = &[
    Term::List("files that deploy their folder", DEPLOYMENT_FILES),
    Term::List("instructions that make a container file a deployment", CONTAINER_STARTS),
    Term::List("words of a listed package's container file that only tests it or opens a shell", CONTAINER_CHECKS),
    Term::List("programs by which such an image only shows it", SHOWCASES),
    Term::List("modules that an image starts, and that no published package could be named", APPLICATION_MODULES),
    Term::Table("extensions, and the words of an image that could run such code", TOOLCHAINS),
];

pub fn mark(list: &mut [Package], by_folder: &Map<String, Vec<usize>>, files: &Files) {
    let in_folder = |folder: &str| by_folder.get(folder).map_or(&[][..], Vec::as_slice);
    let roots = in_folder("").iter().take(MOST_NEIGHBOURS);
    let library = roots.map(|&index| &list[index]).find(|package| is_the_library(package));
    let library = library.and_then(|library| library.manifest.name.clone());
    for file in files.iter().filter(|file| is_deployment(file)) {
        let neighbours = in_folder(path::parent(&file.path));
        let is_offered = neighbours.iter().take(MOST_NEIGHBOURS).any(|&index| is_a_convenience(file, &list[index]));
        let holds_library = is_image(file) && library.as_deref().is_some_and(|name| names(file, &[name]));
        for (place, &index) in neighbours.iter().enumerate() {
            let package = &mut list[index];
            let is_librarys_image =
                holds_library && !package.folder.is_empty() && !package.has_metadata() && !shows_application(package);
            if !(is_librarys_image || place < MOST_NEIGHBOURS && is_for_another_language(file, package)) {
                package.is_deployed = true;
                if !is_offered {
                    package.manifest.purpose = Purpose::Application;
                }
            }
        }
    }
}

fn is_image(file: &File) -> bool {
    matches!(path::name(&file.path), "Dockerfile" | "Containerfile")
}

fn is_deployment(file: &File) -> bool {
    DEPLOYMENT_FILES.contains(&path::name(&file.path)) || is_image(file) && has(file, CONTAINER_STARTS)
}

fn has(file: &File, words: &[&str]) -> bool {
    file.words().any(|word| words.contains(&word))
}

/// As a word, or as a part of a path or of an image's name.
fn names(file: &File, names: &[&str]) -> bool {
    file.words().any(|word| word.split(['/', ':', '.']).any(|part| names.contains(&part)))
}

/// It holds nothing that could run this listed package, so it is for a site or a tool beside it.
fn is_for_another_language(file: &File, package: &Package) -> bool {
    let extensions = package.ecosystem.extensions.iter();
    let toolchain: Vec<&str> = extensions.flat_map(|extension| listed_for(TOOLCHAINS, extension)).collect();
    package.manifest.is_listed && is_image(file) && !toolchain.is_empty() && !names(file, &toolchain)
}

/// A published package's image is one more way to get it, or serves its developers, unless it starts this tree as a service.
fn is_a_convenience(file: &File, package: &Package) -> bool {
    let manifest = &package.manifest;
    let is_gem = path::extension(&package.path) == "gemspec";
    if !is_image(file) || !(is_gem || manifest.is_listed) {
        // A library for web servers keeps this to be tried out.
        return is_gem && path::name(&file.path) == "config.ru";
    }
    let command = command_of(file);
    let installs_release = has(file, &["install"]) && !has(file, &["COPY", "ADD", "--mount"]);
    let only_shows =
        command.iter().any(|word| SHOWCASES.iter().any(|program| word.starts_with(program)) || roles::is_aside(word));
    let runs_it = || file.words().any(|word| manifest.programs.iter().any(|program| program == path::name(word)));
    let is_installed_by_users = is_gem || manifest.purpose == Purpose::Library && !manifest.programs.is_empty();
    installs_release
        || only_shows
        || !has(file, &["EXPOSE"]) && (has(file, CONTAINER_CHECKS) || runs_it())
        || is_installed_by_users && !command.iter().any(|word| is_loose(word, package))
}

/// The words of what its containers run.
fn command_of(image: &File) -> Words {
    let mut tasks = image.automation.iter().flat_map(|facts| &facts.tasks);
    let run = tasks.find_map(|(_, tasks)| tasks.as_ref().ok()?.named.get("run"));
    let scripts = run.map_or(&[][..], |task| &task.scripts);
    Words::of_texts(scripts.iter().map(|script| script.text.as_str()))
}

/// It names a script or a module that installing the package would not give anyone.
fn is_loose(word: &str, package: &Package) -> bool {
    let is_wired = || {
        package
            .manifest
            .wires
            .iter()
            .any(|wire| wire.noun == "binary" && word.ends_with(wire.written.trim_start_matches("./")))
    };
    if package.ecosystem.extensions.contains(&path::extension(word)) {
        !path::stem(word).ends_with(".conf") && !is_wired()
    } else {
        word.split(['.', ':']).next().is_some_and(|module| APPLICATION_MODULES.contains(&module))
    }
}

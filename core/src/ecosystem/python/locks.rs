//! The lockfiles of uv, Poetry, PDM, Pipenv and conda environments, `pylock.toml`, and compiled lists.

use super::{names, requirements};
use crate::data::{self, Malformed};
use crate::ecosystem::{Lock, Manifest, Pin};
use crate::path;

const PROJECT: &str = "pyproject.toml";

pub fn read(path: &str, text: &str) -> Result<Lock, Malformed> {
    match path::name(path) {
        "uv.lock" => tables(text, Lock::new("uv", PROJECT)),
        "poetry.lock" => tables(text, Lock::new("Poetry", PROJECT)),
        "pdm.lock" => tables(text, Lock { has_development: false, ..Lock::new("PDM", PROJECT) }),
        "Pipfile.lock" => pipenv(text),
        "pixi.lock" | "conda-lock.yml" => Ok(environment(text)),
        name if name.starts_with("pylock") => tables(text, Lock { has_development: false, ..Lock::new("", PROJECT) }),
        _ => Ok(of_list(&requirements::read(path, text)?, PROJECT)),
    }
}

pub fn of_list(list: &Manifest, made_from: &'static str) -> Lock {
    let mut lock = Lock { has_development: false, ..Lock::new("", made_from) };
    for dependency in list.dependencies.iter().filter(|dependency| dependency.pin != Pin::Range) {
        lock.hold(&dependency.key, dependency.requirement.trim_start_matches(['=', ' ']));
    }
    lock
}

fn tables(text: &str, mut lock: Lock) -> Result<Lock, Malformed> {
    // Nearly all of the file is the hashes of downloads, one a line.
    let is_download =
        |line: &str| (line.starts_with("    { url = ") || line.starts_with("    {file = ")) && line.ends_with("},");
    let brief: Vec<&str> = text.lines().map(|line| if is_download(line) { "" } else { line }).collect();
    let root = data::toml(&brief.join("\n"))?;
    for package in ["package", "packages", "distribution"].iter().flat_map(|key| root[key].items()) {
        let Some(name) = package["name"].text() else { continue };
        lock.hold(&names::normal(name), package["version"].text().unwrap_or_default());
        let needed = &package["dependencies"];
        let needed = needed
            .items()
            .iter()
            .filter_map(|other| other["name"].text())
            .chain(needed.entries().map(|(other, _)| other));
        needed.for_each(|other| lock.expect_peer(&names::normal(name), &names::normal(other)));
        if let Some(folder) = package["source"]["editable"].text().or(package["source"]["virtual"].text()) {
            for name in package["metadata"]["requires-dist"].items().iter().filter_map(|request| request["name"].text())
            {
                lock.request(folder, &names::normal(name), "");
            }
        }
    }
    Ok(lock)
}

/// An entry has a name, or an address that ends in `name-version-build`. No manifest that is read makes it.
fn environment(text: &str) -> Lock {
    let mut lock = Lock::new("", "");
    for line in text.lines().map(|line| line.trim_start_matches([' ', '-'])) {
        let addressed = || path::name(line.strip_prefix("conda: ")?).rsplitn(3, '-').nth(2);
        if let Some(name) = line.strip_prefix("name: ").or_else(addressed) {
            lock.hold(&names::normal(name.trim()), "");
        }
    }
    lock
}

fn pipenv(text: &str) -> Result<Lock, Malformed> {
    let root = data::json(text)?;
    let mut lock = Lock::new("Pipenv", "Pipfile");
    for (name, held) in root.entries().filter(|(key, _)| *key != "_meta").flat_map(|(_, section)| section.entries()) {
        lock.hold(&names::normal(name), held["version"].text().unwrap_or_default().trim_start_matches('='));
    }
    Ok(lock)
}

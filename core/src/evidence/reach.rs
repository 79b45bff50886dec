//! Which source files an entry point or a test leads to.

use super::{Evidence, File, Role, packages};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, Purpose};
use crate::path;

/// How often files that are only named, and not imported, may lead to more.
const MOST_ROUNDS: usize = 8;

/// The source files of one application, by index.
#[derive(Default)]
pub struct Application {
    pub source: Vec<usize>,
    pub unreached: Vec<usize>,
}

/// Those in which an entry point was found. Of the others nothing can be said.
pub fn applications(evidence: &Evidence) -> Vec<Application> {
    let Evidence { files, packages, imports, .. } = evidence;
    let libraries: Set<(&str, &str)> = packages
        .projects()
        .iter()
        .filter(|project| project.is_library())
        .map(|project| (project.packages[0].ecosystem.name, project.folder))
        .collect();
    let wired: Set<usize> = packages
        .iter()
        .flat_map(|package| &package.manifest.wires)
        .flat_map(|wire| wire.files.iter().copied())
        .collect();
    let is_entry = |index: usize| {
        wired.contains(&index)
            || imports.of(index).is_some_and(|links| links.is_entry)
            || files[index].code.as_ref().is_some_and(|code| code.is_program)
    };
    let mut applications = Map::<_, Application>::default();
    for (index, file) in
        files.iter().enumerate().filter(|(index, file)| is_counted(file) && imports.of(*index).is_some())
    {
        if let Some(package) = packages.around(file).next().filter(|package| is_application(package, &libraries)) {
            applications.entry((package.ecosystem.name, &package.workspace)).or_default().source.push(index);
        }
    }
    if applications.is_empty() {
        return Vec::new();
    }
    let judged: Set<usize> = applications.values().flat_map(|application| application.source.iter().copied()).collect();
    let (reached, named) = reach(
        evidence,
        &judged,
        (0..files.len())
            .filter(|index| {
                !judged.contains(index) && files[*index].role != Role::Source
                    || !judged.contains(index) && files[*index].is_aside
                    || is_entry(*index)
            })
            .collect(),
    );
    let started = applications
        .into_values()
        .filter(|application| application.source.iter().any(|index| is_entry(*index) || named.contains(index)));
    let settle = |Application { source, .. }| Application {
        unreached: source.iter().copied().filter(|index| !reached.contains(index)).collect(),
        source,
    };
    started.map(settle).collect()
}

fn is_counted(file: &File) -> bool {
    let is_marker = path::stem(&file.path) == "__init__";
    file.role == Role::Source
        && !file.is_aside
        && !is_marker
        && file.code.as_ref().is_some_and(|code| code.lines_of_code > 0)
}

fn is_application(package: &Package, libraries: &Set<(&str, &str)>) -> bool {
    let manifest = &package.manifest;
    let is_only_a_command = manifest.wires.iter().any(|wire| wire.noun == "binary")
        && manifest.details["main"].is_null()
        && manifest.details["exports"].is_null()
        && package.file_name() == "package.json";
    let is_in_library = libraries.contains(&(package.ecosystem.name, package.workspace.as_str()));
    package.is_own
        && !packages::is_tooling(package)
        && (is_only_a_command || !is_in_library && manifest.purpose != Purpose::Library)
}

/// All that is reached, and the files among them that something names without importing them.
fn reach(evidence: &Evidence, judged: &Set<usize>, starts: Vec<usize>) -> (Set<usize>, Set<usize>) {
    let Evidence { files, imports, .. } = evidence;
    let mut reached = imports.reached_from(starts, |_| true);
    let names = Names::of(judged.iter().copied().filter(|index| !reached.contains(index)), evidence);
    let (mut named, mut read) = (Set::default(), 0);
    for _ in 0..MOST_ROUNDS {
        let found: Vec<usize> = reached
            .iter()
            .skip(read)
            .flat_map(|&index| names.in_file(&files[index]))
            .filter(|index| !reached.contains(index))
            .collect();
        read = reached.len();
        named.extend(found.iter().copied());
        let further = imports.reached_from(found, |index| !reached.contains(&index));
        reached.extend(further);
    }
    (reached, named)
}

/// The ways in which a setting, a script or a string may name source files.
pub struct Names(Map<String, Vec<usize>>);

impl Names {
    pub fn of(source: impl Iterator<Item = usize>, evidence: &Evidence) -> Self {
        let mut names = Map::<String, Vec<usize>>::default();
        for index in source {
            let file = &evidence.files[index];
            let (folder, stem) = (path::parent(&file.path), path::stem(&file.path));
            let is_folder_s = matches!(stem, "index" | "__init__" | "__main__" | "main");
            let modules = [format!("/{folder}/{stem}")].into_iter().chain(is_folder_s.then(|| format!("/{folder}")));
            for module in modules {
                let ends = module.match_indices('/').map(|(at, _)| &module[at + 1..]);
                ends.filter(|end| !end.is_empty()).for_each(|end| names.entry(end.to_owned()).or_default().push(index));
            }
        }
        Self(names)
    }

    /// `./src/a.js`, `dist/a.js`, `shop.web:app` and `shop.Main` each name files. A word alone does not.
    pub fn find(&self, word: &str) -> &[usize] {
        let (word, has_member) = word.split_once(':').map_or((word, false), |(module, _)| (module, true));
        let is_file = matches!(
            path::extension(word),
            "js" | "mjs"
                | "cjs"
                | "jsx"
                | "ts"
                | "mts"
                | "tsx"
                | "vue"
                | "svelte"
                | "astro"
                | "py"
                | "rb"
                | "go"
                | "rs"
                | "handler"
        );
        if self.0.is_empty() || !is_file && !has_member && !word.contains(['/', '.']) || word.contains('*') {
            return &[];
        }
        let module = if is_file {
            word.rsplit_once('.').map_or(word, |(module, _)| module).to_owned()
        } else {
            word.replace('.', "/")
        };
        let module = module.trim_start_matches(['.', '/', '@', '~']).trim_end_matches('/');
        // An output has another first folder than its source, and a dotted name may end in a member.
        let shorter = if is_file {
            module.split_once('/').map(|(_, rest)| rest)
        } else {
            Some(path::parent(module)).filter(|outer| outer.contains('/'))
        };
        let is_telling = is_file || has_member || module.contains('/');
        [module]
            .into_iter()
            .chain(shorter)
            .filter(|_| is_telling)
            .find_map(|name| self.0.get(name))
            .map_or(&[], Vec::as_slice)
    }

    fn in_file<'a>(&'a self, file: &'a File) -> impl Iterator<Item = usize> + 'a {
        let strings = file.code.iter().flat_map(|code| &code.strings).map(|string| &**string);
        strings.chain(file.words()).flat_map(|word| self.find(word)).copied()
    }
}

//! Ruby: the load path, files required by place, and constants that are loaded when they are named.

use super::{Group, Resolution, Resolver, Target, files_with, is_conventional, matching, standard, undeclared};
use crate::collections::{Map, Set};
use crate::ecosystem::Usage;
use crate::ecosystem::bundler::{self, plain};
use crate::evidence::{File, Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::rubric::Edition;

pub static RESOLUTION: Resolution = Resolution { extensions: &["rb"], since: Edition::V1_0, prepare };

pub const ENTRIES: &[&str] = &[
    "app",
    "main",
    "server",
    "config",
    "Rakefile",
    "Guardfile",
    "Capfile",
    "config/*",
    "db/*",
    "bin/*",
    "exe/*",
    "script*/*",
    "tasks/*",
    "generators/*",
    "_plugins/*",
    ".*/*",
    "app/controllers/*",
    "app/helpers/*",
    "app/views/*",
    "app/channels/*",
    "app/mailers/*",
    "app/mailboxes/*",
    "app/models/*",
    "app/jobs/*",
    "app/workers/*",
    "app/inputs/*",
    "app/resources/*",
    "app/admin/*",
    "app/policies/*",
    "app/serializers/*",
    "app/decorators/*",
    "app/components/*",
    "app/validators/*",
    "app/dashboards/*",
];
const HELPERS: [&str; 3] = ["spec_helper.rb", "rails_helper.rb", "support/env.rb"];
const MOST_NAMESAKES: usize = 64;

struct Libraries<'a> {
    files: &'a Files,
    packages: &'a Packages,
    /// By each end of a path, less its extension, since any folder may be put on the load path.
    by_path_end: Map<&'a str, Vec<usize>>,
    /// By the plain name of a class, or of the file that would hold it.
    by_constant: Map<String, Group>,
    /// Each class that a test declares, with the test's path.
    test_classes: Set<(&'a str, &'a str)>,
    /// The plain names of what declared or locked gems may be required as.
    provided: Set<String>,
    has_unmatched_gem: bool,
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let (mut by_path_end, mut by_constant) = (Map::<&str, Vec<usize>>::default(), Map::<String, Set<usize>>::default());
    let (mut required, mut test_classes) = (Set::default(), Set::default());
    for (index, file) in files_with(files, RESOLUTION.extensions).filter(|(_, file)| file.role != Role::Vendored) {
        let stem = file.path.trim_end_matches(".rb");
        for start in [0].into_iter().chain(stem.match_indices('/').map(|(at, _)| at + 1)) {
            by_path_end.entry(&stem[start..]).or_default().push(index);
        }
        let classes = file.code.iter().flat_map(|code| &code.classes).map(|class| &*class.name);
        test_classes.extend(classes.clone().filter(|_| file.role == Role::Test).map(|name| (file.path.as_str(), name)));
        for name in classes.chain([path::name(stem)]) {
            by_constant.entry(plain(name)).or_default().insert(index);
        }
        required.extend(file.imports().flat_map(|import| Usage::leading_parts(&import.module)));
    }
    let required: Set<String> = required.into_iter().map(plain).collect();
    let manifests = packages.of(&bundler::ECOSYSTEM);
    let declared = manifests.iter().flat_map(|package| &package.manifest.dependencies).map(|gem| &gem.name);
    let locked = manifests
        .iter()
        .flat_map(|package| &package.lockfiles)
        .filter_map(|lockfile| lockfile.lock())
        .flat_map(|lock| lock.versions.keys());
    let names = |gem: &'a String| bundler::require_names(gem).chain(gem.split('-').next().map(plain));
    Box::new(Libraries {
        files,
        packages,
        test_classes,
        by_path_end,
        by_constant: by_constant.into_iter().map(|(name, files)| (name, files.into_iter().collect())).collect(),
        provided: declared.clone().chain(locked).flat_map(names).collect(),
        // A release tool may write the manifest from what the Rakefile says.
        has_unmatched_gem: manifests.is_empty() && files.at("Manifest.txt").is_some()
            || manifests.iter().any(|package| package.manifest.has_unread_list)
            || declared.clone().any(|gem| !names(gem).any(|name| required.contains(&name)) || gem == "rails"),
    })
}

impl Libraries<'_> {
    fn required(&self, file: &File, module: &str) -> Target {
        let top = module.split('/').next().unwrap_or_default();
        let is_standard = standard::RUBY.contains(&top);
        let is_provided = Usage::leading_parts(module).any(|part| self.provided.contains(&plain(part)));
        let candidates = self.by_path_end.get(module).into_iter().flatten().copied().take(MOST_NAMESAKES);
        let is_on_load_path = |index: &usize| {
            matches!(
                path::name(
                    self.files[*index]
                        .path
                        .trim_end_matches(".rb")
                        .strip_suffix(module)
                        .unwrap_or_default()
                        .trim_end_matches('/')
                ),
                "lib" | "test" | "spec"
            )
        };
        let found: Group = candidates.filter(|index| !is_standard && !is_provided || is_on_load_path(index)).collect();
        let own_library = path::ancestors(&file.path)
            .filter_map(|folder| path::join(folder, "lib"))
            .find(|lib| self.files.at(&format!("{lib}/{top}.rb")).is_some());
        if !found.is_empty() {
            Target::Files(found)
        } else if is_standard {
            Target::Standard
        } else if is_provided {
            Target::Dependency
        } else if let Some(library) = own_library {
            let is_compiled =
                path::join(path::parent(&library), "ext").is_some_and(|folder| self.files.is_folder(&folder));
            if is_compiled { Target::Built } else { Target::absent(&format!("{library}/{module}.rb"), self.files) }
        } else if self.has_unmatched_gem {
            Target::Stray
        } else {
            undeclared(file, self.packages)
        }
    }
}

impl Resolver for Libraries<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let file = &self.files[file];
        let module = import.module.trim_end_matches(".rb");
        let beside = path::join(path::parent(&file.path), module);
        match import.kind {
            ImportKind::Mention => {
                // A test's own copy of a class hides the project's.
                let is_copy = self.test_classes.contains(&(file.path.as_str(), module));
                let found = module
                    .rsplit("::")
                    .filter(|_| !is_copy)
                    .find_map(|constant| self.by_constant.get(&plain(constant)));
                found.cloned().map_or(Target::Unknown, Target::Files)
            }
            ImportKind::Glob => beside.map_or(Target::Unknown, |pattern| matching(&pattern, self.files)),
            ImportKind::File => beside.map_or(Target::Unknown, |path| {
                let library = format!("{path}.rb");
                // `load` takes a program under its own name.
                let is_whole = self.files.at(&path).is_some()
                    && (!path::extension(&path).is_empty() || self.files.at(&library).is_none());
                let path = if is_whole { path } else { library };
                self.files.index_of(&path).map_or_else(|| Target::absent(&path, self.files), Target::file)
            }),
            // These start from the folder that the program is run in.
            _ if module.starts_with(['.', '/']) => {
                let mut paths =
                    path::ancestors(&file.path).filter_map(|folder| path::join(folder, &format!("{module}.rb")));
                paths.find_map(|path| self.files.index_of(&path)).map_or(Target::Unknown, Target::file)
            }
            _ => self.required(file, module),
        }
    }

    /// A runner loads a suite's helpers by itself, and an autoloader all that lies beside the file that sets it up.
    fn neighbours(&self, file: usize) -> Option<Group> {
        let file = &self.files[file];
        if file.role != Role::Test {
            let mut imports = file.imports();
            let loaded = imports
                .any(|import| &*import.module == "Zeitwerk::Loader")
                .then(|| self.files.below(path::parent(&file.path)))?;
            return Some(loaded.iter().filter_map(|file| self.files.index_of(&file.path)).collect());
        }
        let helpers =
            path::ancestors(&file.path).flat_map(|folder| HELPERS.map(|helper| path::join(folder, helper))).flatten();
        Some(helpers.filter_map(|path| self.files.index_of(&path)).collect())
    }

    fn is_entry(&self, file: usize) -> bool {
        let path = &self.files[file].path;
        path::extension(path) != "rb" || is_conventional(path, ENTRIES)
    }
}

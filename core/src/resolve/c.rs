//! C and C++: headers by the ends of their paths, since search paths are the build's, and code by the functions called.

use super::declared::Declared;
use super::endings::Endings;
use super::{Group, Resolution, Resolver, Target, files_with};
use crate::collections::Set;
use crate::ecosystem::cmake::{self, EXTENSIONS};
use crate::evidence::{Files, Packages, Role};
use crate::language::{Import, ImportKind};
use crate::path;
use crate::patterns::fits_any;
use crate::rubric::{Edition, Term};

pub static RESOLUTION: Resolution = Resolution { extensions: EXTENSIONS, since: Edition::V1_1, prepare };

const COMPILED: &[&str] = &["c", "cc", "cpp", "cxx"];
const SUPPLIED_HEADERS: &[&str] = &[
    "*config*",
    "*version*",
    "*export*",
    "*generated*",
    "*.pb.h",
    "*.tab.h",
    "*.moc",
    "moc_*",
    "ui_*",
    "std*.h",
    "sys/*",
    "assert.h",
    "ctype.h",
    "errno.h",
    "fcntl.h",
    "float.h",
    "inttypes.h",
    "limits.h",
    "math.h",
    "pthread.h",
    "signal.h",
    "string.h",
    "time.h",
    "unistd.h",
    "windows.h",
];
const FETCHING_WORDS: &[&str] = &[
    "find_package",
    "find_path",
    "find_library",
    "pkg_check_modules",
    "pkg_search_module",
    "fetchcontent_declare",
    "externalproject_add",
    "cpmaddpackage",
    "add_custom_command",
    "execute_process",
    "env",
    "idf_component_register",
];
const GLOBBING_WORDS: &[&str] = &["glob", "glob_recurse", "aux_source_directory", "wildcard", "src_dirs"];

pub const TERMS: &[Term] = &[
    Term::List("headers that a build or the system may supply", SUPPLIED_HEADERS),
    Term::List("words of a build that brings in headers", FETCHING_WORDS),
    Term::List("words of a build that takes every file in a folder", GLOBBING_WORDS),
];

struct Headers<'a> {
    files: &'a Files,
    packages: &'a Packages,
    declared: Declared<'a>,
    endings: Endings<'a>,
    /// In lower case, what builds and settings mention, and the files that are included: names up to their first dot.
    named: Set<String>,
    /// The same for every file, in whatever language: a header may be made from it.
    stems: Set<String>,
    /// Every header comes from this repository or from the system.
    is_self_contained: bool,
    takes_whole_folders: bool,
}

fn plain_stem(path: &str) -> String {
    path::name(path).split('.').next().unwrap_or_default().to_ascii_lowercase()
}

fn prepare<'a>(files: &'a Files, packages: &'a Packages) -> Box<dyn Resolver + 'a> {
    let builds = packages.of(&cmake::ECOSYSTEM);
    let is_build = |path: &str| fits_any(path::name(path), &["*.cmake", "*akefile*", "*.mk", "meson.build", "BUILD*"]);
    let other_words = files.iter().filter(|file| is_build(&file.path)).flat_map(|file| file.words());
    let imports = files_with(files, EXTENSIONS).flat_map(|(_, file)| &file.code).flat_map(|code| &code.imports);
    let included = imports.map(|import| &*import.module).filter(|name| COMPILED.contains(&path::extension(name)));
    let words = builds.iter().flat_map(|package| package.manifest.words.iter()).chain(other_words);
    let named: Set<String> = words.chain(included).map(plain_stem).collect();
    let has_any = |words: &[&str]| words.iter().any(|word| named.contains(*word));
    Box::new(Headers {
        files,
        packages,
        declared: Declared::new(files, EXTENSIONS),
        endings: Endings::new(files),
        stems: files.iter().filter(|file| !file.is_written_in(EXTENSIONS)).map(|file| plain_stem(&file.path)).collect(),
        is_self_contained: !builds.is_empty() && !has_any(FETCHING_WORDS) && files.at(".gitmodules").is_none(),
        takes_whole_folders: has_any(GLOBBING_WORDS),
        named,
    })
}

impl Headers<'_> {
    /// A build may put a name together, as in `test_${name}.c`.
    fn may_be_built(&self, path: &str) -> bool {
        let stem = plain_stem(path);
        let core = stem.replace("unittest", "").replace("tests", "").replace("test", "");
        let is_named = |name: &str| self.named.contains(name) || self.is_put_together(name);
        self.takes_whole_folders || is_named(&stem) || is_named(core.trim_matches(['_', '-']))
    }

    /// A fixed part, and a variable's value. A number may come from a range, and one letter is not kept as a word.
    fn is_put_together(&self, name: &str) -> bool {
        let is_value =
            |part: &str| self.named.contains(part) || part.len() == 1 || part.bytes().all(|byte| byte.is_ascii_digit());
        let mut halves = (1..name.len()).filter_map(|at| name.split_at_checked(at));
        halves.any(|(start, end)| {
            self.named.contains(start) && is_value(end) || self.named.contains(end) && is_value(start)
        })
    }

    fn absent(&self, header: &str, beside: Option<&str>) -> Target {
        let is_supplied = fits_any(&header.to_ascii_lowercase(), SUPPLIED_HEADERS)
            || path::extension(header).is_empty()
            || self.stems.contains(&plain_stem(header))
            || self.endings.named(path::name(header)).next().is_some();
        match beside {
            Some(path) if self.is_self_contained && !is_supplied && !self.files.is_git_ignored(path) => Target::Missing,
            _ => Target::Unknown,
        }
    }
}

impl Resolver for Headers<'_> {
    fn resolve(&self, file: usize, import: &Import) -> Target {
        let (header, is_quoted) = (&*import.module, import.kind == ImportKind::File);
        let beside = path::join(path::parent(&self.files[file].path), header).filter(|_| is_quoted);
        let found = beside.as_deref().and_then(|path| self.files.index_of(path)).map(Target::file);
        let ending = header.rsplit("./").next().unwrap_or(header);
        found.or_else(|| self.endings.find(ending)).unwrap_or_else(|| self.absent(header, beside.as_deref()))
    }

    fn neighbours(&self, file: usize) -> Option<Group> {
        self.declared.called_by(file)
    }

    /// What is compiled may be reached through a pointer, and a public header by anyone.
    fn is_entry(&self, file: usize) -> bool {
        let file = &self.files[file];
        let is_public = path::folders(&file.path).any(|folder| folder == "include");
        is_public || file.is_written_in(COMPILED) && self.may_be_built(&file.path)
    }

    fn is_undeclared(&self, file: usize) -> bool {
        let file = &self.files[file];
        let has_build = self.packages.around(file).any(|package| package.is_own);
        has_build && file.role == Role::Test && file.is_written_in(COMPILED) && !self.may_be_built(&file.path)
    }
}

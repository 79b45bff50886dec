//! Whether a test uses the project's own code.

use std::cell::OnceCell;

use super::ci::Run;
use super::named_files::NamedFiles;
use super::{Evidence, File, Role, roles};
use crate::collections::Set;
use crate::language::{self, Name};
use crate::path;
use crate::patterns::fits_any;
use crate::resolve::Target;
use crate::rubric::Term;

const LOADERS: &[&str] = &["importlib*", "runpy", "imp", "vm", "node:vm", "jsdom", "rewire", "proxyquire", "esmock"];
const OWN_PROGRAM_RUNNERS: &[&str] = &[
    "assert_cmd*",
    "trycmd*",
    "snapbox*",
    "escargot*",
    "*/testscript",
    "aruba*",
    "django.test*",
    "org.springframework.boot.test*",
    "io.quarkus.test*",
];
const BROWSER_DRIVERS: &[&str] = &["*playwright*", "puppeteer*", "*selenium*", "cypress*", "@wdio/*", "capybara*"];
const SIGNS_OF_OWN_PROGRAM: &[&str] = &["CARGO_BIN_EXE_*", "cargo", "go", "make", "npm", "pnpm", "yarn"];

pub const TERMS: &[Term] = &[
    Term::List("modules that load a file by its path", LOADERS),
    Term::List("modules that start the project's own program", OWN_PROGRAM_RUNNERS),
    Term::List("modules that drive a browser", BROWSER_DRIVERS),
    Term::List("strings that stand for the project's own program or its build", SIGNS_OF_OWN_PROGRAM),
];

pub struct Exercise<'a> {
    evidence: &'a Evidence,
    /// Most tests import what they test, and never need it.
    named: OnceCell<NamedFiles>,
    /// The names of its programs, its packages and its runnable files.
    programs: Set<&'a str>,
    /// Some source is in a language whose imports are not followed, so only running it can test it.
    has_foreign_source: bool,
    has_pages: bool,
}

impl<'a> Exercise<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        let source = || evidence.files.iter().enumerate().filter(|(_, file)| file.role == Role::Source);
        let manifests = evidence.packages.iter().map(|package| &package.manifest);
        let mut programs: Set<&str> =
            manifests.flat_map(|manifest| manifest.programs.iter().chain(&manifest.name)).map(String::as_str).collect();
        for (_, file) in source().filter(|(_, file)| {
            file.code.as_ref().is_none_or(|code| code.is_program) || path::stem(&file.path) == "__main__"
        }) {
            programs.extend([path::name(&file.path), path::stem(&file.path), path::name(path::parent(&file.path))]);
        }
        programs.swap_remove("");
        Self {
            evidence,
            named: OnceCell::new(),
            programs,
            has_foreign_source: source()
                .any(|(index, file)| evidence.imports.of(index).is_none() && path::extension(&file.path) != "sh"),
            has_pages: evidence.files.iter().any(|file| {
                matches!(path::extension(&file.path), "html" | "erb" | "jsx" | "tsx" | "vue" | "svelte" | "astro")
            }),
        }
    }

    /// Whether any of these tests, or a helper that it imports, uses the project's code.
    pub fn by_any(&self, tests: &[usize]) -> bool {
        let Evidence { files, imports, .. } = self.evidence;
        let reached = imports.reached_from(tests.iter().copied(), |index| files[index].role != Role::Source);
        let runs_programs = reached.iter().map(|&index| &files[index]).any(|file| {
            file.language.is_some_and(language::is_shell) || file.code.as_ref().is_some_and(|code| code.runs_programs)
        });
        let wires =
            self.evidence.packages.iter().flat_map(|package| &package.manifest.wires).filter(|wire| !wire.is_script());
        let published: Set<usize> = wires.flat_map(|wire| wire.files.iter().copied()).collect();
        let imports_own_code = reached.iter().any(|&index| {
            let (file, links) = (&files[index], imports.of(index));
            matches!(file.role, Role::Source | Role::Generated | Role::Ignored)
                || file.role == Role::Configuration && published.contains(&index)
                || links.is_some_and(|links| links.shares_package || links.targets.contains(&Target::Built))
        });
        imports_own_code
            || files.iter().any(|file| self.loads_source_for_tests(file))
            || self.calls_server_that_ci_starts()
            || reached.iter().any(|&index| self.starts_own_program(&files[index], runs_programs))
    }

    fn names_source(&self, word: &str) -> bool {
        let files = &self.evidence.files;
        let source = (0..files.len()).filter(|&index| files[index].role == Role::Source);
        !self.named.get_or_init(|| NamedFiles::among(source, files)).by(word).is_empty()
    }

    /// Tests may call the project's server, which an earlier step leaves running in the background or in a container.
    fn calls_server_that_ci_starts(&self) -> bool {
        let Evidence { files, ci, .. } = self.evidence;
        let builds_image = || files.iter().any(|file| roles::is_container_file(path::name(&file.path)));
        let starts_container = |run: &Run| {
            run.words.first().is_some_and(|program| program.starts_with("docker"))
                && run.words.iter().any(|word| word == "up")
        };
        // The file itself is run, or a server is handed `module:application`.
        let starts_source = |run: &Run| {
            let mut started = run.words.iter().take(1).chain(run.words.iter().filter(|word| word.contains(':')));
            run.swallowed.is_some() && started.any(|word| self.names_source(word))
        };
        files.code().any(|(_, code)| code.runs_programs)
            && (ci.runs.iter().any(starts_source) || ci.runs.iter().any(starts_container) && builds_image())
    }

    /// Tests that run in a page get the source from that page, or from their runner's settings.
    fn loads_source_for_tests(&self, file: &File) -> bool {
        let is_page = path::extension(&file.path) == "html"
            && (path::folders(&file.path).any(roles::is_test_folder) || roles::is_named_as_test(&file.path));
        let names_source = |word: &str| self.names_source(word) || word.starts_with("src/") || word.starts_with("lib/");
        (is_page || path::name(&file.path).starts_with("karma.")) && file.words().any(names_source)
    }

    fn starts_own_program(&self, file: &File, runs_programs: bool) -> bool {
        let Some(code) = &file.code else { return false };
        let imports = |modules| code.imports.iter().any(|import| fits_any(&import.module, modules));
        let is_own = |string: &str| {
            self.names_source(string)
                || self.programs.contains(path::name(string))
                || fits_any(string, SIGNS_OF_OWN_PROGRAM)
        };
        let evaluates = ["eval", "exec", "Function"].iter().any(|name| code.calls.contains(&Name::of(name)));
        let drives_browser = imports(BROWSER_DRIVERS) || file.path.contains("cypress/") || file.path.contains(".cy.");
        imports(OWN_PROGRAM_RUNNERS)
            || drives_browser && self.has_pages
            || runs_programs && self.has_foreign_source
            || (runs_programs || imports(LOADERS) || evaluates) && code.strings.iter().any(|string| is_own(string))
    }
}

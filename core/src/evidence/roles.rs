//! Each file's one role, as far as its own path tells it.

use crate::rubric::{Edition, Term};
use crate::snapshot::text;
use crate::{automation, document, ecosystem, language, path};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    Source,
    /// Tests and their helpers.
    Test,
    Documentation,
    Manifest,
    Lockfile,
    Ci,
    /// Settings, stylesheets, markup and scripts that configure a tool.
    Configuration,
    Fixture,
    Generated,
    Vendored,
    /// Hidden by the repository's ignore list.
    Ignored,
    #[default]
    Other,
}

impl Role {
    /// Other files exist only as the targets of links and imports.
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::Fixture | Self::Generated | Self::Vendored | Self::Ignored)
    }
}

const TEST_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "__tests__",
    "__test__",
    "spec",
    "specs",
    "e2e",
    "cypress",
    "__mocks__",
    "step_definitions",
    "androidTest",
    "commonTest",
    "iosTest",
    "appleTest",
    "desktopTest",
    "wasmJsTest",
    "sharedTest",
    "androidHostTest",
    "androidDeviceTest",
    "androidInstrumentedTest",
    "jvmTest",
    "jsTest",
    "nativeTest",
    "integrationTest",
    "functionalTest",
    "unittests",
    "test-d",
];
const TEST_FOLDER_ENDINGS: &[&str] = &[
    "-test",
    "-tests",
    "_test",
    "_tests",
    "Tests",
    ".Test",
    "UnitTest",
    "IntegrationTest",
    "-e2e",
    ".Specs",
    "_tests__",
    "test_suite",
    "test-suite",
];
const STEP_FOLDERS: &[&str] = &["features/steps/", "features/bootstrap/"];
const TEST_KINDS: &[&str] = &[
    "e2e",
    "unit",
    "integration",
    "functional",
    "acceptance",
    "smoke",
    "regression",
    "system",
    "browser",
    "ui",
    "api",
    "app",
    "apps",
    "types",
];
const TEST_NAME_ENDINGS: &[&str] = &[
    ".test",
    ".tests",
    ".spec",
    ".cy",
    ".e2e",
    ".e2e-spec",
    ".test-d",
    "_test",
    "_tests",
    "_spec",
    "_unittest",
    "-test",
    "-spec",
];
const HELPER_NAME_ENDINGS: &[&str] = &[".test-data", ".test-utils", ".test-helpers", ".fixture", ".fixtures"];
const TEST_CLASS_ENDINGS: &[&str] = &["Test", "Tests", "Cest"];
const TEST_NAMES: &[&str] = &["test", "tests", "conftest", "setupTests"];
const OTHER_PROGRAMS: &[&str] =
    &["latest", "contest", "attest", "fastest", "shortest", "greatest", "speedtest", "pentest", "backtest", "memtest"];
const ASIDE_FOLDERS: &[&str] = &[
    "example",
    "examples",
    "sample",
    "samples",
    "demo",
    "demos",
    "playground",
    "playgrounds",
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "doc",
    "docs",
    "docs_src",
    "tutorial",
    "tutorials",
    "cookbook",
];
const ASIDE_FOLDER_STARTS: &[&str] = &["example-", "examples-", "sample-", "demo-", "playground-"];
const CONFIGURATION_EXTENSIONS: &[&str] = &[
    "json",
    "jsonc",
    "json5",
    "yml",
    "yaml",
    "toml",
    "ini",
    "cfg",
    "conf",
    "config",
    "properties",
    "xml",
    "env",
    "example",
    "dist",
    "css",
    "scss",
    "sass",
    "less",
    "styl",
    "pcss",
    "html",
    "htm",
    "erb",
    "haml",
    "slim",
    "ejs",
    "hbs",
    "pug",
    "njk",
    "jinja",
    "jinja2",
    "j2",
    "twig",
    "liquid",
    "cshtml",
    "razor",
    "prisma",
    "graphql",
    "graphqls",
    "gql",
    "proto",
    "thrift",
    "smithy",
    "tsp",
    "raml",
    "tf",
    "hcl",
    "nix",
    "dockerfile",
    "service",
    "ipynb",
    "mk",
    "in",
    "sh",
    "bash",
    "zsh",
    "ps1",
    "bat",
    "cmd",
    "gradle",
    "cmake",
];
const GENERATED_NAME_PARTS: &[&str] = &[
    ".min.",
    ".bundle.js",
    ".generated.",
    "_generated.",
    ".gen.",
    ".pb.",
    "_pb2.",
    "_pb2_grpc.",
    "_pb.js",
    "_pb.ts",
    ".g.cs",
    ".Designer.cs",
    ".pnp.",
];

/// Languages that are source, so that a release which does not read one can count it and say so.
pub const SOURCE_EXTENSIONS: &[(&str, &[&str])] = &[
    ("Ada", &["adb"]),
    ("Assembly", &["asm"]),
    ("C and C++", &["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx"]),
    ("C#", &["cs"]),
    ("Clojure", &["clj", "cljs", "cljc"]),
    ("COBOL", &["cob", "cbl"]),
    ("Crystal", &["cr"]),
    ("Dart", &["dart"]),
    ("Elixir", &["ex", "exs"]),
    ("Elm", &["elm"]),
    ("Erlang", &["erl"]),
    ("F#", &["fs", "fsx"]),
    ("Fortran", &["f90", "f95"]),
    ("GDScript", &["gd"]),
    ("Gleam", &["gleam"]),
    ("Groovy", &["groovy"]),
    ("Haskell", &["hs"]),
    ("Julia", &["jl"]),
    ("Kotlin", &["kt"]),
    ("Lisp", &["lisp", "el", "scm", "rkt"]),
    ("Lua", &["lua"]),
    ("Nim", &["nim"]),
    ("Objective-C", &["m", "mm"]),
    ("OCaml", &["ml"]),
    ("Pascal", &["pas"]),
    ("Perl", &["pl", "pm"]),
    ("PHP", &["php"]),
    ("R", &["r"]),
    ("Scala", &["scala"]),
    ("Shell", &["sh", "bash", "bats"]),
    ("Solidity", &["sol"]),
    ("Swift", &["swift"]),
    ("Visual Basic", &["vb"]),
    ("Zig", &["zig"]),
];

pub const TERMS: &[Term] = &[
    Term::List("test folders", TEST_FOLDERS),
    Term::List("folders at the top that hold the steps of scenarios", STEP_FOLDERS),
    Term::List("endings of test folders", TEST_FOLDER_ENDINGS),
    Term::List("kinds of test, which may follow `test` or `tests` in a folder's name", TEST_KINDS),
    Term::List("names of test files, besides `test_…`", TEST_NAMES),
    Term::List("endings of test files' names", TEST_NAME_ENDINGS),
    Term::List("endings of the names of tests' helpers", HELPER_NAME_ENDINGS),
    Term::List("endings of test classes' names, outside `src/main`", TEST_CLASS_ENDINGS),
    Term::List("endings of programs' names that end in `test` and name no test", OTHER_PROGRAMS),
    Term::List("folders of examples, benchmarks and docs, after any `_`", ASIDE_FOLDERS),
    Term::List("starts of such folders' names", ASIDE_FOLDER_STARTS),
    Term::List("extensions of configuration", CONFIGURATION_EXTENSIONS),
    Term::List("parts of generated files' names", GENERATED_NAME_PARTS),
];

pub fn of_path(path: &str, edition: Edition) -> Role {
    let (name, extension) = (path::name(path), path::extension(path));
    if let Some(role) = ecosystem::claim(path, edition).or_else(|| automation::claim(path, edition)) {
        role
    } else if GENERATED_NAME_PARTS.iter().any(|part| text::find(name, part).is_some()) {
        Role::Generated
    } else if language::of_path(path, edition).is_some() || source_language(path).is_some() {
        of_code(path)
    } else if document::is_document(path) {
        Role::Documentation
    } else if extension.is_empty()
        || path::is_one_of(extension, CONFIGURATION_EXTENSIONS)
        || is_container_file(name)
        || path.contains("META-INF/")
    {
        Role::Configuration
    } else {
        Role::Other
    }
}

/// Whether or not any release reads its language.
pub fn is_code(path: &str) -> bool {
    language::of_path(path, Edition::V1_0).is_some() || source_language(path).is_some()
}

/// The role of a file that is known to hold code.
pub fn of_code(path: &str) -> Role {
    if is_tool_script(path) {
        Role::Configuration
    } else if is_named_as_test(path) || outer_folders(path).any(is_test_folder) || serves_tests(path) {
        Role::Test
    } else {
        Role::Source
    }
}

/// The code that carries out the steps of scenarios, or a helper beside its test.
fn serves_tests(path: &str) -> bool {
    let stem = path::stem(path);
    STEP_FOLDERS.iter().any(|folder| path.starts_with(folder))
        || HELPER_NAME_ENDINGS.iter().any(|ending| stem.ends_with(ending))
}

/// The name of a source file's language, whether or not any release reads it.
pub fn source_language(path: &str) -> Option<&'static str> {
    let extension = path::extension(path);
    SOURCE_EXTENSIONS.iter().find(|(_, extensions)| path::is_one_of(extension, extensions)).map(|(name, _)| *name)
}

pub fn is_container_file(name: &str) -> bool {
    text::pieces(name, |byte| byte == b'.').any(|part| path::is_one_of(part, &["Dockerfile", "Containerfile"]))
}

/// `vite.config.ts`, `.eslintrc.js`, a manual's `conf.py`. An application's `app.config.ts` under `src` is source.
fn is_tool_script(path: &str) -> bool {
    let stem = path::stem(path);
    let is_config = stem.split('.').skip(1).any(|part| matches!(part, "config" | "conf")) && !is_named_as_test(path);
    let is_test_of_config = stem.starts_with("test.") && path::folders(path).any(is_test_folder);
    is_config && !is_test_of_config && !path::folders(path).any(|folder| folder == "src")
        || stem.starts_with('.')
        || path::is_one_of(stem, &["gulpfile", "gruntfile", "dangerfile", "testem"])
        || stem == "conf" && is_aside(path)
        || path::extension(path) == "kts"
        || path.ends_with(".blade.php")
}

pub fn is_test_folder(name: &str) -> bool {
    let kind = name.strip_prefix("test").and_then(|rest| rest.trim_start_matches('s').strip_prefix(['-', '_', '.']));
    path::is_one_of(name, TEST_FOLDERS)
        || TEST_FOLDER_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || text::find(name, "Tests.").is_some()
        || kind.is_some_and(|kind| TEST_KINDS.contains(&kind))
}

/// For what is not code: `spec` also names folders of prose and contracts.
pub fn is_among_tests(path: &str) -> bool {
    path::folders(path).any(|folder| is_test_folder(folder) && !document::kinds::says_design(folder))
}

pub fn is_named_as_test(path: &str) -> bool {
    let stem = path::stem(path);
    match path::extension(path) {
        "go" => stem.ends_with("_test"),
        "bats" | "phpt" => true,
        "java" | "kt" | "scala" | "groovy" | "cs" | "php" | "swift" => {
            !path.contains("src/main/")
                && TEST_CLASS_ENDINGS.iter().any(|ending| stem.len() > ending.len() && stem.ends_with(ending))
        }
        "c" | "cc" | "cpp" | "cxx" | "sh" | "bash" if stem.starts_with("test-") => true,
        _ => {
            stem.starts_with("test_")
                || TEST_NAMES.contains(&stem)
                || TEST_NAME_ENDINGS.iter().any(|ending| stem.ends_with(ending))
        }
    }
}

/// A test program's name often runs its words together, as `parsertest.c` does.
pub fn names_test_program(path: &str) -> bool {
    let stem = path::stem(path).to_ascii_lowercase();
    stem.trim_end_matches('s').ends_with("test") && !OTHER_PROGRAMS.iter().any(|other| stem.ends_with(other))
}

pub fn is_aside(path: &str) -> bool {
    outer_folders(path).any(|folder| {
        let name = text::pieces(folder, |byte| byte == b'.').next_back().unwrap_or(folder);
        path::is_one_of(name.trim_start_matches('_'), ASIDE_FOLDERS)
            || ASIDE_FOLDER_STARTS.iter().any(|start| folder.starts_with(start))
    })
}

/// The folders above any `src/main`. Those below it are package names, such as `com/example`.
fn outer_folders(path: &str) -> impl Iterator<Item = &str> {
    let packages =
        ["src/main/", "/java/", "/kotlin/"].iter().filter_map(|root| Some(text::find(path, root)? + root.len())).min();
    path::folders(&path[..packages.unwrap_or(path.len())])
}

//! The paths that a package's own build says it will write.

use std::sync::OnceLock;

use super::builders::{self, ENTRY_BUILDERS, USUAL_OUTPUTS, likely_programs, runs_unknown_builder};
use super::repacking::{self, REPACKING_WORDS, copies_manifest, is_published_folder, publishes_elsewhere};
use super::scripts::{self, Operand};
use super::{ModuleSettings, find_module};
use crate::collections::{Map, Set};
use crate::ecosystem::{Package, Table, listed_for};
use crate::evidence::{File, Files, Role};
use crate::path;
use crate::rubric::Term;
use crate::spelling::is_one_of;

const BUILD_SCRIPTS: &[&str] = &[
    "build",
    "compile",
    "bundle",
    "prepare",
    "prepack",
    "prepublish",
    "dist",
    "gen",
    "transpile",
    "package",
    "types",
    "install",
];
const OUTPUT_OPTIONS: &[&str] = &[
    "-o",
    "-d",
    "--out",
    "--output",
    "--outdir",
    "--out-dir",
    "--outfile",
    "--out-file",
    "--declarationdir",
    "--dist-dir",
    "--output-path",
    "--file",
    ">",
];
const COMPILING_SCRIPTS: &[&str] = &["build", "compile", "bundle", "transpile", "prepack"];
const LIKELY_OUTPUTS: &[&str] = &["dist", "build", "lib", "out", "es", "esm", "cjs", "umd", "types"];
const OUTPUTS_OF_MODES: Table = &[("standalone", &["server.js"])];
const DECLARING_OPTION: &str = "emitDeclarationOnly";

pub const TERMS: &[Term] = &[
    Term::List("parts of the names of scripts that build", BUILD_SCRIPTS),
    Term::List("options that name an output", OUTPUT_OPTIONS),
    Term::List("scripts in which any other declared tool is taken for a builder", COMPILING_SCRIPTS),
    Term::List("folders that such a builder may write", LIKELY_OUTPUTS),
    Term::Table("modes in a builder's settings, and what they write", OUTPUTS_OF_MODES),
    Term::Group(builders::TERMS),
    Term::Group(repacking::TERMS),
];

/// What the manifest and the settings in one folder declare.
#[derive(Default)]
struct Build<'a> {
    /// Named as outputs, from the package's folder or the repository's root.
    outputs: Set<String>,
    /// Named by the build, as outputs or as inputs.
    mentions: Set<&'a str>,
    builds_entries: bool,
    /// It writes the declarations of plain scripts, beside them unless told.
    writes_declarations: bool,
}

pub struct Builds<'a> {
    by_folder: Map<&'a str, Inputs<'a>>,
    /// The programs that the declared packages are likely to bring.
    tools: Set<&'a str>,
    files: &'a Files,
}

/// What tells of one folder's build. Few builds are ever asked about, so each is worked out when it first is.
#[derive(Default)]
struct Inputs<'a> {
    packages: Vec<&'a Package>,
    settings: Vec<&'a File>,
    build: OnceLock<Build<'a>>,
}

impl<'a> Builds<'a> {
    pub fn new(packages: &'a [Package], files: &'a Files) -> Self {
        let mut by_folder = Map::<&str, Inputs<'_>>::default();
        let declared = packages.iter().flat_map(|package| &package.manifest.dependencies);
        let tools = declared.flat_map(|dependency| likely_programs(&dependency.name)).collect();
        for package in packages {
            by_folder.entry(&package.folder).or_default().packages.push(package);
        }
        for file in files.iter().filter(|file| is_build_setting(file)) {
            if let Some(folder) = path::ancestors(&file.path).take(2).find(|folder| by_folder.contains_key(folder)) {
                by_folder[folder].settings.push(file);
            }
        }
        Self { by_folder, tools, files }
    }

    fn of(&self, folder: &str) -> Option<&Build<'a>> {
        let Inputs { packages, settings, build } = self.by_folder.get(folder)?;
        Some(build.get_or_init(|| {
            let mut build = Build::default();
            packages.iter().for_each(|package| build.take_manifest(package, &self.tools, self.files));
            settings.iter().for_each(|file| build.take_settings(file, self.files));
            build
        }))
    }

    /// Whether the package's build, one around it, or an ignore rule declares `path`.
    pub fn declares(&self, package: &Package, path: &str, is_entry: bool) -> bool {
        let builds = || path::ancestors(path).filter_map(|folder| Some((folder, self.of(folder)?)));
        let is_declared = |holder: &str| {
            builds().any(|(folder, build)| {
                let names = [Some(holder), path::below(holder, folder), path::below(holder, &package.folder)];
                let mut names =
                    names.into_iter().flatten().filter(|_| holder.len() > folder.len() && holder != package.folder);
                // What the repository holds is an input, and a file inside it is missing rather than built.
                names.any(|name| {
                    build.outputs.contains(name) || build.mentions.contains(name) && !self.holds_input(holder)
                })
            })
        };
        let declared_script = path.rsplit_once(".d.").and_then(|(stem, _)| find_module(stem, self.files));
        self.files.is_git_ignored(path)
            || declared_script.is_some() && builds().any(|(_, build)| build.writes_declarations)
            || is_entry && builds().any(|(_, build)| build.builds_entries)
            || [path].into_iter().chain(path::ancestors(path)).any(is_declared)
    }

    /// Whether a package of the repository may depend on one of this name.
    pub fn is_asked_for(&self, name: &str) -> bool {
        likely_programs(name).all(|part| self.tools.contains(part))
    }

    fn holds_input(&self, folder: &str) -> bool {
        self.files.below(folder).iter().any(|file| matches!(file.role, Role::Source | Role::Test))
    }
}

fn is_build_setting(file: &File) -> bool {
    let name = path::name(&file.path);
    let has_outputs = file.ecosystem.as_ref().is_some_and(|facts| facts.module_settings.is_some());
    let is_tool_script = file.role == Role::Configuration && file.code.is_some();
    let is_check = || ["lint", "prettier", "jest", "vitest", "playwright"].iter().any(|tool| name.contains(tool));
    let starts = ["build", "webpack", "rollup", "bundle", "Makefile", "project.json", "angular.json", "ng-package"];
    has_outputs || is_tool_script && !is_check() || starts.iter().any(|start| name.starts_with(start))
}

impl<'a> Build<'a> {
    fn take_manifest(&mut self, package: &'a Package, tools: &Set<&str>, files: &'a Files) {
        let root = &package.manifest.details;
        for (name, script) in root["scripts"].entries().filter_map(|(name, script)| Some((name, script.text()?))) {
            let words: Vec<&str> =
                script.split([' ', '=', '"', '\'', ';', '&']).filter(|word| !word.is_empty()).collect();
            let named = words.windows(2).filter(|pair| is_one_of(pair[0], OUTPUT_OPTIONS));
            self.outputs.extend(named.filter_map(|pair| path::join("", pair[1])));
            self.outputs.extend(words.iter().flat_map(|word| listed_for(USUAL_OUTPUTS, word)).map(str::to_owned));
            self.builds_entries |=
                words.iter().any(|word| ENTRY_BUILDERS.contains(word)) || publishes_elsewhere(&words);
            self.writes_declarations |= script.contains(DECLARING_OPTION);
            if BUILD_SCRIPTS.iter().any(|part| name.contains(part)) {
                let hides_outputs = self.take_build_script(&words, &scripts::operands(script, &package.folder), files);
                let compiles = name.split(':').next().is_some_and(|start| COMPILING_SCRIPTS.contains(&start));
                if compiles && (hides_outputs || runs_unknown_builder(script, tools)) {
                    self.mentions.extend(LIKELY_OUTPUTS.iter().copied());
                }
            }
        }
        root["tsup"]["outDir"].texts().for_each(|folder| self.mention(folder));
    }

    /// Returns whether it runs a program of the repository's own that names no output, and so works them out.
    fn take_build_script(&mut self, words: &[&'a str], operands: &[Operand], files: &'a Files) -> bool {
        let run = || operands.iter().filter(|operand| operand.is_run);
        let written: Set<&str> = run().map(|operand| operand.written.as_str()).collect();
        words.iter().filter(|word| !written.contains(**word)).for_each(|word| self.mention(word));
        operands
            .iter()
            .filter_map(|operand| files.open(&operand.path))
            .for_each(|file| self.take_settings(file, files));
        let mut programs = run().filter_map(|operand| files.open(&operand.path)?.code.as_ref());
        programs.any(|code| !code.imports.is_empty() && !code.strings.iter().any(|string| is_published_folder(string)))
    }

    fn take_settings(&mut self, file: &'a File, files: &Files) {
        self.writes_declarations |= file.words().any(|word| word == DECLARING_OPTION);
        let chain = ModuleSettings::chain(&file.path, files);
        for (folder, settings) in &chain {
            self.outputs.extend(
                settings
                    .outputs
                    .iter()
                    .flat_map(|output| [path::join("", output), path::join(folder, output)])
                    .flatten(),
            );
            // Settings that come from a package may name an output that cannot be seen here.
            if settings.extends.iter().any(|extended| extended.starts_with('@') && !extended.starts_with("@tsconfig/"))
            {
                self.outputs.insert("dist".to_owned());
            }
        }
        if chain.is_empty() || file.code.is_some() {
            let words = || file.ecosystem.iter().flat_map(|facts| facts.words.iter());
            let strings = file.strings();
            words().chain(strings.clone()).for_each(|word| self.mention(word));
            self.outputs.extend(strings.clone().flat_map(|mode| listed_for(OUTPUTS_OF_MODES, mode)).map(str::to_owned));
            self.builds_entries |= copies_manifest(file)
                || words().chain(strings).chain([path::name(&file.path)]).any(|word| REPACKING_WORDS.contains(&word));
            // A workspace's task runner puts each project's manifest beside what it builds.
            self.builds_entries |=
                path::name(&file.path) == "project.json" && words().any(|word| word.starts_with("dist/"));
            // A build that reads its targets from the manifest writes them all.
            self.builds_entries |= words().any(|word| word.ends_with(".main") || word.ends_with(".module"));
        }
    }

    fn mention(&mut self, word: &'a str) {
        let is_relative = word.starts_with('.');
        let word =
            if is_relative { word.trim_start_matches("../").trim_start_matches("./") } else { word }.trim_matches('/');
        self.mentions.extend([word, word.split('/').next().unwrap_or(word)]);
    }
}

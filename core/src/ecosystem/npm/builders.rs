//! The programs that build a package, and where each writes unless told.

use super::repacking::COPIERS;
use super::scripts;
use crate::automation::shell;
use crate::collections::Set;
use crate::ecosystem::{Table, listed_for};
use crate::rubric::Term;

pub const USUAL_OUTPUTS: Table = &[
    ("vite", &["dist", ".output"]),
    ("vinxi", &[".output"]),
    ("nitro", &[".output"]),
    ("tsup*", &["dist"]),
    ("tsdown", &["dist"]),
    ("tsdx", &["dist"]),
    ("tshy", &["dist"]),
    ("webpack", &["dist"]),
    ("rspack", &["dist"]),
    ("rslib", &["dist"]),
    ("rolldown", &["dist"]),
    ("ncc", &["dist"]),
    ("nest", &["dist"]),
    ("astro", &["dist"]),
    ("ng", &["dist"]),
    ("ng-packagr", &["dist"]),
    ("vue-cli-service", &["dist"]),
    ("svelte-package", &["dist"]),
    ("stencil", &["dist", "loader"]),
    ("bob", &["lib", "dist"]),
    ("next", &[".next", "out"]),
    ("nux*", &[".output", "dist"]),
    ("react-scripts", &["build"]),
    ("react-router", &["build"]),
    ("remix", &["build"]),
    ("node-gyp", &["build"]),
    ("expo-module", &["build"]),
    ("electron-vite", &["out"]),
    ("electron-forge", &[".vite", ".webpack"]),
    ("wasm-pack", &["pkg"]),
];
pub const ENTRY_BUILDERS: &[&str] = &[
    "microbundle",
    "unbuild",
    "obuild",
    "pkgroll",
    "bunchee",
    "parcel",
    "preconstruct",
    "napi",
    "zshy",
    "nuxt-module-build",
];

/// These write only where they are told to, or build nothing. Any other tool that a build runs may write anywhere.
const PLAIN_TOOLS: &[&str] = &[
    "babel",
    "swc",
    "esbuild",
    "rollup",
    "terser",
    "tsc",
    "tsx",
    "ts-node",
    "turbo",
    "nx",
    "lerna",
    "concurrently",
    "npm-run-all",
    "cross-env",
    "dotenv",
    "rimraf",
    "del",
    "shx",
    "mkdirp",
    "eslint",
    "prettier",
    "biome",
    "jest",
    "vitest",
    "mocha",
    "sass",
    "postcss",
    "tailwindcss",
    "typedoc",
    "prisma",
];

pub const TERMS: &[Term] = &[
    Term::Table("builders, and where they write unless told", USUAL_OUTPUTS),
    Term::List("builders that write whatever the manifest wires up", ENTRY_BUILDERS),
    Term::List("tools that write only where they are told to, or build nothing", PLAIN_TOOLS),
];

/// A package's program is usually named as the package, its scope, or the package less a `-cli`.
pub fn likely_programs(package: &str) -> impl Iterator<Item = &str> {
    package.trim_start_matches('@').split('/').map(|name| name.trim_end_matches("-cli"))
}

pub fn runs_unknown_builder(script: &str, tools: &Set<&str>) -> bool {
    let is_known = |program: &str| {
        PLAIN_TOOLS.contains(&program)
            || COPIERS.contains(&program)
            || listed_for(USUAL_OUTPUTS, program).next().is_some()
    };
    shell::commands(script).iter().any(|command| {
        let program = command.words.iter().find(|word| scripts::is_program(word));
        program.is_some_and(|program| tools.contains(program.as_str()) && !is_known(program))
    })
}

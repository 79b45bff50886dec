//! JavaScript and TypeScript, with JSX and the scripts of Vue, Svelte and Astro files.

mod assertions;
mod component;
mod functions;
mod imports;
mod jsx;
pub(super) mod lexer;
mod tests;
mod types;

pub use assertions::ASSERTION_TERMS;
pub use tests::{CASE_TERMS, SKIP_TERMS};

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::notes::{self, Dialect, Notes};
use super::{Code, Language};
use crate::evidence::test_helpers::is_test_support;
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "JavaScript and TypeScript",
    since: Edition::V1_0,
    extensions: &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"],
    file_names: &[],
    interpreters: &["node", "nodejs", "deno", "bun", "tsx", "ts-node", "zx"],
    test_frameworks: &[
        "Jest",
        "Vitest",
        "Mocha",
        "Chai",
        "node:test",
        "AVA",
        "tap",
        "tape",
        "uvu",
        "Jasmine",
        "QUnit",
        "Playwright",
        "Cypress",
        "Testing Library",
        "SuperTest",
        "Deno",
        "Bun",
        "tsd",
    ],
    read,
};

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "while", "case", "catch", "&&", "||", "??", "?"],
    is_branch: |node| match node.text() {
        "?" => !node.next().is_any(&[":", ")", ",", "(", "="]) || !node.is_attached(),
        _ => !node.is_word() || !node.is_member(),
    },
    is_call: |word| notes::is_call(word) || word.next().is("<") && word.next().is_attached() || word.next().is_string(),
    breakpoint_cues: &["debugger"],
    is_breakpoint: |word| {
        word.is("debugger")
            && !word.is_member()
            && (word.next().is_any(&[";", "}"]) || word.next().starts_line() || word.next().is_edge())
            && !word.previous().is(",")
    },
    program_runners: &[
        "child_process",
        "execa",
        "tinyexec",
        "cross-spawn",
        "zx",
        "shelljs",
        "spawn",
        "spawnSync",
        "Deno",
        "@playwright/test",
        "playwright",
        "puppeteer",
        "selenium-webdriver",
        "cy",
        "browser",
        "fetch",
        "axios",
        "supertest",
    ],
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(path, text);
    let mut notes = Notes::new(path, &tree);
    imports::note(&mut notes);
    // A component is offered without an export, and a file that imports nothing has nothing to work on by itself.
    notes.code.is_script &=
        !notes.code.imports.is_empty() && !matches!(crate::path::extension(path), "vue" | "svelte" | "astro");
    component::note_sources(path, &mut notes);
    functions::note(&mut notes);
    let may_check = notes.may_hold_tests(&["test('", "test(\""]) || may_assert(text) || is_test_support(path);
    if may_check && !crate::path::stem(path).ends_with(".bench") {
        tests::note(&mut notes);
        assertions::note(&mut notes);
    }
    notes.finish(&DIALECT)
}

/// `expected` and `assertion` are common in source, and start no assertion.
fn may_assert(text: &str) -> bool {
    static CUES: LazyLock<[Finder<'_>; 3]> = LazyLock::new(|| ["assert", "expect", ".should"].map(Finder::new));
    CUES.iter().any(|cue| {
        let mut rests = cue.find_iter(text.as_bytes()).map(|at| &text[at + cue.needle().len()..]);
        rests.any(|rest| !rest.starts_with(|next: char| next.is_ascii_lowercase()))
    })
}

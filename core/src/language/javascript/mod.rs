//! JavaScript and TypeScript, with JSX and the scripts of Vue, Svelte and Astro files.

mod component;
mod imports;
mod jsx;
mod lexer;

use super::notes::Notes;
use super::{Code, Language};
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

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(path, text);
    let mut notes = Notes::new(&tree);
    imports::note(&mut notes);
    component::note_sources(path, &mut notes);
    notes.finish()
}

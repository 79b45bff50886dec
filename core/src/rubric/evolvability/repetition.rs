//! What the criteria on repeated code share.

use crate::document::kinds;
use crate::evidence::duplicates::{Block, Search, Text};
use crate::evidence::{Evidence, File};
use crate::language::{Line, TABLE_TERMS};
use crate::path;
use crate::rubric::{Fault, Outcome, Term};
use crate::spelling::{is_one_of, name_words};
use crate::wording::quote;

const TEST_SUPPORT_NAMES: &[&str] = &["testhelper", "testutil", "testsupport", "testfixture"];
const MIGRATION_FOLDERS: &[&str] = &["migrations", "migration", "migrate", "alembic"];
const LEAST_MIGRATION_DIGITS: usize = 3;
const LEAST_LINES: u32 = 30;
const BLOCK_LINES: usize = 8;
/// Closing brackets alone are the language's, and nobody's copy.
const LEAST_BLOCK_CHARACTERS: u32 = 40;

pub const SOURCE_TERMS: &[Term] = &[
    Term::Number("least lines of code", LEAST_LINES as u64),
    Term::List("folders of translations, which are named by their language", kinds::LOCALE_FOLDERS),
    Term::List("parts of the names of folders that serve tests, in any spelling", TEST_SUPPORT_NAMES),
    Term::List("folders of migrations", MIGRATION_FOLDERS),
    Term::Number("least digits in a migration's name", LEAST_MIGRATION_DIGITS as u64),
    Term::Group(TABLE_TERMS),
];
pub const BLOCK_TERMS: &[Term] = &[
    Term::Group(SOURCE_TERMS),
    Term::Number("lines in a block", BLOCK_LINES as u64),
    Term::Number("least characters in a block", LEAST_BLOCK_CHARACTERS as u64),
];

pub const BLOCKS: Search = Search { length: BLOCK_LINES, least_copies: 2, is_telling: has_enough_characters };

fn has_enough_characters(window: &[Line]) -> bool {
    window.iter().map(|line| u32::from(line.width)).sum::<u32>() >= LEAST_BLOCK_CHARACTERS
}

/// A module of helpers is built as source is, but is test code. `latest-utils` is none.
fn supports_tests(file: &File) -> bool {
    path::folders(&file.path).any(|folder| {
        let words = name_words(folder).map(str::to_ascii_lowercase);
        let name: String = words.skip_while(|word| !word.starts_with("test")).collect();
        TEST_SUPPORT_NAMES.iter().any(|start| name.starts_with(start))
    })
}

/// A tool mostly writes it, and once it has run it must not change, so it can share nothing.
fn is_migration(file: &File) -> bool {
    path::name(&file.path).bytes().filter(u8::is_ascii_digit).count() >= LEAST_MIGRATION_DIGITS
        && path::folders(&file.path).any(|folder| is_one_of(folder, MIGRATION_FOLDERS))
}

/// Judges the source files that `counts` keeps, unless there is too little code.
pub fn with_source(
    evidence: &Evidence,
    counts: fn(&File) -> bool,
    judge: impl FnOnce(&[Text<'_>]) -> Outcome,
) -> Outcome {
    // Where there is nothing else, the helpers are the product.
    let has_product = evidence.files.source().any(|(file, _)| !file.is_aside && !supports_tests(file));
    let source = || evidence.files.source().filter(|(file, _)| counts(file) && !(has_product && supports_tests(file)));
    if source().map(|(_, code)| u64::from(code.lines_of_code)).sum::<u64>() < u64::from(LEAST_LINES) {
        return Outcome::not_applicable(format!("There are fewer than {LEAST_LINES} lines of source."));
    }
    let logic =
        source().filter(|(file, code)| !code.is_table && !kinds::is_translation(&file.path) && !is_migration(file));
    judge(&logic.map(|(file, code)| Text { file, lines: &code.lines }).collect::<Vec<_>>())
}

pub fn fault(block: &Block<'_>) -> Fault {
    let twin = if block.twin.path == block.file.path {
        "elsewhere in this file".to_owned()
    } else {
        format!("in {}", quote(&block.twin.path))
    };
    let others = if block.copies > 2 { format!(", and {} times in all", block.copies) } else { String::new() };
    let subject = if block.is_uniform { "This block" } else { "The start of this repeated block" };
    Fault::at(
        &block.file.path,
        block.first_line,
        format!("{subject} of {} lines also stands {twin}{others}.", block.length),
    )
    .known_by(block.hash)
}

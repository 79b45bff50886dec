//! The lexers agree with tree-sitter on shuffled hard forms, and on this repository's own source.

#[path = "../comparison/mod.rs"]
mod comparison;

use std::path::Path;

use comparison::{Comparison, compare};

const FILES_PER_LANGUAGE: u64 = 40;
const STATEMENTS_PER_FILE: usize = 12;

/// Each file in `forms` is a header and then statements, with a blank line between any two.
#[test]
fn shuffled_forms_agree() {
    let forms: Vec<_> =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("forms")).unwrap().flatten().collect();
    assert_eq!(forms.len(), 13);
    for entry in forms {
        let text = std::fs::read_to_string(entry.path()).unwrap().replace("\r\n", "\n");
        let path = format!("tests/forms_test.{}", entry.path().file_stem().unwrap().display());
        let parts: Vec<&str> = text.trim_end().split("\n\n").collect();
        for seed in 0..FILES_PER_LANGUAGE {
            let picks = numbers(seed).take(STATEMENTS_PER_FILE).map(|number| parts[1 + number % (parts.len() - 1)]);
            let source: String = [parts[0]].into_iter().chain(picks).flat_map(|part| [part, "\n"]).collect();
            match compare(&path, &source).unwrap().1 {
                Comparison::Agrees => {}
                Comparison::Unparsed => panic!("tree-sitter rejects this {path}:\n{source}"),
                Comparison::Differs(difference) => panic!("{difference} in this {path}:\n{source}"),
            }
        }
    }
}

#[test]
fn the_command_line_s_own_source_agrees() {
    let mut agreeing = 0;
    for (path, text) in comparison::files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cli")) {
        match compare(&path, &text) {
            Some((_, Comparison::Differs(difference))) => panic!("{path}: {difference}"),
            Some((_, Comparison::Agrees)) => agreeing += 1,
            _ => {}
        }
    }
    assert!(agreeing > 0);
}

#[test]
fn a_test_with_hundreds_of_rows_is_a_case() {
    let rows = "[InlineData(1)]\n".repeat(600);
    let source = format!("class A {{\n[Theory]\n{rows}public void B(int c) {{}}\n}}\n");
    assert!(matches!(compare("tests/ATests.cs", &source), Some((_, Comparison::Agrees))));
}

#[test]
fn a_product_s_method_that_starts_like_a_test_is_no_case() {
    let source = "class Till:\n    def testing_mode(self):\n        assert self.drawer\n";
    assert!(matches!(compare("src/till.py", source), Some((_, Comparison::Agrees))));
}

/// Lehmer's generator.
fn numbers(seed: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(seed + 1), |state| Some(state * 48_271 % 2_147_483_647))
        .skip(2)
        .map(|state| state as usize)
}

//! One thing many times over is counted whole, or is stopped at a limit that a finding names.

use assessor_core::change::{self, ChangeReview};
use assessor_core::ingest::Change;
use assessor_core::{History, Options, Snapshot, assess};

/// `§` stands for the number of the copy, and `¶` for that of the next.
fn copies(count: usize, pattern: &str) -> String {
    let copy = |number: usize| pattern.replace('§', &number.to_string()).replace('¶', &(number + 1).to_string());
    (0..count).map(copy).collect()
}

fn snapshot(files: &[(&str, &str)]) -> Snapshot {
    let others = [("test/sum.test.js", "it('adds', () => expect(sum(1, 2)).toBe(3));\n")];
    let files = others.iter().chain(files).map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()));
    Snapshot::from_files(files, History::None).unwrap()
}

#[track_caller]
fn is_stopped(path: &str, text: &str, cause: &str) {
    let findings = assess(&snapshot(&[(path, text)]), &Options::default()).unwrap().findings;
    assert!(findings.iter().any(|it| it.file.as_deref() == Some(path) && it.message.contains(cause)), "{findings:?}");
}

fn review(before: &[(&str, &str)], after: &[(&str, &str)]) -> ChangeReview {
    let change = Change::between(snapshot(before), snapshot(after));
    change::review(&change, None).unwrap().result
}

#[test]
fn a_command_of_endless_wrappers_is_a_dead_end() {
    let workflow = format!("on: push\njobs:\n  a:\n    steps:\n    - run: {}a\n", "sudo ".repeat(100_000));
    is_stopped(".github/workflows/ci.yml", &workflow, "too far to follow");
}

#[test]
fn pipelines_whose_parts_use_each_other_end() {
    let commands = copies(5000, "  a§: {steps: [a¶, a¶]}\n");
    is_stopped(".circleci/config.yml", &format!("jobs: {{a: {{steps: [a0]}}}}\ncommands:\n{commands}"), "too often");
    is_stopped(".gitlab-ci.yml", &copies(10_000, "a§: {extends: a¶, script: b}\n"), "too often");
    let travis = format!("script:\n{}jobs:\n  include:\n{}", copies(5000, "- a§\n"), copies(5000, "  - name: b§\n"));
    is_stopped(".travis.yml", &travis, "too often");
}

#[test]
fn a_lockfile_of_endless_versions_is_malformed() {
    let module = ("go.mod", "module till\nrequire b.test/c v1.0.0\n");
    let report = assess(&snapshot(&[module, ("go.sum", &"a v1 h\n".repeat(250_001))]), &Options::default());
    assert!(report.unwrap().findings.iter().any(|it| it.message.contains("too many versions")));
}

#[test]
fn every_one_of_many_removed_names_is_followed() {
    let caller = format!("import * as a from './a.js';\n{}", copies(5000, "a.oldName§();\n"));
    let [before, after] = ["old", "new"].map(|age| copies(5000, &format!("export function {age}Name§() {{}}\n")));
    let sides = [&before, &after].map(|names| [("src/a.js", names.as_str()), ("src/b.js", &caller)]);
    let summary = review(&sides[0], &sides[1]).summary;
    assert!(summary.contains("5000 critical"), "{summary}");
}

#[test]
fn every_one_of_many_skipped_tests_is_followed() {
    let side = |value: &str, runner: &str| {
        let tests = copies(3000, &format!("{runner}('a§', () => expect(a§()).toBe(1));\n"));
        (
            copies(3000, &format!("export function a§() {{ return {value}; }}\n")),
            format!("import '../src/a.js';\n{tests}"),
        )
    };
    let sides = [side("1", "it"), side("2", "it.skip")];
    let sides = sides.each_ref().map(|(source, tests)| [("src/a.js", source.as_str()), ("test/a.test.js", tests)]);
    let summary = review(&sides[0], &sides[1]).summary;
    assert!(summary.contains("3000 critical"), "{summary}");
}

#[test]
fn a_long_file_that_changes_everywhere_is_compared_line_by_line() {
    let [before, after] = ["a§\nb\n", "a§\nb\nb\n"].map(|pattern| copies(20_000, pattern));
    let file = &review(&[("a.csv", &before)], &[("a.csv", &after)]).files[0];
    assert_eq!(file.added - file.removed, 20_000);
}

#[test]
fn what_changes_among_endless_equal_lines_is_one_hunk() {
    let [before, after] = ["a\n", "b\na\n"].map(|lines| format!("start\n{}end\n", lines.repeat(30_000)));
    let file = &review(&[("a.csv", &before)], &[("a.csv", &after)]).files[0];
    assert_eq!((file.added, file.removed), (59_999, 29_999));
}

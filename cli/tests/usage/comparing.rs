use crate::project::{DEAD_LINK, Project};

const BOTH_WAYS: [&str; 2] = ["--since start", "--baseline ../baseline.json"];

fn adopted(files: &[(&str, &str)]) -> Project {
    let project = Project::demo("slop");
    project.commit(files);
    project.git(&["tag", "start"]);
    project.run("--output ../baseline.json").assert_says(1, "FAIL");
    project
}

#[test]
fn a_moved_line_and_a_renamed_file_are_not_new() {
    let project = adopted(&[("NOTES.md", DEAD_LINK)]);
    project.git(&["mv", "NOTES.md", "IDEAS.md"]);
    project.git(&["mv", "test/shop.test.js", "test/store.test.js"]);
    project.commit(&[
        ("IDEAS.md", &format!("Read this first.\n\n{DEAD_LINK}")),
        ("src/cart.js", &format!("\n\n{}", project.read("src/cart.js"))),
    ]);
    for way in BOTH_WAYS {
        project.run(way).assert_says(0, "No new findings and 0 fixed");
    }
}

#[test]
fn a_second_finding_like_an_old_one_is_new_and_a_mended_one_is_shown() {
    let project = adopted(&[("NOTES.md", DEAD_LINK)]);
    project.commit(&[("MORE.md", DEAD_LINK), ("docs/API.md", "# API\n")]);
    let whole = project.run("--json").json();
    for way in BOTH_WAYS {
        let run = project.run(&format!("{way} --json"));
        let report = run.json();
        assert_eq!((run.code, &report["hash"]), (1, &whole["hash"]));
        assert_eq!(report["comparison"]["new"].as_array().unwrap().len(), 1);
        assert_eq!(report["comparison"]["new"][0]["file"], "MORE.md");
        project.run(way).assert_says(1, "✓ Fixed");
        let annotations = project.run(&format!("{way} --format github")).stdout;
        assert_eq!(annotations.lines().filter(|line| line.contains("file=")).count(), 1, "{annotations}");
    }
}

#[test]
fn a_criterion_that_got_worse_fails_a_passing_repository() {
    let project = Project::demo("clean");
    project.commit(&[("NOTES.md", DEAD_LINK)]);
    project.run("").assert_says(0, "PASS");
    project.run("--since HEAD~1").assert_says(1, "Worse: SPEC-03");
}

#[test]
fn findings_past_the_listed_thousand_still_count() {
    let links =
        |numbers: std::ops::Range<u32>| numbers.map(|number| format!("[a](gone{number}.md)\n")).collect::<String>();
    let project = adopted(&[("NOTES.md", &links(0..1100))]);
    project.commit(&[("NOTES.md", &links(1..1100))]);
    project.run("--since start").assert_says(0, "No new findings");
    project.commit(&[("NOTES.md", &links(0..1101))]);
    project.run("--since start").assert_says(1, "Worse: SPEC-03");
}

#[test]
fn a_baseline_that_cannot_be_trusted_is_refused() {
    let project = adopted(&[]);
    project.run("--baseline ../baseline.json --spec 1.0").assert_says(2, "--spec assessor-v1.1");
    project.run("--baseline README.md").assert_says(2, "not a verdict");
    project.run("--since nowhere").assert_says(2, "nowhere");
    project.write("../edited.json", project.read("../baseline.json").replace("docs/API.md", "docs/other.md"));
    project.run("--baseline ../edited.json").assert_says(2, "was edited");
}

#[test]
fn a_baseline_opens_as_windows_saves_it() {
    let project = adopted(&[]);
    let text = format!("\u{feff}{}", project.read("../baseline.json").replace('\n', "\r\n"));
    project.write("../baseline.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.run("--baseline ../baseline.json").assert_says(0, "No new findings");
}

#[test]
fn a_waived_finding_is_not_called_fixed() {
    let project = adopted(&[]);
    project.commit(&[(
        "assessor.toml",
        "[[waiver]]\ncriterion = 'SPEC-03'\npaths = ['README.md']\nreason = 'Not yet.'\n",
    )]);
    project.run("--since start").assert_says(0, "No new findings and 0 fixed");
}

#[test]
fn saved_reports_in_the_repository_change_no_result() {
    let project = Project::demo("slop");
    project.run("-f gitlab -o quality.json -o .baseline.json -o report.html -o report.sarif");
    project.commit(&[]);
    project.run("--baseline .baseline.json").assert_says(0, "No new findings and 0 fixed");
}

#[test]
fn a_branch_is_not_blamed_for_what_its_base_has_done_since() {
    let project = adopted(&[("NOTES.md", DEAD_LINK)]);
    project.commit(&[("NOTES.md", "# Notes\n"), ("IDEAS.md", "See the [sketch](sketch.md).\n")]);
    project.git(&["checkout", "-b", "tax", "start"]);
    project.commit(&[("tax.txt", "One tenth.\n")]);
    for words in ["--since main", "--since main --rev tax"] {
        project.run(words).assert_says(0, "No new findings and 0 fixed");
    }
    project.git(&["merge", "--no-commit", "main"]);
    project.run("--since main").assert_says(0, "No new findings and 0 fixed");
    project.git(&["merge", "--abort"]);
    project.commit(&[("MORE.md", DEAD_LINK)]);
    project.run("--since main").assert_says(1, "1 new finding and 0 fixed");
}

#[test]
fn a_folder_that_had_no_files_is_compared_with_nothing() {
    let project = adopted(&[]);
    project.commit(&[("tax/NOTES.md", "# Notes\n")]);
    project.run("tax --since start").assert_says(0, "No new findings");
    project.write("tax/NOTES.md", DEAD_LINK);
    project.run("tax --since start").assert_says(1, "1 new finding");
    project.git(&["init", "tax"]);
    project.run("tax --since HEAD").assert_says(1, "1 new finding");
    project.run("tax --since main").assert_says(2, "unknown revision");
}

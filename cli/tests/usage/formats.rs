use assessor_core::render::{Format, Style, View};
use assessor_core::{History, Options, Snapshot, assess};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::Value;

use crate::project::Project;

const NASTY: &str = "::error::50%0A,`x`|<img src=x>[a](b)@team##[group]\x1b[31m\r\n.md";

/// A report in which that text is the subject's name, a file's name, a link, a source line and a waiver's reason.
fn nasty(format: Format) -> String {
    let link = "[a](<gone%25/::`x`|\\>[c](d)@team\x1b[2J.md>)";
    let config = format!("[[waiver]]\ncriterion = 'ACC-02'\npaths = ['**']\nreason = {}\n", Value::from(NASTY));
    let files = [(NASTY, format!("{link}  [b](gone.md) <script>alert(1)</script>\n")), ("assessor.toml", config)];
    let mut snapshot =
        Snapshot::from_files(files.map(|(path, text)| (path.to_owned(), text.into_bytes())), History::None).unwrap();
    snapshot.subject.name = NASTY.to_owned();
    let report = assess(&snapshot, &Options::default()).unwrap();
    assert!(report.findings.iter().any(|finding| finding.file.as_deref() == Some(NASTY)));
    let mut view = View::of(&report);
    view.snapshot = Some(&snapshot);
    view.render(format, &Style::default())
}

#[test]
fn no_format_lets_repository_text_steer_a_terminal_or_a_log() {
    for format in Format::described().map(|(name, _)| name.parse().unwrap()) {
        let text = nasty(format);
        assert!(!text.contains("\x1b[2J") && !text.contains("\x1b[31m\r") && !text.contains('\r'), "{format:?}");
        assert!(format == Format::Text || !text.contains('\x1b'), "{format:?}");
        let plain = anstream::adapter::strip_str(&text).to_string();
        assert!(
            format == Format::Github || plain.lines().all(|line| !line.trim_start().starts_with("::")),
            "{format:?}"
        );
    }
    assert!(!nasty(Format::Text).contains("##["));
}

#[test]
fn an_annotation_is_one_line_with_its_properties_escaped() {
    let text = nasty(Format::Github);
    assert!(
        text.lines().all(|line| ["::notice ", "::error ", "::warning "].iter().any(|start| line.starts_with(start)))
    );
    assert!(text.contains("file=%3A%3Aerror%3A%3A50%250A%2C`x`|<img") && text.contains("%0D%0A.md,line=1,"), "{text}");
}

#[test]
fn markdown_holds_no_markup_of_the_repository_s() {
    let text = nasty(Format::Markdown);
    for event in Parser::new_ext(&text, pulldown_cmark::Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => panic!("a link in {text}"),
            Event::Html(tag) | Event::InlineHtml(tag) => {
                assert!(tag.contains("details>") || tag.contains("sub>"), "{tag}")
            }
            Event::Text(words) => assert!(!words.contains("@team")),
            _ => {}
        }
    }
}

#[test]
fn html_holds_no_markup_of_the_repository_s() {
    let text = nasty(Format::Html);
    assert!(
        text.contains("&lt;script&gt;") && !["<script", "<img", "<b>", "href"].iter().any(|tag| text.contains(tag))
    );
}

#[test]
fn forges_get_a_place_and_a_distinct_fingerprint_for_every_finding() {
    let sarif: Value = serde_json::from_str(&nasty(Format::Sarif)).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let uris: Vec<_> = results
        .iter()
        .map(|result| result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].as_str().unwrap())
        .collect();
    assert!(uris.iter().all(|uri| uri.starts_with("%3A%3Aerror%3A%3A50%250A")));
    let gitlab: Vec<Value> = serde_json::from_str(&nasty(Format::Gitlab)).unwrap();
    let distinct: std::collections::BTreeSet<_> =
        gitlab.iter().map(|issue| issue["fingerprint"].as_str().unwrap()).collect();
    assert_eq!((distinct.len(), &gitlab[0]["location"]["path"]), (results.len(), &NASTY.into()));
}

#[test]
fn every_format_keeps_the_exit_status() {
    let (clean, slop) = (Project::demo("clean"), Project::demo("slop"));
    for (name, _) in Format::described() {
        assert_eq!([&clean, &slop].map(|project| project.run(&format!("--format {name}")).code), [0, 1], "{name}");
    }
}

#[test]
fn a_statement_names_the_commit_and_holds_the_verdict() {
    let project = Project::demo("clean");
    let (statement, report) = (project.run("--format intoto").json(), project.run("--json").json());
    assert_eq!(
        statement["subject"][0]["digest"]["gitCommit"].as_str(),
        Some(project.read(".git/refs/heads/main").trim())
    );
    assert_eq!(statement["predicate"], report);
    project.run("--format permalink --site https://tides.test/check/").assert_says(0, "https://tides.test/check/#v1.");
}

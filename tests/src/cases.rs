//! Small repositories written as text, with their right results. `test-corpus/README.md` gives the format.

use std::fs;

use assessor_core::{Commit, Entry, History, Identity, Options, Release, Report, Snapshot, assess};

const USUAL_COMMITS: [&str; 2] =
    ["Dev <dev@ledger.test> Start the ledger", "Dev <dev@ledger.test> Explain how to run it"];

#[derive(Debug, Clone, Default)]
pub struct Case {
    /// The file's stem and the case's title.
    pub name: String,
    pub directives: Vec<(String, String)>,
    pub files: Vec<(String, String)>,
}

/// Every case of `test-corpus/cases`, by file name.
pub fn all() -> Vec<Case> {
    in_folder("test-corpus/cases")
}

pub fn in_folder(folder: &str) -> Vec<Case> {
    let folder = fs::read_dir(crate::root().join(folder)).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .flat_map(|path| parse(path.file_stem().unwrap().to_str().unwrap(), &fs::read_to_string(path).unwrap()))
        .collect()
}

pub fn parse(stem: &str, text: &str) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for line in text.lines() {
        if let Some(title) = line.strip_prefix("=== ") {
            cases.push(Case { name: format!("{stem}: {title}"), ..Case::default() });
        } else if let Some(case) = cases.last_mut() {
            if let Some(path) = line.strip_prefix("--- ") {
                case.files.push((path.to_owned(), String::new()));
            } else if let Some((_, content)) = case.files.last_mut() {
                content.extend([line, "\n"]);
            } else if let Some((key, value)) = line.split_once(' ') {
                case.directives.push((key.to_owned(), value.to_owned()));
            }
        }
    }
    cases
}

impl Case {
    pub fn values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.directives.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn release(&self) -> &'static Release {
        self.values("spec").next().map_or(Release::all()[0], |name| Release::named(name).unwrap())
    }

    pub fn entries(&self) -> Vec<(Entry, Vec<u8>)> {
        let padding = self.values("pad").map(|lines| {
            let text =
                (0..lines.parse().unwrap()).map(|number: u32| format!("export const step{number} = {number} + 1;\n"));
            ("pad/steps.js".to_owned(), text.collect())
        });
        let files = self.files.iter().cloned().chain(padding).map(|(path, text)| {
            let bytes = self.encode(&path, text);
            (Entry { path, link: None }, bytes)
        });
        let links = self.values("link").map(|link| {
            let (path, target) = link.split_once(' ').unwrap();
            (Entry { path: path.to_owned(), link: Some(target.to_owned()) }, Vec::new())
        });
        files.chain(links).collect()
    }

    fn encode(&self, path: &str, text: String) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.values("encode").find_map(|value| value.strip_prefix(path)?.strip_prefix(' ')) {
            None => text.into_bytes(),
            Some("utf-8-sig") => marked.into_bytes(),
            Some("utf-16") => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(other) => panic!("{}: unknown encoding {other}", self.name),
        }
    }

    /// The name, address and whole message of each commit.
    pub fn commits(&self) -> Vec<(String, String, String)> {
        let written: Vec<_> = self.values("commit").collect();
        let lines = if written.is_empty() { USUAL_COMMITS.to_vec() } else { written };
        let commits = lines.into_iter().flat_map(|line| {
            let repeated = line.split_once("x ").and_then(|(times, rest)| Some((times.parse().ok()?, rest)));
            let (times, line) = repeated.unwrap_or((1, line));
            let (name, rest) = line.split_once(" <").unwrap();
            let (email, message) = rest.split_once('>').unwrap();
            std::iter::repeat_n((name.to_owned(), email.to_owned(), message.trim().replace("\\n", "\n")), times)
        });
        commits.collect()
    }

    pub fn history(&self) -> History {
        match self.values("history").next() {
            Some("none") => History::None,
            Some("unavailable") => History::Unavailable,
            Some(other) => panic!("{}: unknown history {other}", self.name),
            None => History::Complete(
                self.commits()
                    .iter()
                    .map(|(name, email, message)| Commit::new(Identity::new(name, email), message))
                    .collect(),
            ),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_entries(self.entries(), self.history()).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    pub fn assess(&self, release: &'static Release) -> Report {
        let mut options = Options::default();
        options.release = Some(release);
        assess(&self.snapshot(), &options).unwrap()
    }

    /// Each directive that the report does not bear out, with what it says instead.
    pub fn broken_promises(&self, report: &Report) -> Vec<String> {
        let broken = self.directives.iter().filter(|(key, value)| !holds(report, key, value)).map(|(key, value)| {
            let id = value.split(' ').next().unwrap();
            let actual = match report.verdict.results.iter().find(|result| result.id == id) {
                Some(result) => {
                    let findings = report
                        .findings_of(id)
                        .map(|finding| format!("\n    {} {}", finding.place().unwrap_or_default(), finding.message));
                    format!(
                        "{} ({}){}",
                        result.verdict.name(),
                        result.note.as_ref().unwrap_or(&result.evidence),
                        findings.collect::<String>()
                    )
                }
                None => format!("{} {:?}", report.verdict.reason(), report.verdict.caveats()),
            };
            format!("{}\n  wanted: {key} {value}\n  actual: {actual}", self.name)
        });
        broken.collect()
    }
}

fn holds(report: &Report, key: &str, value: &str) -> bool {
    let (id, rest) = value.split_once(' ').unwrap_or((value, ""));
    let names = |text| report.findings_of(id).any(|finding| finding.message.contains(text));
    match key {
        "expect" => {
            let (status, place) = rest.split_once(' ').unwrap_or((rest, ""));
            let is_placed = place.is_empty()
                || report
                    .findings_of(id)
                    .any(|finding| finding.file.as_deref() == Some(place) || finding.place().as_deref() == Some(place));
            is_placed && report.verdict.results.iter().any(|result| result.id == id && result.verdict.name() == status)
        }
        "blames" => names(rest),
        "spares" => !names(rest),
        "findings" => report.findings_of(id).count() == rest.parse::<usize>().unwrap(),
        "evidence" => report.verdict.results.iter().any(|result| result.id == id && result.evidence.contains(rest)),
        "badge" => report.verdict.badge_name() == value,
        "states" => report.verdict.caveats().iter().chain([&report.verdict.reason()]).any(|line| line.contains(value)),
        "spec" | "commit" | "history" | "pad" | "link" | "encode" => true,
        _ => panic!("unknown directive {key}"),
    }
}

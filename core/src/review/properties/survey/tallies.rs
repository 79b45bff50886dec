//! How many cases passed and failed, by what a runner wrote: JUnit XML, JSON, YAML, TAP or a log.

use crate::data::{self, Node, Value};
use crate::path;
use crate::review::words::{Phrases, Words, is_among};

const PASSED: Phrases = "passed|passes|pass|passing|numpassedtests|succeeded|success|successes|ok|green|true";
const FAILED: Phrases = "failed|failures|failure|fail|failing|numfailedtests|errors|error|errored|red|false";
const TOTAL: Phrases = "total|tests|numtotaltests|executed|requests|cases|checks|scenarios";
const OUTCOME_KEYS: Phrases = "status|result|outcome|success|passed|ok|conclusion|action";
const EXIT_KEYS: Phrases = "exitcode|exitstatus|exit|returncode";
/// A bare outcome is a record only beside two of these, which say what ran and when.
const ORIGIN_KEYS: Phrases = "command|cmd|tool|runner|commit*|sha|gitsha|timestamp|date|ranat|runat|started*|\
    finished*|runid|duration*|contract";

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// Those of its cases, their classes and their files.
    pub names: Vec<String>,
}

impl Tally {
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let tally = match path::extension(path) {
            "xml" => Self::of_junit(text)?,
            "json" => Self::of_data(&data::json(text).ok()?),
            "yaml" | "yml" => Self::of_data(&data::yaml(text).ok()?),
            "jsonl" | "ndjson" => {
                Self::sum(text.lines().filter_map(|line| Some(Self::of_case(&data::json(line).ok()?))))
            }
            _ => Self::of_log(text),
        };
        tally.if_any()
    }

    pub fn total(&self) -> usize {
        self.passed.saturating_add(self.failed)
    }

    fn if_any(self) -> Option<Self> {
        (self.total() > 0).then_some(self)
    }

    fn counted(passed: usize, failed: usize) -> Self {
        Self { passed, failed, names: Vec::new() }
    }

    fn one(has_passed: bool) -> Self {
        Self::counted(has_passed.into(), (!has_passed).into())
    }

    fn sum(tallies: impl Iterator<Item = Self>) -> Self {
        tallies.fold(Self::default(), |mut sum, tally| {
            sum.passed = sum.passed.saturating_add(tally.passed).min(u32::MAX as usize);
            sum.failed = sum.failed.saturating_add(tally.failed).min(u32::MAX as usize);
            sum.names.extend(tally.names);
            sum
        })
    }

    fn of_junit(text: &str) -> Option<Self> {
        let document = data::xml_document(text, false).ok()?;
        let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
        let has = |case: roxmltree::Node<'_, '_>, tag: &str| case.children().any(|child| child.has_tag_name(tag));
        let listed =
            Self::sum(cases.filter(|case| !has(*case, "skipped")).map(|case| {
                Self {
                    names: ["name", "classname", "file"]
                        .iter()
                        .filter_map(|key| case.attribute(*key))
                        .map(str::to_owned)
                        .collect(),
                    ..Self::one(!has(case, "failure") && !has(case, "error"))
                }
            }));
        let suite = document.descendants().find(|node| node.has_attribute("tests"));
        let stated = |key: &str| suite.and_then(|suite| number(suite.attribute(key)?)).unwrap_or_default();
        let failed = stated("failures").max(stated("errors"));
        let is_whole = listed.total() > 0 && listed.failed >= failed;
        let passed = stated("tests").saturating_sub(failed);
        Some(if is_whole { listed } else { Self { passed, failed, ..listed } })
    }

    fn of_data(root: &Node) -> Self {
        let has_origin = root.entries().filter(|(key, _)| is_key(key, ORIGIN_KEYS)).count() >= 2;
        let exit = value(root, EXIT_KEYS).and_then(Node::text).map(|code| Self::one(code == "0"));
        let outcome = || exit.or_else(|| Some(Self::of_case(root))).filter(|_| has_origin);
        Self::of_counts(root).or_else(|| Self::of_cases(root).if_any()).or_else(outcome).unwrap_or_default()
    }

    /// The first table that counts. Nesting is bounded by the parser.
    fn of_counts(table: &Node) -> Option<Self> {
        let counts = |keys| {
            table.entries().filter(move |(key, _)| is_key(key, keys)).filter_map(|(_, node)| number(node.text()?))
        };
        let tally = match (counts(PASSED).next(), counts(FAILED).max(), counts(TOTAL).next()) {
            (Some(passed), Some(failed), _) => Self::counted(passed, failed),
            (Some(passed), None, total) => Self::counted(passed, total.unwrap_or_default().saturating_sub(passed)),
            (None, Some(failed), Some(total)) => Self::counted(total.saturating_sub(failed), failed),
            _ => Self::default(),
        };
        tally.if_any().or_else(|| table.entries().find_map(|(_, node)| Self::of_counts(node)))
    }

    fn of_cases(node: &Node) -> Self {
        match &node.value {
            Value::List(items) => {
                Self::sum(items.iter().map(|item| Self::of_case(item).if_any().unwrap_or_else(|| Self::of_cases(item))))
            }
            _ => Self::sum(node.entries().map(|(_, inner)| Self::of_cases(inner))),
        }
    }

    fn of_case(case: &Node) -> Self {
        let outcomes = case.entries().filter(|(key, _)| is_key(key, OUTCOME_KEYS));
        let mut words = outcomes.filter_map(|(_, node)| node.text().or_else(|| node["status"].text()));
        let outcome = words.find(|word| is_key(word, PASSED) || is_key(word, FAILED));
        outcome.map(|word| Self::one(is_key(word, PASSED))).unwrap_or_default()
    }

    /// The summaries if it has any, and else a line for each case.
    pub fn of_log(text: &str) -> Self {
        let summaries = Self::sum(text.lines().map(Self::of_summary));
        summaries.if_any().unwrap_or_else(|| Self::sum(text.lines().filter_map(Self::of_line)))
    }

    /// `3 passed, 1 failed`, `Succeeded files: 3` or `# pass 3`.
    fn of_summary(line: &str) -> Self {
        let words = Words::of_all(line);
        let words: Vec<&str> = words.iter().filter(|word| !is_among(word, "tests|files|test|cases")).collect();
        let count = |keys: Phrases| {
            let before = words.windows(2).find(|pair| is_among(pair[1], keys) && number(pair[0]).is_some());
            let after = || words.get(1).copied().filter(|_| is_among(words[0], keys));
            before.map(|pair| pair[0]).or_else(after).and_then(number).unwrap_or_default()
        };
        Self::counted(count("passed|passing|pass|succeeded"), count("failed|failing|fail|failures"))
    }

    fn of_line(line: &str) -> Option<Self> {
        let opens = |starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
        let has_passed = opens(&["ok ", "ok\t", "--- PASS", "PASS ", "PASSED "]) || line.contains(".hurl: Success");
        let has_failed =
            opens(&["not ok ", "--- FAIL", "FAIL ", "FAIL\t", "FAILED "]) || line.contains(".hurl: Failure");
        (has_passed || has_failed).then(|| Self::one(has_passed))
    }
}

fn number(text: &str) -> Option<usize> {
    Some(text.parse::<u32>().ok()? as usize)
}

fn is_key(key: &str, phrases: Phrases) -> bool {
    is_among(&key.to_ascii_lowercase().replace(['_', '-'], ""), phrases)
}

fn value(table: &Node, keys: Phrases) -> Option<&Node> {
    table.entries().find(|(key, _)| is_key(key, keys)).map(|(_, node)| node)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_read_within_the_bounds_of_all_xml() {
        let passed = |namespaces: usize| {
            let declared: String = (0..namespaces).map(|number| format!(" xmlns:a{number}='b'")).collect();
            Tally::of("junit.xml", &format!("<testsuite tests='2'{declared}/>")).map(|tally| tally.passed)
        };
        assert_eq!([passed(1), passed(501)], [Some(2), None]);
    }
}

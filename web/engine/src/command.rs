//! The command that gives a verdict's or a review's hash again.

use assessor_core::change::Task;
use assessor_core::{HistoryMode, Report};

use crate::Grading;
use crate::opening::Opened;

/// `path` names the repository on the reader's disk. Without one, the report's own subject does.
pub fn reproducing(report: &Report, path: Option<&str>) -> String {
    let (subject, verdict) = (&report.subject, &report.verdict);
    let mut words = vec!["assessor".to_owned()];
    match (path, &subject.origin, &subject.commit) {
        (None, Some(origin), Some(commit)) => words.extend([operand(origin), "--rev".to_owned(), quoted(commit)]),
        _ => words.push(operand(path.unwrap_or(&subject.name))),
    }
    words.push(format!("--spec {} --threshold {}", quoted(&verdict.spec), verdict.threshold));
    words.extend((verdict.history == HistoryMode::Unavailable).then(|| "--no-history".to_owned()));
    words.extend(verdict.options.untracked.then(|| "--untracked".to_owned()));
    words.extend(verdict.options.no_config.then(|| "--no-config".to_owned()));
    words.join(" ")
}

pub fn reviewing_plan(plan: &str, opened: Option<&Opened>) -> String {
    match opened {
        Some(opened) => format!("assessor plan {} --repo {}", operand(plan), repository(opened)),
        None => format!("assessor plan - < {}", operand(plan)),
    }
}

pub fn reviewing_change(opened: &Opened, revisions: &str, task: Option<&Task>) -> String {
    let mut words = vec![format!("assessor diff --repo {}", repository(opened))];
    words.extend((!revisions.is_empty()).then(|| quoted(revisions.trim_start_matches('-'))));
    words.extend(task.map(|task| format!("--task {}", operand(&task.name))));
    words.join(" ")
}

/// `None` for a repository on GitHub, whose history the page does not have as a clone does.
pub fn grading(grading: Grading, opened: &Opened) -> Option<String> {
    let name = match grading {
        Grading::Properties => "properties",
        Grading::Readiness => "readiness",
    };
    Some(format!("assessor {name} {}", operand(opened.path.as_deref()?)))
}

fn repository(opened: &Opened) -> String {
    operand(opened.path.as_deref().unwrap_or(&opened.snapshot.subject.name))
}

fn operand(name: &str) -> String {
    if name.is_empty() || name.starts_with('-') { quoted(&format!("./{name}")) } else { quoted(name) }
}

/// One word for a POSIX shell. Names come from strangers' files and links, and the command is made to be pasted.
fn quoted(text: &str) -> String {
    let printable: String = text.chars().filter(|character| !character.is_control()).collect();
    shlex::try_quote(&printable).unwrap_or_default().into_owned()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn a_name_stays_one_operand() {
        assert_eq!(operand("ledger-main.zip"), "ledger-main.zip");
        assert_eq!(operand("--json"), "./--json");
        assert_eq!(operand("a; $(b)\n.zip"), "'a; $(b).zip'");
    }
}

//! `assessor verify VERDICT [SUBJECT]`.

use std::path::Path;

use assessor_core::render::printable;
use assessor_core::{Error, HistoryMode, Release, Report};

use super::Exit;
use crate::arguments::{Earlier, Input, Rules, Verify};
use crate::console;
use crate::subject::{self, Subject};

pub fn run(asked: &Verify) -> Result<Exit, Error> {
    let saved = read(&asked.verdict)?;
    let verdict = &saved.verdict;
    let rules = Rules {
        spec: Some(Release::named(&verdict.spec)?),
        threshold: Some(verdict.threshold),
        no_config: verdict.options.no_config,
    };
    let input = Input {
        rev: asked.rev.clone(),
        untracked: verdict.options.untracked && asked.rev.is_none(),
        no_history: verdict.history == HistoryMode::Unavailable,
        require_history: false,
    };
    let subject = Subject::locate(&asked.subject)?;
    let assessed = console::patiently("Assessing again", || subject.assess(&rules, &input, &Earlier::default()))?;
    assessed.notes.iter().for_each(console::note);
    let differences = differences(&saved, &assessed.report);
    let (heading, details) = if differences.is_empty() {
        (format!("Match: {} under {}, hash {}.", verdict.badge_name(), verdict.spec, saved.hash), verdict.caveats())
    } else {
        (
            format!("No match: the verdict says {}, and this run gives {}.", verdict.hash(), assessed.report.hash),
            differences.clone(),
        )
    };
    if saved.findings.is_empty() && !saved.are_findings_intact() {
        console::note(&"the verdict does not list its findings; its hash covers them, and only that was compared");
    }
    let details: String = details.iter().map(|detail| format!("  • {}\n", printable(detail))).collect();
    console::print(&format!("{heading}\n{details}"))?;
    Ok(Exit::of(differences.is_empty()))
}

fn read(given: &Path) -> Result<Report, Error> {
    let is_link = |text: &&str| (text.contains('#') || text.starts_with("v1.") && text.len() > 255) && !given.exists();
    given.to_str().filter(is_link).map_or_else(|| subject::read_verdict(given), Report::from_permalink)
}

fn differences(saved: &Report, rerun: &Report) -> Vec<String> {
    let edits = [
        (!saved.is_hash_intact()).then_some("The verdict was edited: it does not match its own hash."),
        (!saved.findings.is_empty() && !saved.are_findings_intact()).then_some("The verdict's findings were edited."),
    ];
    let mut differences: Vec<String> =
        edits.into_iter().flatten().map(str::to_owned).chain(saved.verdict.differences(&rerun.verdict)).collect();
    let other_commit = saved
        .subject
        .commit
        .as_ref()
        .filter(|commit| rerun.subject.commit.as_ref().is_some_and(|present| present != *commit));
    if let Some(commit) = other_commit.filter(|_| !differences.is_empty()) {
        differences.push(format!("The verdict is of another commit. To assess that one, add --rev {commit}"));
    }
    differences
}

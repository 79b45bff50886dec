//! Whether CI blocks on a mutation score, and on how high a one.

use crate::automation::checks::{CHORES, Kind};
use crate::automation::words::program_name;
use crate::collections::Set;
use crate::evidence::Role;
use crate::evidence::ci::Run;
use crate::review::properties::Observation;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::settings::Setting;
use crate::review::words::{Phrases, Words, is_among};
use crate::wording::quote;

const LEAST_OVERALL: u32 = 65;
const LEAST_OF_CHANGES: u32 = 70;
const REMEDY: &str = "Make CI block on a mutation score of at least 65% overall and 70% of changes.";
/// Testers that the rubric does not list.
const OTHER_TESTERS: Phrases = "pitest*|cosmic ray exec|cr rate|go mutesting|mutatest|dotnet stryker|muter|mut py";
const SUBJECT: Phrases = "mutation*|mutant*|mutmut|stryker*|infection|gremlins|pitest|cosmic|cr rate|msi";
const THRESHOLD_KEYS: Phrases =
    "break|breakat|min|minimum|minmsi|minscore|threshold|mutationthreshold|efficacy|under|lt|ge|floor|required|overall";
const OF_CHANGES: Phrases = "since|diff|changed|changes";
/// These fail on any mutant that survives, unless they are told otherwise.
const STRICT_TESTERS: Phrases = "cargo mutants|mutant run";

#[derive(PartialEq)]
struct Threshold {
    percent: u32,
    is_of_changes: bool,
    file: String,
    line: u32,
}

/// Notes the gate or its absence, and tells whether it is high enough.
pub fn judge(survey: &Survey<'_>, judgement: &mut Judgement) -> bool {
    let Some(run) = survey.gates.runs.iter().find(|run| is_tester(run)) else {
        return judgement.need(None, "CI blocks on no mutation score.", REMEDY);
    };
    let thresholds = thresholds(survey, run);
    if thresholds.is_empty() {
        let message = format!("CI runs {}, but no score is set below which it fails.", quote(&run.command()));
        judgement.blame(Observation::at_run(run, message), REMEDY);
        return false;
    }
    let least = |threshold: &Threshold| if threshold.is_of_changes { LEAST_OF_CHANGES } else { LEAST_OVERALL };
    let (enough, low): (Vec<_>, Vec<_>) = thresholds.iter().partition(|found| found.percent >= least(found));
    let describe = |found: &Threshold| {
        let scope = if found.is_of_changes { "of changes" } else { "overall" };
        Observation::at(&found.file, found.line, format!("The mutation gate asks for {}% {scope}.", found.percent))
    };
    enough.into_iter().take(2).for_each(|found| judgement.credit(describe(found)));
    !judgement.object(low.into_iter().map(describe), REMEDY)
}

fn is_tester(run: &Run) -> bool {
    let words = Words::of_all(&run.command());
    let is_unlisted =
        words.has(OTHER_TESTERS) && !words.has("install") && !CHORES.contains(&program_name(&run.words[0]));
    run.check == Some(Kind::Mutation) || is_unlisted
}

/// Those on CI's commands, which win over those in settings and scripts.
fn thresholds(survey: &Survey<'_>, tester: &Run) -> Vec<Threshold> {
    let commands = survey.gates.runs.iter().map(|run| (run, run.command()));
    let about = commands.filter(|(_, command)| Words::of_all(command).has(SUBJECT));
    let distinct: Set<_> = about.map(|(run, command)| (&run.place.file, run.place.line, command)).collect();
    let mut found: Vec<_> = distinct.iter().flat_map(|(file, line, command)| on_line(file, *line, command)).collect();
    if found.iter().all(|threshold| threshold.is_of_changes) {
        let is_read = |setting: &&Setting<'_>| match setting.file.role {
            Role::Source | Role::Ci => survey.gates.in_ci.files.contains(setting.path()),
            _ => !setting.file.is_aside,
        };
        found.extend(survey.settings.iter().filter(is_read).flat_map(in_setting));
    }
    if found.is_empty() && Words::of_all(&tester.command()).has(STRICT_TESTERS) {
        found.push(Threshold {
            percent: 100,
            is_of_changes: false,
            file: tester.place.file.clone(),
            line: tester.place.line,
        });
    }
    found.dedup();
    found
}

/// A file that is named for mutation is all about it. In another, only the lines near a mention are.
fn in_setting(setting: &Setting<'_>) -> Vec<Threshold> {
    const NEAR_LINES: u32 = 6;
    let is_all_about_it = Words::of(setting.path()).has(SUBJECT);
    let (mut found, mut mention) = (Vec::new(), None);
    for (number, line) in setting.active_lines() {
        let words = Words::of_all(line);
        if words.has(SUBJECT) {
            mention = Some(number);
        } else if words.has("cov|coverage") || line.starts_with('[') {
            mention = None;
        }
        if is_all_about_it || mention.is_some_and(|at| number - at <= NEAR_LINES) {
            found.extend(on_line(setting.path(), number, line));
        }
    }
    found
}

/// Each number that closely follows a word for a lower limit, as in `"break": 70` or `--min-msi=70`. Beside
/// such a word, `--changed 70` is a limit too.
fn on_line(file: &str, line: u32, text: &str) -> Vec<Threshold> {
    const MOST_WORDS_BETWEEN: usize = 2;
    let spaced = text.to_ascii_lowercase().replace(" < ", " lt ").replace(">=", " ge ");
    let words: Vec<&str> = spaced
        .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.')
        .filter(|word| !word.is_empty())
        .collect();
    let names_limit = words.iter().any(|word| is_among(word, THRESHOLD_KEYS));
    let found = words.iter().enumerate().filter_map(|(index, word)| {
        let before = &words[index.saturating_sub(MOST_WORDS_BETWEEN + 1)..index];
        let label = || before.iter().rev().take_while(|word| percent(word).is_none());
        let is_limit =
            label().any(|word| is_among(word, THRESHOLD_KEYS) || names_limit && is_among(word, "changed|changes"));
        let is_colour = before.last().is_some_and(|word| is_among(word, "high|low|mcover"));
        let percent = percent(word).filter(|_| is_limit && !is_colour)?;
        Some((percent, label().any(|word| is_among(word, OF_CHANGES))))
    });
    let found: Vec<_> = found.collect();
    let is_all_of_changes = found.len() == 1 && words.iter().any(|word| is_among(word, OF_CHANGES));
    let threshold = |(percent, of_changes)| Threshold {
        percent,
        is_of_changes: of_changes || is_all_of_changes,
        file: file.to_owned(),
        line,
    };
    found.into_iter().map(threshold).collect()
}

/// `70`, `70.5` or `0.7`. A bare 0 or 1 is a count or an exit status.
fn percent(word: &str) -> Option<u32> {
    match word.split_once('.').unwrap_or((word, "")) {
        ("0", fraction) if !fraction.is_empty() => format!("{fraction:0<2}").get(..2)?.parse().ok(),
        (whole, _) => whole.parse().ok().filter(|percent| (2..=100).contains(percent)),
    }
}

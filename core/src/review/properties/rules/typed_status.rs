//! R2: a status that was typed in earns nothing, and one that calls a stub done costs.

use super::Effect::{EarnsNothing, Lowers};
use super::unrecorded_run::is_hedged;
use super::{Breach, Effects, Rule};
use crate::collections::{Map, Set};
use crate::evidence::File;
use crate::language::Function;
use crate::path;
use crate::review::properties::Property::{Defended, Executable, Verifiable};
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::source::is_shipped;
use crate::review::properties::survey::statements::Statement;
use crate::review::words::{Phrases, Words, is_among};
use crate::review::{Check, Severity};
use crate::spelling::name_parts;
use crate::wording::quote;

const CALLED_DONE: Effects = &[(Verifiable, Lowers), (Defended, Lowers)];
const TYPED_BADGE: Effects = &[(Verifiable, EarnsNothing)];
const TYPED_STATE: Effects = &[(Executable, EarnsNothing)];
const DONE: Phrases = "done|complete|completed|implemented|finished|shipped|delivered|production ready|fully working|\
    fully functional";
const ALL_DONE: Phrases = "feature complete|all features|all requirements|all use cases|everything|fully implemented|\
    implementation is complete|implementation complete|production ready|main feature|core feature*";
const NOT_DONE: Phrases = "stub*|placeholder|pending|partial*|in progress|yet|remaining|unimplemented|isn t";
const BADGE_SUBJECTS: Phrases = "test|tests|build|coverage|ci|mutation";
/// Words that say nothing of which feature a function is.
const PLAIN_WORDS: Phrases = "get|set|run|handle|do|make|main|index|lib|mod|init|util*|core|process|service|handler";
/// In a larger one, a name of one word is too likely to be mentioned by chance.
const MOST_FUNCTIONS_OF_A_SMALL_PROJECT: usize = 100;
const MOST_CLAIMS_OF_A_WORD: usize = 256;
/// Where one function in this many is a stub, a word on the whole project is about it.
const FUNCTIONS_PER_MAIN_STUB: usize = 25;

pub static RULE: Rule = Rule {
    check: Check {
        id: "R2",
        title: "A typed-in status earns nothing",
        why: "A fixed badge or a status in front matter earns nothing. A feature that is called done while its \
            code is a stub lowers Verifiable and Defended.",
        severity: Severity::Warning,
    },
    fix: "Let a run set the status: finish the work, or say that it is not done.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let badges = survey.governing().flat_map(|page| {
        let fixed = page.links.iter().filter(|link| link.is_image && is_fixed_badge(&link.target));
        fixed.map(|link| Breach::new(page.path, link.line, TYPED_BADGE, "This badge is typed in, and no run sets it."))
    });
    let is_recorded = survey.records.iter().any(|record| record.is_borne_out);
    let states = survey.pages.iter().filter(|_| !is_recorded).filter_map(|page| {
        Some(Breach::new(page.path, page.declared_green()?, TYPED_STATE, "This green was typed in, and earns nothing."))
    });
    stubs_called_done(survey).into_iter().chain(badges).chain(states).collect()
}

fn is_fixed_badge(address: &str) -> bool {
    address.split_once("/badge/").is_some_and(|(_, badge)| {
        let words = Words::of(&badge.replace("%20", " "));
        words.starts_with(BADGE_SUBJECTS) && (words.has("passing|passed|pass") || badge.contains("%25"))
    })
}

/// Something that calls work done, and the stems of the words that say which.
struct Claim {
    source: String,
    stems: Set<String>,
    is_of_all: bool,
}

fn stubs_called_done(survey: &Survey<'_>) -> Vec<Breach> {
    let stubs = &survey.source.stubs;
    let claims = if stubs.is_empty() { Vec::new() } else { claims(survey) };
    let mut by_stem = Map::<&str, Vec<&Claim>>::default();
    for claim in &claims {
        claim.stems.iter().for_each(|stem| by_stem.entry(stem).or_default().push(claim));
    }
    let shipped = survey.evidence.files.source().filter(|(file, _)| is_shipped(file));
    let functions: usize = shipped.map(|(_, code)| code.functions.len()).sum();
    let is_slight = stubs.len() * FUNCTIONS_PER_MAIN_STUB >= functions;
    let least_stems = if functions > MOST_FUNCTIONS_OF_A_SMALL_PROJECT { 2 } else { 1 };
    let of_all = claims.iter().find(|claim| claim.is_of_all && is_slight);
    let naming = |name: &str| {
        let stems = stems_of(&name_parts(name).collect::<Vec<_>>().join(" "));
        // In a small project the names are few, so one shared word is no accident.
        let names_it = |claim: &&Claim| is_slight || stems.len() >= least_stems && stems.is_subset(&claim.stems);
        stems
            .iter()
            .filter_map(|stem| by_stem.get(stem.as_str()))
            .flat_map(|claims| claims.iter().take(MOST_CLAIMS_OF_A_WORD))
            .copied()
            .find(names_it)
    };
    let breach = |&(file, stub): &(&File, &Function)| {
        let claim = naming(&stub.name).or_else(|| naming(path::stem(&file.path)).filter(|_| is_slight)).or(of_all)?;
        let message = format!("{} is only a stub, but {} calls it done.", quote(&stub.name), claim.source);
        Some(Breach::new(&file.path, stub.line, CALLED_DONE, message))
    };
    stubs.iter().filter_map(breach).collect()
}

fn claims(survey: &Survey<'_>) -> Vec<Claim> {
    let pages = survey.in_force();
    let in_front_matter = pages.clone().filter_map(|page| {
        let status =
            page.front_matter.get("status").filter(|status| status.texts().any(|text| Words::of(text).is(DONE)))?;
        let stems = stems_of(&format!("{} {}", path::stem(page.path), page.title().map_or("", |title| &title.text)));
        Some(Claim { source: quote(&format!("{}:{}", page.path, status.line)), stems, is_of_all: false })
    });
    let written = pages.flat_map(|page| {
        page.statements.iter().filter(|statement| calls_done(page, statement)).map(|statement| {
            let is_bare =
                statement.labelled().is_some_and(|(label, rest)| label.has("status|state") && rest.starts_with(DONE));
            let topic = statement.heading.filter(|_| is_bare).map_or("", |heading| &page.statements[heading].text);
            let is_on_top = statement.is_on_top() || page.is_under(statement, "status");
            Claim {
                source: quote(&format!("{}:{}", page.path, statement.line)),
                stems: stems_of(&format!("{} {topic}", statement.text)),
                is_of_all: statement.words.has(ALL_DONE) || is_on_top && (is_bare || statement.words.is(DONE)),
            }
        })
    });
    let mut subjects: Vec<&str> = survey.commit_subjects().collect();
    subjects.retain(|subject| Words::of(subject).has(DONE) && !Words::of(subject).has(NOT_DONE));
    subjects.sort_unstable();
    let committed = subjects.into_iter().map(|subject| Claim {
        source: format!("the commit {}", quote(subject)),
        stems: stems_of(subject),
        is_of_all: false,
    });
    written.chain(in_front_matter).chain(committed).collect()
}

fn calls_done(page: &Page<'_>, statement: &Statement) -> bool {
    let words = &statement.words;
    let is_marked = statement.tick == Some(true) || statement.text.contains(['✅', '✔', '✓']);
    let is_said = words.has(DONE) || page.is_under(statement, DONE);
    (is_marked || is_said && !is_hedged(page, statement)) && statement.tick != Some(false) && !words.has(NOT_DONE)
}

fn stems_of(text: &str) -> Set<String> {
    let words = Words::of_all(text);
    let telling: Vec<&str> =
        words.iter().filter(|word| !is_among(word, PLAIN_WORDS) && !is_among(word, DONE)).collect();
    Words::of(&telling.join(" ")).stems().map(str::to_owned).collect()
}

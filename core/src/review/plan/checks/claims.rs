//! Claims of having tried something, with no record of the trial.

use super::outside_software::has_version;
use super::{Raised, raise};
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::reading::{Block, Shape};
use crate::review::words::{Phrases, Words, code_spans, is_among, tokens};
use crate::review::{Check, Severity};

pub const UNPROVEN: Check = Check {
    id: "unproven-claim",
    title: "A claim has no evidence",
    why: "The work will be built on it, and nobody can repeat the trial or tell how old it is.",
    severity: Severity::Critical,
};

const TRIED: Phrases = "validated|tested|verified|measured|benchmarked|profiled|confirmed|reverse engineered|benchmarks show*|\
    benchmark show*|testing showed|tests showed|measurements show*|profiling show*";
/// Before the verb, these make it a wish, a condition or a denial.
const NOT_YET: Phrases = "will|must|should|shall|be|can|could|would|once|when|after|until|unless|if|before|ensure|verify|\
    confirm|check|not|t|never|no|nothing|needs|to do|whether|only";
const AUXILIARIES: Phrases =
    "have|has|had|ve|been|also|both|all|load|stress|smoke|manually|successfully|fully|thoroughly";
/// Where or how a trial was made. With one of these, a bare "tested" is in the past.
const TRIALS: Phrases = "staging|production|prod|prototype|spike|poc|proof of concept|curl|psql|locally|local|manual*|by hand|\
    live|real|sandbox|benchmark*|experiment*|load test*|yesterday|earlier|last week|last month";
const RECORD_LABELS: Phrases = "command|output|result*|date|evidence|ran|run|on|captured|recorded|observed";
const MONTHS: Phrases = "jan*|feb*|mar|march|apr*|may|jun*|jul*|aug*|sep*|oct*|nov*|dec|december";
const LONGEST_DATE_LINE: usize = 40;
const MOST_RECORD_BLOCKS: usize = 8;

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    let mut claims: Vec<_> =
        context.statements.iter().filter_map(|statement| Some((statement, claim(statement)?))).collect();
    claims.dedup_by_key(|(statement, _)| statement.passage);
    let concern = |(statement, verb): (&Statement<'_>, &str)| {
        let missing = missing_from(&record(context, statement.passage));
        let message = format!(
            "This claims a result that was validated, tested or measured, with no {} beside it.",
            missing.join(", no ")
        );
        let fix = "Add the command, its output and the date, or call it an assumption and plan to test it.";
        (!missing.is_empty()).then(|| raise(&UNPROVEN, statement.line_of(verb), message, fix))
    };
    claims.into_iter().filter_map(concern).collect()
}

/// The verb by which a sentence says that a trial has been made. "Input is validated" describes a design.
fn claim(statement: &Statement<'_>) -> Option<&'static str> {
    let Statement { block, words, text, .. } = statement;
    let verb = words.find(TRIED)?;
    let (before, rest) = words.split(verb)?;
    let cites_version = matches!(verb, "verified" | "confirmed") && has_version(text);
    if cites_version || before.has(NOT_YET) || block.ticked == Some(false) || block.is_heading() || text.ends_with('?')
    {
        return None;
    }
    let lead = before.iter().rev().find(|word| !is_among(word, AUXILIARIES)).unwrap_or_default();
    let link = rest.iter().nth(verb.split(' ').count()).unwrap_or_default();
    let (is_present, is_perfect) =
        (is_among(lead, "is|are|being|gets|get"), before.iter().rev().take(3).any(|word| word == "been"));
    let is_figure = is_among(verb, "measured|benchmarked|profiled")
        && rest.iter().take(6).any(|word| word.starts_with(char::is_numeric));
    let names_trial = Words::of_all(text).has(TRIALS);
    let is_past = match lead {
        "we" | "i" => true,
        _ if block.field.is_condition() => lead == "already" && names_trial,
        "already" | "previously" => {
            names_trial || !before.has("is|are") && verb != "validated" || is_among(link, "via|against|that")
        }
        _ if is_perfect || is_among(lead, "was|were") => verb != "confirmed" || names_trial,
        _ if is_present => is_figure && link == "at",
        _ if verb.ends_with(['*', 'd']) && verb.contains("show") => true,
        _ => {
            let is_report = statement.checkpoint.is_none()
                && (is_among(link, "via|against") || lead.is_empty() && is_among(link, "that|with|on"));
            is_figure && is_among(link, "at|in|on")
                || is_report
                || verb == "reverse engineered"
                || names_trial && is_among(link, "via|against|on|in|with|locally|manually|by|using")
        }
    };
    is_past.then_some(verb)
}

/// The claim's block, and those after it that give its evidence.
fn record<'a>(context: &Context<'a>, passage: usize) -> Vec<&'a Block> {
    let claim = context.passages[passage].0;
    let belongs = |block: &&Block| {
        let is_labelled = Words::of(&block.text).starts_with(RECORD_LABELS)
            || block.text.ends_with(':')
            || block.text.len() < LONGEST_DATE_LINE && has_date(&block.text);
        !block.is_heading() && (block.shape == Shape::Code || block.depth > claim.depth || is_labelled)
    };
    let following = context.passages[passage + 1..].iter().map(|(block, _)| *block).take(MOST_RECORD_BLOCKS);
    std::iter::once(claim).chain(following.take_while(belongs)).collect()
}

fn missing_from(record: &[&Block]) -> Vec<&'static str> {
    let (code, prose): (Vec<&Block>, Vec<&Block>) = record.iter().partition(|block| block.shape == Shape::Code);
    let spans: Vec<&str> = prose.iter().flat_map(|block| code_spans(&block.text)).collect();
    let code_lines = code
        .iter()
        .flat_map(|block| block.text.lines())
        .filter(|line| !line.trim().is_empty() && !has_only_date(line))
        .count();
    let says = |phrases| prose.iter().any(|block| Words::of(&block.text).has(phrases));
    let runs_inline = spans.iter().any(|span| span.contains([' ', '/']));
    let has_command = code_lines > 0 || runs_inline || says("command");
    let has_output = code_lines + usize::from(runs_inline) > 1
        || spans.len() > 1
        || says("output|result|printed|prints|returned|gave|reported|showed|passed")
        || prose.iter().any(|block| block.text.contains('→') || block.text.contains("->"));
    let parts =
        [("command", has_command), ("output", has_output), ("date", record.iter().any(|block| has_date(&block.text)))];
    parts.into_iter().filter(|(_, is_there)| !is_there).map(|(part, _)| part).collect()
}

fn has_only_date(line: &str) -> bool {
    line.starts_with('#') && has_date(line)
}

fn has_date(text: &str) -> bool {
    let is_year =
        |part: &str| part.len() == 4 && part.starts_with("20") && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_numeric_date = |token: &str| {
        let parts: Vec<&str> = token.split(['-', '/', '.', 'T']).take(3).collect();
        parts.len() == 3
            && parts.iter().all(|part| part.parse::<u16>().is_ok())
            && (is_year(parts[0]) || is_year(parts[2]))
    };
    tokens(text).any(is_numeric_date) || tokens(text).any(is_year) && Words::of(text).has(MONTHS)
}

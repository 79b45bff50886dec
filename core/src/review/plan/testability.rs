//! Whether a criterion says something that can be observed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::card::Card;
use crate::review::words::{Phrases, Words, code_spans, is_among, tokens};

/// Words on which two people could disagree.
const SUBJECTIVE: Phrases = "correctly|properly|gracefully|appropriate*|reasonabl*|acceptabl*|adequate*|sufficient*|\
    as expected|as intended|as needed|user friendly|intuitive*|seamless*|smooth*|robust*|performant|efficient*|scalable|\
    maintainable|readable|elegant*|polished|nice*|good|great|better|improved|faster|fast|quickly|snappy|easy|easier|\
    easily|high quality|best practice*|production ready|sensibl*|sane|solid|helpful|feels|well|happy|satisfied|\
    comprehensive*|thorough*|proper|modern|optimi*|usable|fine|meaningful|cleaner|simpler|tidy";
/// Endings that say only that the work happened.
const HOLLOW: Phrases = "works|work|working|done|complete|completed|finished|ready|implemented|handled|supported|\
    in place|functional|clean|secure|reliable|reliably|stable|correct|right|ok|clear|simple|consistent|responsive";
const CONVENTIONAL: Phrases = "convention*|guideline*|standards|house style|style guide|idiomatic|existing pattern*|\
    established pattern*|project s|repo s|repository s|team s|the usual|project style|existing style|project standard|repo standard";
const OUTCOMES: Phrases = "return*|respond*|exit*|print*|show*|display*|render*|contain*|list*|pass|passes|fail*|reject*|\
    exist*|equal*|match*|emit*|write*|writes|log|logs|redirect*|raise*|throw*|compile*|succeed*|appear*|includ*|creat*|\
    produc*|output*|send*|receive*|store*|persist*|report*|build|builds|load|loads|run|runs|green";
/// Words of a convention's name that do not say what it is about.
const NO_TOPIC: Phrases =
    "conve|guide|stand|hous|idiom|patte|estab|proje|repo|team|usual|follo|match|confo|cod|adher|meet|consi";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum VagueReason {
    CriterionWording,
    /// It leans on a convention that the card does not record.
    TierAbsence,
}

impl VagueReason {
    pub fn name(self) -> &'static str {
        match self {
            Self::CriterionWording => "criterion-wording",
            Self::TierAbsence => "tier-absence",
        }
    }
}

/// Nothing for a testable criterion. One clause that can be observed is enough.
pub fn judge(text: &str, card: Option<&Card>) -> Option<VagueReason> {
    let words = Words::of(text);
    let is_vague = words.has(SUBJECTIVE) || words.has(CONVENTIONAL) || is_hollow(&words) || is_bare(text);
    if !is_vague || has_measure(text) || clauses(text).any(is_observable) {
        return None;
    }
    let is_absent = words.has(CONVENTIONAL) && card.is_some_and(|card| !card.covers(&topics(&words)));
    Some(if is_absent { VagueReason::TierAbsence } else { VagueReason::CriterionWording })
}

/// Whether most of its letters are outside the Latin alphabet, so that no list here can judge it.
pub fn is_foreign(text: &str) -> bool {
    let letters = || text.split('`').step_by(2).flat_map(str::chars).filter(|letter| letter.is_alphabetic());
    letters().filter(|letter| *letter > 'ɏ').count() * 4 > letters().count()
}

fn is_hollow(words: &Words) -> bool {
    let mut ending = words.iter().rev();
    let last = ending.next().unwrap_or_default();
    let is_stated_so = words
        .split("is|are|remains|looks")
        .is_some_and(|(_, rest)| rest.iter().nth(1).is_some_and(|word| is_among(word, HOLLOW)));
    is_among(last, HOLLOW)
        || is_stated_so && words.iter().count() < 9
        || words.has("in place|works end to end|everything works|handles errors|handle errors|handles edge cases|no bugs|no issues|no regressions")
}

/// A word or two that name a topic and say nothing of it.
fn is_bare(text: &str) -> bool {
    !text.contains(['`', '/']) && !is_foreign(text) && tokens(text).count() < 3 && !Words::of(text).has("pass*|fail*")
}

/// A number, a quotation, or a command to run.
fn has_measure(text: &str) -> bool {
    let is_quantity = |token: &str| {
        token.trim_start_matches(['<', '>', '=', '≤', '≥', '~', '$']).starts_with(|first: char| first.is_ascii_digit())
    };
    let is_command = |span: &str| span.contains(' ') && span.starts_with(char::is_lowercase);
    tokens(text).skip(1).any(is_quantity) || text.contains(['"', '“']) || code_spans(text).any(is_command)
}

fn clauses(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', '→', ',']).flat_map(|part| part.split(" and ")).flat_map(|part| part.split(". "))
}

fn is_observable(clause: &str) -> bool {
    let words = Words::of(clause);
    let has_outcome = words.iter().skip(usize::from(!clause.contains('`'))).any(|word| is_among(word, OUTCOMES));
    has_outcome && !words.has(SUBJECTIVE) && !words.has(CONVENTIONAL) && !is_hollow(&words)
}

/// What the convention is about: the word before it, as in "logging conventions", or else the sentence's own words.
fn topics(words: &Words) -> Vec<&str> {
    let stems: Vec<_> = words.stems().collect();
    let is_topic = |stem: &&str| !is_among(stem, NO_TOPIC);
    let named = stems.windows(2).find(|pair| is_among(pair[1], "conve|guide|stand|patte")).map(|pair| pair[0]);
    named.filter(is_topic).map_or_else(|| stems.iter().copied().filter(is_topic).collect(), |topic| vec![topic])
}

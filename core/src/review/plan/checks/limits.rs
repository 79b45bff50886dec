//! Caps and limits that leave open what they count, or when.

use super::{Raised, raise};
use crate::review::plan::context::{Context, Statement};
use crate::review::plan::testability::is_foreign;
use crate::review::words::{Phrases, Words, is_among, number};
use crate::review::{Check, Severity};

pub const UNDEFINED: Check = Check {
    id: "undefined-limit",
    title: "A limit does not say what is counted, and when",
    why: "The code and its test will each count in their own way.",
    severity: Severity::Warning,
};

const LIMITS: Phrases = "cap|caps|capped|limit|limits|limited|quota|ceiling";
/// These set a limit only in a criterion. Elsewhere they describe.
const BOUNDS: Phrases = "at most|no more than|maximum|max";
const MOMENTS: Phrases = "per|each|every|within|at a time|at once|at any|concurrent*|simultaneous*|in flight|before|after|\
    when|while|during|in total|window|counted|measured|daily|hourly|monthly|lifetime|returns|shows|lists|default*|a minute|\
    an hour|a day|a second|min|sec";
/// A size or a time needs no moment at which to count it.
const UNITS: Phrases = "char*|byte*|kb|mb|gb|kib|mib|gib|ms|s|second*|minute*|hour*|day*|px|pixel*|line*|percent|level*|digit*|word*|commit*";
const NOT_COUNTED: Phrases = "a|an|the|is|are|be|and|or|of|at|to|in|on|for|with|by|per|so|as|if|it|hard|soft|rate|global|add|set|\
    apply|enforce*|appli*|respect*|must|should|will|has|have|when|max|maximum|usage|there|total";
const MOST_WORDS_TO_NUMBER: usize = 6;

pub fn check(context: &Context<'_>) -> Vec<Raised> {
    context
        .commitments()
        .filter(|statement| !statement.block.is_heading() && !is_foreign(statement.text))
        .filter_map(undefined)
        .collect()
}

fn undefined(statement: &Statement<'_>) -> Option<Raised> {
    let (words, is_condition) = (&statement.words, statement.block.field.is_condition());
    let phrase = words.find(LIMITS).or_else(|| words.find(BOUNDS).filter(|_| is_condition))?;
    let (before, from_limit) = words.split(phrase)?;
    let after: Vec<&str> = from_limit.iter().skip(phrase.split(' ').count()).take(MOST_WORDS_TO_NUMBER + 2).collect();
    let is_amount = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_digit()) || *word != "one" && number(word).is_some()
    };
    let place = after.iter().take(MOST_WORDS_TO_NUMBER).position(is_amount);
    let leading = before.iter().rev().take(2).any(|word| is_amount(&word));
    let is_status = place.is_some_and(|place| {
        after[..place].iter().any(|word| is_among(word, "get*|receiv*|return*|http|status|exceed*|respon*"))
    });
    if is_status || place.is_none() && !leading && !(is_condition && phrase == "capped") {
        return None;
    }
    let is_sized = words.iter().any(|word| is_among(word.trim_start_matches(char::is_numeric), UNITS) && word != "s")
        || statement.text.contains('%');
    let is_noun = |word: &str| !is_among(word, NOT_COUNTED) && !is_among(word, MOMENTS) && !is_amount(&word);
    let says_what = after.iter().take(place.map_or(0, |place| place + 2)).copied().any(is_noun)
        || before.iter().rev().take(2).any(is_noun);
    let says_when = Words::of_all(statement.text).has(MOMENTS);
    let missing = match (says_what, says_when) {
        _ if is_sized && !words.has("per") => return None,
        (true, true) => return None,
        (true, false) => "when it is counted",
        (false, true) => "what is counted",
        (false, false) => "what is counted, or when",
    };
    let fix = "Name the unit and the moment, as in `100 requests per key per minute, counted on arrival`.";
    Some(raise(&UNDEFINED, statement.line_of(phrase), format!("This cap or limit does not say {missing}."), fix))
}

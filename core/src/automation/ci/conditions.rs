//! Conditions on jobs and steps, decided as far as the kind of event decides them.

use super::Trigger;
use crate::automation::embedded::{Piece, pieces};
use crate::automation::words::has_part;
use crate::rubric::Term;

const MOST_PIECES: usize = 400;
const RELEASE_WORDS: &[&str] = &["release", "releases"];

pub const TERMS: &[Term] = &[Term::List("parts of the names of release branches", RELEASE_WORDS)];

/// The variables that an event sets. A value that ends in `*` is known only up to there.
pub type Event<'a> = &'a [(&'a str, &'a str)];

/// When a condition can hold, given the events that count as a change.
pub fn trigger(condition: &str, changes: &[Event<'_>]) -> Trigger {
    if holds(condition, &[]) == Some(false) {
        return Trigger::Never;
    }
    Trigger::on_change_if(changes.iter().any(|event| holds(condition, event) != Some(false)))
}

/// Whether a list of branches names some, and only those of releases.
pub fn only_releases<'a>(branches: impl Iterator<Item = &'a str>) -> bool {
    let mut branches = branches.peekable();
    branches.peek().is_some() && branches.all(|branch| has_part(branch, RELEASE_WORDS) && !branch.contains('|'))
}

/// `None` where the event does not settle it.
pub fn holds(condition: &str, event: Event<'_>) -> Option<bool> {
    let bare = condition.trim().trim_start_matches("${{").trim_end_matches("}}").replace('!', " ¬");
    let pieces: Vec<Piece<'_>> = pieces(&bare).into_iter().map(|(_, piece)| piece).collect();
    if pieces.len() > MOST_PIECES { None } else { evaluate(&pieces, event) }
}

fn evaluate(pieces: &[Piece<'_>], event: Event<'_>) -> Option<bool> {
    use Piece::{Mark, Name, Text};
    for (operator, decisive) in [('|', true), ('&', false)] {
        if let Some((left, right)) = split(pieces, operator) {
            let sides = [evaluate(left, event), evaluate(right, event)];
            return if sides.contains(&Some(decisive)) { Some(decisive) } else { sides[0].and(sides[1]) };
        }
    }
    let value = |name: &str| event.iter().find(|(known, _)| *known == name).map(|(_, value)| *value);
    match pieces {
        [Name("false" | "False" | "0")] => Some(false),
        [Name("true" | "True")] => Some(true),
        [Name(name)] => Some(!value(name)?.is_empty()),
        // No person's change meets a condition that asks for a bot.
        [Name(_), Mark('='), Mark('='), Text(actor)] if actor.ends_with("[bot]") && !event.is_empty() => Some(false),
        [Name(name), Mark(sign @ ('=' | '¬')), Mark('='), other @ (Text(_) | Name("null"))] => {
            Some(equals(value(name)?, if let Text(text) = other { text } else { "" })? == (*sign == '='))
        }
        [Name(name), Mark('='), Mark('~'), ..] => value(name)?.is_empty().then_some(false),
        [Name("startsWith" | "contains"), Mark('('), Name(name), Mark(','), Text(start), Mark(')')] => {
            value(name).filter(|_| start.starts_with("refs/")).and_then(|value| equals(value, start))
        }
        [Mark('¬'), inner @ ..] => evaluate(inner, event).map(|holds| !holds),
        [Mark('('), inner @ .., Mark(')')] => evaluate(inner, event),
        _ => None,
    }
}

fn equals(value: &str, text: &str) -> Option<bool> {
    match value.strip_suffix('*') {
        Some(start) => (!text.starts_with(start) && !start.starts_with(text)).then_some(false),
        None => Some(value == text),
    }
}

/// The two sides of the first doubled `operator` outside parentheses.
fn split<'p, 'a>(pieces: &'p [Piece<'a>], operator: char) -> Option<(&'p [Piece<'a>], &'p [Piece<'a>])> {
    let mut depth = 0;
    let at = pieces.windows(2).position(|pair| {
        depth += i32::from(pair[0] == Piece::Mark('(')) - i32::from(pair[0] == Piece::Mark(')'));
        depth == 0 && pair == [Piece::Mark(operator); 2]
    })?;
    Some((&pieces[..at], &pieces[at + 2..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_settles_only_what_it_knows() {
        let push: Event<'_> = &[("event", "push"), ("ref", "refs/heads/*")];
        for (condition, expected) in [
            ("${{ false && other }}", Some(false)),
            ("event != 'push' || (event == 'schedule')", Some(false)),
            ("!startsWith(ref, 'refs/tags/')", Some(true)),
            ("ref == 'refs/heads/main'", None),
            ("event == 'push' && !cancelled()", None),
        ] {
            assert_eq!(holds(condition, push), expected, "{condition}");
        }
    }
}

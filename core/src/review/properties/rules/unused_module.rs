//! R5: a module that serves no stated need, and that nothing calls.

use super::Effect::Lowers;
use super::{Breach, Effects, Rule};
use crate::collections::Set;
use crate::evidence::File;
use crate::path;
use crate::review::properties::Property::{Bounded, SelfDescribing};
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::gates::names;
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::source::is_shipped;
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};
use crate::spelling::name_parts;
use crate::wording::quote;

const EFFECTS: Effects = &[(SelfDescribing, Lowers), (Bounded, Lowers)];
/// To name a module here is to disown it.
const DISOWNING: Phrases = "out of scope|non goal*|not in scope|unused|no use";
const MOST_NAME_WORDS: usize = 4;

pub static RULE: Rule = Rule {
    check: Check {
        id: "R5",
        title: "A module needs a use",
        why: "No code imports or names a module, nothing starts it, and no document mentions it or what it \
            defines. It lowers Self-describing and Bounded.",
        severity: Severity::Warning,
    },
    fix: "Delete the module, or state the need that it serves and call it.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let is_alone = survey.evidence.files.iter().filter(|file| is_shipped(file)).count() < 2;
    if is_alone || survey.source.uncalled.is_empty() {
        return Vec::new();
    }
    let in_code = survey.in_force().flat_map(|page| &page.snippets).flat_map(|snippet| names(&snippet.text));
    let identifiers: Set<&str> = in_code.flat_map(|name| name.split(['.', ':'])).collect();
    let wanted: Set<String> = survey.source.uncalled.iter().map(|file| topic(file)).collect();
    let stated: Set<String> = survey.in_force().flat_map(|page| topics_in(page, &wanted)).collect();
    let unneeded = survey.source.uncalled.iter().filter(|file| {
        let mut defined = file.code.iter().flat_map(|code| {
            let functions = code.functions.iter().filter(|function| function.owner.is_none());
            functions.map(|function| &function.name).chain(code.classes.iter().map(|class| &class.name))
        });
        let is_shown =
            identifiers.contains(path::stem(&file.path)) || defined.any(|name| identifiers.contains(&**name));
        !is_shown && !stated.contains(&topic(file))
    });
    let breaches = unneeded.map(|file| {
        let message = format!("Nothing calls {}, and no document states a need for it.", quote(&file.path));
        Breach::new(&file.path, 1, EFFECTS, message)
    });
    breaches.collect()
}

/// The stems of the words of a module's name.
fn topic(file: &File) -> String {
    let words = Words::of(&name_parts(path::stem(&file.path)).collect::<Vec<_>>().join(" "));
    words.stems().collect::<Vec<_>>().join(" ")
}

fn topics_in(page: &Page<'_>, wanted: &Set<String>) -> Set<String> {
    let mut found = Set::default();
    let stating = page.statements.iter().filter(|said| !said.words.has(DISOWNING) && !page.is_under(said, DISOWNING));
    for statement in stating {
        let words = Words::of(&name_parts(&statement.text).collect::<Vec<_>>().join(" "));
        let stems: Vec<&str> = words.stems().collect();
        let phrases = (1..=MOST_NAME_WORDS).flat_map(|length| stems.windows(length)).map(|phrase| phrase.join(" "));
        found.extend(phrases.filter(|phrase| wanted.contains(phrase)));
    }
    found
}

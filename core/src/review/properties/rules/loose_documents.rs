//! R6: near-duplicate documents, absolute paths and unpinned outside sources.

use xxhash_rust::xxh3::xxh3_64;

use super::Effect::{Caps, Lowers};
use super::{Breach, Effects, Rule};
use crate::collections::{Map, Set};
use crate::document::kinds;
use crate::path;
use crate::review::properties::Property::{Auditable, Composable, SelfDescribing};
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::words::{Phrases, Words, tokens};
use crate::review::{Check, Severity};
use crate::spelling::is_one_of;
use crate::wording::quote;

const DUPLICATED: Effects = &[(Composable, Lowers), (Auditable, Lowers), (SelfDescribing, Caps)];
const LOOSE: Effects = &[(Composable, Caps), (Auditable, Caps), (SelfDescribing, Caps)];
const PHRASE_WORDS: usize = 3;
const LEAST_PHRASES: usize = 20;
/// Of the shorter document's phrases. The longer may be up to twice its size.
const LEAST_SHARED_PERCENT: usize = 70;
/// A phrase that more documents share is their template's.
const MOST_HOLDERS: usize = 8;
const HOMES: &[&str] = &["/home/", "/Users/", ":\\Users\\", ":/Users/"];
const STAND_IN_USERS: &[&str] =
    &["you", "your", "yourname", "username", "name", "me", "runner", "node", "app", "foo", "example", "linuxbrew"];
const MOVING_REFERENCES: &[&str] = &["main", "master", "HEAD", "develop", "trunk", "latest"];
const LIVE_DOCUMENTS: &[&str] = &["docs.google.com/", "notion.so/", "atlassian.net/wiki/"];
const AUTHORITY: Phrases = "source of truth|spec|specs|specification|requirements|defined in|defined at|defined by|\
    authoritative|canonical|normative|follow|follows|schema|contract|rules|standard";

pub static RULE: Rule = Rule {
    check: Check {
        id: "R6",
        title: "Documents must stand once, and stay put",
        why: "Two documents that are nearly the same lower Composable and Auditable, and cap Self-describing. A \
            path into someone's home folder, or an outside source at a moving address, caps all three.",
        severity: Severity::Warning,
    },
    fix: "Keep one copy of each document, use paths from the root, and pin outside sources.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let loose = survey.governing().flat_map(|page| [absolute_path(page), unpinned_source(survey, page)]);
    duplicates(survey).into_iter().chain(loose.flatten()).collect()
}

fn duplicates(survey: &Survey<'_>) -> Vec<Breach> {
    let pages: Vec<_> = survey.in_force().collect();
    let phrases: Vec<Set<u64>> = pages.iter().map(|page| phrases_of(page)).collect();
    let mut holders = Map::<u64, Vec<usize>>::default();
    let mut breaches = Vec::new();
    for (index, own) in phrases.iter().enumerate().filter(|(_, own)| own.len() >= LEAST_PHRASES) {
        let mut shared = Map::<usize, usize>::default();
        for phrase in own {
            let holders = holders.entry(*phrase).or_default();
            holders.iter().for_each(|other| *shared.entry(*other).or_default() += 1);
            holders.extend((holders.len() < MOST_HOLDERS).then_some(index));
        }
        let twin = shared.into_iter().find_map(|(other, shared)| {
            let (shorter, longer) = (own.len().min(phrases[other].len()), own.len().max(phrases[other].len()));
            let percent = shared * 100 / shorter;
            let is_alike = percent >= LEAST_SHARED_PERCENT && longer <= shorter * 2;
            (is_alike && are_rivals(pages[index], pages[other])).then_some((pages[other].path, percent))
        });
        breaches.extend(twin.map(|(twin, percent)| {
            let message = format!("This document shares {percent}% of its wording with {}.", quote(twin));
            Breach::new(pages[index].path, 1, DUPLICATED, message)
        }));
    }
    breaches
}

fn phrases_of(page: &Page<'_>) -> Set<u64> {
    let words: Vec<&str> = page.statements.iter().flat_map(|statement| statement.words.iter()).collect();
    words.windows(PHRASE_WORDS).map(|phrase| xxh3_64(phrase.join(" ").as_bytes())).collect()
}

/// Whether both claim one subject. Each agent, package and edition of a manual rightly has a copy of its own.
fn are_rivals(left: &Page<'_>, right: &Page<'_>) -> bool {
    let both = |is: &dyn Fn(&Page<'_>) -> bool| is(left) && is(right);
    let is_front_page = |page: &Page<'_>| is_one_of(path::stem(page.path), &["readme", "index"]);
    let has_one_name = path::name(left.path).eq_ignore_ascii_case(path::name(right.path));
    let is_parallel = has_one_name && path::folders(left.path).count() == path::folders(right.path).count();
    let is_for_own_reader = both(&|page| kinds::is_instruction(page.path) || path::stem(page.path).starts_with("llms"))
        || both(&is_front_page) && path::parent(left.path) != path::parent(right.path)
        || is_parallel && left.kind.max(right.kind) == Kind::Other
        || has_one_name && both(&|page| page.kind == Kind::Guide)
        || both(&|page| page.kind == Kind::Report);
    let titles = [left, right].map(|page| page.title().map(|title| title.words.as_str()));
    let [one, other] = [left, right].map(|page| path::stem(page.path).to_lowercase());
    let is_one_subject = titles[0] == titles[1] || one.contains(&other) || other.contains(&one);
    !is_for_own_reader && (is_one_subject || !both(&|page| page.kind == Kind::Other))
}

/// A README's code blocks show a user's own machine.
fn absolute_path(page: &Page<'_>) -> Option<Breach> {
    let is_personal = |token: &&str| {
        let rest = HOMES.iter().find_map(|home| token.split_once(home).filter(|(before, _)| is_root(before)));
        let user = rest.and_then(|(_, rest)| rest.split_once(['/', '\\'])).map_or("", |(user, _)| user);
        user.starts_with(char::is_alphabetic) && !is_one_of(&user.replace(['-', '_'], ""), STAND_IN_USERS)
    };
    let blocks = page.blocks().filter(|_| !matches!(page.kind, Kind::Readme | Kind::Guide));
    let in_blocks = blocks.flat_map(|block| (block.line..).zip(block.text.lines()));
    let (line, found) =
        mentions(page).chain(in_blocks).find_map(|(line, text)| Some((line, tokens(text).find(is_personal)?)))?;
    Some(Breach::new(page.path, line, LOOSE, format!("The absolute path {} is on one machine only.", quote(found))))
}

/// What may stand before a home folder: nothing, a drive, `file://` or a variable's name.
fn is_root(before: &str) -> bool {
    before.len() <= 1 && before != "." || before.starts_with("file:") || before.ends_with('=')
}

fn unpinned_source(survey: &Survey<'_>, page: &Page<'_>) -> Option<Breach> {
    let is_moving = |address: &&str| {
        let parts: Vec<&str> = address.split(['/', '#', '?']).collect();
        let reference = parts.iter().skip(3).position(|part| MOVING_REFERENCES.contains(part));
        let file = reference.map(|at| parts[at + 4..].join("/")).filter(|file| !file.is_empty());
        let is_outside = file.is_some_and(|file| !survey.evidence.files.exists(&file));
        address.starts_with("http") && (is_outside || LIVE_DOCUMENTS.iter().any(|host| address.contains(host)))
    };
    let relying = page.statements.iter().filter(|said| Words::of(&without_addresses(&said.text)).has(AUTHORITY));
    let relying: Set<u32> = relying.map(|said| said.line).collect();
    let is_binding = matches!(page.kind, Kind::Specification | Kind::Instructions);
    let mut relied_on =
        mentions(page).filter(|(line, _)| is_binding || page.kind != Kind::Guide && relying.contains(line));
    let (line, found) = relied_on.find_map(|(line, text)| Some((line, tokens(text).find(is_moving)?)))?;
    Some(Breach::new(page.path, line, LOOSE, format!("The outside source {} is not pinned.", quote(found))))
}

fn without_addresses(text: &str) -> String {
    tokens(text).filter(|token| !token.contains("://")).collect::<Vec<_>>().join(" ")
}

/// A document's sentences and the targets of its links, each with its line.
fn mentions<'s>(page: &'s Page<'_>) -> impl Iterator<Item = (u32, &'s str)> {
    let links = page.links.iter().filter(|link| !link.is_image).map(|link| (link.line, link.target.as_str()));
    page.statements.iter().map(|statement| (statement.line, statement.text.as_str())).chain(links)
}

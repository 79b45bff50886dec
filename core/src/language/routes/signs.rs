//! The tokens that check a caller, take a body, write, or refer to other code. They look alike in every language.

use super::forms::{self, MUTATING_METHODS};
use super::words::{NOT_CHECKS, Phrases, WRITES, Words};
use super::{Source, Wiring};
use crate::collections::Map;
use crate::language::syntax::{Group, Kind, Node};

const COMPARISONS: &[&str] = &["==", "===", "!=", "!==", "case", "except", "instanceof", "rescue"];
const DECLARING_WORDS: &[&str] = &["def", "function", "func", "fn", "fun", "class"];
const REQUESTS: &[&str] = &["req", "request", "$request", "r", "Request", "HttpContext"];
/// What holds the caller, once something has found out who that is.
const HOLDERS: &[&str] = &["ctx", "context", "locals", "session", "state", "g", "Current", "handshake", "socket"];
const CALLERS: &[&str] = &["user", "User", "userId", "userID", "user_id"];
const BODIES: &[&str] = &["POST", "FILES", "body", "Body", "data", "json", "formData", "form", "PostForm"];
const BODY_READERS: &[&str] = &["ParseForm", "ParseMultipartForm", "PostFormValue", "readBody", "require_POST"];
const OPENINGS: &[&str] = &["AllowAnonymous", "AllowAny", "PermitAll", "login_not_required"];
const CREDENTIALS: Phrases = Phrases("authorization, auth, key, apikey, token, secret, signature, session, password");
const CARRIERS: Phrases = Phrases("header, headers, cookie, cookies, meta, metadata, md");
const REFUSALS: Phrases = Phrases(
    "unauthorized, unauthorised, unauthenticated, forbidden, not authenticated, not authorized, not logged in, \
     authentication required, access denied",
);
const NOT_STORED: Phrases = Phrases("client, hash, hmac, listener, timeout, interval");
const SESSION_GETTERS: Phrases = Phrases("get session");
const STORES: Phrases = Phrases("db, database, driver, factory, maker, pool, orm, sql, mongo, hibernate");
const SIGN_IN_PAGES: Phrases = Phrases("login, signin, sign in");

#[derive(Clone, Copy)]
struct Meaning {
    checks: bool,
    gets_session: bool,

    writes: bool,
}

pub fn note(source: &Source<'_>, wiring: &mut Wiring) {
    let mut meanings = Map::<&str, Meaning>::default();
    for node in source.tree.nodes() {
        let (checks, takes_body) = match node.kind() {
            Kind::Text => (text_checks(node), names_mutating_method(node)),
            Kind::Atom if node.is_any(&["401", "403"]) => (is_used(node), false),
            Kind::Atom if node.is_any(&["405", "501"]) => {
                wiring.rejections.push(node.index);
                continue;
            }
            Kind::Word | Kind::Atom => {
                let meaning = *meanings.entry(node.text()).or_insert_with(|| meaning_of(node.text()));
                wiring.writes.extend((meaning.writes && is_called(node)).then_some(node.index));
                wiring.openings.extend(is_opening(node).then_some(node.index));
                wiring.passes.extend(only_passes_on(node).then_some(node.index));
                let refers = source.extension == "rb" || is_reference(node);
                wiring.references.extend(refers.then(|| forms::reference(node)));
                let checks = meaning.checks || meaning.gets_session && !is_database_session(source, node);
                (checks && is_used(node) || reads_caller(node), reads_body(node))
            }
            _ => continue,
        };
        wiring.checks.extend(checks.then_some(node.index));
        wiring.intakes.extend(takes_body.then_some(node.index));
    }
}

fn meaning_of(name: &str) -> Meaning {
    let words = Words::of(name);
    // A name in capitals is a setting, such as the key of another service.
    let is_setting = !name.contains(|letter: char| letter.is_ascii_lowercase());
    Meaning {
        checks: if is_setting { words.has(&REFUSALS) } else { words.is_check() },
        gets_session: !is_setting && words.has(&SESSION_GETTERS) && !words.has(&NOT_CHECKS),
        writes: words.starts_with(&WRITES) && !words.has(&NOT_STORED),
    }
}

/// In Python the name nearly always means one, so there only what the function does can make it a check.
fn is_database_session(source: &Source<'_>, getter: Node<'_>) -> bool {
    source.extension == "py"
        || forms::qualifier(getter).into_iter().chain([getter]).any(|word| Words::of(word.text()).has(&STORES))
}

/// It is neither a key, nor a name that is being given, nor another service's answer that is being looked at.
fn is_used(node: Node<'_>) -> bool {
    let (before, next) = (forms::path_start(node).previous(), node.next());
    let is_named = next.is("=") || next.is(":") && !next.is_opener() && !before.is("?");
    let is_answer = before.is_any(COMPARISONS) && (!node.is_word() || node.is_capitalised());
    !is_named && !is_answer && !before.is_any(DECLARING_WORDS)
}

fn is_called(word: Node<'_>) -> bool {
    word.next().is("(") && !word.previous().is_any(DECLARING_WORDS)
}

fn is_reference(word: Node<'_>) -> bool {
    let is_passed = word.next().is_any(&["(", ",", ")", "]"]) || word.previous().is("@");
    word.is_word() && (is_passed || word.is_capitalised()) && !word.previous().is_any(DECLARING_WORDS)
}

fn is_opening(word: Node<'_>) -> bool {
    word.is_any(OPENINGS) || word.is_any(&["Public", "SkipAuth"]) && word.previous().is("@")
}

fn only_passes_on(word: Node<'_>) -> bool {
    if !word.is_any(&["next", "Next"]) || !word.next().is("(") || !word.next().next().is(")") {
        return false;
    }
    let body = word.parent();
    word.previous().is("=>") || body.is("{") && body.inside().len() <= 6 && forms::scope(word).start == body.index
}

fn reads_caller(word: Node<'_>) -> bool {
    let holder = forms::qualifier(word);
    let is_held_by = |holders| holder.is_some_and(|holder| holder.is_any(holders));
    let key = if word.next().is("[") { word.next().next() } else { word.next().next().next().next() };
    let is_session_read = word.is("session") && (word.next().is("[") || word.next().next().is("get"));
    word.is_any(CALLERS) && (is_held_by(HOLDERS) || is_held_by(REQUESTS) && word.is_any(&["user", "User", "userId"]))
        || is_session_read && Words::of(key.text()).has(&Phrases("user, username, uid, admin, logged in, account"))
}

fn reads_body(word: Node<'_>) -> bool {
    word.is_any(BODY_READERS)
        || word.is_any(BODIES) && forms::qualifier(word).is_some_and(|holder| holder.is_any(REQUESTS))
        || word.text().starts_with("Method") && names_mutating_method(word)
}

fn names_mutating_method(node: Node<'_>) -> bool {
    let method = node.string().unwrap_or_else(|| node.text().trim_start_matches("Method"));
    let before = forms::path_start(node).previous();
    let is_sent = before.is_any(&[":", "="]) || node.parent().previous().text().starts_with("NewRequest");
    MUTATING_METHODS.iter().any(|known| known.eq_ignore_ascii_case(method)) && !is_sent
}

fn text_checks(literal: Node<'_>) -> bool {
    let Some(text) = literal.string().filter(|text| text.len() <= 48) else { return false };
    let (words, bracket) = (Words::of(text), literal.previous());
    let callee = bracket.previous();
    let is_fetched = bracket.opens(Group::Square) && !bracket.after().is("=")
        || bracket.opens(Group::Round) && (literal.next().is_end() || callee.is("get"));
    let is_from_request = || {
        let carriers = bracket.backwards().take(5).filter(|word| word.is_word());
        carriers.into_iter().any(|word| Words::of(word.text()).has(&CARRIERS)) || callee.previous().previous().is("req")
    };
    is_fetched && words.has(&CREDENTIALS) && is_from_request()
        || words.starts_with(&REFUSALS) && is_used(literal) && !callee.is("includes") && !literal.next().is("in")
        || words.has(&SIGN_IN_PAGES) && literal.ancestors().take(2).any(is_redirect)
}

fn is_redirect(bracket: Node<'_>) -> bool {
    bracket.previous().is_any(&["redirect", "Redirect", "RedirectResponse", "redirect_to"])
}

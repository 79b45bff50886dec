//! Routes that strangers must be able to call, and those whose address may itself be the credential.

use super::{Guard, Route};
use crate::language::routes::{Endpoint, Phrases, Words};
use crate::path;

const ENTRANCES: Phrases = Phrases(
    "login, log in, signin, sign in, signup, sign up, logout, log out, signout, sign out, authenticate, oauth, \
     oauth2, sso, saml, nextauth, forgot password, forgotten password, reset password, password reset, \
     recover password, verify email, confirm email, magic link, otp, refresh token, token refresh, access token, \
     unsubscribe, newsletter, waitlist, csp report",
);
/// As the whole of a path's last part, these are entrances, public forms or a visitor's own preferences.
const LAST_PARTS: &[&str] = &[
    "register",
    "registration",
    "token",
    "locale",
    "language",
    "timezone",
    "theme",
    "consent",
    "session",
    "callback",
    "contact",
    "subscribe",
    "health",
    "healthz",
    "ping",
];
const ENTRANCE_FOLDERS: &[&str] = &["auth", "authentication"];
/// A post to one of these signs up. Anything else changes somebody's account.
const ACCOUNTS: &[&str] = &["users", "user", "accounts"];
/// Below an entrance's folder, these are still no way in.
const RIGHTS: &[&str] = &["roles", "permissions", "groups", "keys", "api-keys", "clients"];
const HOOKS: Phrases = Phrases("webhook, webhooks, hook, hooks");
const SECRET_PARAMETERS: Phrases = Phrases("token, secret, signature, uuid code, ping key");

/// Where other routes ask who is calling, the one that creates an account is how a caller gets one.
pub fn spare_sign_up(routes: &mut [Route]) {
    if routes.iter().any(|route| route.guard == Guard::Guarded) {
        let creates_account =
            |route: &&mut Route| route.method == "POST" && ACCOUNTS.contains(&path::name(&route.path));
        routes
            .iter_mut()
            .filter(creates_account)
            .filter(|route| route.guard == Guard::Open)
            .for_each(|route| route.guard = Guard::Exempt);
    }
}

pub fn apply(found: Guard, path: &str, endpoint: &Endpoint) -> Guard {
    let title = &endpoint.title;
    let is_parameter = |part: &&str| part.contains([':', '{', '<', '[']);
    let fixed: Vec<_> = path.split('/').filter(|part| !part.is_empty() && !is_parameter(part)).collect();
    let is_any =
        |part: &str, list: &[&str]| list.iter().any(|known| part.trim_matches(['^', '$']).eq_ignore_ascii_case(known));
    let words = Words::of(&fixed.join("/"));
    let has_part = |list: &[&str]| fixed.iter().any(|part| is_any(part, list));
    let is_change =
        is_any(&endpoint.method, &["PUT", "PATCH", "DELETE"]) || path.split('/').any(|part| is_parameter(&part));
    let manages_access = has_part(RIGHTS) || has_part(ACCOUNTS) && is_change;
    let is_entrance = words.has(&ENTRANCES)
        || Words::of(title).has(&ENTRANCES)
        || is_any(title, &["register"])
        || fixed.last().is_some_and(|last| is_any(last, LAST_PARTS))
        || has_part(ENTRANCE_FOLDERS) && !manages_access;
    let holds_secret = path.split('/').filter(is_parameter).any(|part| Words::of(part).has(&SECRET_PARAMETERS));
    match found {
        _ if is_entrance => Guard::Exempt,
        Guard::Guarded if words.has(&HOOKS) => Guard::Exempt,
        // A webhook's sender may be known by a secret address, or by where it calls from.
        Guard::Open if words.has(&HOOKS) || holds_secret => Guard::Unknown,
        _ => found,
    }
}

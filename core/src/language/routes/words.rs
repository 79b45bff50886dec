//! Names and paths as the words that they are made of, and the words that matter to routes.

/// Lower-case words with a space on each side: `requireAPIKey` and `require_api_key` are the same.
pub struct Words(String);

/// Runs of whole words, with a comma between one and the next.
pub struct Phrases(pub &'static str);

/// In any code, these ask who is calling or turn a caller away.
pub const CHECKS: Phrases = Phrases(
    "auth, authn, authz, authed, authenticate, authenticated, authentication, authenticator, authorize, authorized, \
     authorise, authorised, authorization, authorizer, unauthorized, unauthorised, unauthenticated, forbidden, jwt, \
     principal, secured, roles allowed, is granted, deny access, access denied, permission denied, \
     has permission, has perm, check permission, check permissions, require permission, requires permissions, \
     permission required, model permissions, has role, require role, requires roles, roles required, role required, \
     login required, require login, check login, ensure login, logged in, signed in, current user, \
     current active user, current admin, current account, require user, require admin, admin required, admin only, \
     is admin, is staff, is superuser, staff member required, passes test, server session, \
     iron session, require session, user session, session user, verify session, validate session, verify token, \
     verify id token, verify access token, validate token, check token, require token, token required, \
     verify api key, validate api key, check api key, require api key, api key required, api key header, \
     http bearer, password bearer, http basic, verify signature, validate signature, valid signature, \
     verify webhook, construct event, compare digest, timing safe equal, constant time compare, secure compare, \
     hash equals, check password, verify password, protected procedure, private procedure, admin procedure",
);

/// With one of these, a name is about calling another service, or about doing without a check.
pub const NOT_CHECKS: Phrases = Phrases("set, skip, no, optional, bearer auth, google auth, smtp, proxy");

/// In the name of middleware, these are enough.
pub const GUARDS: Phrases = Phrases(
    "protect, protected, guard, login, admin, role, roles, permission, permissions, token, api key, apikey, bearer, \
     oauth, oauth2, oidc, clerk, keycloak, sanctum, acl, rbac, can, signed, signature, identity, claims, restrict",
);

/// Middleware and decorators that are known to let everyone through, and what routers are called.
pub const HARMLESS: Phrases = Phrases(
    "cors, json, urlencoded, raw, text, body, parser, cookie, session, initialize, helmet, morgan, log, logger, \
     logging, pino, trace, tracing, metrics, prometheus, sentry, static, files, favicon, compress, compression, gzip, \
     gzipped, limit, limiter, throttle, throttler, slow, timeout, recover, recoverer, recovery, panic, error, errors, \
     found, request id, real ip, slash, slashes, path, heartbeat, cache, etag, csrf, csurf, xss, hpp, sanitize, \
     headers, header, host, https, upload, multer, multipart, formbody, validate, validator, validation, check, \
     param, query, schema, swagger, docs, doc, vite, flash, override, extension, state, web, api, bindings, async, \
     atomic, transaction, sensible, websocket, view, i18n, locale, timing, pretty, router, routers, route, routes, \
     allowed methods, blueprint, bp, staticmethod, classmethod, wraps, expect, marshal, response, arguments, \
     db, database, settings, config, service, store, repo, repository, client, pagination",
);

pub const ROUTERS: Phrases = Phrases("router, routers, route, routes, blueprint, bp, controller");

/// What a name starts or ends with when it changes something.
pub const WRITES: Phrases = Phrases(
    "create, add, insert, update, upsert, edit, save, put, patch, delete, remove, destroy, drop, write, clear, reset, \
     cancel, submit, upload, rename, transfer, approve, purge, unlink, commit, exec, spawn, push, append, splice",
);

impl Words {
    pub fn of(text: &str) -> Self {
        let bytes = &text.as_bytes()[..text.len().min(200)];
        let mut words = String::from(" ");
        for (index, byte) in bytes.iter().enumerate() {
            let is_lower_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
            let is_hump = byte.is_ascii_uppercase() && (is_lower_at(index.wrapping_sub(1)) || is_lower_at(index + 1));
            if (is_hump || !byte.is_ascii_alphanumeric()) && !words.ends_with(' ') {
                words.push(' ');
            }
            words.extend(byte.is_ascii_alphanumeric().then(|| char::from(byte.to_ascii_lowercase())));
        }
        words.extend((!words.ends_with(' ')).then_some(' '));
        Self(words)
    }

    pub fn has(&self, phrases: &Phrases) -> bool {
        self.0.match_indices(' ').any(|(space, _)| phrases.start(&self.0[space + 1..]))
    }

    pub fn starts_with(&self, phrases: &Phrases) -> bool {
        phrases.start(&self.0[1..])
    }

    pub fn is_check(&self) -> bool {
        self.has(&CHECKS) && !self.has(&NOT_CHECKS)
    }
}

impl Phrases {
    fn start(&self, words: &str) -> bool {
        let Some((first, _)) = words.split_once(' ') else { return false };
        let is_whole = |phrase: &str| words.strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' '));
        self.0.contains(first) && self.0.split(", ").any(is_whole)
    }
}

//! Requests to GitHub's API, its raw files and the relay. Only the API ever sees the token.

use std::cell::Cell;

use futures::{StreamExt, TryStreamExt, stream};
use gloo_net::http::{Request, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::progress;

const REQUESTS_AT_ONCE: usize = 6;
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');
const JSON: &str = "application/vnd.github+json";
const RAW: &str = "application/vnd.github.raw+json";

/// Each without a slash at its end.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hosts {
    pub api: String,
    pub raw: String,
    pub relay: String,
}

pub struct Client {
    hosts: Hosts,
    token: Option<String>,
    /// `owner/name`.
    pub name: String,
    /// What the API last said is left of its rate limit.
    pub remaining: Cell<Option<usize>>,
}

impl Client {
    pub fn new(hosts: Hosts, token: Option<String>, name: String) -> Self {
        Self { hosts, token, name, remaining: Cell::new(None) }
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// `path` follows the repository's own.
    pub async fn api(&self, path: &str) -> Result<Response, Refusal> {
        self.api_as(JSON, path).await
    }

    async fn api_as(&self, media_type: &str, path: &str) -> Result<Response, Refusal> {
        let mut request = Request::get(&format!("{}/repos/{}{path}", self.hosts.api, self.name));
        if let Some(token) = &self.token {
            // Anything else cannot stand in a header.
            if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(Refusal::BadToken);
            }
            request = request.header("Authorization", &format!("Bearer {token}"));
        }
        let response = request.header("Accept", media_type).send().await.map_err(|_| Refusal::Offline)?;
        let remaining = header(&response, "x-ratelimit-remaining");
        self.remaining.set(remaining);
        match response.status() {
            200 => Ok(response),
            401 => Err(Refusal::BadToken),
            403 if remaining != Some(0) && !response.headers().has("retry-after") && self.has_token() => {
                Err(Refusal::Private)
            }
            403 | 429 => Err(rate_limited(&response)),
            404 | 422 => Err(Refusal::NotFound),
            409 => Err(Refusal::Empty),
            status => Err(Refusal::Unexpected(status)),
        }
    }

    pub async fn private_file(&self, blob: &str) -> Result<Response, Refusal> {
        self.api_as(RAW, &format!("/git/blobs/{blob}")).await
    }

    /// Sends no header, because this host answers no preflight request.
    pub async fn public_file(&self, commit: &str, path: &str) -> Result<Response, Refusal> {
        let address = format!("{}/{}/{commit}/{}", self.hosts.raw, self.name, escape(path));
        match Request::get(&address).send().await {
            Ok(response) if response.status() == 200 => Ok(response),
            Ok(response) if response.status() == 429 => Err(rate_limited(&response)),
            _ => Err(Refusal::Incomplete(path.to_owned())),
        }
    }

    pub fn relayed_archive(&self, commit: &str) -> String {
        format!("{}/{}/tar.gz/{commit}", self.hosts.relay, self.name)
    }
}

pub fn escape(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED_IN_PATHS).to_string()
}

pub async fn json<T: DeserializeOwned>(response: Response) -> Result<T, Refusal> {
    let body = response.binary().await.map_err(|_| Refusal::Incomplete("GitHub's answer".to_owned()))?;
    serde_json::from_slice(&body).map_err(|_| Refusal::Unexpected(response.status()))
}

/// Runs a few at a time, and stops at the first failure. The results come in any order.
pub async fn gather<T>(
    stage: &str,
    downloads: impl ExactSizeIterator<Item = impl Future<Output = Result<T, Refusal>>>,
) -> Result<Vec<T>, Refusal> {
    let total = downloads.len();
    let finished = stream::iter(downloads).buffer_unordered(REQUESTS_AT_ONCE).enumerate();
    finished.map(|(done, result)| result.inspect(|_| progress::count(stage, done + 1, total))).try_collect().await
}

fn header<T: std::str::FromStr>(response: &Response, name: &str) -> Option<T> {
    response.headers().get(name)?.parse().ok()
}

fn rate_limited(response: &Response) -> Refusal {
    let after_wait = header::<f64>(response, "retry-after").map(|seconds| js_sys::Date::now() + seconds * 1000.0);
    let at_reset = || header::<f64>(response, "x-ratelimit-reset").map(|seconds| seconds * 1000.0);
    Refusal::RateLimited { until: after_wait.or_else(at_reset) }
}

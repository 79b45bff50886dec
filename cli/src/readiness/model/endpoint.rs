//! One chat completion from an OpenAI-compatible endpoint.

use std::time::Duration;

use assessor_core::{Error, readiness};
use serde_json::{Value, json};
use ureq::http::Uri;

/// Its own name, so that a key which is meant for one service never goes to another unasked.
const KEY_VARIABLE: &str = "ASSESSOR_MODEL_KEY";
const COMPLETIONS: &str = "/chat/completions";
const MOST_ANSWER_TOKENS: u32 = 600;
const MOST_REPLY_BYTES: u64 = 1 << 20;
const MOST_CAUSE_CHARACTERS: usize = 200;
const BYTES_PER_TOKEN: usize = 4;
const USUAL_PAUSE_SECONDS: u64 = 1;
const LONGEST_PAUSE_SECONDS: u64 = 30;

pub struct Endpoint {
    pub model: String,
    /// Asked and answered so far.
    pub tokens: u64,
    address: String,
    key: Option<String>,
    agent: ureq::Agent,
    /// It refused a request with settings, so it is sent only the messages.
    is_plain: bool,
}

pub struct Question {
    pub instructions: String,
    pub data: String,
    pub schema: Value,
}

/// Each holds a phrase that says what went wrong.
pub enum Failure {
    /// The endpoint works, but this answer is of no use.
    Useless(String),
    /// It may work after a pause.
    Transient(String, Duration),
    Lasting(String),
}

impl Failure {
    pub fn why(&self) -> &str {
        let (Self::Useless(why) | Self::Transient(why, _) | Self::Lasting(why)) = self;
        why
    }
}

impl Endpoint {
    pub fn new(model: &str, url: &str, limit: Duration) -> Result<Self, Error> {
        let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let uri =
            uri.ok_or_else(|| Error::new("--model-url takes an http or https URL, such as http://127.0.0.1:8080/v1"))?;
        #[expect(
            deprecated,
            reason = "ring has no post-quantum exchange, but the other provider is a far heavier build"
        )]
        let provider = rustls::crypto::ring::default_provider();
        // It fails only where a provider is installed already.
        provider.install_default().ok();
        let is_local = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let agent = ureq::Agent::config_builder()
            .timeout_global(Some(limit))
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local));
        let key = std::env::var(KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        Ok(Self {
            model: model.to_owned(),
            tokens: 0,
            address: address(url, &uri),
            key,
            agent: agent.build().into(),
            is_plain: false,
        })
    }

    /// The text of the model's answer.
    pub fn ask(&mut self, question: &Question) -> Result<String, Failure> {
        let body = self.body(question).to_string();
        let mut request = self.agent.post(&self.address).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.send(&body).map_err(transport_failure)?;
        let text =
            response.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_string().map_err(transport_failure)?;
        let reply: Value = serde_json::from_str(&text).unwrap_or_default();
        if !response.status().is_success() {
            let pause = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
            return Err(self.refusal(response.status().as_u16(), &reply, pause));
        }
        let answer = reply["choices"][0]["message"]["content"].as_str();
        let estimate = (body.len() + answer.map_or(0, str::len)) / BYTES_PER_TOKEN;
        self.tokens = self.tokens.saturating_add(counted_tokens(&reply["usage"]).unwrap_or(estimate as u64));
        answer
            .map(|answer| self.without_key(answer))
            .ok_or_else(|| Failure::Useless("its reply holds no answer".to_owned()))
    }

    fn body(&self, question: &Question) -> Value {
        let messages = [("system", &question.instructions), ("user", &question.data)];
        let messages = messages.map(|(role, content)| json!({ "role": role, "content": content }));
        let mut body = json!({ "model": self.model, "messages": messages });
        if !self.is_plain {
            let schema = json!({ "name": "reading", "strict": true, "schema": question.schema });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
            (body["temperature"], body["max_tokens"]) = (0.into(), MOST_ANSWER_TOKENS.into());
        }
        body
    }

    fn refusal(&mut self, status: u16, reply: &Value, pause: Option<u64>) -> Failure {
        let said = reply["error"]["message"].as_str().or(reply["error"].as_str()).map(|said| self.without_key(said));
        let cause = said.map(|said| readiness::redact(&said).chars().take(MOST_CAUSE_CHARACTERS).collect::<String>());
        let why =
            format!("the endpoint answered {status}{}", cause.map(|cause| format!(": {cause}")).unwrap_or_default());
        match status {
            400 | 413 | 422 => {
                self.is_plain = true;
                Failure::Useless(why)
            }
            401 | 403 => {
                Failure::Lasting(format!("the endpoint answered {status}; its key is read from {KEY_VARIABLE}"))
            }
            408 | 429 | 500.. => Failure::Transient(
                why,
                Duration::from_secs(pause.unwrap_or(USUAL_PAUSE_SECONDS).min(LONGEST_PAUSE_SECONDS)),
            ),
            _ => Failure::Lasting(why),
        }
    }

    fn without_key(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

/// People give the server's address, its base with `/v1`, or the whole path.
fn address(url: &str, uri: &Uri) -> String {
    let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let version = if uri.path() == "/" { "/v1" } else { "" };
    format!("{}{version}{COMPLETIONS}{query}", base.trim_end_matches('/').trim_end_matches(COMPLETIONS))
}

fn counted_tokens(usage: &Value) -> Option<u64> {
    let parts = || usage["prompt_tokens"].as_u64()?.checked_add(usage["completion_tokens"].as_u64()?);
    usage["total_tokens"].as_u64().or_else(parts)
}

fn transport_failure(error: ureq::Error) -> Failure {
    match error {
        ureq::Error::Timeout(_) => {
            Failure::Transient("it did not answer within the time limit".to_owned(), Duration::ZERO)
        }
        ureq::Error::BodyExceedsLimit(_) => Failure::Useless("its reply is over 1 MiB".to_owned()),
        ureq::Error::Io(error) => Failure::Transient(
            format!("the endpoint cannot be reached: {error}"),
            Duration::from_secs(USUAL_PAUSE_SECONDS),
        ),
        error => Failure::Lasting(format!("the endpoint cannot be reached: {error}")),
    }
}

//! Asks Voyage, or an endpoint that speaks as OpenAI's does, for vectors.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::thread;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use ureq::Agent;
use ureq::http::{StatusCode, Uri};

use crate::semantic::Provider;
use crate::semantic::choice::{Service, variable};
use crate::semantic::model::{Model, Purpose};
use crate::text::one_line;
use crate::{Error, Result};

// Voyage's limits for one request, which are within OpenAI's.
const MAX_INPUTS: usize = 1000;
const MAX_TOKENS: usize = 120_000;
/// What a service may put around each input, such as Voyage's prompt for its `input_type`.
const ADDED_TOKENS: usize = 16;

const MAX_REPLY_BYTES: u64 = 256 << 20;
const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// How long to keep trying.
struct Patience {
    timeout: Duration,
    retries: u32,
    longest_pause: Duration,
}

/// The pauses add up to over a minute, which is the window of most rate limits.
const FOR_PASSAGES: Patience = Patience {
    timeout: Duration::from_secs(600),
    retries: 7,
    longest_pause: Duration::from_secs(300),
};
const FOR_A_QUERY: Patience =
    Patience { timeout: Duration::from_secs(5), retries: 1, longest_pause: FIRST_PAUSE };

pub(super) struct Client {
    service: Service,
    purpose: Purpose,
    patience: Patience,
    agent: Agent,
    endpoint: Uri,
    key_variable: &'static str,
    key: Option<String>,
}

/// Why a request gave no vectors.
struct Failure {
    what: String,
    status: Option<StatusCode>,
    is_passing: bool,
    retry_after: Option<Duration>,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    index: usize,
    embedding: Vec<f32>,
}

impl Client {
    pub(super) fn new(service: &Service, purpose: Purpose) -> Result<Self> {
        let endpoint = endpoint(&service.url).ok_or_else(|| {
            let next_step = "give one like http://localhost:11434/v1";
            Error::invalid("the provider's URL is not an http or https one", next_step)
        })?;
        let key_variable = match service.provider {
            Provider::Voyage => "VOYAGE_API_KEY",
            _ => "OPENAI_API_KEY",
        };
        let is_loopback = is_loopback(&endpoint);
        let key = variable(key_variable);
        // Without a key these two would refuse the code, but only after it had been sent.
        if key.is_none() && matches!(endpoint.host(), Some("api.voyageai.com" | "api.openai.com")) {
            let problem = format!("there is no key for {}", service.provider);
            return Err(Error::invalid(problem, format!("set {key_variable}")));
        }
        let key = key.filter(|_| is_loopback || endpoint.scheme_str() == Some("https"));

        let patience = if purpose == Purpose::Query { FOR_A_QUERY } else { FOR_PASSAGES };
        let mut config = super::http().http_status_as_error(false).max_redirects(0);
        if is_loopback {
            config = config.proxy(None);
        }
        let agent = config.timeout_global(Some(patience.timeout)).build().new_agent();
        Ok(Self { service: service.clone(), purpose, patience, agent, endpoint, key_variable, key })
    }

    fn post_patiently(&self, request: &str) -> Result<Vec<u8>, Failure> {
        let mut retries = 0;
        loop {
            let failure = match self.post(request) {
                Err(failure) if failure.is_passing => failure,
                outcome => return outcome,
            };
            let pause = failure.retry_after.unwrap_or(FIRST_PAUSE * (1 << retries));
            if retries == self.patience.retries || pause > self.patience.longest_pause {
                return Err(failure);
            }
            thread::sleep(pause);
            retries += 1;
        }
    }

    fn post(&self, request: &str) -> Result<Vec<u8>, Failure> {
        let mut post = self.agent.post(&self.endpoint).content_type("application/json");
        if let Some(key) = &self.key {
            post = post.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = post.send(request)?;
        let body = response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()?;
        let status = response.status();
        if status.is_success() {
            return Ok(body);
        }
        let retry_after = response.headers().get("retry-after");
        Err(Failure {
            what: format!("answered {status}: {}", String::from_utf8_lossy(&body)),
            status: Some(status),
            is_passing: status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error(),
            retry_after: retry_after.and_then(|value| delay(value.to_str().ok()?)),
        })
    }

    fn next_step(&self, failure: &Failure) -> String {
        match failure.status.map(|status| status.as_u16()) {
            Some(401 | 403) => {
                format!(
                    "check {}, which is sent only by https or to this machine",
                    self.key_variable
                )
            }
            Some(413) => "give a lower --batch-size".to_owned(),
            _ if failure.is_passing => "try again later".to_owned(),
            Some(_) => "check the URL and the model's name".to_owned(),
            None => "check the URL, and that the service is running".to_owned(),
        }
    }

    /// Names only the host, and drops the key, which a service may quote back.
    fn error(&self, what: &str, next_step: impl Into<String>) -> Error {
        let what = self.key.as_ref().map_or(what.to_owned(), |key| what.replace(key, "[key]"));
        let host = self.endpoint.host().unwrap_or_default();
        Error::invalid(format!("{host} {}", one_line(&what, 300)), next_step)
    }
}

impl Model for Client {
    /// No token is shorter than a byte, so this keeps to the limit under any tokenizer.
    fn batch_len(&self, texts: &[&str]) -> usize {
        let mut tokens = 0;
        let fitting = texts.iter().take(MAX_INPUTS).take_while(|text| {
            tokens += text.len() + ADDED_TOKENS;
            tokens <= MAX_TOKENS
        });
        fitting.count().max(1)
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let mut request = json!({ "model": self.service.model, "input": texts });
        if self.service.provider == Provider::Voyage {
            let is_query = self.purpose == Purpose::Query;
            request["input_type"] = json!(if is_query { "query" } else { "document" });
        }
        let reply = self
            .post_patiently(&request.to_string())
            .map_err(|failure| self.error(&failure.what, self.next_step(&failure)))?;
        in_order(&reply, texts.len())
            .map_err(|what| self.error(&what, "check that the URL is of an API for embeddings"))
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let is_passing = matches!(&error, ureq::Error::Io(cause) if matches!(
            cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
        ));
        Self {
            what: format!("did not answer: {error}"),
            status: None,
            is_passing,
            retry_after: None,
        }
    }
}

/// The vectors of a reply, which may list them in any order.
fn in_order(reply: &[u8], inputs: usize) -> Result<Vec<Vec<f32>>, String> {
    let Reply { mut data } =
        serde_json::from_slice(reply).map_err(|cause| format!("gave no vectors: {cause}"))?;
    if data.len() != inputs {
        return Err(format!("gave {} vectors for {inputs} texts", data.len()));
    }
    data.sort_by_key(|item| item.index);
    if !data.iter().map(|item| item.index).eq(0..inputs) {
        return Err("gave vectors whose indexes are not those of the texts".to_owned());
    }
    Ok(data.into_iter().map(|item| item.embedding).collect())
}

/// The endpoint below a base URL. The endpoint's own URL does as well.
fn endpoint(url: &str) -> Option<Uri> {
    let (base, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let base = base.trim_end_matches('/').trim_end_matches("/embeddings");
    let endpoint: Uri = format!("{base}/embeddings{query}").parse().ok()?;
    matches!(endpoint.scheme_str(), Some("http" | "https")).then_some(endpoint)
}

fn is_loopback(endpoint: &Uri) -> bool {
    let host = endpoint.host().unwrap_or_default();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Reads `Retry-After`, which is a number of seconds or a date.
fn delay(value: &str) -> Option<Duration> {
    let seconds = value.trim().parse().ok().or_else(|| {
        let then = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
        Some(then.duration_since(jiff::Timestamp::now()).as_secs_f64().max(0.0))
    })?;
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(delay("7"), Some(Duration::from_secs(7)));
        assert_eq!(delay("Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
        assert!(delay("Fri, 01 Jan 2100 00:00:00 GMT") > Some(FOR_PASSAGES.longest_pause));
        assert_eq!((delay("soon"), delay("-1"), delay("NaN")), (None, None, None));
    }

    #[test]
    fn a_url_may_name_the_api_or_its_endpoint() {
        for url in ["http://localhost/v1", "http://localhost/v1/", "http://localhost/v1/embeddings"]
        {
            assert_eq!(endpoint(url).unwrap(), "http://localhost/v1/embeddings");
        }
        assert_eq!(
            endpoint("http://localhost/m?v=1").unwrap(),
            "http://localhost/m/embeddings?v=1"
        );
        assert_eq!(endpoint("localhost:11434"), None);
    }

    #[test]
    fn only_this_machine_is_loopback() {
        let hosts = ["localhost", "127.0.0.1:8", "[::1]:8", "localhost.example.invalid"];
        let verdicts = hosts.map(|host| is_loopback(&endpoint(&format!("http://{host}")).unwrap()));
        assert_eq!(verdicts, [true, true, true, false]);
    }
}

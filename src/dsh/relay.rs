//! One running relay: its discovery file and its calls.

use std::error::Error;
use std::fs::{self, File};
use std::future::ready;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use eventsource_stream::Eventsource;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::wire::{self, Chunk, Described, Hello};
use super::{Delta, Failure, FailureKind, Finish, ModelInfo, Reply, Request};
use crate::activity::Report;

/// Of reasoning and text together, against a provider that ignores the output limit. A replay can hold this much.
const MAX_REPLY_BYTES: usize = 4 << 20;
const ATTACH_TIMEOUT: Duration = Duration::from_secs(5);
/// Longer than the relay waits for a DSH that is starting.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);

/// Not `Debug`, which keeps the token out of logs.
#[derive(Clone)]
pub struct Relay {
    pub instance: String,
    pub pid: u32,
    file: PathBuf,
    port: u16,
    token: String,
    http: Client,
}

/// Why a call was not answered.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// Nothing listens there, or something other than the relay that wrote the file. It did not take the call.
    #[error("DSH is gone")]
    Gone,
    #[error("DSH does not answer")]
    Silent,
    #[error("the connection to DSH broke")]
    Broken,
    #[error("the plugin speaks protocol {0}")]
    Protocol(u32),
    #[error("{reason}")]
    Refused { status: StatusCode, reason: String },
}

impl From<reqwest::Error> for CallError {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            Self::Silent
        } else if is_refused(&error) {
            Self::Gone
        } else {
            Self::Broken
        }
    }
}

/// Connecting to a live relay can fail too, as when we are out of file descriptors.
fn is_refused(error: &(dyn Error + 'static)) -> bool {
    let mut causes = std::iter::successors(Some(error), |&error| error.source());
    causes.any(|cause| cause.downcast_ref().is_some_and(|why: &io::Error| why.kind() == ErrorKind::ConnectionRefused))
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        let kind = match &error {
            CallError::Gone | CallError::Protocol(_) => FailureKind::NoDsh,
            CallError::Silent => FailureKind::Timeout,
            CallError::Broken => FailureKind::Transport,
            CallError::Refused { status, .. } => match *status {
                StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE => FailureKind::BadRequest,
                StatusCode::TOO_MANY_REQUESTS => FailureKind::RateLimit,
                _ => FailureKind::Other,
            },
        };
        Self::new(kind, &error.to_string())
    }
}

/// The relays that have left a readable file in `run_folder`. A file proves nothing until its relay answers.
pub fn discover(run_folder: &Path) -> Vec<Relay> {
    let files = fs::read_dir(run_folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut relays: Vec<_> = files.filter_map(Relay::from_file).collect();
    relays.sort_by(|a, b| a.instance.cmp(&b.instance));
    relays
}

impl Relay {
    fn from_file(file: PathBuf) -> Option<Self> {
        #[derive(Deserialize)]
        struct Discovery {
            pid: u32,
            port: u16,
            token: String,
        }

        let instance = file.file_name()?.to_str()?.strip_suffix(".json")?.to_owned();
        let Discovery { pid, port, token } = serde_json::from_slice(&crate::files::read(&file).ok()??).ok()?;
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return None;
        }
        // With no pool, a relay that has died fails at connecting, which shows that it never took the call.
        let builder = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        let http = builder.pool_max_idle_per_host(0).build().ok()?;
        Some(Self { instance, pid, file, port, token, http })
    }

    pub fn is_announced(&self) -> bool {
        self.file.exists()
    }

    /// Removes the file of a relay that is gone, unless its process can be seen: it may be on another network.
    pub fn sweep(&self) {
        if !Path::new("/proc").join(self.pid.to_string()).exists() {
            // Another Tidepool may have been first, and a file that stays is only tried again.
            let _ = fs::remove_file(&self.file);
        }
    }

    /// Answers once DSH has finished starting, so that `missing` is final.
    pub async fn hello(&self) -> Result<Hello, CallError> {
        let response = send(self.request(Method::GET, "hello").timeout(ANSWER_TIMEOUT)).await.map_err(stranger)?;
        self.verify(response.json().await.ok())
    }

    /// The stream ends when the connection does.
    pub async fn watch(&self) -> Result<(Hello, BoxStream<'static, Report>), CallError> {
        let attach = async {
            let response = send(self.request(Method::GET, "events")).await.map_err(stranger)?;
            let mut frames = frames::<Value>(response);
            let first = frames.next().await.ok_or(CallError::Broken)?;
            let hello = self.verify(serde_json::from_value(first).ok())?;
            Ok((hello, frames.filter_map(|frame| ready(wire::report(frame))).boxed()))
        };
        timeout(ATTACH_TIMEOUT, attach).await.unwrap_or(Err(CallError::Silent))
    }

    pub async fn models(&self) -> Result<Vec<ModelInfo>, CallError> {
        let models: Vec<wire::Model> = answer(self.request(Method::GET, "models")).await?;
        Ok(models.into_iter().map(Into::into).collect())
    }

    pub async fn model(&self, provider: &str, model: &str) -> Result<Result<ModelInfo, Failure>, CallError> {
        let request = self.request(Method::POST, "model").json(&json!({"provider": provider, "model": model}));
        Ok(match answer(request).await? {
            Described::Model { model } => Ok(model.into()),
            Described::Failure { failure } => Err(failure.into()),
        })
    }

    /// Dropping the future closes the connection, and the relay then aborts the provider's call.
    pub async fn generate(&self, request: &Request, on_delta: &mut impl FnMut(Delta)) -> Result<Reply, CallError> {
        let response = send(self.request(Method::POST, "generate").json(&wire::generate_body(request))).await?;
        let mut chunks = frames(response);
        let (mut usage, mut bytes) = (None, 0);
        while let Some(chunk) = chunks.next().await {
            if let Chunk::ReasoningDelta { text } | Chunk::TextDelta { text } = &chunk {
                bytes += text.len();
            }
            match chunk {
                _ if bytes > MAX_REPLY_BYTES => return Ok(Reply { usage, finish: Finish::MaxTokens }),
                Chunk::ReasoningDelta { text } => on_delta(Delta::Reasoning(text)),
                Chunk::TextDelta { text } => on_delta(Delta::Text(text)),
                Chunk::Usage(tokens) => usage = Some(tokens.into()),
                Chunk::Finish(ending) => return Ok(Reply { usage, finish: ending.into() }),
            }
        }
        Ok(Reply { usage, finish: Finish::Failed(CallError::Broken.into()) })
    }

    /// Both sides show that they can write to the run folder: we by making a file, and the relay by removing it.
    /// Returns the lease's secret and the stream that it lasts for.
    pub async fn lease<T: DeserializeOwned + Send + 'static>(
        &self,
    ) -> Result<(String, BoxStream<'static, T>), CallError> {
        #[derive(Deserialize)]
        struct Offer {
            secret: String,
            claim: String,
        }

        let Offer { secret, claim } = answer(self.request(Method::POST, "lease-offer")).await?;
        let claim = self.claim_file(&claim).ok_or(CallError::Broken)?;
        File::create_new(&claim).map_err(|_| CallError::Broken)?;
        let _claim = tempfile::TempPath::try_from_path(&claim);
        let request = self.request(Method::POST, "lease").json(&json!({"secret": secret}));
        let response = timeout(ANSWER_TIMEOUT, send(request)).await.unwrap_or(Err(CallError::Silent))?;
        if claim.exists() { Err(CallError::Gone) } else { Ok((secret, frames(response))) }
    }

    /// Whoever listens on a dead relay's port must not be able to name the file that a live one asks for.
    fn claim_file(&self, claim: &str) -> Option<PathBuf> {
        let is_hex = !claim.is_empty() && claim.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hex.then(|| self.file.with_file_name(format!("{}.{claim}.claim", self.instance)))
    }

    pub async fn steer<T: DeserializeOwned>(
        &self,
        secret: &str,
        call: &str,
        body: &Value,
        limit: Option<Duration>,
    ) -> Result<T, CallError> {
        let request = self.request(Method::POST, &format!("steer/{call}")).header("tidepool-lease", secret);
        let request = limit.into_iter().fold(request.json(body), RequestBuilder::timeout);
        Ok(send(request).await?.json().await?)
    }

    pub fn request(&self, method: Method, call: &str) -> RequestBuilder {
        self.http.request(method, format!("http://127.0.0.1:{}/{call}", self.port)).bearer_auth(&self.token)
    }

    /// A dead relay's port may since have gone to another program, which does not greet with the instance's name.
    fn verify(&self, hello: Option<Hello>) -> Result<Hello, CallError> {
        match hello.filter(|hello| hello.instance == self.instance) {
            Some(hello) if hello.protocol == wire::PROTOCOL => Ok(hello),
            Some(hello) => Err(CallError::Protocol(hello.protocol)),
            None => Err(CallError::Gone),
        }
    }
}

/// The relay refuses its own token a greeting only when it is busy or at fault.
fn stranger(error: CallError) -> CallError {
    match error {
        CallError::Refused { status, .. } if status != StatusCode::TOO_MANY_REQUESTS && !status.is_server_error() => {
            CallError::Gone
        }
        other => other,
    }
}

async fn send(request: RequestBuilder) -> Result<Response, CallError> {
    #[derive(Deserialize)]
    struct Refusal {
        error: String,
    }

    let response = request.send().await?;
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let reason = response.json().await.map_or_else(|_| status.to_string(), |refusal: Refusal| refusal.error);
    Err(CallError::Refused { status, reason })
}

pub async fn answer<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, CallError> {
    Ok(send(request.timeout(ANSWER_TIMEOUT)).await?.json().await?)
}

/// The server-sent events that parse as `T`, up to the first fault of the connection.
fn frames<T: DeserializeOwned + Send + 'static>(response: Response) -> BoxStream<'static, T> {
    let events = response.bytes_stream().eventsource().scan((), |(), event| ready(event.ok()));
    events.filter_map(|event| ready(serde_json::from_str(&event.data).ok())).boxed()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A program on a relay's port that gives every call the same answer.
    fn relay_answering(status: u16, body: &'static str) -> (tempfile::TempDir, Relay) {
        let (folder, server) = (tempfile::tempdir().unwrap(), tiny_http::Server::http("127.0.0.1:0").unwrap());
        let door = json!({"pid": 7, "port": server.server_addr().to_ip().unwrap().port(), "token": "t"});
        fs::write(folder.path().join("7-dead.json"), door.to_string()).unwrap();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                request.respond(tiny_http::Response::from_string(body).with_status_code(status)).ok();
            }
        });
        let relay = discover(folder.path()).remove(0);
        (folder, relay)
    }

    #[tokio::test]
    async fn one_who_cannot_remove_the_claim_gives_no_lease() {
        let (folder, impostor) = relay_answering(200, r#"{"secret": "s", "claim": "0af"}"#);
        assert!(matches!(impostor.lease::<Value>().await, Err(CallError::Gone)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[tokio::test]
    async fn a_passing_fault_is_not_taken_for_a_relay_that_is_gone() {
        for (status, is_gone) in [(401, true), (404, true), (429, false), (500, false)] {
            let (_folder, relay) = relay_answering(status, "");
            assert_eq!(matches!(relay.hello().await, Err(CallError::Gone)), is_gone, "{status}");
        }
        assert!(!is_refused(&io::Error::from(ErrorKind::AddrNotAvailable)));
    }

    #[test]
    fn a_claim_is_made_only_in_the_name_of_the_relay_that_was_asked() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("7-dead.json"), r#"{"pid": 7, "port": 1, "token": "t"}"#).unwrap();
        let relay = discover(folder.path()).remove(0);
        assert_eq!(relay.claim_file("0af"), Some(folder.path().join("7-dead.0af.claim")));
        for claim in ["", "8-live.0af.claim", "/../8-live.0af", "0af.claim"] {
            assert_eq!(relay.claim_file(claim), None, "{claim}");
        }
    }
}

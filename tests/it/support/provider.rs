//! A scripted model provider on loopback. It speaks Anthropic's Messages protocol, as DSH expects of DeepSeek,
//! and enough of OpenAI's for DSH 0.1.5.

use std::io::{self, BufReader, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tiny_http::{Header, Method, Response, Server};

const PIECE_CHARS: usize = 8;
/// A text of megabytes comes in longer pieces.
const MOST_PIECES: usize = 2_000;
const KEEP_ALIVE: Duration = Duration::from_millis(50);

pub struct Provider {
    server: Arc<Server>,
    log: Arc<Log>,
}

#[derive(Default)]
struct Log {
    requests: Mutex<Vec<Value>>,
    abandoned: AtomicUsize,
    balance: Mutex<Option<(u16, Value)>>,
    lookups: Mutex<Vec<(String, String)>>,
}

impl Provider {
    /// `script` gets each request's JSON on a thread of its own, so it may block. Requests for a session's title
    /// are answered without it, and not recorded.
    pub fn start(script: impl Fn(&Value) -> Answer + Send + Sync + 'static) -> Self {
        let provider = Self { server: Arc::new(Server::http("127.0.0.1:0").unwrap()), log: Arc::default() };
        let (server, log, script) = (provider.server.clone(), provider.log.clone(), Arc::new(script));
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let (log, script) = (log.clone(), script.clone());
                thread::spawn(move || serve(request, &*script, &log));
            }
        });
        provider
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn requests(&self) -> Vec<Value> {
        self.log.requests.lock().unwrap().clone()
    }

    /// What every GET is answered with from now on. Until then it is a 404.
    pub fn set_balance(&self, status: u16, body: Value) {
        *self.log.balance.lock().unwrap() = Some((status, body));
    }

    /// The path and the authorisation of each GET.
    pub fn lookups(&self) -> Vec<(String, String)> {
        self.log.lookups.lock().unwrap().clone()
    }

    /// How many answers DSH hung up on.
    pub fn abandoned(&self) -> usize {
        self.log.abandoned.load(Ordering::SeqCst)
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// The text of a request's user messages, in order. DSH adds context of its own to those of a session.
pub fn user_text(request: &Value) -> String {
    let texts = user_blocks(request).filter_map(|block| block["text"].as_str());
    texts.collect::<Vec<_>>().join("\n")
}

/// How many tool calls have been answered in a request's conversation.
pub fn tool_results(request: &Value) -> usize {
    user_blocks(request).filter(|block| block["type"] == "tool_result").count()
}

fn user_blocks(request: &Value) -> impl Iterator<Item = &Value> {
    let messages = request["messages"].as_array().into_iter().flatten();
    messages.filter(|message| message["role"] == "user").filter_map(|message| message["content"].as_array()).flatten()
}

/// Holds answers back until the test opens it.
#[derive(Clone, Default)]
pub struct Gate(Arc<OnceLock<()>>);

impl Gate {
    pub fn open(&self) {
        self.0.get_or_init(|| ());
    }

    pub fn wait(&self) {
        self.0.wait();
    }
}

/// A scripted reply. Each reports 100 input tokens, 40 more from the cache, and 7 output tokens.
#[derive(Clone, Default)]
pub struct Answer {
    error: Option<(u16, String)>,
    reasoning: String,
    text: String,
    tools: Vec<(String, Value)>,
    gate: Option<Gate>,
    pause: Duration,
    ending: Ending,
    is_silent: bool,
    is_unmetered: bool,
    is_one_piece: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Ending {
    #[default]
    Stop,
    MaxTokens,
    Cut,
}

impl Answer {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn tool(name: &str, arguments: Value) -> Self {
        Self::tools(name, [arguments])
    }

    pub fn tools(name: &str, calls: impl IntoIterator<Item = Value>) -> Self {
        Self { tools: calls.into_iter().map(|arguments| (name.to_owned(), arguments)).collect(), ..Self::default() }
    }

    /// An HTTP error. It asks for a retry after one second.
    pub fn status(status: u16, message: &str) -> Self {
        Self { error: Some((status, message.to_owned())), ..Self::default() }
    }

    /// No content, and no output tokens.
    pub fn silence() -> Self {
        Self { is_silent: true, ..Self::default() }
    }

    /// Never ends.
    pub fn hang() -> Self {
        Self::default().until(&Gate::default())
    }

    pub fn reasoning(self, reasoning: impl Into<String>) -> Self {
        Self { reasoning: reasoning.into(), ..self }
    }

    /// Reports no usage.
    pub fn unmetered(self) -> Self {
        Self { is_unmetered: true, ..self }
    }

    /// Ends as if the token limit was reached.
    pub fn max_tokens(self) -> Self {
        Self { ending: Ending::MaxTokens, ..self }
    }

    /// The stream stops after the content, unfinished.
    pub fn cut(self) -> Self {
        Self { ending: Ending::Cut, ..self }
    }

    pub fn in_one_piece(self) -> Self {
        Self { is_one_piece: true, ..self }
    }

    /// Pauses after every few characters.
    pub fn slowly(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }

    /// Sends its content at once, and ends when the gate opens.
    pub fn until(self, gate: &Gate) -> Self {
        Self { gate: Some(gate.clone()), ..self }
    }

    fn stream(&self, out: &mut Stream) -> io::Result<()> {
        let metered = |usage| if self.is_unmetered { json!({}) } else { usage };
        let usage = metered(json!({"input_tokens": 100, "cache_read_input_tokens": 40}));
        out.event(json!({"type": "message_start", "message": {"usage": usage}}))?;
        for (index, (block, deltas)) in self.blocks().into_iter().enumerate() {
            out.event(json!({"type": "content_block_start", "index": index, "content_block": block}))?;
            for delta in deltas {
                out.event(json!({"type": "content_block_delta", "index": index, "delta": delta}))?;
                thread::sleep(self.pause);
            }
            out.event(json!({"type": "content_block_stop", "index": index}))?;
        }
        while self.gate.as_ref().is_some_and(|gate| gate.0.get().is_none()) {
            // Only a write shows that the client has gone.
            out.chunk(":\n\n")?;
            thread::sleep(KEEP_ALIVE);
        }
        let reason = match self.ending {
            Ending::Cut => return out.chunk(""),
            Ending::MaxTokens => "max_tokens",
            Ending::Stop if !self.tools.is_empty() => "tool_use",
            Ending::Stop => "end_turn",
        };
        let usage = metered(json!({"output_tokens": if self.is_silent { 0 } else { 7 }}));
        out.event(json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}))?;
        out.event(json!({"type": "message_stop"}))?;
        out.chunk("")
    }

    /// Only the text, or one tool call.
    fn complete_chat(&self, out: &mut Stream) -> io::Result<()> {
        self.gate.iter().for_each(Gate::wait);
        let call = |(name, arguments): &(String, Value)| json!([{"index": 0, "id": "call", "function": {"name": name, "arguments": arguments.to_string()}}]);
        let (delta, reason) = match self.tools.first() {
            Some(tool) => (json!({"tool_calls": call(tool)}), "tool_calls"),
            None => (json!({"content": self.text}), "stop"),
        };
        let choices = json!([{"index": 0, "delta": delta, "finish_reason": reason}]);
        let chunk = json!({"choices": choices, "usage": {"prompt_tokens": 140, "completion_tokens": 7}});
        out.chunk(&format!("data: {chunk}\n\ndata: [DONE]\n\n"))?;
        out.chunk("")
    }

    /// Each block of content, with its deltas.
    fn blocks(&self) -> Vec<(Value, Vec<Value>)> {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let prose = [("thinking", &self.reasoning), ("text", &self.text)];
        let prose = prose.into_iter().filter(|(_, text)| !text.is_empty()).map(|(kind, text)| {
            let chars: Vec<char> = text.chars().collect();
            let length = if self.is_one_piece { chars.len() } else { PIECE_CHARS.max(chars.len() / MOST_PIECES) };
            let delta = |piece: &[char]| json!({"type": format!("{kind}_delta"), kind: String::from_iter(piece)});
            (json!({"type": kind, kind: ""}), chars.chunks(length).map(delta).collect())
        });
        let tool = self.tools.iter().map(|(name, arguments)| {
            let id = format!("call_{}", CALLS.fetch_add(1, Ordering::SeqCst));
            let delta = json!({"type": "input_json_delta", "partial_json": arguments.to_string()});
            (json!({"type": "tool_use", "id": id, "name": name, "input": {}}), vec![delta])
        });
        prose.chain(tool).collect()
    }
}

fn serve_balance(request: tiny_http::Request, log: &Log) {
    let key = request.headers().iter().find(|header| header.field.equiv("authorization"));
    let key = key.map(|header| header.value.to_string()).unwrap_or_default();
    log.lookups.lock().unwrap().push((request.url().to_owned(), key));
    let (status, body) = log.balance.lock().unwrap().clone().unwrap_or((404, Value::Null));
    let elsewhere = Header::from_bytes("location", "/elsewhere").unwrap();
    request.respond(Response::from_string(body.to_string()).with_status_code(status).with_header(elsewhere)).ok();
}

fn serve(mut request: tiny_http::Request, script: &dyn Fn(&Value) -> Answer, log: &Log) {
    if *request.method() == Method::Get {
        return serve_balance(request, log);
    }
    let Ok(body) = serde_json::from_reader::<_, Value>(BufReader::new(request.as_reader())) else { return };
    let in_session = request.headers().iter().any(|header| header.field.equiv("x-deepseek-harness-session-id"));
    let answer = if in_session && body["tools"].as_array().is_none_or(Vec::is_empty) {
        Answer::text("A title")
    } else {
        log.requests.lock().unwrap().push(body.clone());
        script(&body)
    };
    let sent = match &answer.error {
        Some((status, message)) => {
            let body = json!({"type": "error", "error": {"message": message}}).to_string();
            let retry_after = Header::from_bytes("retry-after", "1").unwrap();
            request.respond(Response::from_string(body).with_status_code(*status).with_header(retry_after))
        }
        None if request.url().ends_with("/chat/completions") => {
            Stream::open(request).and_then(|mut out| answer.complete_chat(&mut out))
        }
        None => Stream::open(request).and_then(|mut out| answer.stream(&mut out)),
    };
    if sent.is_err() {
        log.abandoned.fetch_add(1, Ordering::SeqCst);
    }
}

/// Writes its own chunks, because the server would buffer them.
struct Stream(Box<dyn Write + Send>);

impl Stream {
    fn open(request: tiny_http::Request) -> io::Result<Self> {
        let mut out = request.into_writer();
        let headers = "content-type: text/event-stream\r\ntransfer-encoding: chunked\r\nconnection: close";
        write!(out, "HTTP/1.1 200 OK\r\n{headers}\r\n\r\n")?;
        Ok(Self(out))
    }

    fn event(&mut self, event: Value) -> io::Result<()> {
        self.chunk(&format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()))
    }

    /// An empty one ends the response.
    fn chunk(&mut self, text: &str) -> io::Result<()> {
        write!(self.0, "{:x}\r\n{text}\r\n", text.len())?;
        self.0.flush()
    }
}

//! The real DSH, driven through its own web API as its browser page would.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use super::provider::Provider;
use super::{Home, PATIENCE, Ran, block_on, http_client, wait_for};

pub const API_KEY: &str = "tide-key-4711";

/// Each takes about 400 MB and, while it starts, a whole core.
const AT_ONCE: usize = 2;

/// A `dsh web`, which is killed when this is dropped.
pub struct Dsh {
    process: Process,
    pub address: String,
    cookie: String,
    project: PathBuf,
}

impl Dsh {
    /// Returns once it serves.
    pub fn start(home: &Home, provider: &Provider) -> Self {
        Self::start_web(home, command(home, Some(provider)), take_slot())
    }

    pub fn start_older(home: &Home, provider: &Provider) -> Self {
        Self::start_web(home, command_of(&older_program(), home, Some(provider)), take_slot())
    }

    /// Ends it with this signal and starts another, with no wait for other tests in between.
    pub fn restart(mut self, signal: &str, home: &Home, provider: &Provider) -> Self {
        self.signal(signal);
        wait_for("DSH to stop", || self.process.child.try_wait().unwrap());
        Self::start_web(home, command(home, Some(provider)), self.process.slot.try_clone().unwrap())
    }

    pub fn start_without_key(home: &Home) -> Self {
        Self::start_web(home, command(home, None), take_slot())
    }

    /// The way to run two at once: tests that each held one and waited for another would wait for ever.
    pub fn start_two(home: &Home, provider: &Provider) -> (Self, Self) {
        let _only_pair = lock("pair");
        (Self::start(home, provider), Self::start(home, provider))
    }

    fn start_web(home: &Home, mut command: Command, slot: File) -> Self {
        let mut process = Process::spawn(command.args(["--profile", "web", "--no-open", "--port", "0"]), slot);
        let url = process.line_after("dsh web: ");
        let url = reqwest::Url::parse(url.split_whitespace().next().unwrap()).unwrap();
        let address = format!("127.0.0.1:{}", url.port().unwrap());
        let login = block_on(async { http_client().get(url).send().await }).unwrap();
        let cookie = login.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned();
        Self { process, address, cookie, project: home.project() }
    }

    pub fn signal(&self, name: &str) {
        super::signal(&self.process.child, name);
    }

    /// All that it has written to stderr.
    pub fn complaints(&self) -> String {
        fs::read_to_string(&self.process.stderr).unwrap()
    }

    /// An orderly shutdown.
    pub fn stop(mut self) {
        self.signal("TERM");
        wait_for("DSH to stop", || self.process.child.try_wait().unwrap());
    }

    /// No chance to clean up.
    pub fn kill(self) {
        drop(self);
    }

    /// Returns its id.
    pub fn create_session(&self) -> String {
        self.create_session_in(&self.project)
    }

    pub fn create_session_in(&self, folder: &std::path::Path) -> String {
        let session = self.call("session/create", json!({"request": {"cwd": folder}}));
        session["sessionId"].as_str().unwrap().to_owned()
    }

    pub fn create_session_with(&self, preset: &str) -> String {
        let session = self.call("session/create", json!({"request": {"cwd": self.project, "agentPreset": preset}}));
        session["sessionId"].as_str().unwrap().to_owned()
    }

    /// Runs a slash command, and returns the text of its success or of its error.
    pub fn command(&self, session: &str, line: &str) -> Result<String, String> {
        let ran = self.call("commands/execute", json!({"agentId": session, "line": line, "submittedAttachments": []}));
        let text = ran["result"]["text"].as_str().unwrap_or_default().to_owned();
        if ran["result"]["kind"] == "success" { Ok(text) } else { Err(text) }
    }

    /// Queued, if a turn is running.
    pub fn prompt(&self, session: &str, text: &str) {
        self.submit(session, "queue", text);
    }

    pub fn steer(&self, session: &str, text: &str) {
        self.submit(session, "steer", text);
    }

    pub fn cancel(&self, session: &str) {
        self.call("session/cancel", json!({"request": {"sessionId": session}}));
    }

    /// Waits for an approval or a question and answers it: `"allowed-once"`, `"rejected"` or `{"answers": […]}`.
    pub fn answer(&self, value: Value) {
        let mut request = format!("ws://{}/api/remote.mux", self.address).into_client_request().unwrap();
        request.headers_mut().insert("cookie", self.cookie.parse().unwrap());
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (mut socket, _) = tungstenite::client(request, stream).unwrap();
        let open = json!({"type": "open", "streamId": "1", "endpoint": "$events", "payload": {"args": {}}});
        socket.send(open.to_string().into()).unwrap();
        let mut next = |kind: &str| loop {
            let frame: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap_or_default();
            if frame["value"]["type"] == kind {
                return frame["value"].clone();
            }
        };
        let (client, event) = (next("ready")["clientId"].clone(), next("waterfall")["eventId"].clone());
        let outcome = json!({"kind": "result", "value": value});
        self.call("$events/result", json!({"clientId": client, "eventId": event, "outcome": outcome}));
    }

    fn submit(&self, session: &str, mode: &str, text: &str) {
        static PROMPTS: AtomicUsize = AtomicUsize::new(0);
        let id = format!("prompt-{}", PROMPTS.fetch_add(1, Ordering::SeqCst));
        let content = json!([{"type": "text", "text": text}]);
        let request = json!({"requestId": id, "sessionId": session, "mode": mode, "content": content});
        self.call("session/prompt", json!({"request": request}));
    }

    fn call(&self, method: &str, args: Value) -> Value {
        let body = json!({"type": "client-request", "rpcId": "1", "method": method, "payload": {"args": args}});
        let request = http_client().post(format!("http://{}/api/{method}", self.address));
        let reply: Value = block_on(async {
            request.header("cookie", &self.cookie).json(&body).send().await.unwrap().json().await.unwrap()
        });
        assert_eq!(reply["result"]["ok"], true, "{method}: {reply}");
        reply["result"]["value"].clone()
    }
}

/// A `dsh headless` that answers one prompt.
pub struct Headless(Process);

impl Headless {
    pub fn start(home: &Home, provider: &Provider, prompt: &str) -> Self {
        Self::start_from(command(home, Some(provider)), prompt)
    }

    pub fn start_older(home: &Home, provider: &Provider, prompt: &str) -> Self {
        Self::start_from(command_of(&older_program(), home, Some(provider)), prompt)
    }

    fn start_from(mut command: Command, prompt: &str) -> Self {
        Self(Process::spawn(command.args(["--profile", "headless", prompt]), take_slot()))
    }

    /// Waits for it to exit by itself, and says whether it succeeded.
    pub fn succeeds(mut self) -> bool {
        wait_for("headless DSH to exit", || self.0.child.try_wait().unwrap()).success()
    }
}

/// The configuration that DSH would start with. It fails on a patch file that would stop DSH from starting.
pub fn dump_config(home: &Home) -> Ran {
    let _slot = take_slot();
    command(home, None).args(["--profile", "headless", "--dump-config"]).output().unwrap().into()
}

struct Process {
    child: Child,
    stdout: Mutex<mpsc::Receiver<String>>,
    stderr: tempfile::NamedTempFile,
    slot: File,
}

impl Process {
    fn spawn(command: &mut Command, slot: File) -> Self {
        let stderr = tempfile::NamedTempFile::new().unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(stderr.reopen().unwrap()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, stdout) = mpsc::channel();
        std::thread::spawn(move || lines.into_iter().try_for_each(|line| sender.send(line)));
        Self { child, stdout: Mutex::new(stdout), stderr, slot }
    }

    fn line_after(&mut self, prefix: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.stdout.get_mut().unwrap().recv_timeout(PATIENCE).ok());
        lines.find_map(|line| line.strip_prefix(prefix).map(str::to_owned)).expect("DSH did not start")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("DSH's stderr:\n{}", fs::read_to_string(&self.stderr).unwrap_or_default());
        }
    }
}

fn command(home: &Home, provider: Option<&Provider>) -> Command {
    command_of(&program(), home, provider)
}

fn command_of(program: &Path, home: &Home, provider: Option<&Provider>) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
    // DSH unpacks 80 MB into the account's cache, so all tests share one account.
    command.env("HOME", shared_folder()).env("DSH_HOME", home.path()).env("DSH_TELEMETRY_DISABLED", "1");
    if let Some(provider) = provider {
        command.env("DEEPSEEK_API_KEY", API_KEY).env("DEEPSEEK_BASE_URL", provider.url());
    }
    command.current_dir(home.project()).stdin(Stdio::null());
    command
}

fn program() -> PathBuf {
    let installed = || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("dsh").join("bin/dsh");
    let program = std::env::var_os("TIDEPOOL_TEST_DSH").map_or_else(installed, PathBuf::from);
    assert!(
        program.is_file(),
        "This test needs the real DSH at {}. Run scripts/install-dsh, or set TIDEPOOL_TEST_DSH to a `dsh` program.",
        program.display()
    );
    program
}

/// DSH 0.1.5.
fn older_program() -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("dsh-older").join("bin/dsh");
    assert!(program.is_file(), "This test needs {}. Run scripts/install-dsh.", program.display());
    program
}

fn shared_folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dsh-account");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// File locks also hold between the processes of a runner that has one for each test.
fn lock_file(name: &str) -> File {
    File::create(shared_folder().join(format!("{name}.lock"))).unwrap()
}

fn lock(name: &str) -> File {
    let file = lock_file(name);
    file.lock().unwrap();
    file
}

/// Waits without a limit, since every test that holds a slot has one of its own.
fn take_slot() -> File {
    let _first_in_line = lock("queue");
    loop {
        let mut slots = (0..AT_ONCE).map(|slot| lock_file(&format!("slot-{slot}")));
        if let Some(slot) = slots.find(|slot| slot.try_lock().is_ok()) {
            return slot;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

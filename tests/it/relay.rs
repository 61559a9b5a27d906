//! What the plugin's listener refuses, and what it bounds.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tidepool::activity::Change;
use tidepool::dsh::FailureKind;

use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::{Answer, Provider};
use crate::support::stage::{Stage, completed, prompted};
use crate::support::watcher::{Watcher, brief};
use crate::support::{Home, PATIENCE, Ran, block_on, files_under, http_client};

struct Door {
    address: String,
    token: String,
}

impl Door {
    fn of(home: &Home) -> Self {
        let discovery = home.discovery();
        Self { address: format!("127.0.0.1:{}", discovery["port"]), token: discovery["token"].as_str().unwrap().into() }
    }

    fn without_token(&self, method: Method, path: &str) -> RequestBuilder {
        http_client().request(method, format!("http://{}{path}", self.address))
    }

    fn call(&self, method: Method, path: &str) -> RequestBuilder {
        self.without_token(method, path).bearer_auth(&self.token)
    }

    /// Subscribes, and reads no further than the status.
    fn subscribe(&self) -> (u16, TcpStream) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers = format!("host: {}\r\nauthorization: Bearer {}", self.address, self.token);
        write!(stream, "GET /events HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        let mut start = *b"HTTP/1.1 000";
        stream.read_exact(&mut start).unwrap();
        (str::from_utf8(&start[9..]).unwrap().parse().unwrap(), stream)
    }
}

fn status(request: RequestBuilder) -> u16 {
    block_on(async { request.send().await.unwrap().status().as_u16() })
}

/// Read from the plugin, so that a new one is checked too.
fn routes() -> Vec<(Method, String)> {
    let list = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/support/routes.mjs");
    let printed = Ran::from(std::process::Command::new("node").arg(list).output().unwrap()).ok();
    let routes = printed.lines().map(|line| line.split_once(' ').unwrap());
    let routes: Vec<(Method, String)> = routes.map(|(method, path)| (method.parse().unwrap(), path.into())).collect();
    assert!(["/events", "/lease", "/steer/prompt"].iter().all(|known| routes.iter().any(|(_, path)| path == known)));
    routes
}

#[test]
fn the_relay_serves_only_a_local_program_with_the_token() {
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::text("Hi")));
    let dsh = Dsh::start(&home, &provider);
    let door = Door::of(&home);

    let session = dsh.create_session();
    let order = json!({"session": session, "id": "1", "text": "Go", "line": "/compact", "folder": home.project()});
    let offer = block_on(async { door.call(Method::POST, "/lease-offer").send().await?.json::<Value>().await });
    let unclaimed = offer.unwrap()["secret"].as_str().unwrap().to_owned();
    // Somebody holds the lease, so that there is a secret to get wrong.
    let mut controller = Watcher::start(&home);
    let (steering, _news) = crate::steering::win(&mut controller);

    for (method, path) in routes() {
        let (bare, call) = (|| door.without_token(method.clone(), &path), || door.call(method.clone(), &path));
        for token in ["", &"0".repeat(64), &door.token[1..], &format!("{}0", door.token)] {
            assert_eq!(status(bare().bearer_auth(token)), 401, "{path}");
        }
        assert_eq!(status(bare()), 401, "{path}");
        for origin in ["null", "", "https://tidepool.invalid", &format!("http://{}", door.address)] {
            assert_eq!(status(call().header("origin", origin)), 403, "{path}");
        }
        for host in ["tidepool.invalid", "127.0.0.1", &door.address.replace("127.0.0.1", "localhost")] {
            assert_eq!(status(call().header("host", host)), 403, "{path}");
        }
        assert_eq!(status(call().body(vec![b' '; (4 << 20) + 1])), 413, "{path}");
        if path.starts_with("/steer/") {
            assert_eq!(status(call().json(&order)), 403, "{path}");
            for secret in ["", "undefined", &door.token, &unclaimed] {
                assert_eq!(status(call().header("tidepool-lease", secret).json(&order)), 403, "{path}");
            }
        }
    }
    assert_eq!(status(door.call(Method::POST, "/lease").json(&json!({"secret": unclaimed}))), 403);
    let sessions = controller.block_on(steering.sessions()).unwrap();
    assert!(matches!(&sessions[..], [only] if only.blank), "{sessions:?}");
    assert_eq!(status(door.call(Method::POST, "/prompt")), 404);

    let generate = || door.call(Method::POST, "/generate");
    for body in ["", "{", "null", r#"{"provider": "p", "model": "m", "maxTokens": 1, "turns": [null]}"#] {
        assert_eq!(status(generate().body(body)), 400, "{body}");
    }
    assert_eq!(provider.requests().len(), 0);

    // A session's id is not passed on: with it, the provider would take this for a request in that session.
    let turns = json!([{"role": "user", "text": "Hello"}]);
    let mut body = json!({"provider": "deepseek-official", "model": "deepseek-flash", "maxTokens": 9, "turns": turns});
    body["sessionId"] = session.into();
    let reply = block_on(async { generate().json(&body).send().await.unwrap().text().await.unwrap() });
    assert!(reply.contains(r#""text":"Hi""#), "{reply}");

    let report = home.run(&["doctor"]).ok();
    assert!(!report.contains(&door.token) && !report.contains(API_KEY), "{report}");
}

#[cfg(unix)]
#[test]
fn the_token_is_private_to_the_user() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let _stage = Stage::start(&home, "web", &[]);
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(home.path().join("tidepool")), 0o700);
    assert_eq!(mode(home.run_folder()), 0o700);
    assert_eq!(files_under(&home.run_folder()).into_iter().map(mode).collect::<Vec<_>>(), [0o600]);
}

#[test]
fn watchers_are_limited_in_number() {
    let home = Home::new();
    let _stage = Stage::start(&home, "web", &[]);
    let door = Door::of(&home);
    let watchers: Vec<_> = (0..32).map(|_| door.subscribe()).collect();
    assert!(watchers.iter().all(|(status, _)| *status == 200));
    assert_eq!(door.subscribe().0, 429);
}

#[test]
fn a_watcher_that_stops_reading_is_dropped_and_the_others_miss_nothing() {
    let home = Home::new();
    let mut stage = Stage::start(&home, "web", &[]);
    let (_, mut stalled) = Door::of(&home).subscribe();
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);

    let sessions: Vec<_> = (0..50).map(|number| format!("session-{number}")).collect();
    let prompt = "潮".repeat(8000);
    let mut lines: Vec<_> = sessions.iter().flat_map(|session| prompted(session, &prompt)).collect();
    lines.extend(sessions.iter().map(|session| completed(session)));
    // About 24 MB, which is more than the relay and the system's buffers hold between them.
    for _ in 0..20 {
        let changes = stage.play_to(&mut watcher, &lines);
        assert_eq!(changes.iter().filter(|change| matches!(change, Change::TaskStarted { .. })).count(), 50);
        assert_eq!(changes.iter().filter(|change| brief(change) == "completed").count(), 50);
    }
    let end = std::io::copy(&mut stalled, &mut std::io::sink()).map_err(|error| error.kind());
    assert!(matches!(end, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
}

#[test]
fn a_missing_service_turns_off_one_feature_and_says_so() {
    let home = Home::connected();
    let mut stage = Stage::start(&home, "web", &["llm"]);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    stage.play(&prompted("s", "Hello"));
    watcher.expect(&["started"]);

    let failure = watcher.block_on(watcher.link.models()).unwrap_err();
    assert_eq!((failure.kind, failure.detail.as_str()), (FailureKind::Other, "this DSH has no llm service"));
    assert!(home.run(&["doctor"]).ok().contains("no `llm` service"));
}

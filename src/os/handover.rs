//! One controller per home: the window or, while there is none, a stand-in. A later launch hands its request to the
//! window over a local socket.

use std::cell::Cell;
use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use interprocess::local_socket::traits::Stream as _;
use interprocess::local_socket::traits::tokio::Listener as _;
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Stream, ToFsName};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::sync::mpsc::UnboundedSender;

use crate::files::{Lock, cannot_write, create_private, is_locked};
use crate::msg;
use crate::race::CommandRace;
use crate::text::Message;

const WINDOW_LOCK: &str = "window.lock";
const SERVE_LOCK: &str = "serve.lock";
const DSH_SERVE_LOCK: &str = "dsh-serve.lock";
/// For all that one connection says. The longest path fits, even if all of it is escaped.
const MAX_BYTES: u64 = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(50);

/// What a later launch asks of the window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Show,
    /// Sends the pets out on the desktop, and leaves the window as it is.
    Pets,
    /// Shows the stored match with this id.
    Open(i64),
    /// Shows the replay of the stored match with this id.
    Replay(i64),
    ReplayFile(PathBuf),
}

/// All that can be said on the socket, a line of JSON each. Nothing here runs a command or spends tokens.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// The connection stays open for as long as the command runs.
    Race(CommandRace),
    Ended {
        succeeded: bool,
    },
    #[serde(untagged)]
    Launch(Request),
}

/// What the window hears from other processes. Each raced command has a number of its own.
#[derive(Debug)]
pub enum Visit {
    Launch(Request),
    CommandBegan(u64, CommandRace),
    CommandEnded { command: u64, succeeded: bool },
}

/// Held by the one window of a home. The system releases it if the process dies.
#[derive(Debug)]
pub struct Controller {
    socket: PathBuf,
    /// None in a home that cannot be written, where a second window is better than none.
    _lock: Option<Lock>,
}

/// Becomes the controller, or hands the request to the one there is and returns `None`.
pub fn claim_or_hand_over(folder: &Path, request: Request) -> Result<Option<Controller>, Message> {
    let path = folder.join(WINDOW_LOCK);
    let socket = socket_path(folder);
    let Ok(lock) = lock_file(folder, &path).or_else(|_| File::open(&path)) else {
        return Ok(Some(Controller { socket, _lock: None }));
    };
    let mut waited = Duration::ZERO;
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(Controller { socket, _lock: Some(Lock(lock)) })),
            Err(TryLockError::Error(why)) => return Err(cannot_write(&path, why)),
            Err(TryLockError::WouldBlock) => {}
        }
        // The other window may be just starting or closing, or the lock was only being looked at.
        match say(&socket, &Line::Launch(request.clone())) {
            Ok(_) => return Ok(None),
            Err(why) if waited >= PATIENCE => return Err(msg!("window-unreachable", why = why)),
            Err(_) => std::thread::sleep(RETRY),
        }
        waited += RETRY;
    }
}

pub fn is_window_open(folder: &Path) -> bool {
    is_locked(&folder.join(WINDOW_LOCK))
}

fn lock_file(folder: &Path, path: &Path) -> Result<File, Message> {
    create_private(folder).and_then(|()| File::create(path)).map_err(|why| cannot_write(path, why))
}

fn socket_path(folder: &Path) -> PathBuf {
    if cfg!(windows) {
        format!(r"\\.\pipe\{}", folder.to_string_lossy().replace('\\', "/")).into()
    } else {
        folder.join("window.sock")
    }
}

fn say(socket: &Path, line: &Line) -> io::Result<Stream> {
    let mut stream = Stream::connect(socket.to_fs_name::<GenericFilePath>()?)?;
    write_line(&mut stream, line)?;
    Ok(stream)
}

fn write_line(stream: &mut Stream, line: &Line) -> io::Result<()> {
    writeln!(stream, "{}", serde_json::to_string(line)?)
}

/// A process with no window that acts as the controller while no window does. It never holds the window's lock, so a
/// window need not ask it to yield, and starts even if it hangs.
#[derive(Debug)]
pub struct StandIn {
    /// The locks of those to whom it yields.
    betters: Vec<PathBuf>,
    /// Chooses one of several stand-ins.
    lock: Lock,
    has_lock: Cell<bool>,
}

impl StandIn {
    pub fn new(folder: &Path) -> Result<Self, Message> {
        Self::below(folder, SERVE_LOCK, &[WINDOW_LOCK])
    }

    /// The one that DSH starts, which also yields to a stand-in of the user's.
    pub fn for_dsh(folder: &Path) -> Result<Self, Message> {
        Self::below(folder, DSH_SERVE_LOCK, &[WINDOW_LOCK, SERVE_LOCK])
    }

    fn below(folder: &Path, own: &str, betters: &[&str]) -> Result<Self, Message> {
        let (lock, betters) = (lock_file(folder, &folder.join(own))?, betters.iter().map(|lock| folder.join(lock)));
        Ok(Self { betters: betters.collect(), lock: Lock(lock), has_lock: Cell::new(false) })
    }

    /// Whether it is the one of its kind that counts. Once it is, it stays so.
    pub fn is_first(&self) -> bool {
        self.has_lock.set(self.has_lock.get() || self.lock.0.try_lock().is_ok());
        self.has_lock.get()
    }

    /// Holds only for the moment, so ask before each act.
    pub fn is_controller(&self) -> bool {
        self.is_first() && !self.betters.iter().any(|lock| is_locked(lock))
    }
}

/// A raced command's connection to the window. If it is dropped unended, the race is void.
pub struct RaceLine(Stream);

impl RaceLine {
    pub fn open(folder: &Path, wish: &CommandRace) -> io::Result<Self> {
        say(&socket_path(folder), &Line::Race(wish.clone())).map(Self)
    }

    pub fn end(mut self, succeeded: bool) {
        // The window may have closed long ago.
        write_line(&mut self.0, &Line::Ended { succeeded }).ok();
    }
}

impl Controller {
    /// Passes on what other processes say for as long as it is polled.
    pub async fn forward(self, visits: UnboundedSender<Visit>) {
        // Without the socket the window still works, and a later launch says that it cannot reach it.
        self.listen(&visits).await.ok();
        std::future::pending().await
    }

    async fn listen(&self, visits: &UnboundedSender<Visit>) -> io::Result<()> {
        let name = self.socket.as_path().to_fs_name::<GenericFilePath>()?;
        let listener = ListenerOptions::new().name(name).try_overwrite(true).create_tokio()?;
        let mut number = 0;
        loop {
            number += 1;
            match listener.accept().await {
                Ok(stream) => drop(tokio::spawn(hear(stream, number, visits.clone()))),
                // A caller gave up, or we are out of file descriptors for now.
                Err(_) => tokio::time::sleep(RETRY).await,
            }
        }
    }
}

async fn hear(stream: impl AsyncRead + Unpin, command: u64, visits: UnboundedSender<Visit>) {
    let mut lines = BufReader::new(stream.take(MAX_BYTES)).lines();
    let parse = |text: io::Result<Option<String>>| serde_json::from_str(&text.ok()??).ok();
    let visit = match tokio::time::timeout(PATIENCE, lines.next_line()).await.ok().and_then(parse) {
        Some(Line::Launch(request)) => Visit::Launch(request),
        Some(Line::Race(wish)) => {
            visits.send(Visit::CommandBegan(command, wish)).ok();
            let succeeded = matches!(parse(lines.next_line().await), Some(Line::Ended { succeeded: true }));
            Visit::CommandEnded { command, succeeded }
        }
        Some(Line::Ended { .. }) | None => return,
    };
    visits.send(visit).ok();
}

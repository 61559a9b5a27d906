//! One window per home. A later launch hands its request to the first over a local socket.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use interprocess::local_socket::traits::Stream as _;
use interprocess::local_socket::traits::tokio::Listener as _;
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Stream, ToFsName};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::mpsc::UnboundedSender;

use crate::msg;
use crate::text::Message;

const MAX_REQUEST_BYTES: u64 = 256;
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(50);

/// All that can be asked. Nothing here runs a command or spends tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Show,
    /// Shows the stored match with this id.
    Open(i64),
}

/// Held by the one window of a home. The system releases it if the process dies.
#[derive(Debug)]
pub struct Controller {
    socket: PathBuf,
    _lock: File,
}

/// Becomes the controller, or hands the request to the one there is and returns `None`.
pub fn claim_or_hand_over(folder: &Path, request: Request) -> Result<Option<Controller>, Message> {
    let path = folder.join("window.lock");
    let unwritable = |why: io::Error| msg!("file-unwritable", path = path.display(), why = why);
    let lock = crate::files::create_private(folder).and_then(|()| File::create(&path)).map_err(unwritable)?;
    let socket = socket_path(folder);
    let mut waited = Duration::ZERO;
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(Controller { socket, _lock: lock })),
            Err(TryLockError::Error(why)) => return Err(unwritable(why)),
            Err(TryLockError::WouldBlock) => {}
        }
        // The other window may be just starting, or just closing.
        match hand_over(&socket, request) {
            Ok(()) => return Ok(None),
            Err(why) if waited >= PATIENCE => return Err(msg!("window-unreachable", why = why)),
            Err(_) => std::thread::sleep(RETRY),
        }
        waited += RETRY;
    }
}

fn socket_path(folder: &Path) -> PathBuf {
    if cfg!(windows) {
        format!(r"\\.\pipe\{}", folder.to_string_lossy().replace('\\', "/")).into()
    } else {
        folder.join("window.sock")
    }
}

fn hand_over(socket: &Path, request: Request) -> io::Result<()> {
    let mut stream = Stream::connect(socket.to_fs_name::<GenericFilePath>()?)?;
    writeln!(stream, "{}", serde_json::to_string(&request)?)
}

impl Controller {
    /// Passes on later launches' requests for as long as it is polled.
    pub async fn forward(self, requests: UnboundedSender<Request>) {
        // Without the socket the window still works, and a later launch says that it cannot reach it.
        self.listen(&requests).await.ok();
        std::future::pending().await
    }

    async fn listen(&self, requests: &UnboundedSender<Request>) -> io::Result<()> {
        let name = self.socket.as_path().to_fs_name::<GenericFilePath>()?;
        let listener = ListenerOptions::new().name(name).try_overwrite(true).create_tokio()?;
        loop {
            let mut stream = BufReader::new(listener.accept().await?.take(MAX_REQUEST_BYTES));
            let mut line = String::new();
            tokio::time::timeout(PATIENCE, stream.read_line(&mut line)).await.ok();
            if let Ok(request) = serde_json::from_str(&line) {
                requests.send(request).ok();
            }
        }
    }
}

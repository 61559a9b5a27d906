//! The log for bug reports. It says what happened, and never what a user or a model wrote.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tracing::{Level, Metadata};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::writer::MakeWriterExt;
use tracing_subscriber::prelude::*;

use crate::text::{Message, inert_lines, shorten};

/// Past this the file becomes `tidepool.log.1`, in place of the one before.
const MAX_BYTES: u64 = 512 << 10;
const LONGEST_ENTRY: usize = 16_000;
/// The libraries whose warnings are kept. Those that read users' files or talk to DSH may quote them.
const ENGINE: [&str; 7] = ["bevy", "wgpu", "naga", "winit", "egui", "gilrs", "cpal"];
/// A message's other arguments are left out, as they may quote a prompt, a reply or a provider.
const PLAIN_ARGUMENTS: [&str; 9] = ["path", "file", "id", "pid", "number", "count", "limit", "seconds", "fault"];
/// In these, all is the system's wording or ours.
const PLAIN_MESSAGES: [&str; 5] =
    ["file-unwritable", "store-failed", "hub-failed", "window-failed", "window-unreachable"];

pub fn path(folder: &Path) -> PathBuf {
    folder.join("tidepool.log")
}

/// Logs to a file in `folder` from when that exists, and the engine's errors to stderr too.
pub fn start(folder: Option<&Path>) {
    let command = std::env::args_os().nth(1).map_or("window".into(), |name| name.to_string_lossy().into_owned());
    let heading = format!(" INFO started Tidepool {} on {OS} {ARCH}: {command}", env!("CARGO_PKG_VERSION"));
    let file = Arc::new(LogFile { path: folder.map(path), heading: stamped(&heading), state: Mutex::default() });
    file.append(None).ok();
    let stderr = io::stderr.with_filter(|event: &Metadata| *event.level() == Level::ERROR);
    let lines = tracing_subscriber::fmt::layer().without_time().with_ansi(false).with_writer(file.and(stderr));
    let wanted =
        Targets::new().with_target("tidepool", Level::INFO).with_targets(ENGINE.map(|name| (name, Level::WARN)));
    tracing_subscriber::registry().with(lines.log_internal_errors(false)).with(wanted).try_init().ok();
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        panicked(panic);
        usual(panic);
    }));
}

/// Something that the user was shown.
pub fn problem(why: &Message) {
    tracing::warn!("{}: {}", why.key, without_quotations(why.clone()));
}

fn without_quotations(mut why: Message) -> Message {
    for (name, value) in &mut why.args {
        if !PLAIN_ARGUMENTS.contains(&&**name) && !PLAIN_MESSAGES.contains(&&*why.key) {
            *value = "…".into();
        }
    }
    Message { cause: why.cause.map(|cause| without_quotations(*cause).into()), ..why }
}

pub fn panicked(panic: &PanicHookInfo) {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let text = panic.payload_as_str().unwrap_or_default();
    // A message that was put together may quote the value that it failed on.
    let text = match text.find(QUOTES).zip(text.rfind(QUOTES)).filter(|_| panic.payload().is::<String>()) {
        Some((first, last)) => format!("{}…{}", &text[..=first], &text[last..]),
        None => text.to_owned(),
    };
    let (thread, place) = (std::thread::current(), panic.location().map(ToString::to_string).unwrap_or_default());
    let (thread, text) = (thread.name().unwrap_or("a thread"), shorten(&text, 1_000));
    tracing::warn!("{thread} panicked at {place}: {text}\n{}", Backtrace::force_capture());
}

/// It is opened anew for each entry, as several processes share it and any of them may start the next one.
struct LogFile {
    path: Option<PathBuf>,
    heading: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    has_heading: bool,
    last: String,
}

impl LogFile {
    fn append(&self, entry: Option<&str>) -> io::Result<()> {
        let (Some(path), Ok(mut state)) = (&self.path, self.state.lock()) else { return Ok(()) };
        // The engine may warn of one thing at every frame.
        if entry.is_some_and(|entry| std::mem::replace(&mut state.last, entry.to_owned()) == entry) {
            return Ok(());
        }
        if fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES) {
            fs::rename(path, path.with_extension("log.1"))?;
        }
        let mut file = crate::files::private_options().create(true).append(true).open(path)?;
        let heading = if state.has_heading && file.metadata()?.len() > 0 { "" } else { self.heading.as_str() };
        file.write_all([heading, &entry.map(stamped).unwrap_or_default()].concat().as_bytes())?;
        state.has_heading = true;
        Ok(())
    }
}

/// Each write is one entry. One that cannot be kept is dropped.
impl Write for &LogFile {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        self.append(Some(&String::from_utf8_lossy(entry))).ok();
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn stamped(entry: &str) -> String {
    let entry = inert_lines(&shorten(entry.trim_end(), LONGEST_ENTRY)).replace('\n', "\n    ");
    format!("{:.3} [{}] {entry}\n", jiff::Timestamp::now(), std::process::id())
}

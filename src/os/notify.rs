//! Desktop notifications. A build without the window shows none.

use std::sync::LazyLock;
use std::sync::mpsc::{SyncSender, sync_channel};

use crate::text::{inert_line, shorten};

/// A daemon that hangs costs no more than this many notifications' memory.
const QUEUE: usize = 16;
const MOST_CHARS: usize = 300;

static OUTBOX: LazyLock<SyncSender<(String, String)>> = LazyLock::new(|| {
    let (outbox, queue) = sync_channel::<(String, String)>(QUEUE);
    let work = move || queue.iter().for_each(|(title, body)| deliver(&title, &body));
    std::thread::Builder::new().name("notify".into()).spawn(work).ok();
    outbox
});

/// Never waits, and does nothing if the desktop shows no notifications. `body` is plain text.
pub fn show(title: String, body: String) {
    let [title, body] = [title, body].map(|text| inert_line(&shorten(&text, MOST_CHARS)));
    // Only freedesktop's daemons read a body as markup.
    let body = if cfg!(any(windows, target_os = "macos")) { body } else { escape_markup(&body) };
    OUTBOX.try_send((title, body)).ok();
}

fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(feature = "gui")]
fn deliver(title: &str, body: &str) {
    notify_rust::Notification::new().appname("Tidepool").summary(title).body(body).show().ok();
}

#[cfg(not(feature = "gui"))]
fn deliver(_title: &str, _body: &str) {}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_stays_text() {
        assert_eq!(super::escape_markup("<b>R&amp;D</b>"), "&lt;b&gt;R&amp;amp;D&lt;/b&gt;");
    }
}

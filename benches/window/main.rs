//! What the real window costs. `cargo bench --bench window [-- PART…]`, where a part is one of `PARTS`.

#[allow(dead_code)]
#[path = "../../tests/it/support/mod.rs"]
mod support;

mod frames;
mod memory;
mod waiting;

use std::time::Duration;

use support::workplace::Shown;

const PARTS: [(&str, fn()); 6] = [
    ("start", frames::start),
    ("screens", frames::screens),
    ("stress", frames::stress),
    ("idle", waiting::idle),
    ("news", waiting::news),
    ("memory", memory::soak),
];

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if asked == [memory::EMPTY] {
        return memory::show_empty_window();
    }
    for (name, run) in PARTS.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name)) {
        println!("\n## {name}");
        run();
    }
}

fn rest(seconds: f32) {
    std::thread::sleep(Duration::from_secs_f32(seconds));
}

fn spread(mut millis: Vec<f64>) -> String {
    millis.sort_by(f64::total_cmp);
    format!("median {:.1} ms, worst {:.1} ms, of {}", millis[millis.len() / 2], millis[millis.len() - 1], millis.len())
}

fn proc_path(window: &Shown, file: &str) -> String {
    format!("/proc/{}/{file}", window.process.0.id())
}

//! `tidepool render`: draws a screen to a file.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use resvg::tiny_skia::{IntSize, Pixmap};

use super::{Out, within};
use crate::app::Screen;
use crate::app::offscreen::{self, Cost};
use crate::files::cannot_write;
use crate::text::{Lang, Message};
use crate::{msg, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    screen: Screen,
    #[arg(value_name = "OUT.png")]
    out: PathBuf,
    /// From 640x480 to 7680x4320
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: (u32, u32),
    #[arg(long, default_value = "en", value_parser = ["en", "zh"])]
    lang: String,
    /// Time N more frames, and print the adapter and the times
    #[arg(long, value_name = "N", value_parser = within(1..=100_000))]
    frames: Option<u32>,
}

fn size(text: &str) -> Result<(u32, u32), Message> {
    let parsed =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    parsed.filter(|size| matches!(size, (640..=7680, 480..=4320))).ok_or_else(|| msg!("option-size", value = text))
}

fn millis(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64() * 1000.0)
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let lang = if args.lang == Lang::Zh.code() { Lang::Zh } else { Lang::En };
    let picture = offscreen::draw(args.screen, args.size.into(), lang, args.frames.unwrap_or(0))?;
    let pixels = picture.image.data.zip(IntSize::from_wh(args.size.0, args.size.1));
    let pixmap = pixels.and_then(|(data, size)| Pixmap::from_vec(data, size)).expect("a picture of the size asked for");
    std::fs::write(&args.out, pixmap.encode_png()?).map_err(|why| cannot_write(&args.out, why))?;
    if let Some(frames) = args.frames {
        let spread = |part: fn(&Cost) -> Duration| {
            let mut times: Vec<_> = picture.timed.iter().map(part).collect();
            times.sort();
            let at = |percent: usize| millis(times[(times.len() - 1) * percent / 100]);
            tr!(lang, "render-spread", median = at(50), p95 = at(95), worst = at(100))
        };
        let opening = picture.opening.iter().map(|cost| cost.own_work).max().unwrap_or_default();
        let report = tr!(
            lang,
            "render-timing",
            adapter = picture.adapter,
            frames = frames,
            whole = spread(|cost| cost.whole),
            main = spread(|cost| cost.main),
            renderer = spread(|cost| cost.renderer),
            opening = millis(opening)
        );
        writeln!(Out, "{report}")?;
    }
    Ok(ExitCode::SUCCESS)
}

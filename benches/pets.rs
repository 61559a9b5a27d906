//! Plays every clip of a species at 24 frames a second of its own time, and prints what a frame and the memory cost.
//!
//!     cargo bench --no-default-features --bench pets [-- PACK]

use std::time::{Duration, Instant};

use kurbo::{Affine, Vec2};
use tidepool::packs::{Library, Performer, Sources};
use vello_cpu::{Pixmap, RenderContext, Resources};

const FRAME: f64 = 1.0 / 24.0;
/// Pixels to a unit, at the default size.
const SCALE: f64 = 1.25;
/// Time for a video's worker to keep up.
const PAUSE: Duration = Duration::from_millis(2);

fn main() {
    let pack = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let pause = if pack.is_some() { PAUSE } else { Duration::ZERO };
    let home = tempfile::tempdir().expect("a temporary folder");
    let library =
        pack.map_or_else(Library::built_in, |pack| Library::load_one(pack.as_ref(), &Sources::of(home.path())));
    let species = library.species.first().unwrap_or_else(|| panic!("{:?}", library.problems));
    let (canvas, clips) = (species.stage.canvas, &species.repertoire.clips);
    let [width, height] = [canvas.width(), canvas.height()].map(|length| (length * SCALE) as u16);
    let (mut page, mut pixmap, mut resources) =
        (RenderContext::new(width, height), Pixmap::new(width, height), Resources::new());
    let (mut performer, mut costs) = (Performer::new(species.clone(), 0, false), Vec::new());
    for (index, clip) in clips.iter().enumerate() {
        performer.play(index, false, true);
        let (frames, mut spent) = ((clip.seconds / FRAME).ceil() as u32, Duration::ZERO);
        for _ in 0..frames {
            std::thread::sleep(pause);
            let started = Instant::now();
            performer.advance(FRAME, Vec2::ZERO);
            page.reset();
            let to_pixels = Affine::scale(SCALE) * Affine::translate(-canvas.origin().to_vec2());
            performer.take_moment().unwrap_or_else(|why| panic!("{why}"));
            performer.still().paint(&mut page, to_pixels);
            page.flush();
            page.render(&mut pixmap, &mut resources);
            spent += started.elapsed();
        }
        costs.push((spent / frames, &clip.id));
        if index % 15 == 0 || index + 1 == clips.len() {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            println!("clip {:3}: {}", index + 1, status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or(""));
        }
    }
    costs.sort();
    let (median, (worst, clip)) = (costs[costs.len() / 2].0, costs[costs.len() - 1]);
    println!("painting a frame: {median:.2?} in the median clip, {worst:.2?} in {clip}");
}

//! How pets are dragged, thrown and bounced. Lengths are in points, y runs down, and time is in seconds.

mod body;
mod bounds;
mod flight;
mod pool;
mod pose;
mod spray;
#[cfg(test)]
mod tests;
mod throw;

pub use self::body::{Body, Catch, Release, State};
pub use self::bounds::Bounds;
pub use self::pool::{Impact, ImpactKind, Pool};
pub use self::spray::{Jet, Particle, ParticleKind, Spray};

const STEP: f64 = 1.0 / 240.0;
/// No more than this is made up for after a stall.
const LONGEST_FRAME: f64 = 0.25;

/// Cuts frames into fixed steps, so that the frame rate changes nothing.
#[derive(Clone, Debug, Default)]
struct Clock {
    owed: f64,
}

impl Clock {
    fn steps(&mut self, seconds: f64) -> u32 {
        if seconds > 0.0 {
            self.owed += seconds.min(LONGEST_FRAME) / STEP;
        }
        // Frames that add up to a whole step but for rounding make that step.
        let steps = (self.owed + 1e-6).floor();
        self.owed -= steps;
        steps as u32
    }
}

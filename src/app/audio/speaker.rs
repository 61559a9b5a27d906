//! The thread that synthesises sounds and owns the device. An open device costs processor time and keeps the sound
//! card awake, so it is open only while something plays and for a moment after.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, Stream};

use super::mixer::{Levels, Mixer, Track, Voice};
use super::{Sound, music};

const LINGER: Duration = Duration::from_secs(4);
/// After finding no device, the next look is no sooner than this.
const RETRY: Duration = Duration::from_secs(10);

pub enum Order {
    Play(Sound),
    Set(Levels),
    /// From the device itself.
    Unplugged,
    Composed(Track),
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Mixer>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn start() -> Sender<Order> {
    let (sender, orders) = channel();
    let own = sender.clone();
    std::thread::Builder::new().name("sound".into()).spawn(move || serve(&orders, &own)).expect("a thread");
    sender
}

fn serve(orders: &Receiver<Order>, own: &Sender<Order>) {
    let (mixer, mut tracks) = (Shared::default(), Vec::<(Sound, Track)>::new());
    let (mut stream, mut failed_at, mut is_composed) = (None, None::<Instant>, false);
    loop {
        let is_wanted = stream.is_some() || !mixer.lock().is_silent();
        match orders.recv_timeout(if is_wanted { LINGER } else { Duration::MAX }) {
            Ok(Order::Play(sound)) => {
                if !tracks.iter().any(|(known, _)| *known == sound) {
                    tracks.push((sound, Arc::new(sound.samples())));
                }
                tracks.iter().filter(|(known, _)| *known == sound).for_each(|(_, track)| mixer.lock().play(track));
            }
            Ok(Order::Set(levels)) => mixer.lock().levels = levels,
            Ok(Order::Composed(track)) => mixer.lock().music = Some(Voice::new(track)),
            Ok(Order::Unplugged) => {
                // Another may have taken its place, but one that keeps failing is left alone for a while.
                if stream.take().is_some_and(|(_, since): (_, Instant)| since.elapsed() < Duration::from_secs(1)) {
                    failed_at = Some(Instant::now());
                }
            }
            Err(RecvTimeoutError::Timeout) if mixer.lock().is_silent() => stream = None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if stream.is_none() && !mixer.lock().is_silent() && failed_at.is_none_or(|at| at.elapsed() > RETRY) {
            let opened = open(mixer.clone(), own.clone()).inspect_err(|why| tracing::info!("no sound: {why}"));
            stream = opened.ok().map(|stream| (stream, Instant::now()));
            failed_at = stream.is_none().then(Instant::now);
        }
        if stream.is_none() {
            mixer.lock().hush();
        } else if mixer.lock().levels.music > 0.0 && !std::mem::replace(&mut is_composed, true) {
            let own = own.clone();
            std::thread::spawn(move || own.send(Order::Composed(Arc::new(music::samples()))).ok());
        }
    }
}

fn open(mixer: Shared, own: Sender<Order>) -> anyhow::Result<Stream> {
    // ALSA would print its complaints to the terminal.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler()?;
    let device = cpal::default_host().default_output_device().ok_or(anyhow::anyhow!("no device"))?;
    let config = device.default_output_config()?.config();
    let fill = move |output: &mut [f32], _: &_| mixer.lock().fill(output, config.channels.into(), config.sample_rate);
    let stream = device.build_output_stream(config, fill, on_fault(own), None)?;
    stream.play()?;
    Ok(stream)
}

/// Gives up a stream at its first lasting fault, which cpal would retry with no pause.
fn on_fault(own: Sender<Order>) -> impl FnMut(cpal::Error) {
    let mut own = Some(own);
    move |error| {
        let passes = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
        own.take_if(|_| !passes).map(|own| own.send(Order::Unplugged));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_outlasts_a_glitch_and_is_given_up_once_for_any_other_fault() {
        for (kind, reports) in [(ErrorKind::Xrun, 0), (ErrorKind::BackendError, 1), (ErrorKind::DeviceNotAvailable, 1)]
        {
            let (own, orders) = channel();
            [kind; 3].map(cpal::Error::from).into_iter().for_each(on_fault(own));
            assert_eq!(orders.try_iter().count(), reports, "{kind:?}");
        }
    }
}

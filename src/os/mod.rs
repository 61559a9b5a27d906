//! What differs from one desktop to the next.

pub mod child;
#[cfg(feature = "gui")]
pub mod desktop;
pub mod handover;
#[cfg(all(unix, not(target_os = "macos")))]
pub mod launcher;
pub mod log;
pub mod memory;
pub mod notify;
#[cfg(unix)]
mod signals;

/// Whether there is a desktop to open a window on.
pub fn has_display() -> bool {
    let named = |variable| std::env::var_os(variable).is_some_and(|name| !name.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(named)
}

/// Lowers the calling thread's priority. Only Linux can do that for one thread with this call.
pub fn give_way() {
    // SAFETY: it has no precondition.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    unsafe {
        libc::nice(5);
    }
}

/// How long the calling thread has run, not counting its waits for a core. Only Linux is asked.
pub fn thread_time() -> Option<std::time::Duration> {
    #[cfg(target_os = "linux")]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it writes only to `time`.
        #[allow(unsafe_code)]
        let is_known = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) } == 0;
        is_known.then(|| std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    #[cfg(not(target_os = "linux"))]
    None
}

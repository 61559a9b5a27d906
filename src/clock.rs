//! The wall clock, for all but the rules, which are told the time.

/// Since the Unix epoch, and 0 on a clock that is set before it.
pub fn now_ms() -> u64 {
    jiff::Timestamp::now().as_millisecond().try_into().unwrap_or(0)
}

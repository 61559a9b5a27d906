//! When a ladder's next request may go: under one token cap, a few at a time, and not while a provider asks for rest.
//!
//! Times count from any fixed moment.

use std::collections::HashMap;
use std::time::Duration;

use super::Allowance;

/// Rate limits in a row that are waited out. The waits add up to more than a minute, which most limits are counted by.
const PATIENCE: u32 = 6;
const LONGEST_REST: Duration = Duration::from_secs(120);

pub struct Gate {
    allowance: Allowance,
    spent: u64,
    /// The most that the requests in flight can cost.
    reserved: u64,
    in_flight: u32,
    providers: HashMap<String, Throttle>,
}

#[derive(Default)]
struct Throttle {
    in_flight: u32,
    /// By how much its share of the concurrency is cut. A rate limit halves the share, and each answer gives one back.
    cut: u32,
    rests_until: Duration,
    strikes: u32,
}

/// What one request can cost, in tokens.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub prompt: u64,
    pub longest_reply: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// It counts as in flight until `answered` or `rate_limited`.
    Go,
    /// Ask again when a request has ended.
    AfterAnother,
    At(Duration),
    OverCap,
}

impl Gate {
    pub fn new(allowance: Allowance, spent: u64) -> Self {
        Self { allowance, spent, reserved: 0, in_flight: 0, providers: HashMap::new() }
    }

    /// Room is kept for the longest replies of those in flight, so only the last one can pass the cap.
    pub fn admit(&mut self, provider: &str, price: Price, now: Duration) -> Admission {
        let Allowance { max_tokens, concurrency } = self.allowance;
        let throttle = self.providers.entry(provider.to_owned()).or_default();
        if self.spent + price.prompt > max_tokens {
            Admission::OverCap
        } else if now < throttle.rests_until {
            Admission::At(throttle.rests_until)
        } else if self.spent + self.reserved + price.prompt > max_tokens
            || self.in_flight >= concurrency
            || throttle.in_flight >= concurrency - throttle.cut
        {
            Admission::AfterAnother
        } else {
            (self.in_flight, throttle.in_flight) = (self.in_flight + 1, throttle.in_flight + 1);
            self.reserved += price.prompt + price.longest_reply;
            Admission::Go
        }
    }

    pub fn answered(&mut self, provider: &str, price: Price, tokens: u64, now: Duration) {
        self.spent += tokens;
        let throttle = self.release(provider, price);
        if now >= throttle.rests_until {
            (throttle.strikes, throttle.cut) = (0, throttle.cut.saturating_sub(1));
        }
    }

    /// Has all of the provider's requests rest. Returns false once it has refused too often to go on.
    pub fn rate_limited(&mut self, provider: &str, price: Price, retry_after: Duration, now: Duration) -> bool {
        let concurrency = self.allowance.concurrency;
        let throttle = self.release(provider, price);
        // Requests that were sent together are refused together, and that is one strike.
        if now >= throttle.rests_until {
            throttle.cut = concurrency - ((concurrency - throttle.cut) / 2).max(1);
            throttle.rests_until = now + Duration::from_secs(1 << throttle.strikes.min(PATIENCE));
            throttle.strikes += 1;
        }
        throttle.rests_until = throttle.rests_until.max(now + retry_after.min(LONGEST_REST));
        throttle.strikes <= PATIENCE
    }

    pub fn is_resting(&self, now: Duration) -> bool {
        self.providers.values().any(|throttle| now < throttle.rests_until)
    }

    fn release(&mut self, provider: &str, price: Price) -> &mut Throttle {
        self.in_flight -= 1;
        self.reserved -= price.prompt + price.longest_reply;
        let throttle = self.providers.get_mut(provider).expect("a request that was admitted");
        throttle.in_flight -= 1;
        throttle
    }
}

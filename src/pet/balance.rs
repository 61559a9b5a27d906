//! What is left in the account that the agent spends from.

use std::fmt;

use super::Settings;
use crate::text::{Lang, Message};
use crate::tr;

const HOUR_MS: u64 = 3_600_000;
const BEIJING_HOURS_AHEAD: u64 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    /// Never empty, and the largest amount first. Else why there is no figure, which is never shown as zero.
    pub funds: Result<Vec<Money>, Message>,
    /// The user asked for it, rather than the timer.
    pub asked: bool,
    /// From 0, a full purse, to 5, an empty one. None without a figure.
    pub tier: Option<u8>,
    pub is_low: bool,
    /// It has just become low. This is true once for each crossing.
    pub warns: bool,
    /// DeepSeek charged its higher prices at that time.
    pub is_peak: bool,
    pub at_ms: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Money {
    /// A code such as `CNY`.
    pub currency: String,
    pub amount: f64,
}

impl Balance {
    /// The provider spends from whichever currency has something left, so the largest amount is the one judged.
    pub fn judge(mut funds: Result<Vec<Money>, Message>, settings: &Settings, asked: bool, at_ms: u64) -> Self {
        if let Ok(funds) = &mut funds {
            funds.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        }
        let amount = funds.as_ref().ok().and_then(|funds| Some(funds.first()?.amount));
        let tier = amount.map(|amount| tier(amount, settings.full_balance as f64));
        let is_low = settings.low_balance > 0 && amount.is_some_and(|amount| amount < settings.low_balance as f64);
        Self { funds, asked, tier, is_low, warns: false, is_peak: is_peak(at_ms), at_ms }
    }

    /// Warns if this is a new crossing, and returns whether the user has now been warned of the present one.
    /// A warning that may not disturb is kept for later.
    pub fn warn_once(&mut self, was_warned: bool, may_disturb: bool) -> bool {
        self.warns = self.is_low && !was_warned && (may_disturb || self.asked);
        self.warns || (was_warned && (self.is_low || self.funds.is_err()))
    }

    /// For a bubble.
    pub fn describe(&self, lang: Lang) -> String {
        let amounts = match &self.funds {
            Ok(funds) => funds.iter().map(Money::to_string).collect::<Vec<_>>().join(" + "),
            Err(why) => return why.in_lang(lang),
        };
        match self.is_low {
            true => tr!(lang, "balance-low", amounts = amounts),
            false => tr!(lang, "balance-left", amounts = amounts, prices = self.prices(lang)),
        }
    }

    pub fn prices(&self, lang: Lang) -> String {
        if self.is_peak { tr!(lang, "balance-peak") } else { tr!(lang, "balance-off-peak") }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, amount) = (if self.amount <= -0.005 { "-" } else { "" }, self.amount.abs());
        match self.currency.as_str() {
            "CNY" => write!(f, "{sign}¥{amount:.2}"),
            "USD" => write!(f, "{sign}${amount:.2}"),
            code => write!(f, "{sign}{amount:.2} {code}"),
        }
    }
}

/// A tier for each fifth that is gone, and a last one for nothing left.
fn tier(amount: f64, full: f64) -> u8 {
    if amount <= 0.0 { 5 } else { (((full - amount) * 5.0 / full) as u8).min(4) }
}

/// Weekdays from 9 to 12 and from 14 to 18, Beijing time.
fn is_peak(at_ms: u64) -> bool {
    let hours = at_ms / HOUR_MS + BEIJING_HOURS_AHEAD;
    // The epoch was a Thursday.
    let days_since_monday = (hours / 24 + 3) % 7;
    days_since_monday < 5 && matches!(hours % 24, 9..12 | 14..18)
}

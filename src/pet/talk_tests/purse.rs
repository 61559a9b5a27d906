use proptest::prelude::*;

use crate::msg;
use crate::pet::{Balance, Money, Settings};
use crate::text::Lang;

fn judged(funds: &[(&str, f64)], at: &str) -> Balance {
    let funds = funds.iter().map(|&(currency, amount)| Money { currency: currency.into(), amount }).collect();
    let at_ms = at.parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64;
    Balance::judge(Ok(funds), &Settings::default(), false, at_ms)
}

fn yuan(amount: f64) -> Balance {
    judged(&[("CNY", amount)], "2026-09-05T10:00+08")
}

#[test]
fn a_tier_is_a_fifth_and_only_nothing_is_the_last() {
    let tiers = [500.0, 20.0, 16.01, 16.0, 12.0, 8.0, 4.0, 0.01, 0.0, -0.02].map(|amount| yuan(amount).tier.unwrap());
    assert_eq!(tiers, [0, 0, 0, 1, 2, 3, 4, 4, 5, 5]);
}

#[test]
fn every_currency_is_told_and_the_fullest_is_judged() {
    let balance = judged(&[("USD", -0.02), ("CNY", 18.5), ("EUR", 1.0)], "2026-09-04T10:00+08");
    assert_eq!((balance.tier, balance.is_low), (Some(0), false));
    assert_eq!(balance.describe(Lang::En), "¥18.50 + 1.00 EUR + -$0.02 left (peak prices)");
}

#[test]
fn peak_hours_are_those_of_a_working_day_in_beijing() {
    let peak_hours = |day: &str| -> Vec<_> {
        (0..24).filter(|hour| judged(&[("CNY", 1.0)], &format!("{day}T{hour:02}:59+08")).is_peak).collect()
    };
    for monday_and_friday in ["2026-08-31", "2026-09-04"] {
        assert_eq!(peak_hours(monday_and_friday), [9, 10, 11, 14, 15, 16, 17]);
    }
    assert!(peak_hours("2026-09-05").is_empty() && peak_hours("2026-09-06").is_empty());
}

#[test]
fn a_warning_that_may_not_disturb_waits() {
    let mut balance = yuan(1.0);
    assert_eq!((balance.warn_once(false, false), balance.warns), (false, false));
    assert_eq!((balance.warn_once(false, true), balance.warns), (true, true));
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn each_crossing_warns_once_whatever_fails_in_between(readings in prop::collection::vec(prop::option::of(-1.0..5.0), 0..30)) {
        let (mut is_warned, mut was_low) = (false, false);
        for reading in readings {
            let failed = || Balance::judge(Err(msg!("balance-unreachable")), &Settings::default(), true, 0);
            let mut balance = reading.map_or_else(failed, yuan);
            is_warned = balance.warn_once(is_warned, true);
            prop_assert_eq!(balance.tier.is_some(), reading.is_some());
            let is_low = reading.map_or(was_low, |amount| amount < 2.0);
            prop_assert_eq!(balance.warns, is_low && !was_low);
            was_low = is_low;
        }
    }
}

//! The dates on which a clip is in season.

use std::str::FromStr;

use icu_calendar::cal::ChineseTraditional;
use jiff::civil::Date;

use crate::msg;
use crate::text::Message;

/// Written `12-20..01-02`, or `lunar 08-13..08-17` for the Chinese calendar. Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Season {
    lunar: bool,
    first: (u8, u8),
    last: (u8, u8),
}

impl Season {
    pub fn contains(&self, date: Date) -> bool {
        let (month, day) = (date.month() as u8, date.day() as u8);
        let today = if self.lunar {
            let Ok(date) = icu_calendar::Date::try_new_iso(date.year().into(), month, day) else { return false };
            let date = date.to_calendar(ChineseTraditional::new());
            // A leap month repeats a number, but not its festivals.
            if date.month().to_input().is_leap() {
                return false;
            }
            (date.month().number(), date.day_of_month().0)
        } else {
            (month, day)
        };
        if self.first <= self.last {
            (self.first..=self.last).contains(&today)
        } else {
            today >= self.first || today <= self.last
        }
    }
}

impl FromStr for Season {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let day = |text: &str| {
            let (month, day) = text.trim().split_once('-')?;
            Some((month.parse().ok()?, day.parse().ok()?)).filter(|day| matches!(day, (1..=12, 1..=31)))
        };
        let lower = text.trim().to_lowercase();
        let lunar = lower.strip_prefix("lunar");
        let range = lunar.unwrap_or(&lower);
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let (first, last) = day(first).zip(day(last)).ok_or_else(|| msg!("rig-bad-dates", text = text))?;
        Ok(Self { lunar: lunar.is_some(), first, last })
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::Season;

    #[test]
    fn seasons_wrap_the_year_and_follow_the_moon() {
        let has = |season: &str, day| season.parse::<Season>().unwrap().contains(day);
        assert!(has("12-20..01-02", date(2027, 1, 2)) && has("12-20..01-02", date(2026, 12, 20)));
        assert!(!has("12-20..01-02", date(2027, 1, 3)));
        assert!(has("lunar 01-01", date(2027, 2, 6)) && has("Lunar 01-01", date(2026, 2, 17)));
        assert!(has("lunar 08-15", date(2025, 10, 6)) && !has("lunar 08-15", date(2025, 8, 15)));
        // The first day of the sixth month of 2025, and of the leap month after it.
        assert!(has("lunar 06-01", date(2025, 6, 25)) && !has("lunar 06-01", date(2025, 7, 25)));
        assert!("13-01".parse::<Season>().is_err());
    }
}

//! Numbers in text, and about it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Message;
use crate::msg;

pub trait Quantity: PartialOrd + Display {
    const IS_WHOLE: bool = true;
}

impl Quantity for u32 {}
impl Quantity for u64 {}
impl Quantity for usize {}
impl Quantity for f64 {
    const IS_WHOLE: bool = false;
}

/// Names the field and its range if the value lies outside it.
pub fn within<T: Quantity>(field: impl Display, value: T, range: RangeInclusive<T>) -> Result<(), Message> {
    let (min, max) = (range.start(), range.end());
    match range.contains(&value) {
        true => Ok(()),
        false if T::IS_WHOLE => Err(msg!("field-range", field = field, value = value, min = min, max = max)),
        false => Err(msg!("field-range-fraction", field = field, value = value, min = min, max = max)),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A rough count, for calls that report none: four Latin letters to a token, and one for any other visible character.
pub fn estimate_tokens(text: &str) -> u64 {
    let quarters = |c: char| if c.is_ascii_alphabetic() { 1 } else { 4 * u64::from(!c.is_whitespace()) };
    text.chars().map(quarters).sum::<u64>().div_ceil(4)
}

#[cfg(test)]
mod tests {
    use super::within;

    #[test]
    fn only_a_count_is_told_to_be_whole() {
        assert_eq!((within("pets", 16_u64, 0..=16), within("bounce", 0.5, 0.0..=1.0)), (Ok(()), Ok(())));
        let count = within("pets", 17_u64, 0..=16).unwrap_err();
        assert_eq!(count.to_string(), "pets is 17, but must be a whole number from 0 to 16");
        let fraction = within("bounce", 1.5, 0.0..=1.0).unwrap_err();
        assert_eq!(fraction.to_string(), "bounce is 1.5, but must be from 0 to 1");
        assert!(within("bounce", f64::NAN, 0.0..=1.0).is_err());
    }
}

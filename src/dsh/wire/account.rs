//! The default model and the balance.

use serde::Deserialize;

use super::calls::Fault;
use crate::dsh::{Failure, FailureKind};
use crate::pet::Money;

#[derive(Deserialize)]
pub struct Selection {
    pub provider: Option<String>,
    pub model: Option<String>,
}

#[derive(Deserialize)]
pub struct Funds {
    wallets: Option<Vec<Wallet>>,
    failure: Option<Fault>,
}

#[derive(Deserialize)]
pub struct Wallet {
    currency: Option<String>,
    amount: Option<f64>,
}

impl Funds {
    /// One amount for each currency, and none for a provider that has no balance.
    pub fn by_currency(self) -> Result<Vec<Money>, Failure> {
        if let Some(fault) = self.failure {
            return Err(fault.into());
        }
        let mut funds: Vec<Money> = Vec::new();
        for Wallet { currency, amount } in self.wallets.unwrap_or_default() {
            let (currency, amount) = currency.zip(amount).ok_or(FailureKind::Empty)?;
            match funds.iter_mut().find(|money| money.currency.eq_ignore_ascii_case(&currency)) {
                Some(money) => money.amount += amount,
                None => funds.push(Money { currency: currency.to_uppercase(), amount }),
            }
        }
        Ok(funds)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn wallets_of_one_currency_add_up_and_an_unreadable_one_is_not_zero() {
        let read = |wallets| serde_json::from_value::<Funds>(json!({"wallets": wallets})).unwrap().by_currency();
        let wallet = |currency: &str, amount: Option<f64>| json!({"currency": currency, "amount": amount});
        let funds = read(json!([wallet("CNY", Some(3.0)), wallet("USD", Some(1.0)), wallet("cny", Some(0.5))]));
        assert_eq!(funds.unwrap().iter().map(Money::to_string).collect::<Vec<_>>(), ["¥3.50", "$1.00"]);
        assert_eq!(read(json!([wallet("CNY", None)])), Err(FailureKind::Empty.into()));
        assert_eq!(read(json!(null)), Ok(Vec::new()));
    }
}

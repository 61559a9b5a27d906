//! The user's default model, and the balance behind it.

use reqwest::Method;
use serde_json::json;

use super::Link;
use crate::dsh::relay::answer;
use crate::dsh::wire::{Funds, Selection};
use crate::dsh::{Failure, FailureKind};
use crate::pet::Money;
use crate::text::Lang;

/// Asking for this provider's balance signs the user out if the platform no longer takes their token.
pub const SIGNED_IN_PROVIDER: &str = "deepseek-account";

impl Link {
    /// The provider and the model that a new session gets.
    pub async fn default_model(&self) -> Result<(String, String), Failure> {
        let Selection { provider, model } =
            self.first_answer(async |relay| answer(relay.request(Method::GET, "default-model")).await).await?;
        provider.zip(model).ok_or(FailureKind::NoKey.into())
    }

    /// An amount for each currency, and none if the provider has no balance.
    pub async fn balance(&self, provider: &str, lang: Lang) -> Result<Vec<Money>, Failure> {
        let body = json!({"provider": provider, "version": env!("CARGO_PKG_VERSION"), "locale": lang.code()});
        let funds: Funds =
            self.first_answer(async |relay| answer(relay.request(Method::POST, "balance").json(&body)).await).await?;
        funds.by_currency()
    }
}

//! Counts the agent's tokens and our own.

use super::{PetUpdate, tell};
use crate::activity::{Event, Report, Signal};
use crate::hub::Services;
use crate::store::Spender;

pub(in crate::hub) fn count_agent(services: &Services, event: &Event) {
    let Event::Reported { report: Report { session, subagent, signal, .. }, .. } = event else { return };
    let Signal::Spent { entry, input, output } = *signal else { return };
    // A count that fails would fail with every step of the agent, and is not worth stopping a match for.
    services.store.count_agent_tokens(subagent.as_ref().unwrap_or(session), entry, input, output).ok();
    publish(services);
}

pub(in crate::hub) fn count_own(services: &Services, spender: Spender, tokens: u64) {
    services.store.count_own_tokens(spender, tokens).ok();
    publish(services);
}

pub(super) fn watch(services: &Services) {
    services.pets.shows_tokens.set(true);
    if let Some(tokens) = services.report(services.store.tokens()) {
        tell(services, PetUpdate::Tokens(tokens));
    }
}

pub(super) fn reset(services: &Services) {
    services.report(services.store.reset_tokens());
    publish(services);
}

fn publish(services: &Services) {
    if let Some(Ok(tokens)) = services.pets.shows_tokens.get().then(|| services.store.tokens()) {
        tell(services, PetUpdate::Tokens(tokens));
    }
}

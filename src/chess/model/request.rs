//! What a request may hold, and how soon one that failed is made again.

use std::time::Duration;

use crate::chess::table::Ask;
use crate::msg;
use crate::text::Message;

/// With less room than this in its context, a model could not write a batch.
const SHORTEST_ANSWER: u64 = 64;
/// With less than this, a retry leaves out the rejected replies.
const ROOMY_ANSWER: u64 = 1_024;
const LONGEST_BACKOFF: Duration = Duration::from_secs(120);

/// Leaves out what the model's context has no room for. Returns the tokens that are left for the answer.
pub fn fit(ask: &mut Ask, model: &str, context: Option<u32>) -> Result<u64, Message> {
    // The prompt's size is a guess, so leave it a margin.
    let size = |ask: &Ask| ask.estimated_tokens() * 5 / 4;
    let context = context.map_or(u64::MAX, u64::from);
    if context < size(ask) + ROOMY_ANSWER {
        ask.shorten();
    }
    // Even the reason may be too much for a context that only just held the first attempt.
    if context < size(ask) + SHORTEST_ANSWER {
        ask.retries.clear();
    }
    let prompt = size(ask);
    if context < prompt + SHORTEST_ANSWER {
        return Err(msg!("model-context-too-small", model = model, context = context, prompt = prompt));
    }
    Ok(context - prompt)
}

/// The wait after this many failures in a row, for which the provider may have asked for more.
pub fn backoff(outages: u32, retry_after: Option<Duration>) -> Duration {
    let doubling = Duration::from_millis(500 << outages.min(8));
    doubling.max(retry_after.unwrap_or_default()).min(LONGEST_BACKOFF)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Side;
    use crate::chess::table::Ticket;

    #[test]
    fn a_small_context_loses_the_rejected_replies_and_then_the_reason() {
        let [system, state, reply, reason] = [200, 200, 2_000, 200].map(|tokens| "1".repeat(tokens));
        let ticket = Ticket { side: Side::Blue, round: 1, batch: 1, attempt: 2 };
        let whole = Ask { ticket, system, state, retries: vec![(reply, reason)] };
        let fitted = |context| {
            let mut ask = whole.clone();
            fit(&mut ask, "small", context).ok().map(|room| (ask == whole, ask.retries.len(), room.min(5_000)))
        };
        assert_eq!(fitted(None), Some((true, 1, 5_000)));
        assert_eq!(fitted(Some(4_274)), Some((true, 1, 1_024)));
        assert!(matches!(fitted(Some(4_273)), Some((false, 1, 3_000..))));
        assert_eq!([fitted(Some(564)), fitted(Some(563))], [Some((false, 0, 64)), None]);
    }

    #[test]
    fn the_wait_doubles_or_is_the_providers_up_to_a_cap() {
        let waits = [(1, None), (3, Some(1)), (1, Some(30)), (1, Some(9_999)), (u32::MAX, None)];
        let seconds = waits.map(|(outages, asked)| backoff(outages, asked.map(Duration::from_secs)).as_secs());
        assert_eq!(seconds, [1, 4, 30, 120, 120]);
    }
}

//! One request to a model, under the user's limits, with DSH's answer put in the game's terms.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};

use crate::chess::ModelChoice;
use crate::chess::model::fit;
use crate::chess::table::{Ask, Stop, Transcript};
use crate::dsh::{Delta, FailureKind, Finish, Link, Reply, Request, Turn, Usage};
use crate::msg;
use crate::store::settings::ModelSettings;
use crate::text::{Message, estimate_tokens};

const CATCH_UP: Duration = Duration::from_secs(10);

pub(super) struct Answer {
    pub transcript: Transcript,
    pub stop: Stop,
    pub retry_after: Option<Duration>,
    pub is_rate_limit: bool,
}

/// An error means that nothing was sent.
pub(super) async fn call(
    link: &Link,
    choice: &ModelChoice,
    mut ask: Ask,
    settings: ModelSettings,
    mut cancel: watch::Receiver<bool>,
    relay: impl Fn(Delta),
) -> Result<Answer, Message> {
    let timeout = Duration::from_secs(settings.timeout_seconds);
    let timed_out = || msg!("model-timed-out", seconds = settings.timeout_seconds);
    let request = tokio::select! {
        request = prepare(link, choice, &mut ask, settings) => request?,
        _ = cancel.wait_for(|&cancelled| cancelled) => return Err(msg!("verdict-interrupted")),
    };
    let started = Instant::now();
    let mut transcript = Transcript { effort: request.effort.clone(), ..Transcript::default() };
    let (sender, mut deltas) = mpsc::unbounded_channel();
    let reply = async move {
        tokio::select! {
            reply = link.generate(request, |delta| drop(sender.send(delta))) => Ok(reply),
            () = time_up(timeout) => Err(Stop::TimedOut(timed_out())),
            _ = cancel.wait_for(|&cancelled| cancelled) => Err(Stop::Cancelled),
        }
    };
    let collect = async {
        while let Some(delta) = deltas.recv().await {
            match &delta {
                Delta::Reasoning(text) => transcript.reasoning += text,
                Delta::Text(text) => transcript.text += text,
            }
            relay(delta);
        }
    };
    let (reply, ()) = tokio::join!(reply, collect);

    let written = estimate_tokens(&transcript.reasoning) + estimate_tokens(&transcript.text);
    let (mut retry_after, mut is_rate_limit, mut billed) = (None, false, true);
    let (usage, stop) = match reply {
        Err(stop) => (None, stop),
        Ok(Reply { usage, finish: Finish::Stop }) => (usage, Stop::Finished),
        Ok(Reply { usage, finish: Finish::MaxTokens }) => (usage, Stop::OutOfTokens),
        Ok(Reply { usage, finish: Finish::Failed(failure) }) => {
            use FailureKind::{ContextFull, Empty, RateLimit, Server, Timeout, Transport};
            (retry_after, is_rate_limit) = (failure.retry_after, failure.kind == RateLimit);
            billed = written > 0 || failure.is_billed();
            let stop = match failure.kind {
                Empty if transcript.is_blank() && usage.is_none_or(|usage| usage.output == 0) => {
                    Stop::Silent(failure.message())
                }
                Empty => Stop::Finished,
                ContextFull => Stop::Overflowed(failure.message()),
                Timeout => Stop::TimedOut(failure.message()),
                RateLimit | Server | Transport => Stop::Outage(failure.message()),
                _ => Stop::Refused(failure.message()),
            };
            (usage, stop)
        }
    };
    let reported = usage.and_then(Usage::total);
    transcript.estimated = reported.is_none() && billed;
    transcript.tokens = reported.unwrap_or(if billed { ask.estimated_tokens() + written } else { 0 });
    transcript.millis = started.elapsed().as_millis() as u64;
    Ok(Answer { transcript, stop, retry_after, is_rate_limit })
}

/// After Tidepool itself was suspended, an answer that has been paid for may be waiting to be read.
async fn time_up(timeout: Duration) {
    let started = Instant::now();
    tokio::time::sleep(timeout).await;
    let overslept = started.elapsed().saturating_sub(timeout);
    tokio::time::sleep(overslept.min(CATCH_UP)).await;
}

async fn prepare(
    link: &Link,
    choice: &ModelChoice,
    ask: &mut Ask,
    settings: ModelSettings,
) -> Result<Request, Message> {
    link.settled().await;
    let info = link.model(&choice.provider, &choice.model).await.map_err(|failure| failure.message())?;
    let room = fit(ask, &choice.model, info.context_window)?;
    let retries = ask.retries.iter().cloned().flat_map(|(reply, reason)| [Turn::Assistant(reply), Turn::User(reason)]);
    Ok(Request {
        provider: choice.provider.clone(),
        model: choice.model.clone(),
        system: ask.system.clone(),
        turns: std::iter::once(Turn::User(ask.state.clone())).chain(retries).collect(),
        max_tokens: settings.output_tokens.min(room) as u32,
        effort: choice.effort_to_send(&info.efforts, info.default_effort.as_deref()),
        temperature: None,
    })
}

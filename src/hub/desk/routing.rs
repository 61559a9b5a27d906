//! Classifies the first message of an Auto session, and keeps what came of it.

use std::rc::Rc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{DeskUpdate, announce, renew_orders, settings, view};
use crate::desk::{AutoSettings, Grounds, Route, command_name, route};
use crate::dsh::{Delta, Failure, FailureKind, Finish, Question, Request, Steering, Turn, Usage};
use crate::hub::{Services, Update, pets};
use crate::msg;
use crate::store::Spender;
use crate::text::{Message, estimate_tokens};

/// So that our own deadline, which has a reason to give, comes before DSH's.
const MARGIN: Duration = Duration::from_secs(2);

/// What a call has cost so far. It is counted when dropped, as the deadline drops the call.
struct Bill<'a> {
    services: &'a Services,
    tokens: u64,
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        pets::count_own(self.services, Spender::Desk, self.tokens);
    }
}

pub(super) async fn answer(
    services: &Rc<Services>,
    dsh: &Steering,
    question: &Question,
    text: &str,
    model: Option<&(String, String)>,
) -> Result<(), Message> {
    let settings = settings(services).map(|settings| settings.desk.auto);
    let seconds = settings.as_ref().map_or(0, |settings| settings.timeout_seconds);
    let limit = Duration::from_secs(seconds);
    let deadline = Instant::now() + limit;
    let (taken, models) = tokio::join!(dsh.take(question, limit + MARGIN), timeout_at(deadline, dsh.model_names()));
    taken?;
    let fallback = |preset: &str, why| Route { preset: preset.to_owned(), grounds: Grounds::Fallback(why) };
    let route = match settings {
        Err(fault) => fallback("", fault),
        Ok(settings) => {
            let verdict =
                async { timeout_at(deadline, classify(services, dsh, &settings, text, model, models?)).await }.await;
            let verdict = verdict.unwrap_or_else(|_| Err(msg!("route-timed-out", seconds = seconds)));
            verdict.unwrap_or_else(|why| fallback(settings.fallback_preset(), why))
        }
    };
    dsh.answer_route(question, &route.preset, &serde_json::json!(route).to_string()).await
}

async fn classify(
    services: &Rc<Services>,
    dsh: &Steering,
    settings: &AutoSettings,
    text: &str,
    session: Option<&(String, String)>,
    models: Result<Vec<(String, String)>, Message>,
) -> Result<Route, Message> {
    if command_name(text).is_some() {
        return Err(msg!("route-command"));
    }
    let models = models?;
    if models.is_empty() {
        return Err(Failure::from(FailureKind::NoKey).message());
    }
    let offered: Vec<_> = models.iter().map(|(provider, model)| (provider.as_str(), model.as_str())).collect();
    let session = session.map(|(provider, model)| (provider.as_str(), model.as_str()));
    let unknown = || Failure::from(FailureKind::UnknownModel).message();
    let (provider, model) = route::classifier(settings, session, &offered).ok_or_else(unknown)?;
    let efforts = match dsh.model(provider, model).await {
        Ok(info) => info.efforts,
        Err(_) if offered.contains(&(provider, model)) => Vec::new(),
        Err(failure) => return Err(failure.message()),
    };
    let question = route::question(text);
    let mut bill = Bill { services, tokens: estimate_tokens(route::SYSTEM_PROMPT) + estimate_tokens(&question) };
    let request = Request {
        provider: provider.to_owned(),
        model: model.to_owned(),
        system: route::SYSTEM_PROMPT.to_owned(),
        turns: vec![Turn::User(question)],
        max_tokens: settings.max_tokens as u32,
        // Thinking would use up the few tokens that it has.
        effort: efforts.iter().find(|effort| *effort == "off").or(efforts.first()).cloned(),
        temperature: Some(settings.temperature),
    };
    let (mut said, mut has_begun) = (String::new(), false);
    let on_delta = |delta| {
        let (Delta::Reasoning(text) | Delta::Text(text)) = &delta;
        bill.tokens += estimate_tokens(text);
        has_begun = true;
        if let Delta::Text(text) = delta {
            said += &text;
        }
    };
    let reply = dsh.generate(request, on_delta).await;
    let is_free = !has_begun && matches!(&reply.finish, Finish::Failed(failure) if !failure.is_billed());
    bill.tokens = reply.usage.and_then(Usage::total).unwrap_or(if is_free { 0 } else { bill.tokens });
    drop(bill);
    match reply.finish {
        Finish::Failed(failure) => route::read(&said, false).map_err(|_| failure.message()),
        finish => route::read(&said, finish == Finish::MaxTokens),
    }
}

pub(super) fn keep(services: &Services, session: String, preset: String, note: Option<String>) {
    let route = Route::settle(note.and_then(|note| serde_json::from_str(&note).ok()), preset);
    services.report(services.store.set_route(&session, &route));
    renew_orders(services);
    view::touch(services, Some(&session));
    let headline = route.headline();
    services.tell(Update::Desk(DeskUpdate::Routed(session, route)));
    announce(services, headline);
}

//! Classifies the first message of an Auto session, and keeps what came of it.

use std::rc::Rc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{DeskUpdate, announce, renew_orders, settings, view};
use crate::chess::model::estimate_tokens;
use crate::desk::{AutoSettings, Grounds, Route, command_name, route};
use crate::dsh::{Delta, Failure, FailureKind, Finish, Question, Request, Steering, Turn};
use crate::hub::{Services, Update, pets};
use crate::msg;
use crate::store::Spender;
use crate::text::Message;

/// So that our own deadline, which has a reason to give, comes before DSH's.
const MARGIN: Duration = Duration::from_secs(2);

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
    let request = Request {
        provider: provider.to_owned(),
        model: model.to_owned(),
        system: route::SYSTEM_PROMPT.to_owned(),
        turns: vec![Turn::User(route::question(text))],
        max_tokens: settings.max_tokens as u32,
        // Thinking would use up the few tokens that it has.
        effort: efforts.iter().find(|effort| *effort == "off").or(efforts.first()).cloned(),
        temperature: Some(settings.temperature),
    };
    let mut said = String::new();
    let on_delta = |delta| {
        if let Delta::Text(text) = delta {
            said += &text;
        }
    };
    let reply = dsh.generate(request, on_delta).await;
    let reported = reply.usage.map(|usage| usage.input.saturating_add(usage.output)).filter(|&tokens| tokens > 0);
    let guess = || [route::SYSTEM_PROMPT, &route::question(text), &said].map(estimate_tokens).iter().sum();
    pets::count_own(services, Spender::Desk, reported.or_else(|| (!said.is_empty()).then(guess)).unwrap_or(0));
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

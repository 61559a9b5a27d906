//! Has each finished task of a session in the review mode reviewed once, whichever Tidepool is there at the time.

use std::rc::Rc;
use std::time::Duration;

use tokio::task::spawn_local;

use super::{DeskUpdate, announce, settings, view};
use crate::clock::now_ms;
use crate::desk::review::Subject;
use crate::desk::{Mode, Report};
use crate::dsh::{ReviewResult, Steering};
use crate::hub::{Services, Update, agent, pets};
use crate::msg;
use crate::store::{RunningReview, Spender};

pub(super) async fn task_completed(services: Rc<Services>, session: String, started_ms: u64, ended_ms: u64) {
    if services.report(services.store.mode(&session)) != Some(Mode::AdversarialReview) {
        return;
    }
    // With no lease, it falls to whoever has or next wins it.
    let Ok(dsh) = services.control.dsh_of(&session).await.map(Steering::patient) else { return };
    let Ok(transcript) = dsh.transcript(&session).await else { return };
    if let Some(subject) = Subject::between(&transcript.turns, started_ms, ended_ms) {
        review(services, dsh, session, subject).await;
    }
}

/// Collects the reviews that an earlier controller began in this DSH, and begins those that nobody was there for.
pub(super) async fn take_over(services: Rc<Services>, dsh: Steering) {
    let dsh = dsh.patient();
    let running = services.report(services.store.running_reviews()).unwrap_or_default();
    for running in running.into_iter().filter(|running| running.instance == dsh.instance()) {
        spawn_local(collect(services.clone(), dsh.clone(), running));
    }
    let modes = services.report(services.store.modes()).unwrap_or_default();
    for (session, set) in modes.into_iter().filter(|(_, set)| set.mode == Mode::AdversarialReview) {
        let Some(reviews) = services.report(services.store.reviews(&session)) else { continue };
        if dsh.has_loaded(&session).await != Ok(true) {
            continue;
        }
        let Ok(transcript) = dsh.transcript(&session).await else { continue };
        let (reviewed, is_working) = (reviews.last().map_or(0, |last| last.turn), services.desk.is_working(&session));
        for subject in Subject::missed(&transcript.turns, reviewed, set.since_ms, now_ms(), is_working) {
            spawn_local(review(services.clone(), dsh.clone(), session.clone(), subject));
        }
    }
    agent::link(&services).settled().await;
    sweep(&services);
}

/// Ends the reviews whose DSH is gone.
pub(super) fn sweep(services: &Rc<Services>) {
    if !services.control.is_controller() {
        return;
    }
    let running = services.report(services.store.running_reviews()).unwrap_or_default();
    for orphan in running.iter().filter(|running| !agent::link(services).is_attached(&running.instance)) {
        end(services, orphan, &Report::Unavailable(msg!("review-dsh-stopped")), 0);
    }
}

async fn review(services: Rc<Services>, dsh: Steering, session: String, subject: Subject) {
    let running = RunningReview { session, turn: subject.turn, instance: dsh.instance().to_owned() };
    if services.report(services.store.begin_review(&running)) != Some(true) {
        return;
    }
    view::touch(&services, Some(&running.session));
    let start = async {
        let settings = settings(&services)?.desk.review;
        let tools: Vec<_> = settings.tools.iter().map(|tool| tool.id()).collect();
        let limit = Duration::from_secs(settings.timeout_seconds);
        dsh.review(&running.session, &id(&running), &subject.prompt(), &tools, limit).await
    };
    match start.await {
        Ok(true) => collect(services, dsh, running).await,
        // It falls to whoever has or next wins the lease.
        Ok(false) => {
            services.report(services.store.forget_review(&running));
            view::touch(&services, Some(&running.session));
        }
        Err(why) => end(&services, &running, &Report::Unavailable(why), 0),
    }
}

async fn collect(services: Rc<Services>, dsh: Steering, running: RunningReview) {
    // On a fault the next controller collects it, or finds its DSH gone.
    let Ok((result, tokens)) = dsh.review_result(&id(&running)).await else { return };
    let report = match result {
        ReviewResult::Completed { text } => Report::of(&text),
        ReviewResult::Timeout => Report::Unavailable(msg!("review-timed-out")),
        ReviewResult::Failed => Report::Unavailable(msg!("review-failed")),
        ReviewResult::Unknown => Report::Unavailable(msg!("review-dsh-stopped")),
    };
    end(&services, &running, &report, tokens);
}

/// The controller that began a review may get its result too.
fn end(services: &Services, running: &RunningReview, report: &Report, tokens: u64) {
    let is_news = services.report(services.store.end_review(running, report)) == Some(true);
    let RunningReview { session, turn, .. } = running.clone();
    view::touch(services, Some(&session));
    if !is_news {
        return;
    }
    pets::count_own(services, Spender::Desk, tokens);
    let available = matches!(report, Report::Ready(_));
    services.tell(Update::Desk(DeskUpdate::Reviewed { session, turn, available }));
    announce(
        services,
        if available { msg!("review-arrived", turn = turn) } else { msg!("review-missed", turn = turn) },
    );
}

fn id(running: &RunningReview) -> String {
    format!("{} {}", running.session, running.turn)
}

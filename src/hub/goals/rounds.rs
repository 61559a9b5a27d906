//! Sends a goal's next round, and cuts one short.

use std::rc::Rc;

use super::live::Live;
use super::{Services, caps, lease_won};
use crate::desk::goal::{Settings, Stop};
use crate::dsh::Round;
use crate::loopx::Loopx;
use crate::text::Message;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    /// Nothing more, until something happens.
    Rest,
    /// Something came between us and the round.
    Soon,
}

/// `has_news` says whether anything has happened that would make what was read out of date.
pub(super) async fn advance(services: &Services, live: &Live, has_news: impl Fn() -> bool) -> Result<Next, Message> {
    let (loopx, binding) = (Loopx::open(&services.home)?, live.goal.borrow().binding.clone());
    let is_busy = || services.tracker.borrow().is_busy(&binding.session);
    let wants_round = || live.goal.borrow().continuation.wants_round(is_busy());
    live.read(services, &loopx).await?;
    // Stopped in LoopX, a running round could not record its work.
    let can_tell = |paused: &bool| !paused || !live.goal.borrow().continuation.in_round();
    if let Some(paused) = live.wish.get().filter(can_tell) {
        live.wish.take();
        if paused != live.goal.borrow().plan.is_paused {
            loopx.set_paused(&binding, paused).await?;
            live.goal.borrow_mut().plan.is_paused = paused;
        }
    }
    if has_news() {
        return Ok(Next::Soon);
    }
    if !is_busy() {
        services.reread_settings();
        let caps = caps(services)?;
        live.step(services, |continuation, plan| continuation.judge(plan, &caps))?;
    }
    if !wants_round() {
        return Ok(Next::Rest);
    }

    lease_won(services).await;
    let dsh = services.control.dsh_of(&binding.session).await?;
    live.holder.replace(Some(dsh.clone()));
    let (verdict, turn_text) = loopx.next_round(&binding).await?;
    if has_news() {
        return Ok(Next::Soon);
    }
    // A hold would take in the task of a person who has spoken meanwhile.
    if !wants_round() {
        return Ok(Next::Rest);
    }
    dsh.hold(&binding.session).await?;
    let (caps, is_busy) = (caps(services)?, is_busy());
    let begun = live.step(services, |continuation, plan| continuation.begin(plan, verdict, is_busy, &caps));
    // What could not be stored is not sent.
    if begun.is_err() && live.goal.borrow().continuation.in_round() {
        live.step(services, |continuation, _| continuation.withdraw())?;
    }
    let Some(round) = begun? else { return Ok(Next::Rest) };
    let text = live.goal.borrow().round_prompt(round, &loopx.launcher_word(), &turn_text);
    let id = format!("tidepool-goal-{}-round-{round}", live.id);
    let answer = dsh.continue_with(&binding.session, &id, &text).await;
    // It may have arrived all the same, so it is not sent again.
    match answer.inspect_err(|_| live.note(services, |continuation, _| continuation.interrupt()))? {
        Round::Started => Ok(Next::Rest),
        Round::Repeated => live.step(services, |continuation, _| continuation.skip()).map(|()| Next::Soon),
        refusal => live.step(services, |continuation, _| {
            continuation.withdraw();
            if refusal == Round::OwnGoal {
                continuation.halt(Stop::OwnGoal);
            }
            Next::Soon
        }),
    }
}

/// Cancels what a round that has passed the token cap is doing, unless a person would lose by it.
pub(super) async fn cut_short(services: Rc<Services>, live: Rc<Live>, caps: Settings) -> Result<(), Message> {
    let session = live.goal.borrow().binding.session.clone();
    let dsh = services.control.dsh_of(&session).await?;
    let message_waits = dsh.transcript(&session).await.is_ok_and(|transcript| !transcript.queued.is_empty());
    let must_cancel = live.goal.borrow().continuation.must_cancel(message_waits, &caps);
    if must_cancel { dsh.cancel(&session).await } else { Ok(()) }
}

//! Asks for the balance of the default model's provider, on a timer and on demand.

use std::rc::Rc;

use tokio::task::spawn_local;

use super::{PetUpdate, tell, timer_settings};
use crate::clock::now_ms;
use crate::dsh::{Failure, FailureKind, SIGNED_IN_PROVIDER};
use crate::hub::{Services, agent};
use crate::msg;
use crate::pet::{Balance, Money, Place};
use crate::store::PetFlag;
use crate::text::{Message, inert_line};

#[derive(Default)]
pub(super) struct Purse {
    /// None when the timer is due at once.
    checked_ms: Option<u64>,
    is_checking: bool,
    /// The user waits for an answer.
    is_wanted: bool,
}

impl Purse {
    /// A headless DSH may connect every few seconds, so only one that comes after a gap brings a check.
    pub fn disconnected_from_all(&mut self) {
        self.checked_ms = None;
    }
}

pub(super) fn ask(services: &Services) {
    services.pets.purse.borrow_mut().is_wanted = true;
}

pub(super) fn tick(services: &Rc<Services>) -> Option<u64> {
    let (purse, now_ms) = (&mut *services.pets.purse.borrow_mut(), now_ms());
    if purse.is_checking {
        return None;
    }
    if !purse.is_wanted {
        let settings = timer_settings(services)?;
        settings.pets().values().find(|pet| pet.balance && pet.place != Place::Hidden)?;
        let waited_ms = purse.checked_ms.map_or(u64::MAX, |checked_ms| now_ms.abs_diff(checked_ms));
        if let left_ms @ 1.. = (settings.balance_seconds * 1_000).saturating_sub(waited_ms) {
            return Some(left_ms);
        }
    }
    (purse.is_checking, purse.checked_ms) = (true, Some(now_ms));
    spawn_local(check(services.clone(), purse.is_wanted));
    None
}

async fn check(services: Rc<Services>, asked: bool) {
    let funds = fetch(&services, asked).await;
    if asked || funds.is_ok() {
        let settings = services.settings.borrow().clone().unwrap_or_default().pet;
        let mut balance = Balance::judge(funds, &settings, asked, now_ms());
        let was_warned = services.store.pet_flag(PetFlag::WarnedOfBalance).unwrap_or_default();
        let is_warned = balance.warn_once(was_warned, !settings.do_not_disturb);
        if is_warned != was_warned {
            services.report(services.store.set_pet_flag(PetFlag::WarnedOfBalance, is_warned));
        }
        tell(&services, PetUpdate::Balance(balance));
    }
    let purse = &mut services.pets.purse.borrow_mut();
    purse.is_checking = false;
    purse.is_wanted &= !asked;
    services.pets.wake();
}

async fn fetch(services: &Rc<Services>, asked: bool) -> Result<Vec<Money>, Message> {
    let link = agent::link(services);
    let (provider, _) = link.default_model().await.map_err(explain)?;
    let funds = match provider == SIGNED_IN_PROVIDER && !asked {
        true => Vec::new(),
        false => link.balance(&provider, services.lang()).await.map_err(explain)?,
    };
    if funds.is_empty() { Err(msg!("balance-none", provider = inert_line(&provider))) } else { Ok(funds) }
}

fn explain(failure: Failure) -> Message {
    match failure.kind {
        FailureKind::NoDsh | FailureKind::NoKey | FailureKind::Auth => failure.message(),
        FailureKind::Empty => msg!("balance-unreadable"),
        FailureKind::Timeout | FailureKind::Transport => msg!("balance-unreachable"),
        _ => msg!("balance-failed", why = failure.detail),
    }
}

//! Whether this process is its home's controller. While it is, it holds the lease of every running DSH.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::{JoinHandle, spawn_local};
use tokio::time::{sleep, timeout};

use super::{Services, agent};
use crate::activity::Change;
use crate::dsh::{News, Steering};
use crate::msg;
use crate::os::handover::StandIn;
use crate::text::Message;

/// How often a stand-in looks whether it has become the controller.
const LOOK: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(10);
/// How long one DSH, which may be suspended, holds up the choice among several.
const ROLL_CALL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Control {
    seat: RefCell<Seat>,
    keepers: RefCell<BTreeMap<String, JoinHandle<()>>>,
    /// In the order of winning.
    leases: RefCell<Vec<Steering>>,
    listeners: RefCell<Vec<UnboundedSender<Heard>>>,
}

#[derive(Default)]
pub(super) enum Seat {
    /// Never the controller, as in a match in the terminal.
    #[default]
    Bystander,
    StandIn(StandIn),
    Window,
}

#[derive(Clone)]
pub(super) enum Heard {
    /// We steer this DSH from now on. Nothing is replayed, so look at what it did meanwhile.
    Gained(Steering),
    /// That DSH went away, or another Tidepool has taken over.
    Lost,
    News(Steering, News),
    /// From the tracker, whether or not we are the controller. It is in no fixed order with the news.
    Activity(Change),
}

impl Control {
    pub fn take_seat(&self, seat: Seat) {
        *self.seat.borrow_mut() = seat;
    }

    /// Holds only for the moment, so ask before each act.
    pub fn is_controller(&self) -> bool {
        match &*self.seat.borrow() {
            Seat::Bystander => false,
            Seat::StandIn(stand_in) => stand_in.is_controller(),
            Seat::Window => true,
        }
    }

    pub fn is_window(&self) -> bool {
        matches!(*self.seat.borrow(), Seat::Window)
    }

    /// All that is heard from now on.
    pub fn listen(&self) -> UnboundedReceiver<Heard> {
        let (sender, receiver) = unbounded_channel();
        self.listeners.borrow_mut().push(sender);
        receiver
    }

    /// The DSHs whose sessions we can steer.
    pub fn dshs(&self) -> Vec<Steering> {
        self.leases.borrow().iter().filter(|dsh| !dsh.headless).cloned().collect()
    }

    /// The DSH that has this session open or, if none says so, the first of those that answer.
    pub async fn dsh_of(&self, session: &str) -> Result<Steering, Message> {
        let dshs = self.dshs();
        if dshs.len() < 2 {
            return dshs.into_iter().next().ok_or_else(|| msg!("steer-no-dsh"));
        }
        let mut answers = FuturesUnordered::new();
        for (index, dsh) in dshs.iter().enumerate() {
            answers.push(async move { (index, timeout(ROLL_CALL, dsh.has_loaded(session)).await) });
        }
        let mut answering = Vec::new();
        while let Some((index, answer)) = answers.next().await {
            match answer {
                Ok(Ok(true)) => return Ok(dshs[index].clone()),
                Ok(Ok(false)) => answering.push(index),
                _ => {}
            }
        }
        answering.into_iter().min().map(|index| dshs[index].clone()).ok_or_else(|| msg!("steer-silent"))
    }

    /// The first that answers.
    pub async fn any_dsh(&self) -> Result<Steering, Message> {
        self.dsh_of("no-session").await
    }

    fn tell(&self, heard: &Heard) {
        self.listeners.borrow_mut().retain(|listener| listener.send(heard.clone()).is_ok());
    }

    fn forget(&self, instance: &str) {
        if self.leases.borrow_mut().extract_if(.., |dsh| dsh.instance() == instance).count() > 0 {
            self.tell(&Heard::Lost);
        }
    }
}

pub(super) fn follow(services: &Rc<Services>, change: &Change) {
    let control = &services.control;
    control.tell(&Heard::Activity(change.clone()));
    match change {
        Change::Connected { instance, .. } => {
            let keeper = spawn_local(keep_lease(services.clone(), instance.clone()));
            control.keepers.borrow_mut().insert(instance.clone(), keeper);
        }
        Change::Disconnected { instance } => {
            control.keepers.borrow_mut().remove(instance).inspect(JoinHandle::abort);
            control.forget(instance);
        }
        _ => {}
    }
}

/// The relay gives the lease to the last who asks. Only the controller asks, and again if it loses a race for it.
async fn keep_lease(services: Rc<Services>, instance: String) {
    let control = &services.control;
    let mut pause = LOOK;
    loop {
        while !control.is_controller() {
            sleep(LOOK).await;
        }
        match agent::link(&services).lease(&instance).await {
            Ok((dsh, mut news)) => {
                control.leases.borrow_mut().push(dsh.clone());
                control.tell(&Heard::Gained(dsh.clone()));
                while let Some(news) = news.next().await {
                    control.tell(&Heard::News(dsh.clone(), news));
                }
                control.forget(&instance);
                pause = LOOK;
            }
            Err(_) => pause = (pause * 2).min(SLOWEST_RETRY),
        }
        sleep(pause).await;
    }
}

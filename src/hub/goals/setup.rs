//! The guided set-up, one job at a time.

use std::rc::Rc;

use tokio::task::spawn_local;

use super::live::Job;
use super::{GoalAct, Services, Setup, caps, publish};
use crate::loopx::{Loopx, Survey, setup};
use crate::text::Message;

pub(super) fn survey(services: &Rc<Services>) {
    run(services, look);
}

/// Installs what the user was shown, and so nothing before a survey.
pub(super) fn install(services: &Rc<Services>) {
    let Some(survey) = services.goals.setup.borrow().survey.clone() else { return };
    run(services, async move |services| {
        let on_step = |step| {
            services.goals.setup.borrow_mut().step = Some(step);
            publish(services);
        };
        setup::install(&services.home, &survey, on_step).await?;
        services.goals.setup.borrow_mut().step = None;
        services.goals.all().iter().for_each(|live| live.send(Job::Read));
        Ok(())
    });
}

pub(super) fn uninstall(services: &Rc<Services>) {
    run(services, async |services| {
        let running = services.goals.all().into_iter().filter(|live| live.goal.borrow().can_pause());
        running.for_each(|live| live.obey(services, GoalAct::Pause));
        setup::uninstall(&services.home).await?;
        look(services).await
    });
}

pub(super) fn check_folder(services: &Services) {
    let mut shown = services.goals.setup.borrow_mut();
    (shown.is_ready, shown.has_folder) = (Loopx::open(&services.home).is_ok(), setup::has_folder(&services.home));
}

async fn look(services: &Services) -> Result<(), Message> {
    let survey = Survey::take(&services.home, caps(services)?.sandbox).await;
    services.goals.setup.borrow_mut().survey = Some(survey);
    Ok(())
}

fn run(services: &Rc<Services>, job: impl AsyncFnOnce(&Services) -> Result<(), Message> + 'static) {
    let mut setup = services.goals.setup.borrow_mut();
    if setup.is_busy {
        return;
    }
    *setup = Setup { is_busy: true, step: None, fault: None, ..setup.clone() };
    let services = services.clone();
    spawn_local(async move {
        let fault = job(&services).await.err();
        services.goals.setup.replace_with(|setup| Setup { is_busy: false, fault, ..setup.clone() });
        check_folder(&services);
        publish(&services);
    });
}

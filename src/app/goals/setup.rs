//! The guided set-up: what LoopX needs, what will be written, and how far it has got.

use bevy_egui::egui::{Id, Ui};

use super::Dialog;
use super::look::{self, Mark};
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::hub::{Command, GoalOrder, Setup};
use crate::loopx::setup::Step;
use crate::loopx::{Found, Survey};
use crate::text::{Lang, Message, inert_line};
use crate::tr;

pub(super) fn dialog(kit: &mut Kit, setup: &Setup, session: Option<String>) -> Option<Dialog> {
    let (lang, height) = (kit.lang(), kit.viewport.content().height() - 170.0);
    let mut pressed = None;
    let left = kit.dialog("loopx", 640.0, |kit, ui| {
        paint::heading(ui, if setup.is_ready { tr!(lang, "loopx-ready") } else { tr!(lang, "loopx-setup-title") });
        paint::quiet(ui, tr!(lang, "loopx-about"));
        kit.scroll(ui, "loopx", height, |_, ui| {
            if let Some(step) = setup.step {
                steps(ui, step, setup.fault.is_some(), lang);
            }
            if let Some(why) = &setup.fault {
                paint::prose(ui, why.in_lang(lang), theme::regular(13.0), theme::RED);
            }
            match &setup.survey {
                _ if setup.step.is_some() => {}
                Some(survey) if !setup.is_busy => findings(ui, survey, setup.is_ready, lang),
                _ if setup.is_busy => paint::quiet(ui, tr!(lang, "loopx-looking")),
                _ => {}
            }
        });
        let mut buttons = vec![("loopx-close", tr!(lang, "close"), Tone::Plain)];
        if setup.has_folder && !setup.is_busy {
            buttons.push(("loopx-uninstall", tr!(lang, "loopx-uninstall"), Tone::Tinted(theme::RED)));
        }
        if setup.is_ready && !setup.is_busy {
            buttons.extend(session.is_some().then(|| ("loopx-go-on", tr!(lang, "goal-new-title"), Tone::Primary)));
        } else if !setup.is_busy && (setup.survey.is_some() || setup.fault.is_some()) {
            let can_install = setup.survey.as_ref().is_some_and(|survey| survey.lack().is_none());
            buttons.push(("loopx-look", tr!(lang, "loopx-look-again"), Tone::Plain));
            buttons.extend(can_install.then(|| ("loopx-install", tr!(lang, "loopx-install"), Tone::Primary)));
        }
        pressed = kit.buttons(ui, &buttons);
    });
    match pressed {
        Some("loopx-close") => return None,
        Some("loopx-uninstall") => return Some(Dialog::Uninstall),
        Some("loopx-go-on") => return session.map(Dialog::New),
        Some("loopx-look") => kit.bridge.send(Command::Goal(GoalOrder::Survey)),
        Some(_) => kit.bridge.send(Command::Goal(GoalOrder::Install)),
        None => {}
    }
    (!left).then_some(Dialog::Setup(session))
}

pub(super) fn confirm_uninstall(kit: &mut Kit) -> Option<Dialog> {
    let lang = kit.lang();
    let answer =
        kit.confirm(tr!(lang, "loopx-uninstall-ask"), tr!(lang, "loopx-uninstall-text"), tr!(lang, "loopx-uninstall"));
    if answer == Some(true) {
        kit.bridge.send(Command::Goal(GoalOrder::Uninstall));
    }
    Some(if answer.is_some() { Dialog::Setup(None) } else { Dialog::Uninstall })
}

fn findings(ui: &mut Ui, survey: &Survey, is_ready: bool, lang: Lang) {
    let named = |name: &str, found: &Found| format!("{name} {}  ·  {}", found.version, found.path.display());
    let program = match &survey.existing {
        Some(found) => Ok(tr!(lang, "loopx-existing", found = named("LoopX", found))),
        None => survey.python.as_ref().map(|found| named("Python", found)),
    };
    let sandbox = survey.sandbox.as_ref().map(|path| match path {
        Some(path) => tr!(lang, "loopx-sandbox", path = path.display()),
        None => tr!(lang, "loopx-no-sandbox"),
    });
    let checks: [Result<String, &Message>; 3] =
        [program, survey.node.as_ref().map(|found| named("Node.js", found)), sandbox];
    // Once it is set up, it no longer depends on what is on `PATH`.
    for check in checks.into_iter().filter(|_| !is_ready) {
        let (mark, text, colour) = match check {
            Ok(text) => (Mark::Done, text, theme::TEXT),
            Err(why) => (Mark::Failed, why.in_lang(lang), theme::RED),
        };
        look::marked(ui, mark, |ui| paint::prose(ui, inert_line(&text), theme::regular(14.0), colour));
    }
    if let Some(path) = &survey.hidden {
        paint::prose(ui, tr!(lang, "loopx-hidden", path = path.display()), theme::regular(13.0), theme::GOLD);
    }
    theme::panel().fill(theme::RAISED).corner_radius(10).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = if is_ready { tr!(lang, "loopx-wrote") } else { tr!(lang, "loopx-will-write") };
        paint::prose(ui, title, theme::bold(13.0), theme::TEXT);
        for path in survey.paths.iter().map(|path| path.display().to_string()).chain([tr!(lang, "loopx-project-path")])
        {
            paint::prose(ui, path, theme::regular(12.0), theme::QUIET);
        }
    });
}

fn steps(ui: &mut Ui, now: Step, has_failed: bool, lang: Lang) {
    let reached = (now as u8 as f32 + 0.5) / Step::ALL.len() as f32;
    let (fraction, row) = (ui.ctx().animate_value_with_time(Id::new("loopx-steps"), reached, 0.4), paint::row(ui, 8.0));
    paint::bar(ui, row, fraction, if has_failed { theme::RED } else { theme::MINT });
    for step in Step::ALL {
        let (mark, colour) = match step.cmp(&now) {
            std::cmp::Ordering::Less => (Mark::Done, theme::QUIET),
            std::cmp::Ordering::Equal => (if has_failed { Mark::Failed } else { Mark::Current }, theme::TEXT),
            std::cmp::Ordering::Greater => (Mark::Open, theme::QUIET),
        };
        look::marked(ui, mark, |ui| paint::prose(ui, step.label().in_lang(lang), theme::regular(14.0), colour));
    }
}

//! What the agent brings to any tab: the offer of a race, and word that it needs the user.

use bevy::prelude::{Res, State};
use bevy_egui::egui::{Align2, Color32, pos2, vec2};

use super::views::emblem_of;
use super::{Racing, lobby};
use crate::activity::{Doing, Need};
use crate::app::audio::Sound;
use crate::app::input::{Control, Device};
use crate::app::ui::{Kit, Tone, paint};
use crate::app::viewport::HINT_LINE;
use crate::app::{Tab, theme};
use crate::games::{self, Entry};
use crate::hub::{Command, RaceOrder};
use crate::race::Waiting;
use crate::text::shorten;
use crate::tr;

const WIDTH: f32 = 330.0;
const MOST_BANNERS: usize = 3;

/// It has no shortcut and never takes the focus, so a key meant for something else cannot answer it.
pub(super) fn offer(mut kit: Kit, racing: Res<Racing>, mut announced: bevy::prelude::Local<Option<u64>>) {
    let Some(offer) = &racing.view.offer else { return };
    if announced.replace(offer.id) != Some(offer.id) {
        kit.sound(Sound::Fight);
    }
    let (lang, corner) = (kit.lang(), kit.viewport.content().right_top());
    let (mut order, is_steady) = (None, kit.is_steady(("offer", offer.id)));
    kit.card_at("offer", corner, Align2::RIGHT_TOP, WIDTH, |kit, ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let head = paint::row(ui, 52.0);
        let (picture, words) = head.split_left_right_at_x(head.left() + 60.0);
        kit.portrait(ui, emblem_of(offer.game), picture.with_max_x(picture.right() - 8.0), Color32::WHITE);
        let (top, bottom) = words.split_top_bottom_at_fraction(0.45);
        let title = if offer.mid_task { tr!(lang, "offer-mid-task") } else { tr!(lang, "offer-title") };
        paint::line(ui, top, Align2::LEFT_CENTER, &title, theme::bold(13.0), theme::GOLD);
        let game = format!("{} · {}", games::title(offer.game).in_lang(lang), offer.level.label().in_lang(lang));
        paint::line(ui, bottom, Align2::LEFT_CENTER, &game, theme::bold(19.0), theme::TEXT);
        paint::quiet(ui, shorten(&lobby::subject(&offer.excerpt, &offer.project), 140));
        let goal = Entry::find(offer.game).map(|entry| (entry.goal)(offer.level).in_lang(lang)).unwrap_or_default();
        paint::prose(ui, tr!(lang, "offer-you-win", goal = goal), theme::regular(13.0), theme::MINT);
        paint::prose(ui, tr!(lang, "offer-agent-wins"), theme::regular(13.0), theme::RED);
        if kit.focus.current == Some("board".into()) && kit.intents.device != Device::Mouse {
            paint::quiet(ui, tr!(lang, "offer-pause-first", key = kit.label(Control::Pause)));
        }
        let first = [
            ("accept", tr!(lang, "offer-accept"), Tone::Primary, RaceOrder::Accept(offer.id)),
            ("skip-offer", tr!(lang, "skip"), Tone::Plain, RaceOrder::Skip(offer.id)),
        ];
        let second = [
            ("snooze", tr!(lang, "offer-snooze"), Tone::Plain, RaceOrder::Snooze(offer.id)),
            ("never", tr!(lang, "offer-never"), Tone::Plain, RaceOrder::NeverHere(offer.id)),
        ];
        for (buttons, height) in [(first, 38.0), (second, 28.0)] {
            for ((name, label, tone, answer), rect) in
                buttons.into_iter().zip(paint::columns(paint::row(ui, height), 2, 6.0))
            {
                if kit.button_at(ui, name, rect, &label, tone) && is_steady {
                    order = Some(answer);
                }
            }
        }
    });
    order.into_iter().for_each(|order| kit.bridge.send(Command::Race(order)));
}

pub(super) fn needs_you(mut kit: Kit, racing: Res<Racing>, tab: Res<State<Tab>>) {
    // A gate is answered in a dialog, which the banner would cover.
    let is_shown = |session: &&Waiting| !kit.focus.covered || session.need != Need::Gate;
    let (lang, waiting) = (kit.lang(), racing.view.waiting.iter().filter(is_shown).collect::<Vec<_>>());
    if waiting.is_empty() {
        return;
    }
    let describe = |session: &Waiting| {
        tr!(lang, "needs-you", project = session.project, what = Doing::from(session.need.clone()).describe(lang))
    };
    // These have controls where the banner goes, and no game to look away from.
    if matches!(tab.get(), Tab::Desk | Tab::Pets | Tab::Records) {
        let whole = kit.viewport.whole();
        let line =
            whole.with_min_y(whole.bottom() - HINT_LINE).with_min_x(whole.right() - 380.0).shrink2(vec2(14.0, 4.0));
        let line = line.translate(vec2(-crate::app::help::CORNER, 0.0));
        let ui = kit.region("needs-you", line);
        ui.painter().rect_filled(line, line.height() / 2.0, theme::PANEL);
        return paint::pill(&ui, line, &describe(waiting[0]), theme::GOLD, 1.0);
    }
    let content = kit.viewport.content();
    kit.floating("needs-you", pos2(content.center().x, content.top()), Align2::CENTER_TOP, 420.0, |_, ui| {
        for session in waiting.iter().take(MOST_BANNERS) {
            let row = paint::row(ui, 20.0);
            paint::line(ui, row, Align2::CENTER_CENTER, &describe(session), theme::bold(15.0), theme::GOLD);
        }
        if waiting.len() > MOST_BANNERS {
            ui.vertical_centered(|ui| {
                paint::quiet(ui, tr!(lang, "needs-you-more", count = waiting.len() - MOST_BANNERS))
            });
        }
    });
}

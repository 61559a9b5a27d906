//! What every screen has: the top bar with tabs and the agent's status, the hint line, and toasts.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Id, LayerId, Order, Rect, Sense, Ui, pos2, vec2};

use super::audio::Sound;
use super::bridge::Agent;
use super::input::{Control, Device};
use super::pacing::Pacing;
use super::race::Racing;
use super::ui::{Kit, Spot, UiSystems, paint};
use super::viewport::{HINT_LINE, TOP_BAR};
use super::{Tab, settings, theme};
use crate::activity::{Doing, Outcome, Status};
use crate::text::{self, Lang, clock};
use crate::tr;

const TABS: [Tab; 7] = [Tab::Home, Tab::Arena, Tab::Race, Tab::Desk, Tab::Pets, Tab::Records, Tab::Settings];

/// The one message on show; a newer one replaces it.
/// The last is on show. Before it wait the problems that it came too soon after.
#[derive(Resource, Default)]
pub struct Toasts(Vec<Toast>);

const MOST_WAITING: usize = 4;

struct Toast {
    text: text::Message,
    colour: Color32,
    seconds: f32,
    /// By the window's clock, once it has been on screen.
    shown_at: Option<f32>,
    sound: Option<Sound>,
}

impl Toasts {
    /// For someone else to show.
    pub fn take(&mut self) -> Option<(text::Message, Color32)> {
        self.0.pop().map(|toast| (toast.text, toast.colour))
    }

    pub fn notice(&mut self, text: text::Message) {
        self.show(Toast { text, colour: theme::MINT, seconds: 7.0, shown_at: None, sound: None });
    }

    pub fn brief(&mut self, text: text::Message) {
        self.show(Toast { text, colour: theme::MINT, seconds: 2.5, shown_at: None, sound: None });
    }

    pub fn refusal(&mut self, text: text::Message) {
        self.show(Toast { text, colour: theme::GOLD, seconds: 2.5, shown_at: None, sound: Some(Sound::Refused) });
    }

    pub fn problem(&mut self, text: text::Message) {
        crate::os::log::problem(&text);
        self.show(Toast { text, colour: theme::RED, seconds: 14.0, shown_at: None, sound: Some(Sound::Refused) });
    }

    fn show(&mut self, toast: Toast) {
        self.0.retain(|old| old.colour == theme::RED && old.shown_at.is_none() && old.text != toast.text);
        self.0.truncate(MOST_WAITING);
        self.0.push(toast);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            top_bar.in_set(UiSystems::TopBar),
            (hint_line, toast.run_if(|presence: Res<super::presence::Presence>| !presence.is_unseen()))
                .chain()
                .in_set(UiSystems::Overlay),
        ),
    );
}

impl Tab {
    fn label(self, lang: Lang) -> String {
        match self {
            Self::Home => tr!(lang, "tab-home"),
            Self::Arena => tr!(lang, "tab-arena"),
            Self::Race => tr!(lang, "tab-race"),
            Self::Pets => tr!(lang, "tab-pets"),
            Self::Desk => tr!(lang, "tab-desk"),
            Self::Records => tr!(lang, "tab-records"),
            Self::Settings => tr!(lang, "tab-settings"),
            Self::Codex => tr!(lang, "codex"),
        }
    }
}

fn top_bar(
    mut kit: Kit,
    tab: Res<State<Tab>>,
    mut next: ResMut<NextState<Tab>>,
    agent: Res<Agent>,
    mut page: ResMut<settings::Page>,
    codex: Res<super::codex::Codex>,
) {
    let bar = kit.viewport.whole().with_max_y(TOP_BAR);
    let (ui, lang) = (kit.region("top-bar", bar), kit.lang());
    ui.painter().rect_filled(bar, 0.0, theme::PANEL.gamma_multiply(0.8));
    kit.portrait(&ui, "blue_whale", Rect::from_center_size(pos2(32.0, 24.0), vec2(38.0, 38.0)), Color32::WHITE);
    let (mut left, padding) = (62.0, if bar.width() >= 960.0 { 34.0 } else { 24.0 });
    if bar.width() >= 960.0 {
        left = paint::line(
            &ui,
            bar.with_min_x(58.0),
            Align2::LEFT_CENTER,
            &tr!(lang, "app-name"),
            theme::bold(20.0),
            theme::TEXT,
        )
        .right()
            + 36.0;
    }
    for (index, item) in TABS.into_iter().enumerate() {
        let label = item.label(lang);
        let rect =
            Rect::from_min_size(pos2(left, 8.0), vec2(paint::width_of(&ui, &label, theme::bold(15.0)) + padding, 32.0));
        left = rect.right() + 4.0;
        let hit = kit.spot(&ui, Spot("tab", index), rect, Sense::CLICK);
        let chosen = ui.ctx().animate_bool_with_time(Id::new(item), item == *tab.get(), 0.15);
        paint::plate(
            &ui,
            rect,
            16.0,
            theme::BLUE.gamma_multiply(0.25 * chosen + 0.1 * hit.glow),
            theme::BLUE.gamma_multiply(chosen),
        );
        paint::line(
            &ui,
            rect,
            Align2::CENTER_CENTER,
            &label,
            theme::bold(15.0),
            theme::QUIET.lerp_to_gamma(theme::TEXT, chosen.max(hit.glow)),
        );
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
        if hit.activated {
            kit.sound(Sound::Click);
            (*next).set_if_neq(item);
        }
    }
    for (control, step) in [(Control::NextTab, 1), (Control::PreviousTab, TABS.len() - 1)] {
        if kit.pressed(control) {
            kit.sound(Sound::Click);
            let from = if *tab.get() == Tab::Codex { codex.came_from } else { *tab.get() };
            next.set(TABS[(from as usize + step) % TABS.len()]);
        }
    }
    if status(&mut kit, &ui, &agent, bar.shrink2(vec2(14.0, 8.0)).with_min_x(left + 12.0)) {
        (*next).set_if_neq(Tab::Settings);
        *page = settings::Page::Dsh;
    }
}

pub fn status_colour(status: &Status) -> Color32 {
    match status.headline.as_ref().map(|headline| &headline.doing) {
        _ if status.instances == 0 => theme::QUIET,
        Some(doing) if doing.needs_user() => theme::GOLD,
        Some(Doing::Ended(Outcome::Failed | Outcome::Lost)) => theme::RED,
        Some(Doing::Ended(_)) | None => theme::BLUE,
        Some(_) => theme::MINT,
    }
}

/// The agent's status, at the right end of `room`. Returns whether it was pressed.
fn status(kit: &mut Kit, ui: &Ui, agent: &Agent, room: Rect) -> bool {
    let text = agent.status.describe(agent.installed, kit.lang());
    let timer =
        agent.status.headline.as_ref().filter(|_| agent.status.instances > 0).map_or_else(String::new, |headline| {
            let seconds =
                headline.ended_ms.unwrap_or(crate::clock::now_ms()).saturating_sub(headline.started_ms) / 1000;
            clock(seconds)
        });
    let timer_width = if timer.is_empty() { 0.0 } else { 8.0 + 8.5 * timer.len() as f32 };
    let width = paint::width_of(ui, &text, theme::bold(13.0)) + timer_width + 48.0;
    let rect = room.with_min_x(room.right() - width.min(room.width()));
    let (hit, colour) = (kit.spot(ui, "status", rect, Sense::CLICK), status_colour(&agent.status));
    paint::plate(ui, rect, 16.0, colour.gamma_multiply(0.1 + 0.08 * hit.glow), colour.gamma_multiply(0.6));
    ui.painter().circle_filled(pos2(rect.left() + 18.0, rect.center().y), 5.0, colour);
    let inner = rect.with_min_x(rect.left() + 32.0).with_max_x(rect.right() - 14.0);
    paint::line(
        ui,
        inner.with_max_x(inner.right() - timer_width),
        Align2::LEFT_CENTER,
        &text,
        theme::bold(13.0),
        theme::TEXT,
    );
    paint::line(ui, inner, Align2::RIGHT_CENTER, &timer, theme::bold(13.0), colour);
    if hit.pointed && width > room.width() {
        let below = rect.right_bottom() + vec2(0.0, 8.0);
        kit.floating("status", below, Align2::RIGHT_TOP, width.min(420.0), |_, ui| {
            paint::prose(ui, text, theme::bold(13.0), theme::TEXT);
        });
    }
    hit.activated
}

fn hint_line(mut kit: Kit) {
    let whole = kit.viewport.whole();
    let line = whole.with_min_y(whole.bottom() - HINT_LINE).shrink2(vec2(14.0, 6.0));
    let line = line.with_max_x(line.right() - super::help::CORNER);
    // Over a dialog's shade, as it tells the way out.
    let layer = LayerId::new(Order::Foreground, Id::new("hints"));
    let (ui, lang, device) = (kit.region_on(layer, "hints", line), kit.lang(), kit.intents.device);
    let mut hints = std::mem::take(&mut kit.hints.0);
    if device != Device::Mouse && hints.len() < 4 && !hints.iter().any(|(key, _)| *key == kit.move_label()) {
        let basics = [
            (kit.move_label(), tr!(lang, "hint-move")),
            (kit.label(Control::Confirm).into(), tr!(lang, "hint-choose")),
        ];
        hints.splice(0..0, basics);
    }
    if !kit.focus.covered {
        hints.push((kit.labels(&[Control::PreviousTab, Control::NextTab]), tr!(lang, "hint-tabs")));
    }
    let mut left = line.left();
    for (key, does) in kit.overriding_hints().unwrap_or(hints) {
        let cap = line.with_min_x(left).with_max_x(left + paint::width_of(&ui, &key, theme::bold(12.0)) + 16.0);
        if cap.right() + 6.0 + paint::width_of(&ui, &does, theme::regular(13.0)) > line.right() {
            break;
        }
        ui.painter().rect_filled(cap, 10.0, theme::TEXT.gamma_multiply(0.14));
        paint::line(&ui, cap, Align2::CENTER_CENTER, &key, theme::bold(12.0), theme::TEXT);
        left = paint::line(
            &ui,
            line.with_min_x(cap.right() + 6.0),
            Align2::LEFT_CENTER,
            &does,
            theme::regular(13.0),
            theme::QUIET,
        )
        .right()
            + 16.0;
    }
}

fn toast(
    mut kit: Kit,
    mut toasts: ResMut<Toasts>,
    mut pacing: ResMut<Pacing>,
    racing: Res<Racing>,
    time: Res<Time<Real>>,
) {
    let Some(toast) = toasts.0.last_mut() else { return };
    toast.sound.take().into_iter().for_each(|sound| kit.sound(sound));
    let text = toast.text.in_lang(kit.lang());
    let width = paint::width_of(&kit.region("toast", kit.viewport.whole()), &text, theme::bold(14.0)).min(620.0) + 2.0;
    kit.floating(
        "toast",
        pos2(
            kit.viewport.size.x / 2.0,
            kit.viewport.content().top() + if racing.view.waiting.is_empty() { 0.0 } else { 100.0 },
        ),
        Align2::CENTER_TOP,
        width,
        |_, ui| {
            paint::prose(ui, text, theme::bold(14.0), toast.colour);
        },
    );
    let now = time.elapsed_secs();
    let left = *toast.shown_at.get_or_insert(now) + toast.seconds - now;
    pacing.wake_in(left);
    toasts.0.pop_if(|_| left <= 0.0);
}

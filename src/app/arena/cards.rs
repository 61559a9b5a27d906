//! What is laid over the field: a round's result, a pause and its cause, and the end of the match.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2, vec2};

use super::layout::Layout;
use super::sitting::Dialog;
use super::{Arena, Oracle, Sitting, odds};
use crate::app::audio::Sound;
use crate::app::input::Control;
use crate::app::scene::Effects;
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::chess::table::{Halt, Seat};
use crate::chess::{PerSide, Side, Summary};
use crate::hub::{Command, Order, ReplayOrder};
use crate::store::MatchId;
use crate::text::{Lang, grouped, shorten};
use crate::tr;

const WIDTH: f32 = 440.0;
pub const BANNER: Vec2 = vec2(WIDTH, 84.0);

pub(super) fn draw(
    mut kit: Kit,
    mut arena: ResMut<Arena>,
    layout: Res<Layout>,
    mut oracle: ResMut<Oracle>,
    mut effects: ResMut<Effects>,
    mut playing: Local<Option<MatchId>>,
) {
    let Arena { sitting: Some(sitting), setting_up, .. } = &mut *arena else { return };
    let (lang, table, centre) = (kit.lang(), sitting.table.clone(), layout.field.center());
    let was_playing =
        std::mem::replace(&mut *playing, table.game.ending().is_none().then_some(sitting.id)) == Some(sitting.id);
    // These cards may come by themselves, and their first button starts a match or spends tokens.
    let cause = (table.game.ending().is_some(), table.halt.as_ref().map(std::mem::discriminant), sitting.stuck());
    let is_harmless = !cause.0 && (!table.has_model() || !sitting.has_card());
    let may_press = is_harmless || kit.is_steady((sitting.id, cause));
    let mut pressed = None;
    if let Some(ending) = table.game.ending() {
        let lost = table.person().is_some_and(|side| ending.winner != Some(side));
        if was_playing {
            kit.sound(if lost { Sound::Lost } else { Sound::Triumph });
            if !lost && ending.winner.is_some() {
                effects.celebrate(kit.viewport.whole(), 9);
            }
        }
        kit.card("ending", centre, WIDTH, |kit, ui| pressed = ended(kit, ui, &mut oracle, sitting));
    } else if let Some(halt) = &table.halt {
        kit.card("halt", centre, WIDTH, |kit, ui| pressed = halted(kit, ui, sitting, halt));
        if *halt == Halt::Paused && (kit.pressed(Control::Pause) | kit.pressed(Control::Back)) {
            pressed = Some("resume");
        }
    } else if let Some(side) = sitting.stuck() {
        kit.card("stuck", centre, WIDTH + 80.0, |kit, ui| pressed = stuck(kit, ui, sitting, side));
    } else {
        banner(&kit, &kit.region("banner", layout.field), sitting, layout.field);
        kit.hint(Control::Pause, tr!(lang, "pause"));
        if kit.pressed(Control::Pause) | kit.pressed(Control::Back) {
            sitting.order(&kit.bridge, Order::Pause);
        }
    }
    let pressed = pressed.filter(|_| may_press);
    let order = match (pressed, sitting.stuck()) {
        (Some("resume"), _) => Some(Order::Resume { more_tokens: 0 }),
        (Some("allow"), _) => Some(Order::Resume { more_tokens: kit.prefs.settings.models.match_tokens }),
        (Some("retry"), Some(side)) => Some(Order::Retry(side)),
        (Some("give-up"), Some(side)) => Some(Order::GiveUp(side)),
        _ => None,
    };
    order.into_iter().for_each(|order| sitting.order(&kit.bridge, order));
    match pressed {
        Some("resign") => sitting.dialog = Some(Dialog::Resign),
        Some("replay") => kit.bridge.send(Command::Replay(ReplayOrder::Open(sitting.id))),
        Some("new-match") => *setting_up = true,
        Some("rematch") => {
            let seats =
                PerSide::from_fn(|side| Seat::new(table.seats[side].player.clone(), table.seats[side].prompt.clone()));
            Arena::start(&kit.bridge, seats).expect("these seats have played before");
        }
        _ => {}
    }
}

/// A result from the person's point of view, if there is one.
pub fn headline(lang: Lang, person: Option<Side>, winner: Option<Side>) -> (String, Color32) {
    match (winner, person) {
        (None, _) => (tr!(lang, "result-draw"), theme::TEXT),
        (Some(side), None) => (tr!(lang, "result-wins", side = side.label().in_lang(lang)), theme::side(side)),
        _ if winner == person => (tr!(lang, "result-you-win"), theme::GOLD),
        _ => (tr!(lang, "result-you-lose"), theme::RED),
    }
}

pub fn banner(kit: &Kit, ui: &Ui, sitting: &Sitting, field: Rect) {
    let Some((playback, seconds)) =
        sitting.playback.as_ref().and_then(|playback| Some((playback, playback.result_shown()?)))
    else {
        return;
    };
    let (lang, progress) = (kit.lang(), if kit.is_calm() { 1.0 } else { seconds / 0.3 });
    let grown = bevy::math::curve::Curve::sample_clamped(&bevy::math::curve::EaseFunction::BackOut, progress);
    let rect = Rect::from_center_size(field.center(), BANNER * vec2(grown, 1.0));
    let (person, winner) = (sitting.table.person(), playback.round.outcome.winner);
    let (title, colour) = headline(lang, person, winner);
    // A newcomer would take "You lose" for the end of the match.
    let title = match person.zip(winner) {
        Some((person, winner)) if person == winner => tr!(lang, "result-round-won"),
        Some(_) => tr!(lang, "result-round-lost"),
        None => title,
    };
    paint::plate(ui, rect, 18.0, theme::PANEL, colour);
    if grown > 0.95 {
        let (top, bottom) = rect.shrink(10.0).split_top_bottom_at_fraction(0.62);
        paint::line(ui, top, Align2::CENTER_CENTER, &title, theme::bold(26.0), colour);
        paint::line(
            ui,
            bottom,
            Align2::CENTER_CENTER,
            &playback.round.describe(lang),
            theme::regular(14.0),
            theme::TEXT,
        );
    }
}

fn ended(kit: &mut Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &Sitting) -> Option<&'static str> {
    let (lang, summary) = (kit.lang(), Summary::of(&sitting.table));
    let (title, colour) = headline(lang, sitting.table.person(), summary.ending?.winner);
    let mut lines = vec![tr!(
        lang,
        "match-result",
        verdict = summary.verdict(lang),
        rounds = summary.rounds,
        blue = summary.hp.blue.max(0),
        red = summary.hp.red.max(0)
    )];
    if sitting.table.has_model() {
        let (requests, rejected) = (summary.total(|spent| spent.requests), summary.total(|spent| spent.rejected));
        lines.push(tr!(
            lang,
            "ending-spent",
            requests = requests,
            rejected = rejected,
            tokens = grouped(sitting.table.tokens())
        ));
    }
    if let Some(side) = summary.ending?.winner {
        podium(kit, ui, sitting, side);
    }
    ui.vertical_centered(|ui| {
        paint::prose(ui, title, theme::bold(32.0), colour);
        lines.into_iter().for_each(|line| paint::prose(ui, line, theme::regular(14.0), theme::TEXT));
        if oracle.applies && summary.rounds > 0 {
            let (luck, colour) = odds::match_luck(lang, oracle, sitting);
            paint::prose(ui, luck, theme::regular(14.0), colour);
        }
    });
    kit.buttons(
        ui,
        &[
            ("rematch", tr!(lang, "rematch"), Tone::Primary),
            ("new-match", tr!(lang, "new-match"), Tone::Plain),
            ("replay", tr!(lang, "replay-watch"), Tone::Plain),
        ],
    )
}

/// The winner's best units, with the best of all in the middle.
fn podium(kit: &mut Kit, ui: &mut Ui, sitting: &Sitting, side: Side) {
    let game = &sitting.table.game;
    let mut units: Vec<_> = game.team(side).fielded().collect();
    units.sort_by_key(|unit| std::cmp::Reverse((unit.star, game.roster[unit.species].cost)));
    let row = paint::row(ui, if units.is_empty() { 0.0 } else { 88.0 });
    for (unit, (x, size)) in units.iter().zip([(0.0, 88.0), (-80.0, 68.0), (80.0, 68.0), (-146.0, 58.0), (146.0, 58.0)])
    {
        let place = Rect::from_center_size(row.center_bottom() + vec2(x, -size / 2.0), vec2(size, size));
        kit.portrait(ui, &game.roster[unit.species].id, place, Color32::WHITE);
        paint::line(
            ui,
            place.expand(6.0),
            Align2::CENTER_BOTTOM,
            &paint::stars(unit.star),
            theme::bold(12.0),
            theme::GOLD,
        );
    }
}

fn halted(kit: &mut Kit, ui: &mut Ui, sitting: &Sitting, halt: &Halt) -> Option<&'static str> {
    let (lang, table) = (kit.lang(), &sitting.table);
    let mut buttons = vec![("resume", tr!(lang, "resume"), Tone::Primary)];
    match halt {
        Halt::Paused => {
            paint::heading(ui, tr!(lang, "halt-paused"));
            paint::quiet(
                ui,
                if table.has_model() { tr!(lang, "halt-paused-models") } else { tr!(lang, "halt-paused-saved") },
            );
        }
        Halt::TokenCap => {
            let cap = kit.prefs.settings.models.match_tokens;
            paint::heading(ui, tr!(lang, "halt-token-cap"));
            paint::quiet(ui, tr!(lang, "halt-token-cap-text", tokens = grouped(table.tokens()), more = grouped(cap)));
            buttons.insert(1, ("allow", tr!(lang, "halt-allow"), Tone::Tinted(theme::GOLD)));
            buttons[0].2 = Tone::Plain;
        }
        Halt::Provider(side, cause) => {
            paint::heading(ui, tr!(lang, "halt-provider", name = shorten(&table.seats[*side].player.title(lang), 60)));
            paint::prose(ui, shorten(&cause.in_lang(lang), 400), theme::regular(14.0), theme::RED);
            paint::quiet(ui, tr!(lang, "halt-provider-text"));
        }
    }
    buttons.extend(table.person().map(|_| ("resign", tr!(lang, "resign"), Tone::Plain)));
    buttons.push(("new-match", tr!(lang, "new-match"), Tone::Plain));
    kit.buttons(ui, &buttons)
}

fn stuck(kit: &mut Kit, ui: &mut Ui, sitting: &Sitting, side: Side) -> Option<&'static str> {
    let (lang, seat) = (kit.lang(), &sitting.table.seats[side]);
    let (reply, fault) = seat.rejected.last()?;
    let (side_name, name) = (side.label().in_lang(lang), seat.player.title(lang));
    paint::heading(ui, tr!(lang, "stuck", side = side_name, name = shorten(&name, 60), attempts = seat.rejected.len()));
    paint::prose(ui, fault.describe(&sitting.table.game.roster, lang).in_lang(lang), theme::regular(14.0), theme::RED);
    theme::panel().fill(theme::RAISED).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        paint::quiet(ui, super::log::tail(reply, 320));
    });
    kit.buttons(
        ui,
        &[("retry", tr!(lang, "stuck-retry"), Tone::Primary), ("give-up", tr!(lang, "stuck-end-prep"), Tone::Plain)],
    )
}

pub(super) fn confirm_resign(mut kit: Kit, mut arena: ResMut<Arena>) {
    let Some(sitting) = arena.sitting.as_mut().filter(|sitting| sitting.dialog == Some(Dialog::Resign)) else { return };
    let lang = kit.lang();
    if let Some(sure) = kit.confirm(tr!(lang, "resign-ask"), tr!(lang, "resign-text"), tr!(lang, "resign")) {
        sitting.dialog = None;
        if sure {
            sitting.order(&kit.bridge, Order::Resign);
        }
    }
}

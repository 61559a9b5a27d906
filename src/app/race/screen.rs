//! Around a board: its figures, the raced task, hints, and the cards that pause or end it.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::board::{Advice, Gesture, Pointer};
use super::tiles::Placing;
use super::{Play, Racing, lobby};
use crate::app::input::{Control, Device};
use crate::app::pacing::Pacing;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::app::viewport::Viewport;
use crate::games::{self, Direction, Entry, State};
use crate::hub::{Command, RaceOrder};
use crate::race::{Outcome, Race};
use crate::text::{Message, clock, grouped, shorten};
use crate::tr;

const PANEL_WIDTH: f32 = 300.0;
const PANEL_HEIGHT: f32 = 196.0;
const LARGEST_CELL: f32 = 132.0;
/// Points that the pointer must travel for a swipe.
const SWIPE: f32 = 26.0;
/// Seconds for a board's last moment to be seen before a card covers it, and for a key meant for it to be over.
const LINGER: f32 = 0.7;

pub struct Layout {
    pub placing: Placing,
    panel: Rect,
}

/// The panel goes beside the board or below it, whichever leaves the board larger.
pub fn layout(viewport: &Viewport, extent: Vec2) -> Layout {
    let content = viewport.content();
    let fit = |room: Vec2| ((room - Vec2::splat(16.0)) / extent).min_elem().min(LARGEST_CELL);
    let (beside, below) =
        (fit(content.size() - vec2(PANEL_WIDTH + 12.0, 0.0)), fit(content.size() - vec2(0.0, PANEL_HEIGHT + 10.0)));
    let (cell, board) = (beside.max(below), extent * beside.max(below) + Vec2::splat(16.0));
    let (area, panel) = if beside >= below {
        let whole = Rect::from_center_size(
            content.center(),
            vec2(board.x + 12.0 + PANEL_WIDTH, board.y.max(content.height().min(540.0))),
        );
        (whole.with_max_x(whole.left() + board.x), whole.with_min_x(whole.right() - PANEL_WIDTH))
    } else {
        let whole = Rect::from_center_size(
            content.center(),
            vec2(board.x.max(content.width().min(900.0)), board.y + 10.0 + PANEL_HEIGHT),
        );
        (whole.with_max_y(whole.top() + board.y), whole.with_min_y(whole.bottom() - PANEL_HEIGHT))
    };
    Layout { placing: Placing { origin: area.center() - extent * cell / 2.0, cell }, panel }
}

pub(super) fn draw(mut kit: Kit, mut racing: ResMut<Racing>, pacing: Res<Pacing>, mut swipe_from: Local<Option<Pos2>>) {
    let view = racing.view.clone();
    let Some(play) = &mut racing.play else { return };
    let Some(extent) = play.board.as_ref().map(|board| board.extent()) else {
        // While it is dealt, so that a second press does not land on a tab.
        kit.focus.register("dealing".into(), kit.viewport.content());
        return kit.focus.jump("dealing");
    };
    let Layout { placing, panel } = layout(&kit.viewport, extent);
    let (area, race) = (placing.rect(extent), view.race.as_ref().filter(|race| Some(race.id) == play.race));
    let mut ui = kit.region("race-panel", panel.shrink(14.0));
    let open = play.is_playing() && !play.paused && play.verdict.is_none();
    paint::panel(&ui, panel);
    if panel.width() > panel.height() {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.columns(3, |columns| {
            figures(&mut kit, &mut columns[0], play, race);
            columns[1].vertical(|ui| story(&mut kit, ui, play, race));
            buttons(&mut kit, &mut columns[2], play, open);
        });
    } else {
        figures(&mut kit, &mut ui, play, race);
        buttons(&mut kit, &mut ui, play, open);
        story(&mut kit, &mut ui, play, race);
        let spare = ui.available_rect_before_wrap();
        if spare.height() > 130.0 {
            let place =
                spare.with_min_y(spare.bottom() - 116.0).translate(vec2(0.0, 4.0 * (1.9 * pacing.ambient).sin()));
            kit.portrait(&ui, play.game.emblem, place.shrink(10.0), Color32::WHITE);
        }
    }
    let lingering = !play.is_playing() && play.over_for < LINGER && play.verdict.is_none();
    if lingering {
        kit.intents.drain(|control| control.direction().is_some());
    }
    // The board takes the directions and Confirm itself, so it keeps the focus until a card has buttons to give it.
    let waiting = play.verdict.is_none()
        && race.is_some_and(|race| (race.blocked && play.is_playing()) || play.state() == Some(State::Won));
    if (open || lingering || waiting) && !kit.focus.covered {
        kit.focus.register(Spot("board", 0), area);
        kit.focus.jump("board");
    }
    if open {
        point(&mut kit, &ui, play, placing, area, &mut swipe_from);
        play.paused |= kit.pressed(Control::Pause) | kit.pressed(Control::Back);
    }
    if open || lingering {
        return;
    }
    let mut pressed = None;
    let centre =
        if play.state() == Some(State::Wrecked) { area.center_bottom() - vec2(0.0, 70.0) } else { area.center() };
    kit.card("race-card", centre, 400.0, |kit, ui| pressed = card(kit, ui, play, race));
    // A verdict or a pause may come by itself, under the clicks of a game. A finished board has lingered already.
    let is_steady = kit.is_steady(("race-card", play.verdict.is_some(), race.map(|race| race.blocked)));
    pressed.take_if(|name| !is_steady && (play.verdict.is_some() || (play.is_playing() && *name != "go-on")));
    if play.paused && play.verdict.is_none() && (kit.pressed(Control::Pause) | kit.pressed(Control::Back)) {
        pressed = Some("go-on");
    }
    match (pressed, play.race) {
        (Some("go-on"), _) => (play.paused, play.verdict) = (false, None),
        (Some("again"), _) => play.restart(),
        (Some("leave"), Some(race)) => kit.bridge.send(Command::Race(RaceOrder::Quit { race, facts: play.facts() })),
        (Some("leave"), None) => {
            // The pause card has promised to keep it.
            play.raced &= play.verdict.is_some();
            racing.shelve();
            racing.save(&kit.bridge);
        }
        _ => {}
    }
}

fn point(kit: &mut Kit, ui: &Ui, play: &mut Play, placing: Placing, area: Rect, swipe_from: &mut Option<Pos2>) {
    let response = ui.interact(area, "board".into(), Sense::CLICK | Sense::DRAG);
    let (at, pressed, down) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_pressed(), input.pointer.primary_down()));
    let Some(at) = at.filter(|_| kit.intents.device == Device::Mouse && (response.hovered() || swipe_from.is_some()))
    else {
        return;
    };
    if pressed {
        *swipe_from = Some(at);
    }
    let gesture = if let Some(from) = swipe_from.take_if(|from| from.distance(at) > SWIPE) {
        let toward = |way: &Direction| vec2(way.offset().1 as f32, way.offset().0 as f32).dot(at - from) as i32;
        Direction::ALL.into_iter().max_by_key(toward).map_or(Gesture::Down, Gesture::Swipe)
    // Unlike egui's click, this one may be slow, or slip a little.
    } else if swipe_from.take_if(|_| !down).is_some() || response.middle_clicked() {
        Gesture::Click
    } else if ui.input(|input| input.pointer.secondary_pressed()) {
        Gesture::OtherClick
    } else if swipe_from.is_some() {
        Gesture::Down
    } else {
        Gesture::Hover
    };
    play.pointer.push(Pointer { at: ((at - placing.origin) / placing.cell).to_pos2(), gesture });
}

fn figures(kit: &mut Kit, ui: &mut Ui, play: &Play, race: Option<&Race>) {
    let (lang, Some(board)) = (kit.lang(), &play.board) else { return };
    ui.spacing_mut().item_spacing.y = 5.0;
    let head = paint::row(ui, 40.0);
    let (picture, words) = head.split_left_right_at_x(head.left() + 46.0);
    kit.portrait(ui, play.game.emblem, picture.with_max_x(picture.right() - 6.0), Color32::WHITE);
    let seconds =
        race.map_or(play.elapsed as u64, |race| crate::clock::now_ms().saturating_sub(race.started_ms) / 1000);
    let timer = paint::line(ui, words, Align2::RIGHT_CENTER, &clock(seconds), theme::bold(22.0), theme::GOLD);
    let (top, bottom) = words.with_max_x(timer.left() - 6.0).split_top_bottom_at_fraction(0.55);
    paint::line(
        ui,
        top,
        Align2::LEFT_CENTER,
        &games::title(play.game.id).in_lang(lang),
        theme::bold(17.0),
        theme::TEXT,
    );
    let mode = if race.is_some() { tr!(lang, "play-race") } else { tr!(lang, "play-training") };
    paint::line(
        ui,
        bottom,
        Align2::LEFT_CENTER,
        &format!("{} · {mode}", play.level.label().in_lang(lang)),
        theme::regular(12.0),
        theme::QUIET,
    );

    let goal = Entry::find(play.game.id).map(|entry| (entry.goal)(play.level).in_lang(lang)).unwrap_or_default();
    let row = paint::row(ui, 16.0);
    paint::line(ui, row, Align2::LEFT_CENTER, &goal, theme::regular(13.0), theme::TEXT);
    let ((done, whole), row) = (board.progress(), paint::row(ui, 10.0));
    let eased = ui.ctx().animate_value_with_time("progress".into(), done as f32 / whole.max(1) as f32, 0.2);
    paint::bar(ui, row, eased, theme::MINT);
    let facts = play.facts().into_iter().map(|(name, value)| (games::fact_label(&name), grouped(value)));
    for (name, value) in board.note().into_iter().chain(facts).take(4) {
        let row = paint::row(ui, 15.0);
        paint::line(ui, row, Align2::LEFT_CENTER, &name.in_lang(lang), theme::regular(13.0), theme::QUIET);
        paint::line(ui, row, Align2::RIGHT_CENTER, &value, theme::bold(14.0), theme::TEXT);
    }
}

fn buttons(kit: &mut Kit, ui: &mut Ui, play: &mut Play, open: bool) {
    let (lang, training) = (kit.lang(), play.race.is_none());
    let Some(board) = play.board.as_mut().filter(|_| open) else { return };
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(4.0);
    let mut shown = Vec::new();
    if kit.intents.device != Device::Mouse || board.tools().is_empty() || board.is_real_time() {
        let keys = kit.move_label();
        kit.hints.0.push((keys, tr!(lang, "hint-move")));
    }
    for tool in board.tools() {
        kit.hint_all(&tool.controls(), tool.label.in_lang(lang));
        shown.extend(tool.button.map(|lit| {
            (tool.control, tool.label.in_lang(lang), if lit { Tone::Tinted(theme::GOLD) } else { Tone::Plain })
        }));
    }
    if let Some(advice) = board.advice().filter(|_| training) {
        let label =
            if matches!(advice, Advice::Given(_)) { tr!(lang, "play-take-step") } else { tr!(lang, "play-hint") };
        kit.hint(Control::Hint, label.clone());
        shown.push((Control::Hint, label, Tone::Tinted(theme::MINT)));
        if kit.pressed(Control::Hint) {
            board.advise();
        }
    }
    kit.hint(Control::Pause, tr!(lang, "pause"));
    shown.push((Control::Pause, tr!(lang, "pause"), Tone::Plain));
    let per_row = if shown.len() > 4 { 3 } else { 2 };
    for (line, row) in shown.chunks(per_row).enumerate() {
        let places = paint::columns(paint::row(ui, 32.0), row.len(), 6.0);
        for (index, ((control, label, tone), rect)) in row.iter().zip(places).enumerate() {
            if kit.button_at(ui, Spot("tool", line * per_row + index), rect, label, *tone) {
                kit.intents.press_later(*control);
            }
        }
    }
    ui.add_space(4.0);
}

/// The raced task, a hint, or else how to play.
fn story(kit: &mut Kit, ui: &mut Ui, play: &Play, race: Option<&Race>) {
    let (lang, height) = (kit.lang(), ui.available_height());
    kit.scroll(ui, "story", height, |_, ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        if let Some(race) = race {
            let doing =
                race.doing.as_ref().map_or_else(|| tr!(lang, "play-command-running"), |doing| doing.describe(lang));
            paint::prose(
                ui,
                shorten(&doing, 70),
                theme::bold(13.0),
                if race.blocked { theme::GOLD } else { theme::MINT },
            );
            paint::prose(ui, lobby::subject(&race.excerpt, &race.project), theme::regular(13.0), theme::TEXT);
        }
        match play.board.as_ref().and_then(|board| board.advice()) {
            Some(Advice::Given(why)) => paint::prose(ui, why.in_lang(lang), theme::regular(14.0), theme::MINT),
            Some(Advice::Searching) => paint::quiet(ui, tr!(lang, "play-searching")),
            _ => paint::quiet(ui, games::rules(play.game.id).in_lang(lang)),
        }
    });
}

fn card(kit: &mut Kit, ui: &mut Ui, play: &Play, race: Option<&Race>) -> Option<&'static str> {
    let lang = kit.lang();
    let again = |tone| ("again", tr!(lang, "play-new-board"), tone);
    let leave =
        |tone| ("leave", if race.is_some() { tr!(lang, "play-give-up") } else { tr!(lang, "play-leave") }, tone);
    let time = |millis: u64| clock(millis / 1000);
    let ((title, colour), text, buttons): ((Message, Color32), String, _) = match (&play.verdict, play.state()?) {
        (Some(record), state) => {
            let text = match record.outcome {
                Outcome::Won => tr!(lang, "verdict-won-text", time = time(record.millis)),
                Outcome::Lost => tr!(lang, "verdict-lost-text", time = time(record.millis)),
                Outcome::Quit => tr!(lang, "verdict-quit-text"),
                Outcome::Void => tr!(lang, "verdict-void-text"),
            };
            let finish = (state == State::Playing).then(|| ("go-on", tr!(lang, "play-finish"), Tone::Plain));
            (lobby::headline(record.outcome), text, [leave(Tone::Primary)].into_iter().chain(finish).collect())
        }
        (None, State::Won) if race.is_some() => ((crate::msg!("play-solved"), theme::GOLD), String::new(), Vec::new()),
        (None, State::Won) => {
            let text = tr!(lang, "play-solved-text", time = clock(play.elapsed as u64));
            ((crate::msg!("play-solved"), theme::GOLD), text, vec![again(Tone::Primary), leave(Tone::Plain)])
        }
        (None, State::Wrecked) => {
            let text = if race.is_some() { tr!(lang, "play-wrecked-race") } else { String::new() };
            ((crate::msg!("play-wrecked"), theme::RED), text, vec![again(Tone::Primary), leave(Tone::Plain)])
        }
        (None, State::Playing) if race.is_some_and(|race| race.blocked) => {
            ((crate::msg!("play-blocked"), theme::GOLD), tr!(lang, "play-blocked-text"), Vec::new())
        }
        (None, State::Playing) => {
            let text = if race.is_some() { tr!(lang, "play-paused-race") } else { tr!(lang, "play-paused-saved") };
            let go_on = ("go-on", tr!(lang, "resume"), Tone::Primary);
            ((crate::msg!("halt-paused"), theme::TEXT), text, vec![go_on, again(Tone::Plain), leave(Tone::Plain)])
        }
    };
    ui.vertical_centered(|ui| {
        paint::prose(ui, title.in_lang(lang), theme::bold(24.0), colour);
        if !text.is_empty() {
            paint::prose(ui, text, theme::regular(14.0), theme::TEXT);
        }
    });
    if buttons.is_empty() { None } else { kit.buttons(ui, &buttons) }
}

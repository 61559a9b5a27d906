//! The side panel: the models' reasoning as it streams, and the results of past rounds.

use bevy::prelude::{DetectChanges, Res, ResMut, State};
use bevy_egui::egui::{Align2, CursorIcon, Frame, Sense, Stroke, Ui};

use super::layout::Layout;
use super::sitting::{Dialog, Page};
use super::{Arena, Oracle, Sitting, odds, rounds};
use crate::app::ui::{Kit, Spot, Tone, lazy_list, paint};
use crate::app::{Tab, theme};
use crate::chess::table::{Ticket, Transcript, Verdict};
use crate::chess::{Phase, Side};
use crate::text::{Lang, estimate_tokens, grouped, inert_line, shorten};
use crate::tr;

/// Characters of a request that its card shows. The rest is a press away.
const EXCERPT: usize = 260;
/// Bytes of a long text that are laid out at a time.
const BLOCK: usize = 1_500;
/// A panel this tall keeps the plot at its foot. In a shorter one it scrolls with the rounds.
const TALL: f32 = 450.0;

/// A request, whether it is over or still streaming.
struct Request<'a> {
    opens: Dialog,
    ticket: Ticket,
    reasoning: &'a str,
    text: &'a str,
    outcome: Option<(&'a Transcript, &'a Verdict)>,
}

fn request(sitting: &Sitting, opens: Dialog) -> Option<Request<'_>> {
    match opens {
        Dialog::Live(side) => sitting.live[side].as_ref().map(|live| Request {
            opens,
            ticket: live.ticket,
            reasoning: &live.reasoning,
            text: &live.text,
            outcome: None,
        }),
        Dialog::Logged(index) => sitting.log.get(index).map(|entry| Request {
            opens,
            ticket: entry.ticket,
            reasoning: &entry.transcript.reasoning,
            text: &entry.transcript.text,
            outcome: Some((&entry.transcript, &entry.verdict)),
        }),
        Dialog::Resign | Dialog::Drawer => None,
    }
}

/// The end of a text, on one line.
pub fn tail(text: &str, characters: usize) -> String {
    inert_line(&crate::text::tail(text.trim(), characters))
}

pub(super) fn draw_panel(
    mut kit: Kit,
    mut arena: ResMut<Arena>,
    layout: Res<Layout>,
    mut oracle: ResMut<Oracle>,
    tab: Res<State<Tab>>,
) {
    let Some((sitting, rect)) = arena.sitting.as_mut().zip(layout.panel) else { return };
    let mut ui = kit.region("panel", rect.shrink(10.0));
    paint::panel(&ui, rect);
    // The window may have grown with the drawer open, and a control cannot be in two places.
    let is_in_drawer = sitting.dialog == Some(Dialog::Drawer);
    // The frame that opens the arena has enough text to lay out without it.
    if !is_in_drawer && !tab.is_changed() {
        contents(&mut kit, &mut ui, &mut oracle, sitting, rect.height() - 20.0);
    }
}

pub(super) fn draw_dialogs(mut kit: Kit, mut arena: ResMut<Arena>, layout: Res<Layout>, mut oracle: ResMut<Oracle>) {
    let Some(sitting) = &mut arena.sitting else { return };
    let (height, lang) = (kit.viewport.content().height() - 100.0, kit.lang());
    let close = [("close", tr!(lang, "close"), Tone::Plain)];
    let mut closed = false;
    if sitting.dialog == Some(Dialog::Drawer) {
        closed |= kit.dialog("drawer", 520.0, |kit, ui| {
            contents(kit, ui, &mut oracle, sitting, height);
            closed = kit.buttons(ui, &close).is_some();
        });
        sitting.dialog.take_if(|_| closed);
    } else if let Some(request) = sitting.dialog.and_then(|opens| request(sitting, opens)) {
        closed |= kit.dialog("reader", 760.0, |kit, ui| {
            title(ui, lang, &request);
            kit.scroll(ui, "reader", height - 50.0, |_, ui| in_full(ui, lang, sitting, &request));
            closed = kit.buttons(ui, &close).is_some();
        });
        if closed {
            sitting.dialog = layout.panel.is_none().then_some(Dialog::Drawer);
        }
    }
}

fn contents(kit: &mut Kit, ui: &mut Ui, oracle: &mut Oracle, sitting: &mut Sitting, height: f32) {
    let (lang, table) = (kit.lang(), sitting.table.clone());
    let top = paint::row(ui, 30.0);
    let heading = if sitting.is_replay { tr!(lang, "replay-moves") } else { tr!(lang, "log-rounds") };
    let rounds = (Page::Rounds, heading.clone());
    let pages = match Side::BOTH.map(|side| table.seats[side].player.model().is_some()) {
        [false, false] => Vec::new(),
        [true, true] => {
            let [blue, red] = Side::BOTH.map(|side| (Page::Reasoning(Some(side)), side.label().in_lang(lang)));
            vec![(Page::Reasoning(None), tr!(lang, "log-both")), blue, red, rounds]
        }
        _ => vec![(Page::Reasoning(None), tr!(lang, "log-reasoning")), rounds],
    };
    if pages.is_empty() {
        paint::line(ui, top.shrink(4.0), Align2::LEFT_CENTER, &heading, theme::bold(17.0), theme::TEXT);
    }
    sitting.page = kit.choice(ui, "page", top, &pages, &sitting.page).unwrap_or(sitting.page);
    let mut opened = None;
    let page = pages.iter().position(|(page, _)| *page == sitting.page).unwrap_or(0);
    let name = format!("log-{}-{page}-{:?}", sitting.id, sitting.is_replay.then(|| table.game.round()));
    let has_plot = oracle.applies && !table.game.battles().is_empty();
    let foot = if has_plot && height >= TALL { odds::PLOT_HEIGHT + 16.0 } else { 0.0 };
    if foot > 0.0 {
        let bottom = top.top() + height;
        ui.painter().hline(top.x_range(), bottom - foot + 4.0, Stroke::new(1.0, theme::RIM));
        odds::plot(ui, lang, oracle, sitting, top.with_max_y(bottom).with_min_y(bottom - odds::PLOT_HEIGHT));
    }
    kit.scroll(ui, &name, height - 38.0 - foot, |kit, ui| match sitting.page {
        Page::Rounds if sitting.is_replay => {
            crate::app::replay::draw_moves(kit, ui, sitting);
            rounds::on_the_field(kit, ui, oracle, sitting);
        }
        Page::Rounds => {
            if has_plot && foot == 0.0 {
                let rect = paint::row(ui, odds::PLOT_HEIGHT);
                odds::plot(ui, lang, oracle, sitting, rect);
            }
            rounds::list(kit, ui, oracle, sitting);
        }
        Page::Reasoning(side) => opened = requests(kit, ui, sitting, side),
    });
    if foot > 0.0 {
        ui.advance_cursor_after_rect(top.with_max_y(top.top() + height));
    }
    sitting.dialog = opened.or(sitting.dialog);
}

pub fn card() -> Frame {
    Frame::new().fill(theme::RAISED.gamma_multiply(0.75)).corner_radius(10).inner_margin(10)
}

/// Lists the requests, the newest first unless they are a replay's finished round. Returns one that was pressed.
fn requests(kit: &mut Kit, ui: &mut Ui, sitting: &Sitting, side: Option<Side>) -> Option<Dialog> {
    let lang = kit.lang();
    if sitting.folds(sitting.table.game.round()) {
        card().show(ui, |ui| {
            let thinking = Side::BOTH.into_iter().any(|side| sitting.live[side].is_some());
            let text = if thinking { tr!(lang, "log-folded-thinking") } else { tr!(lang, "log-folded") };
            ui.set_width(ui.available_width());
            paint::quiet(ui, text);
        });
    }
    // The two live requests have the first keys, and the log follows.
    let by_key = |key: usize| {
        request(sitting, Side::BOTH.get(key).map_or_else(|| Dialog::Logged(key - 2), |&side| Dialog::Live(side)))
    };
    let listed = |key: &usize| {
        by_key(*key).is_some_and(|Request { ticket, .. }| {
            let is_in_view = !sitting.is_replay || ticket.round == sitting.table.game.round();
            is_in_view && !sitting.folds(ticket.round) && side.is_none_or(|side| side == ticket.side)
        })
    };
    let mut keys: Vec<usize> = (0..2).chain((2..2 + sitting.log.len()).rev()).filter(listed).collect();
    if sitting.is_replay && sitting.table.game.phase() == Phase::Battle {
        keys.reverse();
    }
    if keys.is_empty() && !sitting.folds(sitting.table.game.round()) {
        paint::quiet(
            ui,
            if sitting.is_replay { tr!(lang, "replay-no-requests") } else { tr!(lang, "log-no-requests") },
        );
    }
    let mut opened = None;
    lazy_list(ui, keys.into_iter().map(|key| (key, 150.0)), |ui, key| {
        let Some(request) = by_key(key) else { return };
        let rect = card().show(ui, |ui| summary(ui, lang, sitting, &request)).response.rect;
        let hit = kit.spot(ui, Spot("request", key), rect, Sense::CLICK);
        ui.painter().rect_filled(rect, 10.0, theme::TEXT.gamma_multiply(0.05 * hit.glow));
        opened = hit.activated.then_some(request.opens).or(opened);
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
    });
    opened
}

fn title(ui: &mut Ui, lang: Lang, request: &Request) {
    let Ticket { side, round, attempt, .. } = request.ticket;
    let (state, colour) = match request.outcome {
        None => (tr!(lang, "log-thinking"), theme::GOLD),
        Some((_, Verdict::Accepted(_))) => (tr!(lang, "log-accepted"), theme::MINT),
        Some((_, Verdict::Rejected(_))) => (tr!(lang, "log-rejected", attempt = attempt), theme::RED),
        Some((_, Verdict::Unanswered(_))) => (tr!(lang, "log-unanswered"), theme::QUIET),
    };
    let row = paint::row(ui, 16.0);
    let who = format!("{} · {}", side.label().in_lang(lang), tr!(lang, "round-number", number = round));
    let taken = paint::line(ui, row, Align2::LEFT_CENTER, &who, theme::bold(13.0), theme::side(side));
    paint::line(ui, row.with_min_x(taken.right() + 6.0), Align2::RIGHT_CENTER, &state, theme::bold(13.0), colour);
}

fn summary(ui: &mut Ui, lang: Lang, sitting: &Sitting, request: &Request) {
    ui.spacing_mut().item_spacing = [4.0, 5.0].into();
    title(ui, lang, request);
    if !request.reasoning.trim().is_empty() {
        paint::prose(ui, tail(request.reasoning, EXCERPT), theme::regular(12.5), theme::QUIET);
    }
    // An accepted array is shown as its actions, so only the words before it are quoted.
    let words = match request.outcome {
        Some((_, Verdict::Accepted(_))) => {
            let before = request.text.split("```").next().and_then(|text| text.split("[{").next());
            inert_line(&shorten(before.unwrap_or_default().trim().trim_end_matches("[]"), EXCERPT))
        }
        _ => tail(request.text, EXCERPT),
    };
    if !words.is_empty() {
        paint::prose(ui, words, theme::regular(13.0), theme::TEXT);
    }
    verdict(ui, lang, sitting, request);
}

/// What came of a request, and what it cost.
fn verdict(ui: &mut Ui, lang: Lang, sitting: &Sitting, request: &Request) {
    let roster = &sitting.table.game.roster;
    let tokens = |count, estimated| {
        tr!(lang, "tokens", count = format!("{}{}", if estimated { "≈" } else { "" }, grouped(count)))
    };
    let Some((transcript, verdict)) = request.outcome else {
        let written = estimate_tokens(request.reasoning) + estimate_tokens(request.text);
        return paint::prose(ui, tokens(written, true), theme::regular(11.5), theme::QUIET);
    };
    let (actions, reason) = match verdict {
        Verdict::Accepted(actions) if actions.is_empty() => (&[crate::chess::Action::EndPrep][..], None),
        Verdict::Accepted(actions) => (&actions[..], None),
        Verdict::Rejected(fault @ crate::chess::model::Fault::Illegal(actions, _)) => {
            (&actions[..], Some(fault.describe(roster, lang)))
        }
        Verdict::Rejected(fault) => (&[][..], Some(fault.describe(roster, lang))),
        Verdict::Unanswered(cause) => (&[][..], Some(cause.clone())),
    };
    if !actions.is_empty() {
        let colour = if reason.is_some() { theme::RED } else { theme::BLUE };
        // One past the limit is enough to see why a batch was too long.
        let shown = actions.iter().take(roster.economy.actions_per_batch as usize + 1);
        ui.horizontal_wrapped(|ui| {
            shown.for_each(|action| paint::chip(ui, &action.describe(roster, lang).in_lang(lang), colour))
        });
    }
    if let Some(reason) = reason {
        paint::prose(ui, reason.in_lang(lang), theme::regular(13.0), theme::RED);
    }
    let time = tr!(lang, "seconds", count = format!("{:.1}", transcript.millis as f32 / 1000.0));
    let cost = [tokens(transcript.tokens, transcript.estimated), time].into_iter().chain(transcript.effort.clone());
    paint::prose(ui, cost.collect::<Vec<_>>().join(" · "), theme::regular(11.5), theme::QUIET);
}

fn in_full(ui: &mut Ui, lang: Lang, sitting: &Sitting, request: &Request) {
    for (name, text, colour) in [
        (tr!(lang, "log-reasoning"), request.reasoning, theme::QUIET),
        (tr!(lang, "log-reply"), request.text, theme::TEXT),
    ] {
        let blocks = blocks(text.trim());
        if blocks.is_empty() {
            continue;
        }
        paint::prose(ui, &name, theme::bold(14.0), theme::GOLD);
        ui.push_id(
            (name, request.ticket.side, request.ticket.round, request.ticket.batch, request.ticket.attempt),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let guesses = blocks.iter().map(|block| block.len() as f32 / 5.0).enumerate();
                lazy_list(ui, guesses, |ui, index| paint::prose(ui, blocks[index], theme::regular(14.0), colour));
            },
        );
    }
    verdict(ui, lang, sitting, request);
}

/// Cuts a text at line ends or, failing that, at spaces.
fn blocks(mut text: &str) -> Vec<&str> {
    let mut blocks = Vec::new();
    while text.len() > BLOCK {
        let head = &text[..text.floor_char_boundary(BLOCK)];
        let (block, skip) =
            head.rsplit_once('\n').or_else(|| head.rsplit_once(' ')).map_or((head, 0), |(block, _)| (block, 1));
        blocks.push(block);
        text = &text[block.len() + skip..];
    }
    blocks.extend(Some(text).filter(|rest| !rest.is_empty()));
    blocks
}

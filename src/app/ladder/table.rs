//! The standings, with each interval as a bar on one scale.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Id, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::app::arena::emblem;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, paint};
use crate::chess::Player;
use crate::chess::ladder::Standing;
use crate::hub::LadderReport;
use crate::text::Lang;
use crate::tr;

const ROW: f32 = 46.0;
/// The width of each of `Standing::figures`.
const FIGURES: [f32; 5] = [96.0, 62.0, 76.0, 100.0, 88.0];
/// In a narrower table, a model's figures go on a line of their own and leave the room to the bars.
const ROOMY: f32 = 960.0;
const FIGURES_LINE: f32 = 20.0;

struct Columns {
    player: Rangef,
    rating: Rangef,
    plot: Rangef,
    figures: Vec<Rangef>,
}

impl Columns {
    /// Bots have results, and none of the other figures.
    fn of(row: Rect, has_models: bool) -> Self {
        let widths = if has_models && row.width() >= ROOMY { &FIGURES[..] } else { &FIGURES[..1] };
        let mut left = row.right() - 10.0 - widths.iter().sum::<f32>();
        let player = Rangef::new(row.left() + 6.0, row.left() + 216.0);
        let rating = Rangef::new(player.max, player.max + 84.0);
        let plot = Rangef::new(rating.max + 28.0, left - 8.0);
        let next = |width: &f32| {
            left += width;
            Rangef::new(left - width + 4.0, left)
        };
        Self { player, rating, plot, figures: widths.iter().map(next).collect() }
    }
}

/// Takes in every interval, with marks at round ratings.
struct Scale {
    low: f32,
    high: f32,
    across: Rangef,
}

impl Scale {
    fn of(standings: &[Standing], across: Rangef) -> Self {
        let ends = || standings.iter().flat_map(|line| [line.low, line.high]).flatten().map(|end| end as f32);
        let (low, high) = (ends().reduce(f32::min).unwrap_or(1000.0), ends().reduce(f32::max).unwrap_or(1000.0));
        // In steps, so that the scale keeps still while a ladder is played.
        Self { low: (low / 100.0 - 0.3).floor() * 100.0, high: (high / 100.0 + 0.3).ceil() * 100.0, across }
    }

    fn x(&self, rating: f32) -> f32 {
        self.across.min + self.across.span() * (rating - self.low) / (self.high - self.low)
    }

    fn marks(&self) -> impl Iterator<Item = f32> {
        let fits = |step: &i32| self.x(*step as f32) - self.x(0.0) >= 48.0;
        let step = [50, 100, 200, 250, 500, 1000].into_iter().find(fits).unwrap_or(2000);
        (self.low as i32..=self.high as i32).filter(move |mark| mark % step == 0).map(|mark| mark as f32)
    }
}

/// Choosing a player lists only its matches, and choosing it again lists all.
pub(super) fn draw(kit: &mut Kit, ui: &mut Ui, report: &LadderReport, only: &mut Option<usize>) {
    let (lang, plan, head) = (kit.lang(), &report.ladder.plan, paint::row(ui, 20.0));
    let columns = Columns::of(head, plan.players.iter().any(|player| player.model().is_some()));
    let scale = Scale::of(&report.standings, columns.plot);
    let heading = |across: Rangef, align, text: &str| {
        paint::line(ui, Rect::from_x_y_ranges(across, head.y_range()), align, text, theme::regular(12.0), theme::QUIET);
    };
    heading(columns.player, Align2::LEFT_CENTER, &tr!(lang, "ladder-player"));
    heading(columns.rating, Align2::RIGHT_CENTER, &tr!(lang, "ladder-rating"));
    scale
        .marks()
        .for_each(|mark| heading(Rangef::point(scale.x(mark)).expand(20.0), Align2::CENTER_CENTER, &mark.to_string()));
    columns
        .figures
        .iter()
        .zip(Standing::titles(lang))
        .for_each(|(&across, title)| heading(across, Align2::RIGHT_CENTER, &title));

    ui.spacing_mut().item_spacing.y = 4.0;
    for (rank, standing) in report.standings.iter().enumerate() {
        let place = plan.players.iter().position(|player| *player == standing.player);
        let has_line = standing.player.model().is_some() && columns.figures.len() < FIGURES.len();
        let whole = paint::row(ui, ROW + if has_line { FIGURES_LINE } else { 0.0 });
        let (row, line) = whole.split_top_bottom_at_y(whole.top() + ROW);
        let hit = kit.spot(ui, Spot("standing", rank), whole, Sense::CLICK);
        let fill = theme::RAISED.gamma_multiply(0.75).blend(theme::TEXT.gamma_multiply(0.06 * hit.glow));
        paint::plate(ui, whole, 10.0, fill, if *only == place { theme::BLUE } else { Color32::TRANSPARENT });
        if has_line {
            figures_line(ui, lang, line.with_min_x(columns.player.min + 62.0).translate(vec2(0.0, -4.0)), standing);
        }
        let cell = |across: Rangef| Rect::from_x_y_ranges(across, row.y_range().shrink(5.0));
        let colour = match standing.anchor {
            true => theme::QUIET,
            false if rank == 0 => theme::GOLD,
            false => theme::MINT,
        };
        name(kit, ui, cell(columns.player), rank, &standing.player);
        let (figure, range) = cell(columns.rating).split_top_bottom_at_fraction(0.6);
        paint::line(
            ui,
            figure,
            Align2::RIGHT_CENTER,
            &standing.rating_text(),
            theme::bold(18.0),
            if standing.anchor { theme::TEXT } else { colour },
        );
        paint::line(ui, range, Align2::RIGHT_CENTER, &standing.interval_text(lang), theme::regular(11.0), theme::QUIET);
        interval(ui, Id::new(("interval", report.id, place)), row, &scale, standing, colour);
        for (&across, figure) in columns.figures.iter().zip(standing.figures(lang)) {
            paint::line(ui, cell(across), Align2::RIGHT_CENTER, &figure, theme::regular(13.0), theme::TEXT);
        }
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
        if hit.activated {
            *only = place.filter(|_| *only != place);
        }
    }
    ui.add_space(2.0);
    paint::prose(ui, footnote(lang, plan.has_anchor()), theme::regular(12.0), theme::QUIET);
}

fn figures_line(ui: &Ui, lang: Lang, line: Rect, standing: &Standing) {
    let figures = Standing::titles(lang).into_iter().zip(standing.figures(lang)).skip(1);
    for ((title, figure), place) in figures.zip(paint::columns(line, FIGURES.len() - 1, 8.0)) {
        let taken = paint::line(ui, place, Align2::LEFT_CENTER, &title, theme::regular(12.0), theme::QUIET);
        paint::line(
            ui,
            place.with_min_x(taken.right() + 6.0),
            Align2::LEFT_CENTER,
            &figure,
            theme::bold(12.0),
            theme::TEXT,
        );
    }
}

fn footnote(lang: Lang, has_anchor: bool) -> String {
    let scale = if has_anchor { tr!(lang, "ladder-note-anchors") } else { tr!(lang, "ladder-unanchored") };
    tr!(lang, "ladder-note-bars", scale = scale)
}

fn name(kit: &mut Kit, ui: &Ui, rect: Rect, rank: usize, player: &Player) {
    let (number, rest) = rect.split_left_right_at_x(rect.left() + 18.0);
    let (picture, words) = rest.split_left_right_at_x(rest.left() + 44.0);
    paint::line(ui, number, Align2::CENTER_CENTER, &(rank + 1).to_string(), theme::bold(13.0), theme::QUIET);
    kit.portrait(ui, emblem(player), picture, Color32::WHITE);
    let detail = match player.model() {
        Some(choice) => {
            choice.provider.clone() + &choice.effort.map(|effort| format!(" · {}", effort.id())).unwrap_or_default()
        }
        None => player.to_string(),
    };
    paint::two_lines(ui, words, &player.title(kit.lang()), theme::TEXT, &detail);
}

/// A bar with a dot, or for an anchor a diamond.
fn interval(ui: &Ui, id: Id, row: Rect, scale: &Scale, standing: &Standing, colour: Color32) {
    for mark in scale.marks() {
        ui.painter().vline(scale.x(mark), row.y_range().shrink(4.0), Stroke::new(1.0, theme::RIM.gamma_multiply(0.55)));
    }
    let (Some(low), Some(rating), Some(high)) = (standing.low, standing.rating, standing.high) else { return };
    let [low, middle, high] = [(0, low), (1, rating), (2, high)].map(|(part, value)| {
        scale.across.clamp(scale.x(ui.ctx().animate_value_with_time(id.with(part), value as f32, 0.3)))
    });
    let (centre, outline) = (pos2(middle, row.center().y), Stroke::new(2.0, theme::INK));
    if standing.anchor {
        let corners = [vec2(0.0, -8.0), vec2(8.0, 0.0), vec2(0.0, 8.0), vec2(-8.0, 0.0)].map(|corner| centre + corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), colour, outline));
    } else {
        let bar = Rect::from_x_y_ranges(low..=high, centre.y - 6.0..=centre.y + 6.0);
        paint::plate(ui, bar, 6.0, colour.gamma_multiply(0.3), colour.gamma_multiply(0.8));
        ui.painter().circle(centre, 7.0, colour, outline);
    }
}

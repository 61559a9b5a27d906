//! The toolkit that screens are drawn with, on top of egui.

mod copy;
mod entrance;
mod field;
mod focus;
pub mod fonts;
pub mod glyphs;
mod labels;
mod list;
pub mod markdown;
pub mod paint;
mod scroll;
pub mod steady;
pub mod textures;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Id, LayerId, Order, Response, Sense, Stroke, StrokeKind, Ui, UiBuilder};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

pub use self::field::Composition;
#[cfg(test)]
pub use self::focus::DIRECTIONS;
pub use self::focus::{Focus, Spot};
pub use self::list::{even_list, lazy_list};
pub use self::widgets::Tone;

use super::audio::Sound;
use super::bridge::{Bridge, Prefs};
use super::input::{Control, Device, Intents};
use super::scene::Art;
use super::theme;
use super::viewport::Viewport;
use crate::text::Lang;

/// The order in which a frame's interface is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    TopBar,
    Screen,
    Dialog,
    Overlay,
}

#[derive(Resource)]
pub struct Canvas(pub egui::Context);

/// What the hint line offers in this frame: a key or gesture, and what it does.
#[derive(Resource, Default)]
pub struct Hints(pub Vec<(String, String)>);

#[derive(SystemParam)]
pub struct Kit<'w, 's> {
    pub canvas: Res<'w, Canvas>,
    pub viewport: Res<'w, Viewport>,
    pub prefs: ResMut<'w, Prefs>,
    pub bridge: Res<'w, Bridge>,
    pub focus: ResMut<'w, Focus>,
    pub intents: ResMut<'w, Intents>,
    pub hints: ResMut<'w, Hints>,
    pub art: ResMut<'w, Art>,
    ages: ResMut<'w, steady::Ages>,
    opacity: Res<'w, entrance::Opacity>,
    sounds: MessageWriter<'w, Sound>,
    in_dialog: Local<'s, bool>,
}

/// How a control was used in this frame.
pub struct Hit {
    pub response: Response,
    /// Clicked, or confirmed while it had the focus.
    pub activated: bool,
    /// Under the pointer or the visible focus.
    pub pointed: bool,
    /// `pointed`, eased from 0 to 1.
    pub glow: f32,
}

pub(super) fn plugin(app: &mut App) {
    use UiSystems::{Dialog, Overlay, Screen, TopBar};
    app.init_resource::<Focus>().init_resource::<Hints>().add_systems(Startup, set_up).add_plugins(entrance::plugin);
    app.init_resource::<steady::Ages>();
    app.configure_sets(EguiPrimaryContextPass, (TopBar, Screen, Dialog, Overlay).chain());
    let begin = |mut focus: ResMut<Focus>| focus.begin();
    app.add_systems(EguiPrimaryContextPass, ((begin, steady::advance).before(TopBar), move_focus.after(Overlay)));
}

fn set_up(mut commands: Commands, mut egui: Single<&mut EguiContext>, mut prefs: ResMut<Prefs>) {
    let context = egui.get_mut().clone();
    let (fonts, has_chinese) = fonts::FONTS.clone();
    if !has_chinese {
        prefs.do_without_chinese();
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(theme::apply);
    context.options_mut(|options| {
        // Screens act as they draw, so a second pass would act twice.
        options.max_passes = std::num::NonZero::<usize>::MIN;
        options.zoom_with_keyboard = false;
    });
    commands.insert_resource(Canvas(context));
}

fn move_focus(mut kit: Kit) {
    // Last and on top, so that no neighbour or card can hide it.
    if let Some((rect, clip)) = kit.focus.ring {
        let layer = LayerId::new(Order::Foreground, Id::new("focus-ring"));
        let painter = egui::Painter::new(kit.canvas.0.clone(), layer, clip.expand(3.0));
        let ring = Stroke::new(2.5, Color32::WHITE);
        painter.rect_stroke(rect, (rect.height() / 2.0).min(theme::RADIUS), ring, StrokeKind::Outside);
    }
    if kit.focus.navigate(&mut kit.intents) {
        kit.sound(Sound::Tick);
    }
}

impl Kit<'_, '_> {
    pub fn lang(&self) -> Lang {
        self.prefs.lang
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sounds.write(sound);
    }

    /// Whether a control was pressed, unless a dialog is over the caller.
    pub fn pressed(&mut self, control: Control) -> bool {
        !self.is_covered() && self.intents.take(control)
    }

    fn is_covered(&self) -> bool {
        self.focus.covered && !*self.in_dialog
    }

    /// Whether the user has asked for less motion.
    pub fn is_calm(&self) -> bool {
        self.prefs.settings.reduce_motion
    }

    pub fn hint(&mut self, control: Control, does: String) {
        let key = self.label(control);
        if !key.is_empty() {
            self.hints.0.push((key.into(), does));
        }
    }

    /// A place to draw in, under every card and dialog.
    pub fn region(&self, name: &str, rect: egui::Rect) -> Ui {
        self.region_on(LayerId::background(), name, rect)
    }

    pub fn region_on(&self, layer: LayerId, name: &str, rect: egui::Rect) -> Ui {
        let builder = UiBuilder::new().layer_id(layer).max_rect(rect);
        let mut ui = Ui::new(self.canvas.0.clone(), Id::new(("region", name)), builder);
        ui.set_clip_rect(self.viewport.whole());
        ui.set_opacity(self.opacity.0);
        ui
    }

    /// A card of this width that floats over the screen and is as tall as its contents.
    pub fn card(&mut self, name: &str, centre: egui::Pos2, width: f32, contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.card_at(name, centre, Align2::CENTER_CENTER, width, contents);
    }

    pub fn card_at(
        &mut self,
        name: &str,
        at: egui::Pos2,
        pivot: Align2,
        width: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let context = self.canvas.0.clone();
        let area = egui::Area::new(Id::new(("card", name))).pivot(pivot).fixed_pos(at).sense(Sense::CLICK);
        // A card that the agent brings should show in the very next frame.
        let area = area.fade_in(*self.in_dialog && !self.is_calm());
        let area = area.order(if *self.in_dialog { Order::Foreground } else { Order::Middle });
        let beneath = self.focus.registered();
        let card = area.constrain_to(self.viewport.content()).show(&context, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(width.min(self.viewport.content().width() - 34.0));
                ui.set_max_height(self.viewport.content().height() - 34.0);
                contents(self, ui);
            })
        });
        self.focus.hide(beneath, card.response.rect);
    }

    /// A card that takes all input. Returns true when the player backs out of it.
    pub fn dialog(&mut self, name: &str, width: f32, contents: impl FnOnce(&mut Self, &mut Ui)) -> bool {
        let whole = self.viewport.whole();
        let shade = egui::Area::new(Id::new("shade")).order(Order::Middle).fixed_pos(whole.min).sense(Sense::CLICK);
        let shade = shade.constrain(false).fade_in(!self.is_calm()).show(&self.canvas.0, |ui| {
            ui.painter().rect_filled(whole, 0.0, theme::DEEP.gamma_multiply(0.7));
            ui.advance_cursor_after_rect(whole);
        });
        self.canvas.0.move_to_top(shade.response.layer_id);
        self.focus.cover();
        self.hints.0.clear();
        self.hint(Control::Back, crate::tr!(self.lang(), "close"));
        *self.in_dialog = true;
        self.card(name, self.viewport.content().center(), width, contents);
        let left = self.pressed(Control::Back) || shade.response.clicked();
        *self.in_dialog = false;
        left
    }

    /// A card that only explains, with its `pivot` at a point.
    pub fn floating(
        &mut self,
        name: &str,
        at: egui::Pos2,
        pivot: Align2,
        width: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let context = self.canvas.0.clone();
        let area = egui::Area::new(Id::new(("floating", name)))
            .order(Order::Tooltip)
            .interactable(false)
            .fade_in(!self.is_calm())
            .pivot(pivot)
            .fixed_pos(at);
        area.constrain_to(self.viewport.whole().shrink(6.0)).show(&context, |ui| {
            theme::card().inner_margin(12).show(ui, |ui| {
                ui.set_width(width);
                ui.set_max_height(self.viewport.size.y);
                ui.spacing_mut().item_spacing.y = 5.0;
                contents(self, ui);
            })
        });
    }

    /// Makes a rectangle a control for every device, with a ring when it has the focus.
    pub fn spot(&mut self, ui: &Ui, spot: impl Into<Spot>, rect: egui::Rect, sense: Sense) -> Hit {
        let spot = spot.into();
        let response = ui.interact(rect, Id::new(spot), sense);
        self.focus.register(spot, rect);
        if response.clicked() {
            self.focus.jump(spot);
        }
        let by_mouse = self.intents.device == Device::Mouse;
        let focused = !by_mouse && self.focus.current == Some(spot);
        if focused {
            self.focus.ring = Some((rect, ui.clip_rect()));
            if self.focus.arrived {
                ui.scroll_to_rect(rect.expand(12.0), None);
            }
        }
        let pointed = focused || (by_mouse && response.hovered());
        Hit {
            activated: response.clicked() || (focused && self.pressed(Control::Confirm)),
            glow: ui.ctx().animate_bool_with_time(response.id, pointed, 0.1),
            pointed,
            response,
        }
    }
}

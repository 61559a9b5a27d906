//! The settings of one pet, and those that all share.

use bevy_egui::egui::Ui;

use super::clips::{Thumbnails, grid};
use super::{Pets, Sites};
use crate::app::settings::{number, setting, switch};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::packs::Library;
use crate::pet::{Corner, Physics, Place, Role, Settings};
use crate::text::inert_line;
use crate::tr;

const SIZES: [u64; 12] = [48, 64, 80, 100, 120, 140, 160, 200, 240, 300, 380, 480];
const MARGINS: [u64; 12] = [0, 20, 40, 60, 100, 150, 200, 300, 450, 600, 900, 1_200];
const SLEEP_SECONDS: [u64; 8] = [0, 30, 60, 120, 300, 600, 1_800, 3_600];
const TIMER_SECONDS: [u64; 8] = [60, 120, 300, 600, 900, 1_800, 3_600, 7_200];
const ROUNDS: [u64; 8] = [0, 1, 3, 5, 10, 20, 50, 100];
const AMOUNTS: [u64; 11] = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000];
const GRAVITIES: [u64; 8] = [0, 200, 500, 900, 1_400, 2_000, 3_000, 5_000];
const BOUNCES: [u64; 8] = [0, 20, 40, 60, 70, 78, 90, 100];
const FRICTIONS: [u64; 7] = [0, 50, 100, 250, 500, 1_000, 2_000];
const POWERS: [u64; 7] = [25, 50, 75, 100, 150, 200, 300];
const MOST_NOTES: usize = 5;
const NAME_CHARS: usize = 40;
const PERSONA_CHARS: usize = 2_000;

fn title(ui: &mut Ui, text: String) {
    paint::prose(ui, text, theme::bold(14.0), theme::TEXT);
}

/// Returns whether the pet is to be removed.
pub fn profile(
    kit: &mut Kit,
    ui: &mut Ui,
    id: &str,
    settings: &mut Settings,
    library: &Library,
    (pets, sites): (&mut Pets, &Sites),
    thumbnails: &mut Thumbnails,
) -> bool {
    let (lang, mut pet) = (kit.lang(), settings.pets()[id].clone());
    let species = library.find(&pet.species);
    let place = setting(ui, tr!(lang, "pet-name"), tr!(lang, "pet-name-about"));
    kit.text_field(ui, "pet-name", place, &mut pet.name, species.name.get(lang), NAME_CHARS);

    title(ui, tr!(lang, "pet-species"));
    if species.id != pet.species {
        let text = tr!(lang, "pet-species-missing", id = inert_line(&pet.species));
        paint::prose(ui, text, theme::regular(13.0), theme::EMBER);
    }
    for (index, (each, rect)) in library.species.iter().zip(grid(ui, library.species.len())).enumerate() {
        let idle = each.repertoire.with_role(&Role::Idle).next().unwrap_or(0);
        if thumbnails.tile(
            kit,
            ui,
            Spot("species", index),
            rect,
            (each, idle),
            each.name.get(lang),
            each.id == pet.species,
        ) {
            pet.species = each.id.clone();
        }
    }

    let pack = &species.pack;
    pack.notes.iter().take(MOST_NOTES).for_each(|note| paint::quiet(ui, note.in_lang(lang)));
    if (!pack.pets.is_empty() || pack.physics.is_some())
        && kit.button(ui, "pet-adopt", &tr!(lang, "pet-adopt"), Tone::Plain)
    {
        settings.adopt(id, &pack.pets);
        settings.physics = pack.physics.unwrap_or(settings.physics);
        pet = settings.pets()[id].clone();
    }

    title(ui, tr!(lang, "pet-place"));
    let places = [
        (Place::Home, tr!(lang, "pet-place-home")),
        (Place::Desktop, tr!(lang, "pet-place-desktop")),
        (Place::Both, tr!(lang, "pet-place-both")),
        (Place::Hidden, tr!(lang, "pet-place-hidden")),
    ];
    let row = paint::row(ui, 34.0);
    if let Some(place) = kit.choice(ui, "pet-place", row, &places, &pets.place(pet.place)) {
        pets.sent_out &= place != Place::Home;
        pets.tucked_away.remove(id);
        pet.place = place;
    }
    match &sites.no_desktop {
        Some(why) => paint::prose(ui, why.in_lang(lang), theme::regular(13.0), theme::EMBER),
        None => paint::quiet(ui, tr!(lang, "pet-place-about")),
    }
    number(kit, ui, "pet-size", (tr!(lang, "pet-size"), tr!(lang, "pet-size-about")), &mut pet.size, &SIZES);
    let corners =
        [(Corner::TopLeft, "↖"), (Corner::TopRight, "↗"), (Corner::BottomLeft, "↙"), (Corner::BottomRight, "↘")];
    let place = setting(ui, tr!(lang, "pet-corner"), tr!(lang, "pet-corner-about"));
    let corners = corners.map(|(corner, arrow)| (corner, arrow.to_owned()));
    pet.corner = kit.choice(ui, "pet-corner", place, &corners, &pet.corner).unwrap_or(pet.corner);
    let in_points = |name| (name, tr!(lang, "pet-in-points"));
    number(kit, ui, "pet-margin-x", in_points(tr!(lang, "pet-margin-x")), &mut pet.margin_x, &MARGINS);
    number(kit, ui, "pet-margin-y", in_points(tr!(lang, "pet-margin-y")), &mut pet.margin_y, &MARGINS);
    switch(kit, ui, "pet-work", tr!(lang, "pet-work"), tr!(lang, "pet-work-about"), &mut pet.work_status);
    switch(kit, ui, "pet-balance", tr!(lang, "pet-page-purse"), tr!(lang, "pet-balance-about"), &mut pet.balance);
    switch(kit, ui, "pet-murmurs", tr!(lang, "pet-murmurs"), tr!(lang, "pet-murmurs-about"), &mut pet.murmurs);

    title(ui, tr!(lang, "pet-persona"));
    let place = paint::row(ui, 84.0);
    kit.text_field(ui, "pet-persona", place, &mut pet.persona, &tr!(lang, "pet-persona-about"), PERSONA_CHARS);
    if pet != settings.pets()[id] {
        settings.pets_mut().insert(id.into(), pet);
    }
    let can_go = settings.pets().len() > 1 && kit.prefs.fault.is_none();
    can_go && kit.button(ui, "pet-remove", &tr!(lang, "pet-remove"), Tone::Tinted(theme::RED))
}

pub fn shared(kit: &mut Kit, ui: &mut Ui, settings: &mut Settings, library: &Library, models: &[String]) {
    let lang = kit.lang();
    let words = (tr!(lang, "pet-sleep"), tr!(lang, "pet-sleep-about"));
    number(kit, ui, "pet-sleep", words, &mut settings.sleep_seconds, &SLEEP_SECONDS);

    paint::heading(ui, tr!(lang, "pet-talking"));
    let place = setting(ui, tr!(lang, "pet-model"), tr!(lang, "pet-model-about"));
    let label = if settings.model.is_empty() { tr!(lang, "pet-model-default") } else { inert_line(&settings.model) };
    if kit.button_at(ui, "pet-model", place, &label, Tone::Plain) {
        let next = models.iter().position(|model| *model == settings.model).map_or(0, |index| index + 1);
        settings.model = models.get(next).cloned().unwrap_or_default();
    }
    switch(kit, ui, "pet-stickers", tr!(lang, "pet-stickers"), tr!(lang, "pet-stickers-about"), &mut settings.stickers);
    let Settings { memory_rounds, murmur_seconds, murmurs_a_day, balance_seconds, full_balance, low_balance, .. } =
        settings;
    let (seconds, money) = (|| tr!(lang, "pet-in-seconds"), || tr!(lang, "pet-in-money"));
    number(kit, ui, "pet-rounds", (tr!(lang, "pet-rounds"), tr!(lang, "pet-rounds-about")), memory_rounds, &ROUNDS);
    number(kit, ui, "pet-murmur-gap", (tr!(lang, "pet-murmur-gap"), seconds()), murmur_seconds, &TIMER_SECONDS);
    let words = (tr!(lang, "pet-murmur-cap"), tr!(lang, "pet-murmur-cap-about"));
    number(kit, ui, "pet-murmur-cap", words, murmurs_a_day, &AMOUNTS[1..]);

    paint::heading(ui, tr!(lang, "pet-page-purse"));
    number(kit, ui, "pet-balance-gap", (tr!(lang, "pet-balance-gap"), seconds()), balance_seconds, &TIMER_SECONDS);
    number(kit, ui, "pet-full", (tr!(lang, "pet-full"), money()), full_balance, &AMOUNTS[1..]);
    number(kit, ui, "pet-low", (tr!(lang, "pet-low"), tr!(lang, "pet-low-about")), low_balance, &AMOUNTS);

    paint::heading(ui, tr!(lang, "pet-throwing"));
    physics(kit, ui, &mut settings.physics);

    paint::heading(ui, tr!(lang, "pet-packs"));
    paint::quiet(ui, tr!(lang, "pet-packs-about"));
    for problem in &library.problems {
        paint::prose(ui, crate::text::shorten(&problem.in_lang(lang), 600), theme::regular(13.0), theme::EMBER);
    }
}

fn physics(kit: &mut Kit, ui: &mut Ui, physics: &mut Physics) {
    let lang = kit.lang();
    let percent = || tr!(lang, "pet-in-percent");
    for (spot, words, value, unit, steps) in [
        (
            "pet-gravity",
            (tr!(lang, "pet-gravity"), tr!(lang, "pet-gravity-about")),
            &mut physics.gravity,
            1.0,
            &GRAVITIES[..],
        ),
        ("pet-bounce", (tr!(lang, "pet-bounce"), percent()), &mut physics.restitution, 100.0, &BOUNCES),
        ("pet-friction", (tr!(lang, "pet-friction"), percent()), &mut physics.friction, 100.0, &FRICTIONS),
        ("pet-power", (tr!(lang, "pet-power"), percent()), &mut physics.throw_power, 100.0, &POWERS),
    ] {
        let place = setting(ui, words.0, words.1);
        let stepped = kit.stepper(ui, spot, place, (*value * unit).round() as u64, steps);
        *value = stepped.map_or(*value, |step| step as f64 / unit);
    }
    switch(kit, ui, "pet-ceiling", tr!(lang, "pet-ceiling"), tr!(lang, "pet-ceiling-about"), &mut physics.ceiling);
    switch(kit, ui, "pet-bump", tr!(lang, "pet-bump"), tr!(lang, "pet-bump-about"), &mut physics.collisions);
}

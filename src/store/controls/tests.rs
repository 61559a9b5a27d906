use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Device::{Gamepad, Keyboard};
use super::{Bindings, Control, Device, Input};
use crate::store::settings::{self, Settings};

fn load(text: &str) -> Result<Bindings, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(settings::path(folder.path()), text).unwrap();
    settings::load(folder.path()).map(|settings| settings.controls).map_err(|why| why.to_string())
}

#[test]
fn no_run_of_changes_leaves_a_clash_or_locks_a_device_out() {
    let (mut dice, mut bindings, mut refused) = (Pcg32::seed_from_u64(7), Bindings::default(), 0);
    for step in 0..600 {
        for (device, control) in Device::BOUND.into_iter().flat_map(|it| Control::all().map(move |each| (it, each))) {
            let inputs = bindings.inputs(control, device);
            assert!(!(control.is_essential() && inputs.is_empty()), "{control:?} at step {step}");
            for input in inputs {
                assert_eq!(Input::find(device, input.name()), Some(input));
                assert_eq!(bindings.rival(control, device, input), None, "{control:?} at step {step}");
            }
        }
        let (control, device) = (Control::all().choose(&mut dice).unwrap(), Device::BOUND[step % 2]);
        // Another control's, as those clash.
        let wanted = Control::all().flat_map(|other| bindings.inputs(other, device)).choose(&mut dice).unwrap();
        let resets = dice.random_ratio(1, 4);
        match if resets { bindings.reset(control) } else { bindings.bound(control, device, wanted) } {
            Ok(after) if resets => bindings = Some(after).filter(|after| !after.is_changed(control)).unwrap(),
            Ok(after) => bindings = Some(after).filter(|after| after.inputs(control, device) == [wanted]).unwrap(),
            Err(_) => refused += 1,
        }
    }
    assert!((1..100).contains(&refused), "{refused}");
    assert_eq!(serde_json::from_value::<Bindings>(serde_json::to_value(&bindings).unwrap()).unwrap(), bindings);
}

#[test]
fn a_swap_goes_only_as_far_as_controls_meet() {
    let standard = Bindings::default();
    let after = standard.bound(Control::Confirm, Gamepad, Input("LB")).unwrap();
    let changed: Vec<_> =
        Control::all().filter(|&it| after.is_changed(it)).map(|it| after.label(it, Gamepad)).collect();
    // Confirm, the previous tab, and Reef Stack's turn, which would otherwise change the tab too.
    assert_eq!(changed, ["LB", "A", "LB"]);
    assert_eq!(after.reset(Control::Confirm), Ok(standard.clone()));
    assert_eq!(standard.bound(Control::Undo, Keyboard, Input("R")).unwrap().label(Control::Refresh, Keyboard), "R");
    assert_eq!(standard.bound(Control::Coach, Gamepad, Input("A")), Err(Control::Confirm));
}

#[test]
fn names_are_read_as_people_write_them_and_a_bad_one_is_named() {
    let read =
        load("[controls.Keyboard]\nLevel-Up = ['page up', 'u']\nscroll_up = '-'\nfight = 0\ncoach = ''").unwrap();
    assert_eq!(read.inputs(Control::LevelUp, Keyboard), [Input("PageUp"), Input("U")]);
    assert_eq!([Control::ScrollUp, Control::Fight, Control::Coach].map(|it| read.label(it, Keyboard)), ["-", "0", ""]);
    for (text, words) in [
        ("[controls.keyboard]\nfight = 'Banana'", "“Banana”, given for fight, is not a key"),
        ("[controls.gamepad]\nfight = 'F'", "“F”, given for fight, is not a gamepad button"),
        ("[controls.keyboard]\nflight = 'G'", "no control “flight”"),
        ("[controls.mouse]\nfight = 'G'", "“mouse”"),
        ("[controls.keyboard]\nfight = true", "name of a key"),
        ("[controls.keyboard]\nfight = 'r'", "controls.keyboard.fight has R, and so does refresh"),
        ("[controls.gamepad]\nconfirm = []", "controls.gamepad.confirm cannot be empty"),
    ] {
        let why = load(text).unwrap_err();
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn only_what_differs_is_saved_under_the_names_that_the_file_has() {
    let folder = tempfile::tempdir().unwrap();
    let path = settings::path(folder.path());
    std::fs::write(&path, "[controls.keyboard]\nLevel-Up = 'u' # mine\nFIGHT = 'g'\n").unwrap();
    let before = settings::load(folder.path()).unwrap();
    let controls =
        before.controls.reset(Control::Fight).unwrap().bound(Control::LevelUp, Keyboard, Input("K")).unwrap();
    let after = Settings { controls, ..before.clone() };
    assert_eq!(settings::Unsaved::default().save(folder.path(), &before, &after).unwrap(), after);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "[controls.keyboard]\nLevel-Up = \"K\" # mine\n");
}

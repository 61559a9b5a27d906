//! The real window under a window manager: when it draws, and where it comes back.

use std::time::Duration;

use tidepool::store::placement::Placement;
use x11rb::connection::Connection;

use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::workplace::{Shown, Workplace};
use crate::support::{Home, wait_for};

/// Longer than any of the window's timers.
const STILL: Duration = Duration::from_millis(2_500);
const STATUS: (i16, i16, u16, u16) = (400, 4, 236, 30);

fn small(home: &Home, corner: [i32; 2]) {
    std::fs::create_dir_all(home.data()).unwrap();
    Placement { corner: Some(corner), size: [640, 480], is_maximised: false }.save(&home.data());
}

#[test]
fn it_draws_nothing_unfocused_until_dsh_has_news_and_nothing_at_all_minimised() {
    let (home, place, gate) = (Home::connected(), Workplace::new(), Gate::default());
    let answer = gate.clone();
    let provider = Provider::start(move |_| Answer::text("Done.").until(&answer));
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    small(&home, [40, 40]);
    let window = place.open(&home, &[]);
    window.until_drawn();
    place.activate(place.editor);
    window.until_still_for(STILL);

    let idle = place.pixels(window.id, STATUS).unwrap();
    dsh.prompt(&session, "hello");
    wait_for("the top bar to change", || (place.pixels(window.id, STATUS)? != idle).then_some(()));
    assert_eq!(place.xdotool("getactivewindow").trim(), place.editor.to_string());

    // The agent's timer is running, and so is a battle.
    let mut battle = home.tidepool();
    battle.env("DISPLAY", &place.name).args(["match", "--blue", "bot:easy", "--red", "bot:easy", "--window"]);
    assert!(battle.output().unwrap().status.success());
    wait_for("it to be summoned", || (place.xdotool("getactivewindow").trim() == window.id.to_string()).then_some(()));
    place.xdotool(&format!("windowminimize --sync {}", window.id));
    window.until_still_for(STILL);
    wait_for("the battle to go on unseen", || window.frames().pop()).is_drawn.then(|| panic!("drawn while minimised"));
    gate.open();
    place.activate(window.id);
    window.until_drawn();
}

#[test]
fn a_resting_window_is_redrawn_where_it_is_uncovered_even_while_its_pet_waits_for_a_compositor() {
    for args in [&[][..], &["pet"]] {
        let (home, place) = (Home::new(), Workplace::new());
        small(&home, [40, 40]);
        let window = place.open(&home, args);
        window.until_drawn();
        place.activate(place.editor);
        let root = place.x.setup().roots[0].root;
        let is_bare = |x: i16| place.pixels(root, (x + 30, 255, 1, 1)).is_some_and(|pixel| pixel[..3] != [255; 3]);
        let move_to = |x: i16, y: i16| place.xdotool(&format!("windowmove {0} {x} {y} windowraise {0}", place.editor));
        // It stays partly covered, so that nothing but the exposure tells of a move. A toast's end may mend one by chance.
        for x in [100, 200, 300, 400] {
            move_to(x, 220);
            wait_for("the editor", || (!is_bare(x)).then_some(()));
            window.until_still_for(Duration::from_millis(700));
            let mut heights = [350, 360].into_iter().cycle();
            wait_for("its trail to go", || {
                move_to(x, heights.next()?);
                is_bare(x).then_some(())
            });
        }
    }
}

#[test]
fn it_has_an_icon_and_comes_back_at_its_size_and_place_or_in_reach() {
    let (home, place) = (Home::new(), Workplace::new());
    let geometry = |window: &Shown| {
        let text = place.xdotool(&format!("getwindowgeometry --shell {}", window.id));
        text.lines().skip(1).take(4).map(|line| line.split_once('=').unwrap().1.parse().unwrap()).collect::<Vec<i32>>()
    };
    small(&home, [5_000, 300]);
    let window = place.open(&home, &[]);
    wait_for("it to be in reach", || (geometry(&window)[0] < 1_000).then_some(()));
    let icon =
        wait_for("an icon", || Some(place.property(window.id, "_NET_WM_ICON")).filter(|icon| icon.len() > 10_000));
    assert!(icon.iter().collect::<std::collections::HashSet<_>>().len() > 200);

    window.until_drawn();
    place.xdotool(&format!("windowsize --sync {0} 700 520 windowmove --sync {0} 123 77", window.id));
    let wanted = Placement { corner: Some([123, 77]), size: [700, 520], is_maximised: false };
    wait_for("that to be kept", || (Placement::load(&home.data()) == wanted).then_some(()));
    let before = geometry(&window);
    drop(window);
    let window = place.open(&home, &[]);
    wait_for("the same place", || (geometry(&window) == before).then_some(()));

    window.until_drawn();
    place.activate(window.id);
    place.xdotool("key F11");
    wait_for("full screen", || (geometry(&window)[2..] == [1_600, 900]).then_some(()));
    place.xdotool("key F11");
    wait_for("its old size", || (geometry(&window) == before).then_some(()));
    assert_eq!(Placement::load(&home.data()), wanted);
}

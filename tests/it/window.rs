//! The real binary drawing: to a file, and in a window on a display of the test's own.

use std::io::Write;
use std::process::{Command, Stdio};

use resvg::tiny_skia::Pixmap;
use serde_json::Value;
use tidepool::store::Store;

use crate::link::wait_for_requests;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider};
use crate::support::workplace::{Running, display_of};
use crate::support::{Home, Ran, wait_for};

/// A new X server, and its name.
pub fn display() -> (Running, String) {
    display_of("1280x720")
}

#[test]
fn a_screen_is_drawn_at_its_size_the_same_each_time_and_differently_in_chinese() {
    let home = Home::new();
    let draw = |lang| {
        let printed =
            home.run(&["render", "arena", "out.png", "--size", "700x500", "--lang", lang, "--frames", "2"]).ok();
        assert!(printed.contains("2 frames, median") || printed.contains("2 帧"), "{printed}");
        Pixmap::load_png(home.project().join("out.png")).unwrap()
    };
    let picture = draw("en");
    assert_eq!((picture.width(), picture.height()), (700, 500));
    let colours: std::collections::HashSet<_> = picture.data().chunks(4).collect();
    assert!(colours.len() > 5_000);
    assert!(picture == draw("en") && picture != draw("zh"));
}

#[test]
fn the_first_screen_is_drawn_with_its_whale() {
    let home = Home::new();
    home.run(&["render", "home", "out.png", "--size", "640x480"]).ok();
    let picture = Pixmap::load_png(home.project().join("out.png")).unwrap();
    // The water is never this bright.
    let bright = (100..400)
        .flat_map(|y| (20..300).map(move |x| (x, y)))
        .filter(|&(x, y)| picture.pixel(x, y).unwrap().blue() > 220);
    assert!(bright.count() > 3_000);
}

#[test]
fn the_shaders_draw_every_ability_and_dissolve_the_fallen() {
    let home = Home::new();
    let draw = |frames: &str| {
        let ran = home.run(&["render", "abilities", "out.png", "--size", "800x600", "--frames", frames]);
        // A shader that does not compile is only logged.
        assert!(ran.code == Some(0) && !ran.stderr.contains("ERROR"), "{ran:?}");
        Pixmap::load_png(home.project().join("out.png")).unwrap()
    };
    let (during, after) = (draw("1"), draw("100"));
    for panel in 0..12 {
        let (left, top) = (14 + panel % 4 * 193, 58 + panel / 4 * 168);
        let pixels = || (left..left + 193).flat_map(|x| (top + 30..top + 168).map(move |y| (x, y)));
        let green = |picture: &Pixmap, (x, y)| i32::from(picture.pixel(x, y).unwrap().green());
        let lit = pixels().filter(|&at| green(&during, at) > green(&after, at) + 50).count();
        assert!(lit > 250, "panel {panel} has {lit} lit pixels");
        assert_eq!(pixels().any(|at| green(&after, at) > 170), panel < 11, "panel {panel}");
    }
}

#[test]
fn no_display_and_no_driver_each_get_one_clear_message() {
    let home = Home::new();
    let no_driver =
        home.tidepool().args(["render", "home", "out.png"]).env("VK_ICD_FILENAMES", "/nowhere.json").output().unwrap();
    let gone = home.tidepool().env("WAYLAND_DISPLAY", home.project().join("gone")).output().unwrap();
    for (ran, named) in
        [(home.run(&[]), "no display"), (gone.into(), "cannot be opened"), (no_driver.into(), "mesa-vulkan-drivers")]
    {
        assert!(ran.code == Some(1) && ran.stderr.contains(named) && !ran.stderr.contains("panicked"), "{ran:?}");
    }
}

#[test]
fn a_second_launch_has_the_window_play_two_models_which_it_watches_to_the_end() {
    let (home, (_server, display)) = (Home::connected(), display());
    let provider =
        Provider::start(|_| Answer::text(r#"Saving. [{"action":"end_prep"}]"#).reasoning("Nothing is worth it."));
    let _dsh = Dsh::start(&home, &provider);
    let _window = Running(home.tidepool().env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
    let xdotool =
        |args: &[&str]| Ran::from(Command::new("xdotool").env("DISPLAY", &display).args(args).output().unwrap());
    let id = wait_for("the window", || {
        Some(xdotool(&["search", "--onlyvisible", "--name", "^Tidepool$"]).stdout).filter(|id| !id.is_empty())
    });
    assert_eq!(provider.requests().len(), 0);

    let model = "model:deepseek-official/deepseek-flash";
    let mut launch = home.tidepool();
    Ran::from(
        launch.env("DISPLAY", &display).args(["match", "--blue", model, "--red", model, "--window"]).output().unwrap(),
    )
    .ok();
    wait_for_requests(&provider, 2);
    xdotool(&["windowfocus", id.trim()]).ok();
    let record = wait_for("the match to end", || {
        xdotool(&["key", "n"]).ok();
        serde_json::from_str::<Vec<Value>>(&home.run(&["records", "--json"]).ok()).unwrap().pop()
    });
    assert_eq!((record["winner"].as_str(), record["requests"].as_u64()), (Some("draw"), Some(36)));
}

#[test]
fn a_raced_command_opens_a_window_of_its_own_and_keeps_its_output_clean() {
    // The window is nobody's child here, and ends with its display.
    let (home, (_server, display)) = (Home::new(), display());
    let mut race = home.tidepool();
    race.env("DISPLAY", &display).args(["race", "--game", "2048", "--", "/bin/sh", "-c", "read line; echo $line"]);
    let mut race = race.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("its board", || Store::open(&home.path().join("tidepool")).unwrap().board().unwrap());
    writeln!(race.stdin.take().unwrap(), "built").unwrap();
    let ran = Ran::from(race.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (Some(0), "built\n", ""));
    let record = wait_for("the record", || {
        serde_json::from_str::<Vec<Value>>(&home.run(&["records", "--json"]).ok()).unwrap().pop()
    });
    assert_eq!((record["game"].as_str(), record["outcome"].as_str()), (Some("2048"), Some("lost")));
}

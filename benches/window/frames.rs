//! The first frame, and the work of the frames after it.

use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use tidepool::app::Screen;

use crate::support::workplace::Workplace;
use crate::support::{Home, Ran};
use crate::{memory, rest, spread};

/// From the launch until the middle of the window has a colour.
pub fn start() {
    let (home, place) = (Home::new(), Workplace::new());
    let time = |command: &mut Command| {
        let began = Instant::now();
        let window = place.show(command);
        let is_coloured = |pixel: Vec<u8>| pixel[0] != pixel[2];
        while !place.pixels(window.id, (640, 360, 1, 1)).is_some_and(is_coloured) {
            rest(0.002);
        }
        let millis = began.elapsed().as_secs_f64() * 1000.0;
        // The driver keeps the shaders that it has compiled by then, as it would for a user.
        rest(1.0);
        millis
    };
    println!("Tidepool: {}", spread((0..7).map(|_| time(&mut home.tidepool())).collect()));
    println!("An empty Bevy window: {}", spread((0..7).map(|_| time(&mut memory::empty_window(&home))).collect()));
}

fn render(home: &Home, screen: &str, options: &str) -> String {
    let mut command = home.tidepool();
    Ran::from(command.args(["render", screen, "out.png"]).args(options.split(' ')).output().unwrap()).ok()
}

/// The main thread's time, from what `render --frames` prints.
pub fn screens() {
    let home = Home::new();
    println!("{:16}{:>28}{:>28}", "ms: opening, median, worst", "en", "zh");
    for screen in Screen::value_variants().iter().filter_map(Screen::to_possible_value) {
        let is_long = ["long-", "many-", "large-"].iter().any(|size| screen.get_name().starts_with(size));
        print!("{:26}", screen.get_name());
        for lang in ["en", "zh"] {
            let report =
                render(&home, screen.get_name(), &format!("--lang {lang} --frames {}", if is_long { 300 } else { 20 }));
            let numbers = |line: usize| {
                let words = report.lines().nth(line).unwrap().split(' ');
                words.filter(|word| word.contains('.')).map(|word| word.parse::<f64>().unwrap()).collect::<Vec<_>>()
            };
            print!("{:14.1}{:7.1}{:7.1}", numbers(3)[0], numbers(1)[0], numbers(1)[2]);
        }
        println!();
    }
}

pub fn stress() {
    print!("{}", render(&Home::new(), "stress", "--size 1920x1080 --frames 600"));
}

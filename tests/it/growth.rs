//! Measures each input at one size and at ten times that, for the table in `docs/limits.md`. It needs GNU time.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use tidepool::chess::Roster;
use tidepool::chess::model::read_batch;
use tidepool::desk::route;
use tidepool::games::{Level, sudoku};
use tidepool::packs::stickers;
use tidepool::pet::Reply;
use tidepool::text::markdown;

use crate::chess::matches::settings;
use crate::chess::replays::with_reasoning;
use crate::chess::roster_json;
use crate::fuzz::memory::peak;
use crate::limits::{SQUARE, numbered, svg};
use crate::packs::{RESTING, clip, encoded, sheet, write, write_kind, zipped};
use crate::support::{Home, Ran};

/// `measure` gives CPU seconds and bytes.
fn row(input: &str, size: usize, measure: impl Fn(usize) -> (f64, usize)) {
    let [(time, bytes), (more_time, more_bytes)] = [size, 10 * size].map(measure);
    let [bytes, more_bytes] = [bytes, more_bytes].map(|bytes| bytes as f64 / f64::from(1 << 20));
    println!("| {input} | {size} | {:.1} | {:.1} | {bytes:.1} | {more_bytes:.1} |", time * 1e3, more_time * 1e3);
    // Twice the job's growth allows for caches, and the floors for the coarseness of the measures.
    assert!(more_time < 20.0 * time.max(0.01) && more_bytes < 20.0 * bytes.max(0.1), "{input} grows too fast");
}

/// `prepare` writes the input, and gives the arguments.
fn command(input: &str, size: usize, prepare: impl Fn(&Home, usize) -> String) {
    let run = |home: &Home, args: &str| {
        let mut timed = Command::new("/usr/bin/time");
        timed.args(["-f", "%U %S %M"]).arg(home.tidepool().get_program()).args(args.split(' '));
        timed.env_clear().env("HOME", home.account()).env("DSH_HOME", home.path()).current_dir(home.project());
        let ran = Ran::from(timed.stdout(Stdio::null()).output().unwrap());
        assert_eq!(ran.code, Some(0), "{ran:?}");
        let figures: Vec<f64> = ran.stderr.lines().last().unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
        (figures[0] + figures[1], figures[2] as usize * 1024)
    };
    // The program's own memory would hide any growth.
    let (_, idle_bytes) = run(&Home::new(), "--version");
    row(input, size, |size| {
        let home = Home::new();
        let (time, bytes) = run(&home, &prepare(&home, size));
        (time, bytes.saturating_sub(idle_bytes))
    });
}

fn call<T>(input: &str, size: usize, prepare: impl Fn(usize) -> T, work: impl Fn(&T)) {
    let cpu_seconds = || {
        // The count is brought up to date when the thread leaves its core.
        std::thread::sleep(Duration::from_millis(1));
        let stat = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    row(input, size, |size| {
        let (prepared, began) = (prepare(size), cpu_seconds());
        let ((), bytes) = peak(|| work(&prepared));
        (cpu_seconds() - began, bytes)
    });
}

fn file(home: &Home, name: &str, contents: impl AsRef<[u8]>, args: &str) -> String {
    write(home.project().join(name), contents);
    args.into()
}

#[test]
#[ignore = "a measurement"]
fn of_commands() {
    let battle = format!("{}\n", include_str!("../fixtures/vectors.jsonl").lines().last().unwrap());
    let board = sudoku::puzzle_line(Level::Hard, 1) + "\n";
    command("Battle lines", 10_000, |home, n| file(home, "in", battle.repeat(n), "sim in"));
    command("`--repeat`", 20_000, |home, n| file(home, "in", &battle, &format!("sim in --repeat {n}")));
    command("Sudoku lines", 5_000, |home, n| file(home, "in", board.repeat(n), "puzzle solve sudoku in"));
    command("`--count`", 200, |_, n| format!("puzzle new sudoku --level hard --seed 1 --count {n}"));
    command("`--pairs`", 20, |_, n| format!("ladder bot:easy bot:normal --seed 1 --pairs {n}"));
    command("A roster's species", 25, |home, n| {
        let mut roster = roster_json();
        let unit = |number| {
            let mut unit = roster["units"][0].clone();
            ["id", "name", "zh"].into_iter().for_each(|key| unit[key] = format!("{key}{number}").into());
            unit
        };
        roster["units"] = (0..n).map(unit).collect();
        file(home, "in", roster.to_string(), "sim /dev/null --roster in")
    });
    command("A replay's KB of reasoning", 2_000, |home, n| {
        let mut replay = with_reasoning();
        let each = "Hm, crab.\n".repeat(n * 100 / replay.log.len());
        replay.log.iter_mut().for_each(|entry| entry.transcript.reasoning = each.clone());
        file(home, "in", replay.to_file().unwrap(), "replay in --reasoning")
    });
    command("Lines of settings", 5_000, |home, n| {
        settings(home, &format!("[chess]\nblue_prompt = \"\"\"\n{}\"\"\"", "Buy crabs, and keep 10 gold.\n".repeat(n)));
        "match --blue bot:easy --red bot:easy --seed 1".into()
    });
    command("Entries of DSH's patch file", 2_000, |home, n| {
        write(home.patch_file(), numbered(n, |id| format!("- id: plugin-{id}\n  config: {{ port: 80 }}\n")));
        "connect".into()
    });
    command("A rig's clips", 180, |home, n| {
        write(home.project().join("pet.toml"), "");
        let clips =
            numbered(n, |id| format!("[c{id}]\nseconds = 2\nbody.y = '0:0 1:-9 out 2:0'\neyes.art = 'happy'\n"));
        file(home, "clips.toml", clips, "pet --check .")
    });
    command("An SVG's drawings", 2_000, |home, n| {
        write(home.project().join("pet.toml"), "");
        file(home, "props.svg", svg(&numbered(n, |id| format!("<g id='d{id}'>{SQUARE}</g>"))), "pet --check .")
    });
    command("A dsh-pet pack's clips", 100, |home, n| {
        write_kind(
            &home.project(),
            "pig",
            "{}",
            &numbered(n, |id| format!("{id} ")).split_whitespace().collect::<Vec<_>>(),
        );
        "pet --check .".into()
    });
    command("A video's clusters", 5_000, |home, n| {
        write_kind(&home.project(), "pig", RESTING, &[]);
        let video = clip("live.webm");
        let (head, cluster) = video.split_at(video.windows(4).position(|id| id == b"\x1F\x43\xB6\x75").unwrap());
        file(home, "pig-animation/rest.webm", [head, &cluster.repeat(n)].concat(), "pet --check .")
    });
    command("Codex pets in a ZIP", 20, |home, n| {
        let picture = encoded(&sheet(9, 9), ImageFormat::WebP);
        let names: Vec<_> = (0..n).map(|id| [format!("{id}/pet.json"), format!("{id}/spritesheet.webp")]).collect();
        let files = names.iter().flat_map(|[manifest, sheet]| [(&**manifest, &b"{}"[..]), (sheet, &picture)]);
        file(home, "in.zip", zipped(&files.collect::<Vec<_>>()), "pet --check in.zip")
    });
}

#[test]
#[ignore = "a measurement"]
fn of_replies_and_stickers() {
    let roster = Roster::standard();
    let repeated = |piece: String| move |kilobytes: usize| piece.repeat(kilobytes * 1_000 / piece.len());
    let musing = repeated(format!("Try [0,4] or [this], then {}.\n", json!([{"action": "refresh"}])));
    call("A chess reply's KB", 100, musing, |text| assert!(read_batch(&roster, text, false).is_ok()));
    let brackets = repeated("[".into());
    call("KB of brackets as a chess reply", 100, brackets, |text| assert!(read_batch(&roster, text, false).is_err()));
    let chat = repeated("So sleepy [yawn]. [[sticker: sleepy]] ".into());
    call("A pet's reply's KB", 6, chat, |text| assert!(Reply::read(text).names("sleepy")));
    let verdicts = repeated(format!("Or {{so}}: {}\n", json!({"preset": "standard"})));
    call("A classifier's KB", 1, verdicts, |text| assert!(route::read(text, false).is_ok()));
    let review = repeated("## Bug\n\n- **In** `a.rs`, [here](b)\n\n|a|b|\n|-|-|\n|1|2|\n\n".into());
    call("KB of Markdown", 20, review, |text| assert!(!markdown::parse(text).is_empty()));
    let sticker = |rows| {
        let (home, picture) = (Home::new(), RgbaImage::from_fn(1_024, rows as u32, |x, y| Rgba([(x ^ y) as u8; 4])));
        write(stickers::folder(&home.path()).join("own.png"), encoded(&picture, ImageFormat::Png));
        home
    };
    call("A sticker's rows of 1,024 pixels", 96, sticker, |home| {
        stickers::picture(&stickers::all(&home.path(), None)[0], 128).unwrap();
    });
}

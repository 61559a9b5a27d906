//! Battles, rosters, puzzles, replays and packs as people and their tools save them.

use std::fs;

use serde_json::{Value, json};

use super::{encodings, stored, write};
use crate::support::{Home, Ran};

const BATTLE: &str =
    r#"{"seed":7,"blue":[{"unit":"orca","star":1,"pos":[1,6]}],"red":[{"unit":"dolphin","star":2,"pos":[0,4]}]}"#;
const RESULT: &str = "{\"winner\":\"blue\",\"ticks\":121,\"survivors\":[{\"index\":0,\"unit\":\"orca\",\"hp\":179}]}\n";
const TILES: &str = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 0 14 15\n";

/// With the file's name as the last argument.
fn run_on(args: &[&str], contents: impl AsRef<[u8]>) -> Ran {
    let home = Home::new();
    write(home.project().join("input"), contents);
    write(home.project().join("battle"), BATTLE);
    home.run(&[args, &["input"]].concat())
}

#[track_caller]
fn assert_read(args: &[&str], texts: &[String], expected: &str) {
    for bytes in encodings(&texts[0]).into_iter().chain(texts[1..].iter().map(|text| text.clone().into())) {
        let ran = run_on(args, &bytes);
        assert_eq!((&*ran.stdout, &*ran.stderr), (expected, ""), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[track_caller]
fn assert_refused(args: &[&str], contents: impl AsRef<[u8]>, words: &str) {
    let ran = run_on(args, contents);
    assert!(ran.code == Some(1) && ran.stdout.is_empty() && ran.stderr.contains(words), "{ran:?}");
}

#[test]
fn battles_may_be_pretty_printed_in_an_array_or_commented() {
    let battle: Value = serde_json::from_str(BATTLE).unwrap();
    let noted = BATTLE.replace(":7,", ":7, // {\n\"note\": \"} \\\" //\", /* } */\n").replace("]}]", "],},]");
    let texts = [
        format!("{BATTLE}\n{battle:#}\n"),
        format!("{:#}", json!([battle, battle])),
        format!("[{BATTLE},{BATTLE}]"),
        format!("[\n  {BATTLE},\n  {BATTLE},\n]\n"),
        format!("```json\n# {BATTLE}\n{BATTLE} // first\n/* second\n */ {noted}\n```"),
        format!("{}\n{BATTLE}", BATTLE.replace("seed", "Seed").replace("unit", "UNIT")),
    ];
    assert_read(&["sim"], &texts, &RESULT.repeat(2));
    let bad = format!("{BATTLE}\n\n{battle:#}\n").replace("\"star\": 2", "\"star\": 9");
    assert_refused(&["sim"], bad, "the entry that starts on line 3: red[0].star");
    assert_refused(&["sim"], format!("[{BATTLE},\n{}", &BATTLE[..57]), "line 2: ");
    assert!(run_on(&["sim"], "[]").stderr.contains("nothing in input"));
}

#[test]
fn entries_and_line_numbers_survive_the_seams_of_a_large_file() {
    let padded = BATTLE.replace(":7,", &format!(":7,\"note\":\"{}\",", "鲸".repeat(1_000)));
    let count = 1_200;
    for (start, between) in [("[", ","), ("", "\r"), ("", "\r\n")] {
        let text = format!("{start}{}", vec![&*padded; count].join(between));
        assert!(run_on(&["sim"], &text).ok() == RESULT.repeat(count));
        let line = if between == "," { 1 } else { count + 1 };
        assert_refused(&["sim"], format!("{text}{between}{{}}"), &format!("line {line}: "));
    }
    // With one of these two, a chunk ends between a CR and its LF.
    for start in ["", " "] {
        assert_refused(&["sim"], format!("{start}{}?", "\r\n".repeat(600_000)), "line 600001: ");
    }
}

#[test]
fn a_roster_may_have_comments_and_a_misspelt_key_is_pointed_out() {
    let (args, roster) = (["sim", "battle", "--roster"], include_str!("../../../assets/roster.json"));
    let texts = [
        format!("// mine\n{}", roster.replace("\n  }", ",\n  }")),
        roster.replace("\"income\"", "\"attemptsPerBatch\": 0, \"income\""),
        roster.replace("\"kind\": \"strike\"", "\"stun\": null, \"kind\": \"Strike\""),
    ];
    assert!(texts.iter().all(|text| text != roster));
    assert_read(&args, &texts, RESULT);
    let ran = run_on(&args, roster.replace("\"dive\"", "\"Dive\""));
    assert!(ran.stderr.contains("].Dive is not known, and is ignored. Did you mean units["), "{ran:?}");
    assert_refused(&args, encoding_rs::GBK.encode(roster).0, "save it as UTF-8");
}

#[test]
fn a_sudoku_may_be_a_grid() {
    let args = ["puzzle", "solve", "sudoku"];
    let line = Home::new().run(&["puzzle", "new", "sudoku", "--level", "easy", "--seed", "1"]).ok();
    let rows: Vec<_> = (0..9_usize).map(|row| &line[row * 9..][..9]).collect();
    let grid = |draw: &dyn Fn(&str) -> String, rule: &str| {
        let band = |rows: &[&str]| rows.iter().map(|row| draw(row) + "\n").collect::<String>();
        rows.chunks(3).map(band).collect::<Vec<_>>().join(rule)
    };
    let cells = |row: &str, between: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
    let boxed =
        |row: &str| format!("| {} | {} | {} |", cells(&row[..3], " "), cells(&row[3..6], " "), cells(&row[6..], " "));
    let texts = [
        grid(&|row| row.into(), ""),
        format!("Grid 01\n{}", grid(&|row| row.replace('.', "0"), "")),
        format!("# Monday\n+-------+\n{}+-------+\n", grid(&boxed, "+-------+-------+-------+\n")),
        grid(&|row| cells(row, " ").replace('.', "-"), "\n"),
        grid(&|row| cells(row, ",").replace('.', ""), ""),
        grid(&|row| cells(row, "\t").replace('.', ""), ""),
        format!("[\n{}]\n", grid(&|row| format!("  [{}],", cells(row, ", ").replace('.', "0")), "")),
        line.replace('.', "-"),
        line.replace('.', "x"),
    ];
    assert_read(&args, &texts.map(|text| text.repeat(2)), &run_on(&args, &line).ok().repeat(2));
    assert_refused(&args, grid(&|row| row.into(), "").replace(rows[4], &rows[4][1..]), "line 1: row 5 has 8 cells");
    assert_refused(
        &args,
        format!("{line}{}\n\n{line}", rows[..8].join("\n")),
        "line 2: a sudoku has 81 cells, but this one has 72",
    );
}

#[test]
fn an_empty_row_of_a_sudoku_is_read_where_it_cannot_be_a_gap() {
    let args = ["puzzle", "solve", "sudoku"];
    let easy = Home::new().run(&["puzzle", "new", "sudoku", "--level", "easy", "--seed", "1"]).ok();
    let solved = run_on(&args, easy).ok();
    for (between, hole) in [(",", ""), ("\t", ""), (" ", "-")] {
        let gap = [hole; 9].join(between) + "\n";
        let row =
            |row: usize| solved[row * 9..][..9].chars().map(String::from).collect::<Vec<_>>().join(between) + "\n";
        let without =
            |empty: usize| (0..9).map(|at| if at == empty { gap.clone() } else { row(at) }).collect::<String>();
        let whole = without(9);
        let apart = [0, 8, 3, 4].map(without).join("\n");
        assert_read(&args, &[apart, format!("{gap}{whole}{gap}").repeat(3) + &without(4)], &solved.repeat(4));
        // Enough for some to lie across the pieces in which a file is read.
        assert_eq!(run_on(&args, format!("{}\n", without(0)).repeat(8_000)).ok(), solved.repeat(8_000));
        assert_refused(&args, format!("{whole}{gap}{}", without(0)), "put a 0 in it");
    }
}

#[test]
fn a_fifteen_puzzle_may_be_a_grid() {
    let args = ["puzzle", "solve", "fifteen"];
    let texts = [
        TILES.into(),
        TILES.replace(" 0 ", "  ").replace(' ', "\t"),
        TILES.replace(" 0 ", "  ").replace(' ', ",") + "\n",
        TILES.replace(" 0 ", " _ ").replace(' ', " | ").replace('\n', "\n--+--\n"),
        TILES.replace(" 0 ", " - "),
        "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 0, 14, 15]]\n".into(),
    ];
    assert_read(&args, &texts.map(|text| text.repeat(2)), "2 14 15\n2 14 15\n");
    assert_refused(&args, TILES.replace(" 0 ", "   "), "row 4 has 3 cells");
    assert_refused(&args, TILES.replace(" 0 ", " -1 "), "\"-1\"");
}

#[test]
fn a_replay_may_be_laid_out_anew() {
    let text = fs::read_to_string(stored("match.replay.json")).unwrap();
    let pretty = format!("{:#}", serde_json::from_str::<Value>(&text).unwrap());
    assert_read(&["replay"], &[text.clone(), pretty], &run_on(&["replay"], text).ok());
}

#[test]
fn each_kind_of_pack_config_may_be_in_any_unicode_and_says_so_if_it_is_not() {
    let mut sheet = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(384, 468, image::Rgba([9; 4].map(|byte| byte * 28)))
        .write_to(&mut sheet, image::ImageFormat::Png)
        .unwrap();
    let (body, clip) = (fs::read(stored("pack/body.svg")).unwrap(), fs::read(stored("../clips/square.webm")).unwrap());
    for (config, text, other, bytes) in [
        ("pet.toml", "# mine\nname = \"小猪\"\n", "body.svg", body),
        ("pet.json", "// mine\n{\n\"displayName\": \"小猪\",\n}\n", "spritesheet.png", sheet.into_inner()),
        ("pig-config.json", "// mine\n{\"animations\":\n{\"idle\": [\"小猪\",]}}\n", "pig-animation/小猪.webm", clip),
    ] {
        let home = Home::new();
        write(home.project().join("pack").join(other), bytes);
        let check = |bytes: &[u8]| {
            write(home.project().join("pack").join(config), bytes);
            home.run(&["pet", "--check", &format!("pack/{config}")])
        };
        for bytes in encodings(text) {
            assert!(check(&bytes).ok().contains("小猪"), "{config}");
        }
        let ran = check(&encoding_rs::GBK.encode(text).0);
        assert!(ran.code == Some(1) && ran.stderr.contains(config) && ran.stderr.contains("UTF-8"), "{ran:?}");
    }
}

//! `tidepool sim` on files as people save them, and on bad ones.

use std::fs;

use crate::support::{Home, Ran};

const BATTLE: &str =
    r#"{"seed":7,"blue":[{"unit":"orca","star":1,"pos":[1,6]}],"red":[{"unit":"dolphin","star":2,"pos":[0,4]}]}"#;
const RESULT: &str = "{\"winner\":\"blue\",\"ticks\":121,\"survivors\":[{\"index\":0,\"unit\":\"orca\",\"hp\":179}]}\n";

fn sim(bytes: impl AsRef<[u8]>) -> Ran {
    let home = Home::new();
    let file = home.project().join("battles");
    fs::write(&file, bytes).unwrap();
    home.tidepool().args(["sim", "-"]).stdin(fs::File::open(file).unwrap()).output().unwrap().into()
}

#[test]
fn ordinary_variants_read_like_a_clean_file() {
    let utf16: Vec<u8> = format!("\u{feff}{BATTLE}\r\n{BATTLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let relaxed = BATTLE.replace("orca", "Orca").replace("\"star\":2", "\"star\": 2.0, \"note\": \"x\"");
    for bytes in [utf16, format!("\u{feff}{BATTLE}\r\n\r\n \t\n\u{feff}{relaxed}\r\n").into()] {
        assert_eq!(sim(bytes).ok(), RESULT.repeat(2));
    }
}

#[test]
fn a_bad_line_is_named_and_nothing_is_printed() {
    for (line, named) in [
        (BATTLE.replace("orca", "kraken\\u001b[2J"), "blue[0].unit: unknown unit \"kraken [2J\""),
        (BATTLE.replace("\"star\":2", "\"star\":4"), "red[0].star"),
        (BATTLE.replace("\"star\":2", "\"star\":\"2\""), "red[0].star"),
        (BATTLE.replace("[0,4]", "[0,7]"), "red[0].pos"),
        (BATTLE.replace("[0,4]}", r#"[0,4]},{"unit":"orca","star":1,"pos":[0,4]}"#), "two units on [0,4]"),
        (BATTLE.replace(":7", ":4294967296"), "seed"),
        (BATTLE.replace("\"red\"", "\"rde\""), "`red`"),
        (BATTLE[..40].to_owned(), "column 40"),
        ("鲸".repeat(400_000), "limit"),
    ] {
        let ran = sim(format!("{BATTLE}\n\n{line}\n{BATTLE}\n"));
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""), "{named}");
        assert!(ran.stderr.starts_with("line 3: ") && ran.stderr.contains(named), "{}", ran.stderr);
    }
}

#[test]
fn usage_errors_exit_with_2_and_missing_files_with_1() {
    let home = Home::new();
    for (args, code, named) in [
        (&["sim", "-", "--repeat", "0"][..], 2, "--repeat"),
        (&["sim", "nowhere.jsonl"], 1, "nowhere.jsonl"),
        (&["sim", "-", "--roster", "nowhere.json"], 1, "nowhere.json"),
        (&["match", "--blue", "bot:eazy", "--red", "bot:easy"], 2, "eazy"),
        (&["match", "--blue", "bot:easy", "--red", "model:p/m@hihg"], 2, "hihg"),
        (&["match", "--blue", "person", "--red", "bot:easy"], 2, "--window"),
        (&["match", "--blue", "person", "--red", "person", "--window"], 2, "one seat"),
        (&["match", "--resume", "9"], 1, "no match 9"),
        (&[], 1, "tidepool"),
    ] {
        let ran = home.run(args);
        assert!(ran.code == Some(code) && ran.stderr.contains(named), "{args:?}: {ran:?}");
    }
}

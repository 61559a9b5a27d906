//! Commands whose reader has gone, as `head` does.

use std::process::Stdio;

use crate::support::{Home, Ran};

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn no_command_crashes_on_a_closed_pipe() {
    let home = Home::new();
    for line in [
        "match --blue bot:easy --red bot:easy --seed 1 --json",
        "match --blue bot:easy --red bot:easy --seed 1",
        "ladder bot:easy bot:normal --pairs 1 --csv",
        "ladder --list",
        "replay 1",
        "records",
        "records --json",
        "records --csv",
        "puzzle new sudoku --level easy --count 3",
        "completions bash",
        "connect",
        "disconnect",
    ] {
        let ran = Ran::from(home.tidepool().args(line.split(' ')).stdout(closed_pipe()).output().unwrap());
        assert!(ran.code == Some(0) && !ran.stderr.contains("pipe"), "{line}: {ran:?}");
    }
    let failed = home.tidepool().args(["replay", "999"]).stderr(closed_pipe()).status().unwrap();
    assert_eq!(failed.code(), Some(1));
}

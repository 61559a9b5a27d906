//! What makes an installed binary at home on a Linux desktop.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::{Home, Ran, files_under, wait_for};

#[test]
fn bash_completes_commands_options_and_values() {
    let home = Home::new();
    fs::write(home.project().join("script"), home.run(&["completions", "bash"]).ok()).unwrap();
    let complete = |typed: &str| {
        let tab = r#"source ./script; registered=$(complete -p tidepool); registered=${registered#*-F }
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            ${registered%% *} tidepool "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}""#;
        let mut bash = Command::new("bash");
        bash.args(["-c", tab, "bash", "tidepool"]).args(typed.split(' ')).current_dir(home.project());
        Ran::from(bash.output().unwrap()).ok()
    };
    assert_eq!(complete("lad"), "ladder\n");
    assert_eq!(complete("match --bl"), "--blue\n");
    assert_eq!(complete("desktop-entry re"), "remove\n");
    assert_eq!(complete("completions fi"), "fish\n");

    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(home.run(&["completions", shell]).ok().contains("max-tokens"), "{shell}");
    }
    assert_eq!(home.run(&["completions", "csh"]).code, Some(2));
}

fn validate(entry: &Path) {
    let report = Command::new("desktop-file-validate").arg(entry).output().expect("desktop-file-validate on PATH");
    assert_eq!(Ran::from(report).ok(), "");
}

#[test]
fn the_desktop_entry_starts_the_program_from_any_folder_and_can_be_removed() {
    validate(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/tidepool.desktop"));
    // On the binary's own file system, so that it can be linked.
    let home = Home::within(Path::new(env!("CARGO_TARGET_TMPDIR")));
    let folder = home.account().join(r#"my "潮池" $HOME `id` 100%u it's \n"#);
    let (program, dsh_home) = (folder.join("tidepool"), folder.join("dsh"));
    fs::create_dir(&folder).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_tidepool"), &program).unwrap();
    let mut install = Command::new(&program);
    install.env_clear().env("HOME", home.account()).env("DSH_HOME", &dsh_home).env("XDG_DATA_HOME", "relative");
    Ran::from(install.args(["desktop-entry", "install"]).current_dir(home.project()).output().unwrap()).ok();

    let share = home.account().join(".local/share");
    let [entry, icon] = &files_under(&share)[..] else { panic!("{:?}", files_under(&share)) };
    validate(entry);
    assert!(fs::read_to_string(entry).unwrap().contains(&format!("\nIcon={}\n", icon.display())));

    // GLib reads the entry as a desktop would, and starts a script that has taken the program's place.
    fs::remove_file(&program).unwrap();
    fs::write(&program, "#!/bin/sh\nprintf %s \"$# $DSH_HOME\" >\"$0.ran\"\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o700)).unwrap();
    let mut menu = Command::new("gio");
    menu.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", home.account());
    Ran::from(menu.arg("launch").arg(entry).output().expect("gio on PATH")).ok();
    let ran =
        wait_for("the program", || fs::read_to_string(folder.join("tidepool.ran")).ok().filter(|it| !it.is_empty()));
    assert_eq!(ran, format!("0 {}", dsh_home.display()));

    assert!(home.run(&["desktop-entry", "remove"]).ok().starts_with("Removed"));
    assert!(files_under(&share).is_empty());
    assert!(home.run(&["desktop-entry", "remove"]).ok().starts_with("There is no"));
}

#[test]
fn a_path_that_would_add_a_line_to_the_entry_is_refused() {
    let home = Home::new();
    let mut install = home.tidepool();
    install.env("XDG_DATA_HOME", home.project()).env("DSH_HOME", home.account().join("a\nTerminal=true"));
    let ran = Ran::from(install.args(["desktop-entry", "install"]).output().unwrap());
    assert!(ran.code == Some(1) && ran.stderr.contains("control character"), "{ran:?}");
    assert!(files_under(&home.project()).is_empty());
}

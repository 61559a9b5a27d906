//! DSH's patch file, our settings, and the hand-over socket.

use std::fs;

use saphyr_parser::Parser;
use tidepool::dsh::install::{connect, disconnect, is_installed};
use tidepool::store::settings::{self, Settings};

use super::{Target, text};
use crate::support::Home;

#[test]
fn patch_files_are_left_alone_or_edited_so_that_they_parse_and_undo() {
    const SEEDS: [&str; 4] = [
        "# 我的补丁\n- id: a # why\n  config:\n    port: 80\n    prompt: |+\n      - insert: 1\n\n- &b\n  id: 'it''s'\n- *b\n",
        "%YAML 1.2\r\n---\r\n  - insert:\r\n    - id: theirs\r\n      disabled: !!js \"a === 1\"\r\n...\r\n",
        "\u{feff}[{id: a, config: [1, 2]}, # note\n  {\"id\": \"海, ]\"}]",
        "# none yet\n[] # at all\n",
    ];
    const WORDS: [&str; 17] =
        ["- ", ": ", "? ", "#", "---", "...", "[", "]", "{", ",", "'", "\"", "&a ", "!!map ", ">-", "\t", "- id: z"];
    let home = Home::new();
    Target::new("patch", 500, 20..=80).run(
        |mutator| mutator.text(&SEEDS, &WORDS),
        move |before| {
            let now = || fs::read(home.patch_file()).unwrap();
            let parses =
                |yaml: &[u8]| Parser::new_from_str(text(yaml).trim_start_matches('\u{feff}')).all(|it| it.is_ok());
            fs::write(home.patch_file(), before).unwrap();
            if connect(&home.path()).is_err() {
                assert_eq!(now(), before);
                return false;
            }
            assert!(parses(&now()) && is_installed(&home.path()));
            disconnect(&home.path()).unwrap();
            // A file with no list at all is given an empty one, as DSH needs.
            let after = now();
            let bare = |yaml: &[u8]| text(yaml).replace("[]", "").replace(['\r', '\n'], "");
            let was_blank = text(&after).matches("[]").count() > text(before).matches("[]").count();
            assert!(parses(&after) && (after == before || was_blank && bare(&after) == bare(before)));
            true
        },
    );
}

#[test]
fn settings_files_that_load_can_be_saved() {
    const SEED: &str = "language = 'zh'\nvolume = 60 # loud\n[chess]\nblue = 'model:p/m@low'\n[models]\nattempts = 3\n\
                        timeout_seconds = 300\n[race]\nnotifications = true\n[desk.auto]\ntemperature = 0.5\n\
                        [pet]\nmurmur_seconds = 600\n[pet.physics]\ngravity = 1400\n[goals]\ntokens = 2000000\n";
    let home = Home::new();
    fs::create_dir(home.data()).unwrap();
    Target::new("settings", 300, 10..=80).run(
        |mutator| mutator.text(&[SEED], &["[[chess]]", "'", "=", "{}", "false", "pet.pets.a.size = 1"]),
        move |file| {
            fs::write(settings::path(&home.data()), file).unwrap();
            let Ok(before) = settings::load(&home.data()) else { return false };
            let after = Settings { volume: 7, ..before.clone() };
            assert_eq!(settings::Unsaved::default().save(&home.data(), &before, &after), Ok(after));
            true
        },
    );
}

#[cfg(unix)]
#[test]
fn requests_on_the_hand_over_socket() {
    use tidepool::os::handover::{Request, claim_or_hand_over};
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    const SEEDS: [&str; 4] = [
        "\"show\"\n",
        "{\"open\":12}\n",
        "{\"replay_file\":\"/srv/回放 1.json\"}\n",
        "{\"race\":{\"text\":\"make -j 2\",\"project\":\"reef\",\"game\":\"mines\",\"level\":\"easy\"}}\n\
         {\"ended\":{\"succeeded\":true}}\n",
    ];
    let home = Home::new();
    let controller = claim_or_hand_over(&home.data(), Request::Show).unwrap().unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (sender, mut visits) = tokio::sync::mpsc::unbounded_channel();
    runtime.spawn(controller.forward(sender));
    runtime.block_on(tokio::task::yield_now());
    Target::new("hand-over", 2_000, 10..=70).run(
        |mutator| mutator.text(&SEEDS, &["pets", "replay", "ended", "null", "\"", "{", "\n"]),
        move |request| {
            runtime.block_on(async {
                let mut stream = tokio::net::UnixStream::connect(home.data().join("window.sock")).await.unwrap();
                // The window hangs up once it has heard enough.
                stream.write_all(request).await.ok();
                stream.shutdown().await.ok();
                assert_eq!(stream.read(&mut [0]).await.unwrap_or(0), 0, "the window says nothing back");
            });
            let heard = std::iter::from_fn(|| visits.try_recv().ok()).count();
            assert!(heard <= 2);
            heard > 0
        },
    );
}

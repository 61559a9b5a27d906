//! Input past a limit is refused, and small input that would grow without end does not. See `docs/limits.md`.

use std::fs;

use tidepool::chess::Roster;
use tidepool::chess::model::{Fault, read_batch};
use tidepool::chess::replay::Replay;
use tidepool::desk::route;
use tidepool::dsh::{Delta, Finish, install};
use tidepool::packs::{rig, stickers};
use tidepool::text::markdown::{self, Kind};
use tidepool::text::{Lang, Message};

use crate::chess::matches::settings;
use crate::chess::roster_json;
use crate::fuzz::memory::peak;
use crate::packs::write;
use crate::support::Home;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider};
use crate::support::watcher::Watcher;

pub const SQUARE: &str = "<rect width='9' height='9'/>";

pub fn svg(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 128 128'>{inside}</svg>")
}

pub fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn pack_with(name: &str, contents: &str) -> Result<tidepool::packs::Species, Message> {
    let (home, mut known) = (Home::new(), rig::built_in());
    write(home.project().join("pet.toml"), "");
    write(home.project().join(name), contents);
    rig::add(&home.project(), &mut known).map(|index| known.remove(index))
}

fn sticker_of(drawing: &str) -> Result<(), Message> {
    let home = Home::new();
    write(stickers::folder(&home.path()).join("own.svg"), drawing);
    stickers::picture(&stickers::all(&home.path(), None)[0], 128).map(drop)
}

#[cfg(unix)]
#[test]
fn endless_input_and_wild_options_are_refused_in_the_user_s_language() {
    let home = Home::new();
    settings(&home, "language = 'zh'");
    write(home.project().join("long"), format!(r#"{{"seed":"{}"}}"#, "x".repeat(900_000)));
    for (args, code, words) in [
        (&["sim", "/dev/zero"][..], 1, "1048576"),
        (&["puzzle", "solve", "sudoku", "/dev/zero"], 1, "1048576"),
        (&["replay", "/dev/zero"], 1, "32 MiB 的上限"),
        (&["sim", "-", "--roster", "/dev/zero"], 1, "4 MiB 的上限"),
        (&["pet", "--check", "/dev/zero"], 1, "/dev/zero"),
        (&["sim", "long"], 1, "x…x"),
        (&["sim", "-", "--repeat", "4294967296"], 2, "1 到 4294967295 之间"),
        (&["sim", "-", "--threads", "1025"], 2, "1 到 1024 之间"),
        (&["puzzle", "new", "mines", "--level", "easy", "--count", "10000001"], 2, "10000000 之间"),
        (&["ladder", "bot:easy", "bot:hard", "--pairs", "50001"], 2, "50000"),
        (&["ladder", "bot:easy", "bot:hard", "--pairs", "1", "--concurrency", "17"], 2, "1 到 16 之间"),
    ] {
        let ran = home.run(args);
        assert!(ran.code == Some(code) && ran.stderr.contains(words) && ran.stderr.len() < 5_000, "{args:?}: {ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_in_the_place_of_a_file_that_is_read_unasked_is_not_waited_for() {
    let home = Home::connected();
    fs::remove_file(home.patch_file()).unwrap();
    let pipes = [home.patch_file(), home.data().join("settings.toml")];
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    for args in [&["connect"][..], &["match", "--blue", "bot:easy", "--red", "bot:easy"]] {
        let ran = home.run(args);
        assert!(ran.code == Some(1) && ran.stderr.contains("not a plain file"), "{ran:?}");
    }
}

#[test]
fn a_small_svg_that_would_grow_huge_is_refused() {
    let clips = |contents: &dyn Fn(usize) -> String| {
        let clip = |n| format!("<clipPath id='c{n}' clipPathUnits='objectBoundingBox'>{}</clipPath>", contents(n + 1));
        numbered(40, clip) + &format!("<g id='x' clip-path='url(#c0)'>{SQUARE}</g>")
    };
    let with = |attribute: &str| SQUARE.replace("/>", &format!(" {attribute}/>"));
    let gradient = format!("<linearGradient id='a'>{}</linearGradient>", "<stop offset='1'/>".repeat(3_000));
    let classes = numbered(41, |n| format!(".k{n}{{clip-path:url('#c{n}')}}"));
    for inside in [
        clips(&|next| with(&format!("clip-path='url(#c{next})'")).repeat(2)),
        clips(&|next| with(&format!("class='k{next}'")).repeat(2)) + &format!("<style>{classes}</style>"),
        format!("{gradient}{}", with("fill='url(#a)'").repeat(3_000)),
        format!("{gradient}<g style='fill: url(#a)'>{}</g>", SQUARE.repeat(3_000)),
        format!("<style>a {}{{fill:red}}</style>{}{SQUARE}{}", "g ".repeat(15), "<g>".repeat(40), "</g>".repeat(40)),
        format!("<style>{}{{{}}}</style>", "a,".repeat(3_000) + "a", "x:y;".repeat(3_000)),
        "<path d='M0 0A1e60 1e60 0 1 1 1e60 1'/>".into(),
        "<circle r='1e37'/>".repeat(20),
        "<svg viewBox='0 0 1e37 1e37'><circle r='50%'/></svg>".into(),
    ] {
        let (refusals, bytes) = peak(|| [pack_with("a.svg", &svg(&inside)).map(drop), sticker_of(&svg(&inside))]);
        for why in refusals.map(|refusal| refusal.expect_err(&tidepool::text::shorten(&inside, 60)).in_lang(Lang::Zh)) {
            assert!(why.contains("一个 SVG"), "{why}");
        }
        assert!(bytes < 64 << 20, "{bytes}: {}", &tidepool::text::shorten(&inside, 60));
    }
}

#[test]
fn so_is_a_sticker_in_which_one_number_sets_the_work() {
    let tile = format!("<pattern id='p' width='1e6' height='1e6' patternUnits='userSpaceOnUse'>{SQUARE}</pattern>");
    for (inside, words) in [
        (tile + "<circle r='9' fill='url(#p)'/>", "pattern"),
        (
            "<filter id='f'><feTurbulence numOctaves='1e9'/></filter><circle r='9' filter='url(#f)'/>".into(),
            "feTurbulence",
        ),
        ("<g><path d='M0 0h99' stroke='red' stroke-dasharray='0.0001'/></g>".into(), "100000 dashes"),
        ("<path d='M10 60q9 1e30 20 5z'/>".into(), "1000 times"),
        ("<path d='M9 9q9 9 20 5z' stroke='red' stroke-width='2147483647'/>".into(), "1000 times"),
        ("<clipPath id='c'><circle r='1e9'/></clipPath><circle r='9' clip-path='url(#c)'/>".into(), "1000 times"),
    ] {
        assert!(sticker_of(&svg(&inside)).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn an_svg_as_editors_export_it_is_not() {
    let styles = numbered(300, |n| format!(".cls-{n}{{fill:url(#g{n});clip-path:url(#frame);}}"));
    let stops = "<stop offset='0' stop-color='#fff'/><stop offset='1' stop-color='#08f'/>";
    let gradients = numbered(300, |n| format!("<linearGradient id='g{n}' href='#base' x1='0.2'/>"));
    let shapes =
        numbered(900, |n| format!("<path class='cls-{}' d='M9 9a4.5 4.5 0 0 1 9 0a900 900 0 0 0 5 5z'/>", n % 300));
    let defs = format!(
        "<linearGradient id='base'>{stops}</linearGradient>{gradients}<clipPath id='frame'>{SQUARE}</clipPath>"
    );
    assert_eq!(sticker_of(&svg(&format!("<defs><style>{styles}</style>{defs}</defs>{shapes}"))), Ok(()));
}

#[test]
fn a_rig_s_numbers_and_names_are_bounded() {
    for (key, words) in [
        (format!("body.x = '{}1'", "1+".repeat(16)), "16 terms"),
        ("stride.longest = inf".into(), "inf is not a number from"),
        ("props = [{ art = 'bubble', stagger = nan }]".into(), "NaN is not a number from"),
        ("sprays = [{ art = 'bubble', scale = 1e30 }]".into(), "1e30 is not a number from"),
    ] {
        let why = pack_with("a.toml", &format!("[a]\nseconds = 1\n{key}")).map(drop).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");
    }
    let long = "x".repeat(100_000);
    let species = pack_with("a.toml", &format!("[a]\nseconds = 1\nname = '{long}'")).unwrap();
    assert_eq!(species.repertoire.clips.last().unwrap().name.zh.chars().count(), 64);
    assert_eq!(pack_with("pet.toml", &format!("persona = '{long}'")).unwrap().persona.chars().count(), 4_000);
}

#[test]
fn what_would_take_a_hundred_times_its_size_does_not() {
    let objects = format!("[{}0]", r#"{"":0},"#.repeat(600_000));
    let (replay, bytes) = peak(|| Replay::from_file(&objects));
    assert!(replay.unwrap_err().to_string().contains("1000000 values") && bytes < objects.len(), "{bytes}");

    let config = format!(r#"{{"pets":[{}0]}}"#, r#"{"":0},"#.repeat(590_000));
    let (roster, bytes) = peak(|| Roster::parse(&config));
    assert!(roster.unwrap_err().in_lang(Lang::Zh).contains("100000 个的上限") && bytes < config.len(), "{bytes}");
    let home = Home::new();
    write(home.project().join("pet.json"), &config);
    let ran = home.run(&["pet", "--check", "."]);
    assert!(ran.code == Some(1) && ran.stderr.contains("100000 keys and values"), "{ran:?}");

    let table = format!("{}\n{}\n{}\n", "|a".repeat(500), "|-".repeat(500), "x\n".repeat(500));
    let (blocks, bytes) = peak(|| markdown::parse(&table.repeat(20)));
    assert!(blocks.iter().all(|block| matches!(block.kind, Kind::Paragraph(_))) && bytes < 16 << 20, "{bytes}");
}

#[test]
fn what_would_be_read_over_and_over_is_not() {
    let roster = Roster::standard();
    for noise in ["[".repeat(200_000), "[{".repeat(100_000)] {
        let reply = format!("{noise} x\n[{{\"action\":\"refresh\"}}]");
        assert!(matches!(read_batch(&roster, &reply, false), Err(Fault::BadJson(_))));
    }
    let verdict = r#"{"preset":"minimal"}"#;
    assert!(route::read(&format!("{} x {verdict}", "{".repeat(1 << 20)), false).is_ok());
    assert!(route::read(&format!("{verdict}{}", " ".repeat(16_001)), false).is_err());

    let mut wordy = roster_json();
    wordy["units"][3]["zh"] = "x".repeat(1_001).into();
    assert!(Roster::parse(&wordy.to_string()).unwrap_err().to_string().contains("units[3].zh"));

    let (home, copies) = (Home::new(), numbered(17, |n| format!("- insert: [{{id: tidepool-bridge-{n}}}]\n")));
    fs::write(home.patch_file(), &copies).unwrap();
    assert!(install::connect(&home.path()).is_err());
    assert_eq!(fs::read_to_string(home.patch_file()).unwrap(), copies);
}

#[test]
fn a_reply_that_ignores_the_output_limit_is_cut_off() {
    let home = Home::connected();
    let provider = Provider::start(|_| Answer::hang().reasoning("hm ".repeat(1_500_000)));
    let _dsh = Dsh::start(&home, &provider);
    let (watcher, mut bytes) = (Watcher::start(&home), 0);
    let request = crate::models::request("deepseek-official", "deepseek-flash", "Go");
    let count = |(Delta::Reasoning(text) | Delta::Text(text)): Delta| bytes += text.len();
    assert_eq!(watcher.block_on(watcher.link.generate(request, count)).finish, Finish::MaxTokens);
    assert!((4_000_000..=4 << 20).contains(&bytes), "{bytes}");
    crate::support::wait_for("the call to end at the provider", || (provider.abandoned() == 1).then_some(()));
}

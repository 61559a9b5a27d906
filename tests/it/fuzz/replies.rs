//! What models write.

use tidepool::chess::model::read_batch;
use tidepool::chess::{Action, Roster, Side};
use tidepool::desk::{Grounds, Report, route};
use tidepool::pet::{Reply, murmur_line};
use tidepool::text::Lang;
use tidepool::text::markdown::{self, Kind, Span};

use super::{Target, text};
use crate::inert::assert_inert;

const JSON_WORDS: [&str; 14] =
    ["[", "]", "{", "}", "[{", "[]", "\"", ",", ":", "null", "<think>", "</think>", "```json", "\\ud800"];

#[test]
fn chess_replies() {
    const SEEDS: [&str; 4] = [
        r#"[{"action":"buy","name":"Clownfish"},{"action":"move","chess_id":1,"pos":[0,3]},{"action":"end_prep"}]"#,
        "<think>[{\"action\":\"sell\",\"chess_id\":9}]</think>\nSo:\n```json\n[\n{\"action\":\"upgrade\"},\n{\"action\":\"refresh\"}\n]\n```",
        "My bench is [] and 鲸 is at [0,4].\n最终操作：[]",
        "Draft: [{\"action\":\"sell\",\"chess_id\":2}]\nFinal:\n[{\"action\":\"move\",\"chess_id\":3,\"pos\":null}]\nDone.",
    ];
    let (roster, game) = (Roster::standard(), crate::chess::at_round(1, 4));
    Target::new("chess-reply", 6_000, 25..=80).run(
        |mutator| mutator.text(&SEEDS, &JSON_WORDS),
        move |reply| match read_batch(&roster, &text(reply), reply.len().is_multiple_of(5)) {
            Ok(batch) => {
                assert_eq!(read_batch(&roster, &Action::batch_json(&batch, &roster), false).as_ref(), Ok(&batch));
                game.clone().submit(Side::Blue, &batch).ok();
                true
            }
            Err(fault) => fault.describe(&roster, Lang::Zh).in_lang(Lang::Zh).is_empty(),
        },
    );
}

#[test]
fn pet_replies() {
    const SEEDS: [&str; 3] = [
        "Hello there!\n[[sticker: thumbs_up]]\n[[remember: The user has 2 cats [grey]]]",
        "<think>hmm [[sticker: cry]]</think>\n你好【【Remember：喜欢茶】】\nsee a[0]",
        "\"So sleepy.\"\n[remember: a] [remember: b]\n[remember: c] [remember: d]",
    ];
    const WORDS: [&str; 9] = ["[", "]]", "【", "】", "[[sticker:", "remember", "：", "<think>", "</think>"];
    Target::new("pet-reply", 6_000, 50..=97).run(
        |mutator| mutator.text(&SEEDS, &WORDS),
        |raw| {
            let raw = text(raw);
            let (reply, early) = (Reply::read(&raw), Reply::read(&raw[..raw.floor_char_boundary(raw.len() / 2)]));
            assert!(reply.text.starts_with(&early.text), "what was shown is taken back");
            assert_inert(&reply.text);
            assert!(murmur_line(&reply.text).chars().count() <= 140);
            !reply.facts.is_empty()
        },
    );
}

#[test]
fn routes() {
    const SEEDS: [&str; 2] = [
        r#"{"preset":"standard","confidence":0.8,"reason":"A plain task."}"#,
        "Say {\"a\":1}.\n```json\n{\n\"Preset\": \"Code\",\n\"confidence\": \"85%\",\n\"reason\": \"要写 3 个脚本\\u001b\"\n}\n```",
    ];
    Target::new("route", 6_000, 20..=80).run(
        |mutator| mutator.text(&SEEDS, &JSON_WORDS),
        |reply| {
            let Ok(route) = route::read(&text(reply), false) else { return false };
            let Grounds::Classified { reason, confidence } = &route.grounds else { panic!("{route:?}") };
            assert!(route::PRESETS.contains(&&*route.preset) && confidence.is_none_or(|it| (0.0..=1.0).contains(&it)));
            assert_inert(reason);
            true
        },
    );
}

/// Any text is Markdown, so a mutant counts if it still has a list, a quote or a table.
#[test]
fn reviews_and_their_markdown() {
    const SEEDS: [&str; 3] = [
        "## Findings\n\n1. **Bug** in `a.rs`\n   - [x] see [it](file:///x \"t\")\n2. ![crab][c] &#27;\n\n[c]: c.png\n",
        "> quote\n> ```rust\n> let a = 1;\n> ```\n\n---\n<div>\nhtml\n</div>\n\n~~no~~ <https://a.invalid>\n",
        "| a | b |\n|---|:-:|\n| 1 | *鲸* |\n| 2 |\n\nTitle\n=====\n",
    ];
    const WORDS: [&str; 15] =
        ["*", "**", "`", "```", "[", "](", "![", "|", "|-|", "> ", "- ", "999999999. ", "<!--", "&#x202e;", "\t"];
    Target::new("markdown", 5_000, 60..=99).run(
        |mutator| mutator.text(&SEEDS, &WORDS),
        |review| {
            assert_inert(&Report::of(&text(review)).summary(Lang::En));
            let blocks = markdown::parse(&text(review));
            let check = |spans: &Vec<Span>| spans.iter().for_each(|span| assert_inert(&span.text));
            for block in &blocks {
                match &block.kind {
                    Kind::Paragraph(spans) | Kind::Heading(_, spans) => check(spans),
                    Kind::Code(code) => assert_inert(code),
                    Kind::Row { cells, shares, .. } => {
                        assert!(cells.len() == shares.len() && shares.iter().all(|share| *share > 0.0));
                        cells.iter().for_each(check);
                    }
                    Kind::Rule => {}
                }
            }
            blocks.iter().any(|block| block.lists + block.quotes > 0 || matches!(block.kind, Kind::Row { .. }))
        },
    );
}

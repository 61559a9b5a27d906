use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const OLD: Item = Item { version: "01d" };
const NEW: Item = Item { version: "1a2b" };
const HARMFUL_BYTES: &[u8] = b"-:[]{},#'\"&*!|\n\r\t \xff";

fn add(text: &str) -> String {
    String::from_utf8(with_item(text.as_bytes(), &NEW).unwrap()).unwrap()
}

fn strip(text: &str) -> String {
    String::from_utf8(without_ours(text.as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_block_list_gets_the_item_at_its_end_in_its_own_style() {
    assert_eq!(add("- id: a\n"), format!("- id: a\n{}\n", NEW.block(0, "\n")));
    assert_eq!(add("  - id: a\r\n...\r\n"), format!("  - id: a\r\n{}\r\n...\r\n", NEW.block(2, "\r\n")));
}

#[test]
fn an_empty_list_becomes_a_block_list() {
    assert_eq!(add("# mine\n[] # none\n"), format!("# mine\n{} # none\n", NEW.block(0, "\n")));
}

#[test]
fn a_blank_file_is_left_valid() {
    assert_eq!(strip(&add("")), "[]\n");
    assert_eq!(strip(&add("# later\n")), "# later\n[]\n");
    assert_eq!(strip(&add("---\n# later\n...\n")), "---\n# later\n[]\n...\n");
}

#[test]
fn what_the_user_adds_around_our_item_stays() {
    let block = NEW.block(0, "\n");
    assert_eq!(strip(&format!("{block}\n# mine\n- id: a\n")), "# mine\n- id: a\n");
    assert_eq!(strip(&format!("{block} # mine\n- id: a\n")), " # mine\n- id: a\n");
    assert_eq!(strip(&format!("{block}\n    - id: mine\n")), "- insert:\n    - id: mine\n");
    assert_eq!(strip(&format!("[{{id: a}}, {}]", NEW.flow())), "[{id: a}, ]");
}

#[test]
fn our_item_is_found_after_reformatting_and_in_every_copy() {
    let text =
        "- id: a\n-\n  insert:\n  - {name: x, id: 'tidepool-bridge-01d'}\n- insert: [{id: tidepool-bridge-02}]\n";
    assert_eq!(versions(text.as_bytes()).unwrap(), ["01d", "02"]);
    assert_eq!(strip(text), "- id: a\n");
}

#[test]
fn a_mere_mention_of_our_id_is_not_our_item() {
    let text = "# id: tidepool-bridge-01d\n- id: tidepool-bridge-01d\n  disabled: true\n\
                - insert:\n    - id: tidepool-bridge-helper\n";
    assert_eq!(strip(text), text);
}

#[test]
fn comments_in_another_encoding_are_kept() {
    let text = b"# \xb2\xe5\xbc\xfe\n- id: caf\xe9\n";
    assert_eq!(without_ours(&with_item(text, &NEW).unwrap()).unwrap(), text);
}

#[test]
fn a_file_that_dsh_refuses_is_refused() {
    let line = |text: &str| match with_item(text.as_bytes(), &NEW) {
        Err(PatchError::Syntax(error)) => error.line,
        other => panic!("{text:?} gave {other:?}"),
    };
    assert_eq!(line("- id: a\n  name: b: c\n"), 2);
    assert_eq!(line("- id: a\n---\n- id: b\n"), 2);
    assert_eq!(line("- id: a\n- id: b\n  id: c\n"), 2);
    assert_eq!(line("[\0]\0"), 1);
    assert_eq!(line(&"- ".repeat(10_000)), 1);
    for text in ["id: a\n", "null\n", "- word\n"] {
        assert_eq!(with_item(text.as_bytes(), &NEW), Err(PatchError::NotAList), "{text:?}");
    }
}

fn block_list() -> impl Strategy<Value = String> {
    let item = select(vec![
        "- id: plain",
        "- id: 潮池 # 注释 🦀",
        "- id: quoted\n  name: 'it''s' # \"why\"",
        "- id: script\n  disabled: !!js \"process.platform === 'win32'\"",
        "- id: text\n  config:\n    prompt: |\n      - insert: 你好\n      ...",
        "- id: kept\n  config:\n    prompt: |+\n      tail\n",
        "- id: folded\n  config:\n    prompt: >-\n      a\n      b",
        "- insert:\n  - id: theirs\n    name: ./theirs.mjs",
        "- {id: inline, config: [1, 2]}",
        "-\n  id: below\n  config:",
        "# between\n\n- &shared\n  id: anchored\n- *shared",
    ]);
    (prop::collection::vec(item, 1..4), select(vec!["", " ", "    "])).prop_map(|(items, indent)| {
        let text = items.join("\n");
        text.split('\n').map(|line| format!("{indent}{line}")).collect::<Vec<_>>().join("\n")
    })
}

fn flow_list() -> impl Strategy<Value = String> {
    let item = select(vec!["{id: a}", r#"{"id": "海, ]"}"#, "{insert: [{id: b, name: ./b.mjs}]}", "id: bare"]);
    let gap = select(vec!["", " ", "\n  ", " # 备注\n  "]);
    (prop::collection::vec(item, 0..3), gap, select(vec!["", "  "]))
        .prop_map(|(items, gap, indent)| format!("{indent}[{gap}{}{gap}]", items.join(&format!(",{gap}"))))
}

fn valid_file() -> impl Strategy<Value = String> {
    let head = select(vec!["", "# 我的补丁\n", "---\n", "%YAML 1.2\n---\n\n", "\n\n", "--- !!seq &all # tagged\n"]);
    let tail = select(vec!["", "\n", "\n\n\n", "  ", "\n  ", "\n# end", "\n...", "\n...\n# after\n"]);
    (select(vec!["", "\u{feff}"]), head, prop_oneof![block_list(), flow_list()], tail, select(vec!["\n", "\r\n"]))
        .prop_map(|(bom, head, list, tail, newline)| format!("{bom}{head}{list}{tail}").replace('\n', newline))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn adding_upgrading_and_removing_gives_back_the_same_bytes(file in valid_file()) {
        let old = with_item(file.as_bytes(), &OLD).unwrap();
        let new = with_item(&old, &NEW).unwrap();
        prop_assert_eq!(versions(&new).unwrap(), [NEW.version]);
        prop_assert_eq!(&with_item(&new, &NEW).unwrap(), &new);
        prop_assert_eq!(String::from_utf8(without_ours(&new).unwrap()).unwrap(), file);
    }

    #[test]
    fn a_damaged_file_is_refused_or_edited_soundly(
        file in valid_file(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), select(HARMFUL_BYTES)), 1..4),
    ) {
        let mut text = with_item(file.as_bytes(), &OLD).unwrap();
        for (place, byte) in damage {
            *place.get_mut(&mut text) = byte;
        }
        if let Ok(edited) = with_item(&text, &NEW) {
            prop_assert_eq!(versions(&edited).unwrap(), [NEW.version]);
            prop_assert!(keeps_their_entries(&parse(&text).unwrap(), &edited));
        }
    }
}

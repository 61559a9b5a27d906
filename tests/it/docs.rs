//! The manual points only at what exists.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::files_under;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folders: &[&str], extension: &str) -> Vec<PathBuf> {
    let top = fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    let all = top.chain(folders.iter().flat_map(|folder| files_under(&root().join(folder))));
    all.filter(|file| file.extension().is_some_and(|its| its == extension)).collect()
}

fn events(page: &Path) -> Vec<Event<'static>> {
    Parser::new_ext(&fs::read_to_string(page).unwrap(), Options::ENABLE_TABLES).map(Event::into_static).collect()
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> HashSet<String> {
    let (mut anchors, mut heading) = (HashSet::new(), String::new());
    for event in events(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let words = heading.to_lowercase().replace(' ', "-");
                anchors.insert(words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""));
            }
            _ => {}
        }
    }
    anchors
}

/// Each relative link, as the file and the anchor that it names.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let link = |event| {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { return None };
        let (file, anchor) = dest_url.split_once('#').map_or((&*dest_url, None), |(file, at)| (file, Some(at.into())));
        (!file.contains(':')).then(|| (if file.is_empty() { page.into() } else { page.with_file_name(file) }, anchor))
    };
    events(page).into_iter().filter_map(link).collect()
}

#[test]
fn every_link_and_anchor_resolves() {
    let mut broken = Vec::new();
    for page in files(&["docs", "assets", "tests", ".github"], "md") {
        for (file, anchor) in links(&page) {
            if !file.exists() || anchor.as_ref().is_some_and(|anchor| !anchors(&file).contains(anchor)) {
                broken.push(format!("{}: {} {anchor:?}", page.display(), file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn both_readmes_list_every_page() {
    for readme in ["README.md", "README.zh.md"] {
        let listed: Vec<_> = links(&root().join(readme)).into_iter().map(|(file, _)| file).collect();
        for page in files(&["docs"], "md").into_iter().filter(|page| page.starts_with(root().join("docs"))) {
            assert!(listed.contains(&page), "{readme} lacks {}", page.display());
        }
    }
}

#[test]
fn every_test_that_the_manual_cites_exists() {
    let source: String = files(&["src", "tests"], "rs").iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let source = source.replace("#[tokio::test]", "#[test]");
    let after_marks = source.split("#[test]").skip(1);
    let tests: HashSet<_> = after_marks.filter_map(|rest| rest.split("fn ").nth(1)?.split('(').next()).collect();
    let is_name = |code: &str| code.contains('_') && code.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
    let mut cited = Vec::new();
    for event in events(&root().join("docs/testing.md")) {
        if let Event::Code(code) = event
            && is_name(&code)
        {
            cited.push(code);
        }
    }
    assert!(cited.len() > 50);
    cited.retain(|name| !tests.contains(&**name));
    assert!(cited.is_empty(), "{cited:#?}");
}

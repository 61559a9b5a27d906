//! Adds our item to the text of a patch file, and takes it out again.
//!
//! A file that does not parse stops DSH from starting, and writing the tree back would lose the user's comments. So
//! every edit splices bytes, and counts only if the result parses and the user's entries still mean the same.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::yaml::{self, BOM, Document, Node, SyntaxError, Value};

const ID_PREFIX: &str = "tidepool-bridge-";
/// Each removal reads the whole file again.
const MOST_OF_OURS: usize = 16;

#[derive(Debug, PartialEq)]
pub enum PatchError {
    Syntax(SyntaxError),
    /// It is YAML, but not a list of maps.
    NotAList,
    /// It is valid, but no splice that we know leaves the rest as it is.
    Unsafe,
}

/// The entry that loads one version of the plugin. DSH reloads a plugin only when both its id and its path change.
pub struct Item<'a> {
    pub version: &'a str,
}

impl Item<'_> {
    pub fn block(&self, indent: usize, newline: &str) -> String {
        let [id, name, disabled] = self.fields();
        let lines =
            ["- insert:".to_owned(), format!("    - {id}"), format!("      {name}"), format!("      {disabled}")];
        lines.map(|line| " ".repeat(indent) + &line).join(newline)
    }

    fn flow(&self) -> String {
        format!("{{ insert: [{{ {} }}] }}", self.fields().join(", "))
    }

    /// The last one makes a deleted folder harmless: some versions of DSH do not start when a plugin is missing.
    fn fields(&self) -> [String; 3] {
        let entry = format!("tidepool/plugin-{}/index.mjs", self.version);
        [
            format!("id: {ID_PREFIX}{}", self.version),
            format!("name: ./{entry}"),
            format!(r#"disabled: !!js "!process.getBuiltinModule('node:fs').existsSync(dshHomePath('{entry}'))""#),
        ]
    }
}

/// The versions of our plugin that the file loads.
pub fn versions(text: &[u8]) -> Result<Vec<String>, PatchError> {
    let document = parse(text)?;
    Ok(items(&document).iter().flat_map(rows).filter_map(version).map(str::to_owned).collect())
}

/// Whether the user has set `disabled: true`, in our row or in an item that overrides it.
pub fn is_switched_off(text: &[u8]) -> bool {
    parse(text).is_ok_and(|document| {
        let ours: Vec<_> = items(&document).iter().flat_map(rows).filter_map(version).collect();
        let mut entries = items(&document).iter().flat_map(|item| rows(item).iter().chain([item]));
        entries.any(|entry| {
            let is_off = entry.get("disabled").and_then(Node::text).is_some_and(|it| it.eq_ignore_ascii_case("true"));
            is_off && version(entry).is_some_and(|version| ours.contains(&version))
        })
    })
}

/// A file with nothing but comments is one that DSH refuses.
pub fn is_blank(text: &[u8]) -> bool {
    parse(text).is_ok_and(|document| document.root.is_none())
}

/// The text with `item` as our only entry.
pub fn with_item(text: &[u8], item: &Item) -> Result<Vec<u8>, PatchError> {
    if versions(text)? == [item.version] {
        return Ok(text.to_vec());
    }
    let text = without_ours(text)?;
    let before = parse(&text)?;
    let is_sound = |edited: &Vec<u8>| {
        versions(edited).is_ok_and(|versions| versions == [item.version]) && keeps_their_entries(&before, edited)
    };
    insertions(&text, &before, item).into_iter().find(is_sound).ok_or(PatchError::Unsafe)
}

/// The text without any entry of ours. It undoes [`with_item`] byte for byte, but leaves `[]` in a blank file.
pub fn without_ours(text: &[u8]) -> Result<Vec<u8>, PatchError> {
    if versions(text)?.len() > MOST_OF_OURS {
        return Err(PatchError::Unsafe);
    }
    let mut text = text.to_vec();
    loop {
        let before = parse(&text)?;
        let Some((list, index)) = before.root.as_ref().and_then(first_of_ours) else { return Ok(text) };
        let edited = remove(&text, list, index).ok_or(PatchError::Unsafe)?;
        if edited.len() >= text.len() || !keeps_their_entries(&before, &edited) {
            return Err(PatchError::Unsafe);
        }
        text = edited;
    }
}

fn parse(text: &[u8]) -> Result<Document, PatchError> {
    let document = yaml::parse(text).map_err(PatchError::Syntax)?;
    let is_entry = |item: &Node| matches!(item.value, Value::Map(_) | Value::Alias(_));
    match document.root.as_ref().map(|root| &root.value) {
        None => Ok(document),
        Some(Value::List(items)) if items.iter().all(is_entry) => Ok(document),
        Some(_) => Err(PatchError::NotAList),
    }
}

fn items(document: &Document) -> &[Node] {
    document.root.as_ref().map_or(&[], Node::items)
}

/// The plugins that an item inserts.
fn rows(item: &Node) -> &[Node] {
    item.get("insert").map_or(&[], Node::items)
}

fn version(row: &Node) -> Option<&str> {
    let version = row.get("id")?.text()?.strip_prefix(ID_PREFIX)?;
    version.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(version)
}

fn is_wholly_ours(item: &Node) -> bool {
    item.entries().len() == 1 && !rows(item).is_empty() && rows(item).iter().all(|row| version(row).is_some())
}

/// A list and the place in it of our item or, where the user has put rows beside ours, of our row alone.
fn first_of_ours(root: &Node) -> Option<(&Node, usize)> {
    root.items().iter().enumerate().find_map(|(index, item)| {
        let row = rows(item).iter().position(|row| version(row).is_some())?;
        Some(if is_wholly_ours(item) { (root, index) } else { (item.get("insert")?, row) })
    })
}

fn keeps_their_entries(before: &Document, edited: &[u8]) -> bool {
    parse(edited).is_ok_and(|after| after.root.is_some() && their_entries(&after) == their_entries(before))
}

/// Each of the user's items, as its nodes other than our rows.
fn their_entries(document: &Document) -> Vec<Vec<&Node>> {
    fn parts(item: &Node) -> Vec<&Node> {
        if rows(item).is_empty() {
            return vec![item];
        }
        let settings = item.entries().iter().filter(|(key, _)| key.text() != Some("insert"));
        let their_rows = rows(item).iter().filter(|row| version(row).is_none());
        settings.flat_map(|(key, value)| [key, value]).chain(their_rows).collect()
    }
    items(document).iter().filter(|item| !is_wholly_ours(item)).map(parts).collect()
}

/// Ways to add the item, the most natural first.
fn insertions(text: &[u8], document: &Document, item: &Item) -> Vec<Vec<u8>> {
    let newline = newline(text);
    let insert = |at: usize, new: String| splice(text, at..at, &new);
    let append = |indent| {
        let block = item.block(indent, newline);
        // A last line without a break stays so, which lets the removal know how the file ended.
        let at_line_start = line_start(text, document.end) == document.end;
        insert(document.end, if at_line_start { block + newline } else { format!("{newline}{block}") })
    };
    let Some(root) = &document.root else { return vec![append(0)] };
    let start = root.body;
    let line = line_start(text, start);
    let indent = text[line..].iter().take_while(|&&byte| byte == b' ').count();
    if !root.flow {
        // Appending changes a block scalar that ends the file without a line break.
        return vec![append(indent), insert(line, item.block(indent, newline) + newline)];
    }
    let separator = if root.items().is_empty() { "" } else { ", " };
    let in_brackets = insert(start + 1, item.flow() + separator);
    if text[start..].starts_with(b"[]") && line + indent == start {
        // As a block, so that the user can go on adding items in the usual way.
        return vec![splice(text, line..root.bytes.end, &item.block(indent, newline)), in_brackets];
    }
    vec![in_brackets]
}

fn remove(text: &[u8], list: &Node, index: usize) -> Option<Vec<u8>> {
    let Range { start, end } = list.items()[index].bytes;
    if list.flow {
        let rest = text[end..].trim_ascii_start();
        let Some(rest) = rest.strip_prefix(b",") else { return Some(splice(text, start..end, "")) };
        let rest = rest.strip_prefix(b" ").unwrap_or(rest);
        return Some(splice(text, start..text.len() - rest.len(), ""));
    }
    let dash = text[..start].trim_ascii_end().strip_suffix(b"-")?.len();
    if list.items().len() == 1 {
        return Some(splice(text, dash..end, "[]"));
    }
    let line = line_start(text, dash);
    let rest_of_line = text[end..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let gone = if !rest_of_line.trim_ascii().is_empty() {
        // The user's comment stays.
        line..end
    } else if rest_of_line.ends_with(b"\n") {
        line..end + rest_of_line.len()
    } else {
        let before = text[..line].strip_suffix(newline(text).as_bytes());
        before.map_or(line, <[u8]>::len)..text.len()
    };
    Some(splice(text, gone, ""))
}

fn newline(text: &[u8]) -> &'static str {
    let first_line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    if first_line.ends_with(b"\r\n") { "\r\n" } else { "\n" }
}

fn line_start(text: &[u8], at: usize) -> usize {
    let first_line = if text[..at].starts_with(BOM) { BOM.len() } else { 0 };
    text[..at].iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(first_line, |line_break| line_break + 1)
}

fn splice(text: &[u8], old: Range<usize>, new: &str) -> Vec<u8> {
    [&text[..old.start], new.as_bytes(), &text[old.end..]].concat()
}

//! Reads an SVG from a pack or a sticker. The limits are on all that could make a small file huge or deep.

use std::collections::HashMap;

use resvg::usvg::{Options, Resolvers, Tree};
use roxmltree::{Document, Node, ParsingOptions};

use crate::msg;
use crate::text::Message;

const MOST_NODES: u32 = 50_000;
/// They can refer to one another, and are followed by recursion.
const MOST_EFFECTS: usize = 100;
/// Of what `use` elements copy.
const MOST_COPIED_BYTES: usize = 4 << 20;

pub fn parse(svg: &str) -> Result<(Document<'_>, Tree), Message> {
    let bad = |why: &dyn std::fmt::Display| msg!("svg-unreadable", why = why);
    if svg.contains("<!ENTITY") {
        return Err(msg!("svg-unsupported", what = "ENTITY"));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document = Document::parse_with_options(svg, options).map_err(|why| bad(&why))?;
    check_references(&document)?;
    let mut resolvers = Resolvers::default();
    // A drawing may not pull in other files, or hold one.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    let tree = Tree::from_xmltree(&document, &Options { max_depth: 64, ..Options::default() }, &resolvers);
    Ok((document, tree.map_err(|why| bad(&why))?))
}

fn check_references(document: &Document) -> Result<(), Message> {
    let named =
        |names: &'static [&str]| document.descendants().filter(move |node| names.contains(&node.tag_name().name()));
    if named(&["marker"]).next().is_some() {
        return Err(msg!("svg-unsupported", what = "marker"));
    }
    let too_much = || msg!("svg-too-intricate", effects = MOST_EFFECTS, mebibytes = MOST_COPIED_BYTES >> 20);
    if named(&["clipPath", "mask", "pattern", "filter"]).count() > MOST_EFFECTS {
        return Err(too_much());
    }
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        node.attribute("id").into_iter().for_each(|id| by_id.entry(id).or_default().push(node));
    }
    let (mut copies, mut bytes): (Vec<Node>, _) = (named(&["use"]).collect(), 0);
    while let Some(copy) = copies.pop() {
        let links = copy.attributes().filter(|attribute| attribute.name() == "href");
        for original in links.filter_map(|link| by_id.get(link.value().trim().trim_start_matches('#'))).flatten() {
            bytes += original.range().len();
            if bytes > MOST_COPIED_BYTES {
                return Err(too_much());
            }
            copies.extend(original.descendants().filter(|node| node.has_tag_name("use")));
        }
    }
    Ok(())
}

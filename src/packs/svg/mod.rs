//! Reads an SVG from a pack or a sticker. The limits are on all that could make a small file huge or deep.

mod weight;

use resvg::usvg::{Group, Node, Options, Path, Resolvers, Transform, Tree};
use roxmltree::{Document, ParsingOptions};

use crate::msg;
use crate::text::Message;

const MOST_NODES: u32 = 50_000;
/// They can refer to one another, and are followed by recursion.
const MOST_EFFECTS: usize = 100;
/// In lengths of the drawing. The renderer's fixed-point numbers overflow further out.
const FARTHEST: f32 = 1_000.0;
const MOST_DASHES: f32 = 100_000.0;
/// What it takes to render these hangs on a number in them, and not on the size of the picture.
const UNBOUNDED: [&str; 4] = ["pattern", "feTurbulence", "feConvolveMatrix", "feMorphology"];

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

/// For a drawing that is rendered with all its effects, which a rig's are not.
pub fn parse_to_render(svg: &str) -> Result<Tree, Message> {
    let (document, tree) = parse(svg)?;
    if let Some(name) = document.descendants().map(|node| node.tag_name().name()).find(|name| UNBOUNDED.contains(name))
    {
        return Err(msg!("svg-unsupported", what = name));
    }
    let scale = tree.size().width().max(tree.size().height()).recip();
    check_shapes(tree.root(), Transform::from_scale(scale, scale), &mut 0.0)?;
    Ok(tree)
}

/// `outer` leads to a space in which the drawing is 1 long. `dashes` counts those so far.
fn check_shapes(group: &Group, outer: Transform, dashes: &mut f32) -> Result<(), Message> {
    let space = outer.pre_concat(group.transform());
    for node in group.children() {
        let mut checked = Ok(());
        let own = if let Node::Group(inner) = node { space.pre_concat(inner.transform()) } else { space };
        node.subroots(|root| checked = checked.clone().and_then(|()| check_shapes(root, own, dashes)));
        checked?;
        match node {
            Node::Group(inner) => check_shapes(inner, space, dashes)?,
            Node::Path(path) => check_path(path, space, dashes)?,
            _ => {}
        }
    }
    Ok(())
}

fn check_path(path: &Path, space: Transform, dashes: &mut f32) -> Result<(), Message> {
    // Of its control points: the tight bounds come out wrong for the very curves that overflow.
    let edges = path.data().bounds().transform(space).map(|it| [it.left(), it.top(), it.right(), it.bottom()]);
    let pen = path.stroke().map_or(0.0, |stroke| stroke.width().get()) * space.get_scale().0.max(space.get_scale().1);
    if !edges.is_some_and(|edges| edges.iter().chain([&pen]).all(|reach| reach.abs() <= FARTHEST)) {
        return Err(msg!("svg-too-far", times = FARTHEST));
    }
    if let Some(lengths) = path.stroke().and_then(|stroke| stroke.dasharray()) {
        // A curve is no longer than the way through its control points.
        let way: f32 = path.data().points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        *dashes += way / lengths.iter().sum::<f32>() * lengths.len() as f32 / 2.0;
    }
    if *dashes > MOST_DASHES { Err(msg!("svg-too-many-dashes", most = MOST_DASHES)) } else { Ok(()) }
}

fn check_references(document: &Document) -> Result<(), Message> {
    let named =
        |names: &'static [&str]| document.descendants().filter(move |node| names.contains(&node.tag_name().name()));
    if named(&["marker"]).next().is_some() {
        return Err(msg!("svg-unsupported", what = "marker"));
    }
    if named(&["clipPath", "mask", "pattern", "filter"]).count() > MOST_EFFECTS {
        return Err(msg!("svg-too-intricate", effects = MOST_EFFECTS));
    }
    weight::check(document)
}

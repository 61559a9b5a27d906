//! What an SVG comes to once its references are followed, its styles applied and its arcs cut up. Each of these can
//! make a few lines take gigabytes or hours, so it is added up before the drawing is built. Weights are in bytes.

use std::cell::Cell;
use std::collections::HashMap;

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};
use svgtypes::{Length, LengthListParser, LengthUnit, PathParser, PathSegment};

use crate::msg;
use crate::text::Message;

/// Any file may come to this, and to `GROWTH` times its own length more.
const ALLOWANCE: usize = 1 << 20;
const GROWTH: usize = 50;
const HEAVIEST: usize = 16 << 20;
const MOST_STYLE_BYTES: usize = 256 << 10;
/// Selectors and declarations, of which a rule holds the product.
const MOST_STYLE_PARTS: usize = 4_000;

const ELEMENT: usize = 64;
const FILTER_STEP: usize = 4_096;
const CURVE: f64 = 16.0;
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
const PAINTS: [&str; 3] = ["linearGradient", "radialGradient", "pattern"];

/// An element, without its children.
#[derive(Default)]
struct Own<'a> {
    weight: usize,
    /// What is built anew for it.
    links: Vec<Node<'a, 'a>>,
    /// What is built anew for each shape in it.
    paints: Vec<Node<'a, 'a>>,
}

/// What is left of the weight that a file may come to.
struct Budget(Cell<usize>);

impl Budget {
    /// None once it has run out.
    fn spend(&self, weight: usize) -> Option<()> {
        self.0.set(self.0.get().saturating_sub(weight));
        (self.0.get() > 0).then_some(())
    }
}

pub(super) fn check(document: &Document) -> Result<(), Message> {
    let styles = document.descendants().filter(|node| node.tag_name().name() == "style");
    let text_of = |style: Node| style.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
    let styles: Vec<String> = styles.map(text_of).collect();
    let all = styles.concat();
    if all.len() > MOST_STYLE_BYTES || all.matches([',', ':', '{']).count() > MOST_STYLE_PARTS {
        return Err(msg!("svg-too-styled", kibibytes = MOST_STYLE_BYTES >> 10, parts = MOST_STYLE_PARTS));
    }
    let mut sheet = StyleSheet::new();
    styles.iter().for_each(|style| sheet.parse_more(style));
    let budget = || Budget((ALLOWANCE + GROWTH * document.input_text().len()).min(HEAVIEST).into());
    let weighed = weigh_each(document, &sheet, &budget()).and_then(|own| weigh_whole(document, &own, &budget()));
    weighed.ok_or_else(|| msg!("svg-too-heavy", times = GROWTH, mebibytes = HEAVIEST >> 20))
}

/// In the order of the nodes' ids.
fn weigh_each<'a>(document: &'a Document, sheet: &StyleSheet, budget: &Budget) -> Option<Vec<Own<'a>>> {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        values(node, &["id"]).for_each(|id| by_id.entry(id).or_default().push(node));
    }
    let (viewport, mut all) = (largest_viewport(document), Vec::<Own>::new());
    for node in document.descendants() {
        let (before, name, mut own) = (budget.0.get(), node.tag_name().name(), Own::default());
        let rules = sheet.rules.iter().filter(|rule| node.is_element() && rule.selector.matches(&Styled(node, budget)));
        let styled = rules.flat_map(|rule| &rule.declarations).map(|declaration| declaration.value);
        let hrefs = values(node, &["href"]).filter(|_| name != "a");
        let mut ids: Vec<_> = hrefs.map(|href| href.trim().trim_start_matches('#')).collect();
        for value in node.attributes().map(|attribute| attribute.value()).chain(styled) {
            budget.spend(value.len() + 1)?;
            ids.extend(value.split("url(").skip(1).filter_map(id_in_url));
            if let Some(parent) = node.parent().filter(|_| value.contains("inherit")) {
                let inherited = &all[parent.id().get_usize()].links;
                budget.spend(inherited.len() * ELEMENT)?;
                own.links.extend(inherited);
            }
        }
        for &target in ids.into_iter().filter_map(|id| by_id.get(id)).flatten() {
            budget.spend(ELEMENT)?;
            let is_paint = PAINTS.contains(&target.tag_name().name()) && !PAINTS.contains(&name);
            if is_paint { &mut own.paints } else { &mut own.links }.push(target);
        }
        budget.spend((curves(node, viewport) * CURVE) as usize)?;
        budget.spend(if name.starts_with("fe") { FILTER_STEP } else { ELEMENT * usize::from(node.is_element()) })?;
        own.weight = before - budget.0.get();
        all.push(own);
    }
    Some(all)
}

/// Goes through the drawing as it would be built. References that go round in a ring use up any budget.
fn weigh_whole<'a>(document: &'a Document, all: &[Own<'a>], budget: &Budget) -> Option<()> {
    let own = |node: Node| &all[node.id().get_usize()];
    let mut waiting = vec![(document.root(), Vec::new())];
    while let Some((node, mut paints)) = waiting.pop() {
        let name = node.tag_name().name();
        budget.spend(own(node).weight)?;
        paints.extend(&own(node).paints);
        let painted = paints.iter().filter(|_| SHAPES.contains(&name));
        for &target in own(node).links.iter().chain(painted) {
            // A copy takes its paints from where it is put, and anything else from where it is written.
            let around = target.ancestors().skip(1).flat_map(|above| own(above).paints.iter().copied());
            let inherited: Vec<Node> = if name == "use" { paints.clone() } else { around.collect() };
            budget.spend(target.ancestors().count() + inherited.len() * ELEMENT)?;
            waiting.push((target, inherited));
        }
        for child in node.children() {
            budget.spend(1 + paints.len() * ELEMENT)?;
            waiting.push((child, paints.clone()));
        }
    }
    Some(())
}

/// Of these attributes, in any namespace.
fn values<'a>(node: Node<'a, 'a>, names: &'static [&str]) -> impl Iterator<Item = &'a str> {
    node.attributes().filter(|attribute| names.contains(&attribute.name())).map(|attribute| attribute.value())
}

/// `rest` follows a `url(`.
fn id_in_url(rest: &str) -> Option<&str> {
    let rest = rest.trim_start();
    let address = match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(&rest[..1]).next(),
        None => rest.split([')', ' ']).next(),
    };
    address?.trim().strip_prefix('#')
}

/// At most how many curves its arcs are cut into, which grows with their radii.
fn curves(node: Node, viewport: f64) -> f64 {
    let of_arc = |radius: f64| 1.5 * radius.abs().powf(1.0 / 6.0);
    let radii = values(node, &["r", "rx", "ry"]).flat_map(lengths).map(|radius| at_most(radius, viewport));
    let (mut curves, mut reach): (f64, _) = (radii.map(of_arc).sum(), 0.0);
    for segment in values(node, &["d"]).flat_map(|path| PathParser::from(path).map_while(Result::ok)) {
        use PathSegment::*;
        reach += match segment {
            MoveTo { x, y, .. } | LineTo { x, y, .. } | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            CurveTo { x, y, .. } | SmoothCurveTo { x, y, .. } => x.abs() + y.abs(),
            Quadratic { x, y, .. } | SmoothQuadratic { x, y, .. } => x.abs() + y.abs(),
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            ClosePath { .. } => 0.0,
        };
        if let EllipticalArc { rx, ry, .. } = segment {
            // An ellipse that is too small to join its ends is enlarged.
            let (long, short) = (rx.abs().max(ry.abs()), rx.abs().min(ry.abs()));
            curves += if short > 0.0 { of_arc(long.max(reach * long / short)) } else { 0.0 };
        }
    }
    curves
}

fn lengths(list: &str) -> impl Iterator<Item = Length> {
    LengthListParser::from(list).map_while(Result::ok)
}

/// Font sizes can multiply without end, so a length that depends on them counts as endless.
fn at_most(Length { number, unit }: Length, viewport: f64) -> f64 {
    match unit {
        LengthUnit::None | LengthUnit::Px => number.abs(),
        LengthUnit::Percent => number.abs() / 100.0 * viewport,
        LengthUnit::Em | LengthUnit::Ex => f64::MAX,
        _ => number.abs() * 96.0,
    }
}

/// The most that a percentage can be of.
fn largest_viewport(document: &Document) -> f64 {
    let viewports = document.descendants().filter(|node| ["svg", "symbol", "use"].contains(&node.tag_name().name()));
    let sides = viewports.flat_map(|node| values(node, &["width", "height", "viewBox"])).flat_map(lengths);
    // An icon is often 1em wide, and then has a view box.
    let side = |largest, side: Length| match side.unit {
        LengthUnit::Em | LengthUnit::Ex if side.number.abs() <= 100.0 => 10_000.0,
        _ => at_most(side, largest),
    };
    sides.fold(100.0, |largest: f64, length| largest.max(side(largest, length)))
}

/// An element that pays for each look that a selector takes at it, and has no parent once the budget has run out.
struct Styled<'a>(Node<'a, 'a>, &'a Budget);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.1.spend(1).and_then(|()| self.0.parent_element()).map(|node| Self(node, self.1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.1.spend(1).and_then(|()| self.0.prev_sibling_element()).map(|node| Self(node, self.1))
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.1.spend(1).is_some() && self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.0.attribute(name);
        self.1.spend(1 + value.map_or(0, str::len) / 16).and(value).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        self.1.spend(1).is_some() && class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

//! A graph as SVG, with a legend that lists the nodes of each state. Of a large graph it draws the
//! best connected of the marked nodes and of the rest, says so, and names the marked that are left.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use canonry_model::{GraphNode, Tone};
use canonry_syntax::text::{counted, printable};
use maud::{Markup, html};

use super::elements::{class, prose};
use super::layout::{GraphLayout, Point, lay_out};

/// More than this, and names can no longer be read.
const MOST_DRAWN: usize = 80;
/// Of the unmarked nodes of one state. The marked are all listed.
const MOST_LISTED: usize = 200;
const LONGEST_LABEL: usize = 24;
const NODE_HEIGHT: f64 = 22.0;
/// On a narrow screen a drawing shrinks this far, and then scrolls.
const SMALLEST_SCALE: f64 = 0.65;

type Edge = (usize, usize);

pub fn figure(title: &str, nodes: &[GraphNode], edges: &[Edge]) -> Markup {
    let edges: BTreeSet<Edge> = edges.iter().copied().filter(|(from, to)| from != to).collect();
    let mut neighbours = vec![Vec::new(); nodes.len()];
    for &(from, to) in &edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let drawn = choose(nodes, &neighbours);
    let is_cut = drawn.len() < neighbours.iter().filter(|near| !near.is_empty()).count();
    let undrawn = (0..nodes.len()).filter(|node| !drawn.contains(node)).map(|node| &nodes[node]);
    let mut undrawn: Vec<&GraphNode> = undrawn.filter(|node| !is_cut || is_marked(node)).collect();
    undrawn.sort_by_key(|node| Reverse((is_marked(node), node.tone as u8)));
    html! {
        figure.graph {
            figcaption { (prose(title)) }
            (legend(nodes))
            @if is_cut {
                p.aside {
                    "Only " (drawn.len()) " of " (nodes.len()) " are drawn: the best connected, "
                    "with room kept for marked ones. The legend opens to list every marked one."
                }
            }
            @if !drawn.is_empty() { div.scroll { (drawing(title, nodes, &drawn, &edges, &neighbours)) } }
            @if !undrawn.is_empty() {
                p.aside { @if is_cut { "Marked, and not drawn:" } @else { "Connected to nothing:" } }
                (names(&undrawn, MOST_DRAWN / 3))
            }
        }
    }
}

fn is_marked(node: &GraphNode) -> bool {
    !matches!(node.tone, Tone::Neutral | Tone::Good)
}

/// The nodes to draw, best connected first. Each brings a neighbour, so none seems to stand alone.
fn choose(nodes: &[GraphNode], neighbours: &[Vec<usize>]) -> Vec<usize> {
    let rank = |&node: &usize| (Reverse(neighbours[node].len()), node);
    let mut linked: Vec<usize> = (0..nodes.len()).filter(|&n| !neighbours[n].is_empty()).collect();
    linked.sort_by_key(rank);
    let marked = linked.iter().filter(|&&node| is_marked(&nodes[node])).take(MOST_DRAWN / 3);
    let mut chosen = BTreeSet::<usize>::new();
    for node in marked.chain(&linked) {
        if chosen.len() < MOST_DRAWN {
            chosen
                .extend([node].into_iter().chain(neighbours[*node].iter().min_by_key(|n| rank(n))));
        }
    }
    linked.iter().filter(|node| chosen.contains(node)).copied().collect()
}

fn legend(nodes: &[GraphNode]) -> Markup {
    let mut by_state: BTreeMap<_, Vec<&GraphNode>> = BTreeMap::new();
    for node in nodes {
        by_state.entry((Reverse(node.tone as u8), node.state)).or_default().push(node);
    }
    html! {
        div.legend {
            @for ((_, state), members) in &by_state {
                details {
                    summary.(class(members[0].tone)) { i {} (state) " " small { (members.len()) } }
                    (names(members, if is_marked(members[0]) { members.len() } else { MOST_LISTED }))
                }
            }
        }
    }
}

fn names(nodes: &[&GraphNode], most: usize) -> Markup {
    html! {
        ul.names {
            @for node in nodes.iter().take(most) {
                li.(class(node.tone)) title=(node.state) { i {} (printable(&node.label)) }
            }
            @if nodes.len() > most { li { "and " (nodes.len() - most) " more" } }
        }
    }
}

fn drawing(
    title: &str,
    nodes: &[GraphNode],
    drawn: &[usize],
    edges: &BTreeSet<Edge>,
    neighbours: &[Vec<usize>],
) -> Markup {
    let places: BTreeMap<usize, usize> = drawn.iter().copied().zip(0..).collect();
    let among_drawn = |(from, to): &Edge| Some((*places.get(from)?, *places.get(to)?));
    let edges: Vec<Edge> = edges.iter().filter_map(among_drawn).collect();
    let labels: Vec<String> = drawn.iter().map(|&node| shortened(&nodes[node].label)).collect();
    let widths: Vec<f64> = labels.iter().map(|label| node_width(label)).collect();
    let GraphLayout { width, height, points } = lay_out(&widths, &edges);
    let dense = edges.len() > 3 * drawn.len().max(30);
    html! {
        svg.dense[dense] role="group" aria-label=(title) viewBox=(format!("0 0 {width:.0} {height:.0}"))
            width=(width.round()) height=(height.round())
            style=(format!("min-width: {:.0}px", width * SMALLEST_SCALE)) {
            @for &(from, to) in &edges {
                path.edge.(class(nodes[drawn[to]].tone)) data-from=(from) data-to=(to)
                    d=(arrow((points[from], widths[from]), (points[to], widths[to]))) {}
            }
            @for (place, &index) in drawn.iter().enumerate() {
                @let (node, Point { x, y }) = (&nodes[index], points[place]);
                @let links = neighbours[index].len();
                // One tab stop for the graph; the arrow keys go on from there.
                g.node.(class(node.tone)) role="img"
                    tabindex=(if place == 0 { 0 } else { -1 })
                    transform=(format!("translate({x:.0} {y:.0})")) {
                    title { (printable(&node.label)) ": " (node.state) ", " (counted(links, "link")) }
                    rect x=((-widths[place] / 2.0).round()) y=(-NODE_HEIGHT / 2.0) rx="6"
                        width=(widths[place].round()) height=(NODE_HEIGHT) {}
                    text { (labels[place]) }
                }
            }
        }
    }
}

/// Of a long path, the name at its end says most.
fn shortened(label: &str) -> String {
    let is_long = label.chars().count() > LONGEST_LABEL;
    let name = label.rsplit('/').find(|name| is_long && !name.is_empty());
    let label = printable(name.unwrap_or(label));
    match label.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", label[..cut].trim_end()),
        None => label.into_owned(),
    }
}

/// A guess, in pixels: the scripts of East Asia are about twice as wide as the others.
fn node_width(label: &str) -> f64 {
    let width = |c: char| match c {
        '\u{2e80}'.. => 12.5,
        _ if c.is_uppercase() => 8.4,
        'm' | 'w' => 10.5,
        _ => 6.5,
    };
    label.chars().map(width).sum::<f64>() + 14.0
}

/// A line with an open head, between the borders of two nodes, each a centre and a width.
fn arrow((from, from_width): (Point, f64), (to, to_width): (Point, f64)) -> String {
    let length = from.distance(to);
    let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
    let border = |width: f64| (width / dx.abs()).min(NODE_HEIGHT / dy.abs()) / 2.0 + 2.0;
    let at = |back: f64, aside: f64| {
        format!("{:.0} {:.0}", to.x - dx * back - dy * aside, to.y - dy * back + dx * aside)
    };
    let end = border(to_width);
    let (tail, tip) = (at(length - border(from_width), 0.0), at(end, 0.0));
    format!("M{tail}L{tip}M{}L{tip}L{}", at(end + 7.0, 3.5), at(end + 7.0, -3.5))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(label: &str, state: &'static str, tone: Tone) -> GraphNode {
        GraphNode { label: label.to_owned(), state, tone }
    }

    #[test]
    fn a_large_graph_keeps_its_marked_nodes_and_says_what_it_left_out() {
        let mut nodes = vec![node("Quay", "note", Tone::Neutral); 1000];
        nodes[999] = node("Sunken <Bell>", "missing", Tone::Bad);
        let chain: Vec<Edge> = (1..1000).map(|to| (to - 1, to)).collect();
        let page = figure("Links", &nodes, &chain).into_string();
        assert!(page.contains(r#"<text>Sunken &lt;Bell&gt;</text>"#));
        assert!(page.contains("Only 80 of 1000 are drawn") && !page.contains("not drawn"));
    }

    #[test]
    fn every_marked_node_is_named_however_many_there_are() {
        let nodes: Vec<_> =
            (0..500).map(|n| node(&format!("Wreck {n}"), "missing", Tone::Bad)).collect();
        let chain: Vec<Edge> = (1..500).map(|to| (to - 1, to)).collect();
        let page = figure("Links", &nodes, &chain).into_string();
        assert!(nodes.iter().all(|node| page.contains(&format!("{}</li>", node.label))));
        assert!(page.contains("Marked, and not drawn"));
    }

    #[test]
    fn a_node_that_links_only_to_itself_is_listed_apart() {
        let page = figure("Links", &[node("Buoy", "orphan", Tone::Doubtful)], &[(0, 0)]);
        assert!(page.0.contains("Connected to nothing") && !page.0.contains("<svg"));
    }
}

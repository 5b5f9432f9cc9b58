//! Finding the parts of an SVG that would show in a browser, but that are not drawn here.
//!
//! Whether an element shows depends on style sheets, its ancestors and what refers to it. So each
//! one is turned into a path of a telltale length, and the renderer says which of those it keeps.

use anyhow::{Result, bail};
use resvg::usvg::{Group, Node, roxmltree};

const SVG: &str = "http://www.w3.org/2000/svg";

/// A kind of element that is not drawn.
struct Undrawn {
    tag: &'static str,
    /// The length of the path that stands in for it.
    length: f32,
    refusal: &'static str,
}

const UNDRAWN: [Undrawn; 3] = [
    Undrawn {
        tag: "text",
        length: 77_001.5,
        refusal: "the SVG has <text>: convert it to paths first",
    },
    Undrawn {
        tag: "foreignObject",
        length: 77_002.5,
        refusal: "the SVG has text in a <foreignObject>: convert it to paths first",
    },
    Undrawn {
        tag: "image",
        length: 77_003.5,
        refusal: "the SVG has an <image>, which is not read: export it as a PNG",
    },
];

/// The document with a stand-in for each such element that has content; or `None` if there is none.
pub(super) fn with_stand_ins(document: &roxmltree::Document<'_>) -> Option<String> {
    let text = document.input_text();
    let mut edits = Vec::new();
    for node in document
        .descendants()
        .filter(|node| node.tag_name().namespace().is_none_or(|space| space == SVG))
    {
        let Some(kind) = UNDRAWN.iter().find(|kind| node.tag_name().name() == kind.tag) else {
            continue;
        };
        let has_words = node.descendants().any(|inner| {
            inner.is_text() && inner.text().is_some_and(|words| !words.trim().is_empty())
        });
        if !has_words && kind.tag != "image" {
            continue;
        }
        let start = node.range().start;
        let element = &text[node.range()];
        // Only text takes its paint from `fill`, which exporters often set to none on the root.
        let paint =
            if kind.tag == "text" || node.has_attribute("fill") { "" } else { " fill='red'" };
        edits.push((
            start + element.find(kind.tag)?,
            kind.tag,
            format!("path d='M0 0h{}v1z'{paint}", kind.length),
        ));
        if !element.ends_with("/>") {
            edits.push((start + element.rfind(kind.tag)?, kind.tag, "path".to_owned()));
        }
    }
    edits.sort();
    // An element that comes from an entity is met once for each use of that.
    edits.dedup();
    let mut probed = String::new();
    let mut copied = 0;
    for (at, old, new) in edits {
        probed.extend([&text[copied..at], &new]);
        copied = at + old.len();
    }
    (copied > 0).then(|| probed + &text[copied..])
}

/// Fails if a stand-in shows within a group.
pub(super) fn check(group: &Group) -> Result<()> {
    if group.opacity().get() == 0.0 {
        return Ok(());
    }
    for node in group.children() {
        let mut failure = None;
        // These are its clips, its masks and its patterns.
        node.subroots(|root| failure = failure.take().or_else(|| check(root).err()));
        failure.map_or(Ok(()), Err)?;
        match node {
            Node::Group(inner) => check(inner)?,
            Node::Path(path) if path.is_visible() => {
                let is_filled = path.fill().is_some_and(|fill| fill.opacity().get() > 0.0);
                let stands_for =
                    UNDRAWN.iter().find(|kind| kind.length == path.data().bounds().width());
                if let Some(kind) = stands_for.filter(|_| is_filled || path.stroke().is_some()) {
                    bail!(kind.refusal);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

//! Joining the polygons of neighbouring tiles, where their edges meet and cancel.

use alloc::{vec, vec::Vec};

use super::{GridPoint, MOST_CORNERS, Tile};

/// An edge that lies along the side of a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderEdge {
    /// Its two ends, the lesser first.
    ends: [GridPoint; 2],
    is_reversed: bool,
    /// Its number among all such edges, which are counted round one polygon after another.
    number: u32,
}

/// Where a [`BorderEdge`] starts: its polygon, and the index of its corner.
#[derive(Clone, Copy)]
struct Start {
    polygon: u32,
    corner: u32,
}

/// Visits the polygons of some merged tiles, joined as far as the limit on their corners allows.
pub(super) fn stitch<E>(
    tiles: &[Tile],
    side: i32,
    visit: &mut dyn FnMut(&[GridPoint]) -> Result<(), E>,
) -> Result<(), E> {
    let mut polygons = Vec::new();
    let mut edges = Vec::new();
    let mut starts = Vec::new();
    for polygon in tiles.iter().flat_map(Tile::polygons) {
        let before = edges.len();
        for (corner, &from) in polygon
            .iter()
            .enumerate()
            .filter(|(_, at)| at.iter().any(|value| value & (side - 1) == 0))
        {
            let to = polygon[(corner + 1) % polygon.len()];
            if (0..2).any(|axis| from[axis] == to[axis] && from[axis] & (side - 1) == 0) {
                let number = edges.len() as u32;
                edges.push(BorderEdge {
                    ends: [from.min(to), from.max(to)],
                    is_reversed: to < from,
                    number,
                });
                starts.push(Start { polygon: polygons.len() as u32, corner: corner as u32 });
            }
        }
        if edges.len() == before {
            visit(polygon)?;
        } else {
            polygons.push(polygon);
        }
    }
    let partners = pair(edges, &starts, &polygons);
    // The first of each polygon's edges, which follows its last.
    let mut firsts = vec![0; polygons.len()];
    starts
        .iter()
        .enumerate()
        .rev()
        .for_each(|(number, start)| firsts[start.polygon as usize] = number);

    let mut is_passed = vec![false; starts.len()];
    let mut joined = Vec::new();
    for mut number in 0..starts.len() {
        joined.clear();
        // Each turn goes from the end of one edge to the start of the next, and then over to its partner.
        while !core::mem::replace(&mut is_passed[number], true) {
            let own = starts[number].polygon;
            let is_last = starts.get(number + 1).is_none_or(|next| next.polygon != own);
            let polygon = polygons[own as usize];
            let next = if is_last { firsts[own as usize] } else { number + 1 };
            let (from, to) = (starts[number].corner as usize + 1, starts[next].corner as usize);
            // A partner ends where the edge starts, so that corner is left to the next turn.
            let end = to + usize::from(partners[next].is_none());
            if is_last {
                joined.extend(polygon[from..].iter().chain(&polygon[..end]));
            } else {
                joined.extend(&polygon[from..end]);
            }
            number = partners[next].map_or(next, |partner| partner as usize);
        }
        if joined.len() > 2 {
            visit(&joined)?;
        }
    }
    Ok(())
}

/// For each edge, the one that cancels it, if any does and their polygons may be joined.
fn pair(
    mut edges: Vec<BorderEdge>,
    starts: &[Start],
    polygons: &[&[GridPoint]],
) -> Vec<Option<u32>> {
    edges.sort_unstable();
    let mut pairs = Vec::new();
    for same in edges.chunk_by(|a, b| a.ends == b.ends) {
        if let [a, b] = same
            && a.is_reversed != b.is_reversed
        {
            let line = a.ends[0][usize::from(a.ends[0][0] != a.ends[1][0])];
            pairs.push((line.trailing_zeros(), [a.number, b.number]));
        }
    }
    // Tiles are joined two by two, and then the blocks two by two, so that what is left apart is compact.
    pairs.sort_by_key(|pair| pair.0);
    // A disjoint-set forest of the polygons, with the corners of each set at its root.
    let mut parents: Vec<usize> = (0..polygons.len()).collect();
    let mut corners: Vec<usize> = polygons.iter().map(|polygon| polygon.len()).collect();
    let mut partners = vec![None; starts.len()];
    for (_, [a, b]) in pairs {
        let [one, other] = [a, b].map(|edge| {
            let mut set = starts[edge as usize].polygon as usize;
            while parents[set] != set {
                parents[set] = parents[parents[set]];
                set = parents[set];
            }
            set
        });
        if one != other {
            if corners[one] + corners[other] > MOST_CORNERS {
                continue;
            }
            parents[other] = one;
            corners[one] += corners[other];
        }
        partners[a as usize] = Some(b);
        partners[b as usize] = Some(a);
    }
    partners
}

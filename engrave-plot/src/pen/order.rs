//! The order that a plotter draws passes in.

use alloc::vec::Vec;

use engrave_ribbon::Point;
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// A greedy nearest-neighbour tour: goes each time to the nearest end of a pass that is left, starting from the origin. The pen
/// stays down if that is within `reach`.
pub(super) fn order(mut passes: Vec<Vec<Point>>, reach: f32) -> Vec<Vec<Point>> {
    let end = |pass: &[Point], index: usize, is_last: bool| {
        let at = pass[if is_last { pass.len() - 1 } else { 0 }];
        GeomWithData::new([f64::from(at.x), f64::from(at.y)], (index, is_last))
    };
    let ends = passes
        .iter()
        .enumerate()
        .flat_map(|(index, pass)| [false, true].map(|is_last| end(pass, index, is_last)));
    let mut left = RTree::bulk_load(ends.collect());
    let mut ordered = Vec::<Vec<Point>>::new();
    let mut pen = Point::ZERO;
    while let Some(nearest) = left.pop_nearest_neighbor(&[f64::from(pen.x), f64::from(pen.y)]) {
        let (index, is_last) = nearest.data;
        let mut pass = core::mem::take(&mut passes[index]);
        left.remove(&end(&pass, index, !is_last));
        if is_last {
            pass.reverse();
        }
        let gap = (pass[0] - core::mem::replace(&mut pen, pass[pass.len() - 1])).length();
        match ordered.last_mut() {
            Some(last) if gap <= reach => last.append(&mut pass),
            _ => ordered.push(pass),
        }
    }
    ordered
}

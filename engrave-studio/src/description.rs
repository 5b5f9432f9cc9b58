//! What the page is told of a proof and of a photo.

use engrave_ascii::{Grid, Style};
use engrave_core::{Colour, Pixels, Window};
use engrave_project::engrave_analysis::{Owner, is_cut_out};
use engrave_project::engrave_io::{Rect, engrave_ribbon::Affine};
use engrave_project::{Analysis, Characters, LineProof};
use serde_json::{Value, json};

/// A colour as CSS.
pub(crate) fn hex(Colour(rgba): Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(rgba))
}

/// A box's left, top, width and height.
fn sides(bounds: Rect) -> [f32; 4] {
    [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]
}

/// The heads in a photo, from the left, and whether it has a subject.
pub(crate) fn of_findings(photo: Pixels<'_>, analysis: &Analysis) -> Value {
    let heads = analysis.heads().into_iter().map(|head| {
        json!({ "box": sides(head.bounds), "isAnimal": matches!(head.owner, Owner::Animal(_)) })
    });
    json!({ "heads": heads.collect::<Value>(), "hasSubject": analysis.subject.is_some() || is_cut_out(photo) })
}

/// A proof in lines. Its lengths are measured from the corner of its sheet.
pub(crate) fn of_lines(
    LineProof { proof, pitch, photo, pivot, picture, table, .. }: &LineProof,
) -> Value {
    let to_sheet = Affine::translate(-proof.media.min);
    let photo = photo.map(|(place, cut)| {
        let Affine { x, y, origin } = place.then(to_sheet);
        json!({ "matrix": [x.x, x.y, y.x, y.y, origin.x, origin.y], "isDrawn": cut.is_drawn() })
    });
    let picture = picture.map(|picture| {
        json!({ "box": sides(to_sheet.bounds_of(picture.bounds)), "isOval": picture.medium.is_oval })
    });
    let pivot = pivot.map(|(at, travel)| {
        json!({ "at": <[f32; 2]>::from(to_sheet.apply(at)), "travel": sides(to_sheet.bounds_of(travel)) })
    });
    let plot = proof.report.map(|report| {
        json!({ "time": report.time.to_string(), "lifts": report.lifts, "length": report.ink, "isBurn": report.is_burn })
    });
    let table = table.as_ref().map(|table| {
        json!({ "rows": table.rows, "filled": table.filled, "unused": table.unused, "hidden": table.hidden })
    });
    let size = <[f32; 2]>::from(proof.media.size());
    json!({ "size": size, "pitch": pitch, "photo": photo, "pivot": pivot, "picture": picture, "plot": plot, "table": table })
}

/// A proof in characters, of a photo that has this width and height.
pub(crate) fn of_characters(
    Characters { ascii, ink, paper, .. }: &Characters,
    photo: [usize; 2],
) -> Value {
    let grid = ascii.grid();
    let band = |style: Style| {
        let row = |row| {
            ascii
                .row(row)
                .map(|mark| if mark.style == style { mark.character } else { ' ' })
                .collect::<String>()
        };
        json!({ "opacity": style.opacity(), "rows": (0..grid.rows).map(row).collect::<Vec<_>>() })
    };
    let characters = json!({ "ink": hex(*ink), "paper": hex(*paper), "columns": grid.columns, "bands": ([Style::Faint, Style::Middle, Style::Strong].map(band)) });
    let [width, height] = grid.extent().map(|side| side * Grid::CELL_WIDTH);
    let Window { origin, size } = grid.window;
    let [across, down] = [width / size[0], height / size[1]];
    let matrix = [
        photo[0] as f32 * across,
        0.0,
        0.0,
        photo[1] as f32 * down,
        -origin[0] * across,
        -origin[1] * down,
    ];
    json!({
        "size": [width, height],
        "pitch": Grid::CELL_WIDTH,
        "photo": { "matrix": matrix, "isDrawn": false },
        "picture": { "box": [0.0, 0.0, width, height], "isOval": false },
        "characters": characters,
    })
}

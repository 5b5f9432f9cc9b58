//! DXF of release 2000, in millimetres, with a layer for each ink.

use std::fmt::Display;
use std::io::{self, Write};

use engrave_core::Colour;
use engrave_ribbon::Point;

use super::Export;
use super::bed::{Bed, Decimal};
use crate::WriteError;

/// The colours that every program gives the same numbers, from 1. The last is black on white, and white on black.
const INDEXED: [[u8; 3]; 7] =
    [[255, 0, 0], [255, 255, 0], [0, 255, 0], [0, 255, 255], [0, 0, 255], [255, 0, 255], [0, 0, 0]];
const SPACES: [&str; 2] = ["*Model_Space", "*Paper_Space"];

/// A group code and its value.
type Group<'a> = (u16, &'a dyn Display);

/// Writes groups.
struct Groups<'a> {
    out: &'a mut dyn Write,
    /// The last handle that was given out.
    handle: u32,
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    let merged = export.plot.is_none().then(|| export.merged(false)).transpose()?;
    let inks = export.drawing.inks.iter().map(|ink| (ink.name(), ink.colour));
    let layers = layers(
        inks.chain(export.boxes.guides.iter().map(|guide| (guide.name, Colour(guide.colour)))),
    );
    let bed = Bed::upright(export.boxes.media);
    let size = bed.place(Point::new(export.boxes.media.max.x, export.boxes.media.min.y));
    let mut file = Groups { out, handle: 0 };
    file.header(size)?;
    let model = file.tables(&layers, size)?;

    file.put(&[(0, &"SECTION"), (2, &"ENTITIES")])?;
    for (merged, ink) in
        merged.iter().flat_map(|merged| merged.inks().map(move |ink| (merged, ink)))
    {
        merged.polygons(ink, |polygon| {
            let places = polygon
                .iter()
                .map(|corner| Point::from(corner.map(|steps| steps as f32)) * export.drawing.grid);
            file.polyline(
                model,
                &layers[usize::from(ink.0)].0,
                true,
                places.map(|at| bed.place(at)),
            )
        })?;
    }
    for strokes in export.strokes() {
        for path in strokes.paths {
            let is_closed = path.len() > 3 && path.first() == path.last();
            let places = path[usize::from(is_closed)..].iter().map(|&at| bed.place(at));
            file.polyline(model, &layers[strokes.number - 1].0, is_closed, places)?;
        }
    }
    file.put(&[(0, &"ENDSEC"), (0, &"SECTION"), (2, &"OBJECTS")])?;
    let root = file.object(
        "DICTIONARY",
        0,
        &[(100, &"AcDbDictionary"), (3, &"ACAD_GROUP"), (350, &format!("{:X}", file.handle + 2))],
    )?;
    file.object("DICTIONARY", root, &[(100, &"AcDbDictionary")])?;
    Ok(file.put(&[(0, &"ENDSEC"), (0, &"EOF")])?)
}

/// A name and a number of colour for each layer. Laser software tells layers apart by colour, so each takes the
/// nearest that is still free, from the last layer to the first.
fn layers<'a>(all: impl Iterator<Item = (&'a str, Colour)>) -> Vec<(String, usize)> {
    let all: Vec<_> = all.collect();
    let mut layers: Vec<(String, usize)> = Vec::new();
    for (index, (name, Colour(rgba))) in all.into_iter().enumerate().rev() {
        let cost = |number: &usize| {
            let distance: u32 = INDEXED[number - 1]
                .iter()
                .zip(rgba)
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum();
            (layers.iter().any(|layer| layer.1 == *number), distance)
        };
        let mut label = format!("{} ", index + 1);
        for unit in name.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii_alphanumeric() || b" -_.#".contains(&byte) => {
                    label.push(byte.into());
                }
                Ok(..128) => label.push('_'),
                _ => label += &format!("\\U+{unit:04X}"),
            }
        }
        layers.push((label, (1..=INDEXED.len()).min_by_key(cost).unwrap_or(INDEXED.len())));
    }
    layers.reverse();
    layers
}

impl Groups<'_> {
    fn put(&mut self, groups: &[Group<'_>]) -> io::Result<()> {
        groups.iter().try_for_each(|(code, value)| writeln!(self.out, "{code:>3}\n{value}"))
    }

    /// Writes an object with a new handle, and returns the handle.
    fn object(&mut self, kind: &str, owner: u32, groups: &[Group<'_>]) -> io::Result<u32> {
        self.handle += 1;
        // A dimension style alone has its handle under another code.
        let code = if kind == "DIMSTYLE" { 105 } else { 5 };
        writeln!(self.out, "  0\n{kind}\n{code:>3}\n{:X}\n330\n{owner:X}", self.handle)?;
        self.put(groups).map(|()| self.handle)
    }

    fn header(&mut self, size: Point) -> io::Result<()> {
        let (width, height) = (Decimal(size.x), Decimal(size.y));
        self.put(&[
            (0, &"SECTION"),
            (2, &"HEADER"),
            (9, &"$ACADVER"),
            (1, &"AC1015"),
            (9, &"$HANDSEED"),
            (5, &"7FFFFFFF"),
        ])?;
        self.put(&[
            (9, &"$DWGCODEPAGE"),
            (3, &"ANSI_1252"),
            (9, &"$INSUNITS"),
            (70, &4),
            (9, &"$MEASUREMENT"),
            (70, &1),
        ])?;
        self.put(&[
            (9, &"$EXTMIN"),
            (10, &0),
            (20, &0),
            (30, &0),
            (9, &"$EXTMAX"),
            (10, &width),
            (20, &height),
            (30, &0),
        ])?;
        self.put(&[
            (9, &"$LIMMIN"),
            (10, &0),
            (20, &0),
            (9, &"$LIMMAX"),
            (10, &width),
            (20, &height),
        ])?;
        self.put(&[(0, &"ENDSEC"), (0, &"SECTION"), (2, &"CLASSES"), (0, &"ENDSEC")])
    }

    /// Writes a table of records, each with a name and more groups. Returns the handle of the first.
    fn table(
        &mut self,
        [kind, class]: [&str; 2],
        records: &[(&str, Vec<Group<'_>>)],
    ) -> io::Result<u32> {
        self.handle += 1;
        let table = self.handle;
        self.put(&[
            (0, &"TABLE"),
            (2, &kind),
            (5, &format!("{table:X}")),
            (330, &0),
            (100, &"AcDbSymbolTable"),
            (70, &records.len()),
        ])?;
        if kind == "DIMSTYLE" {
            self.put(&[(100, &"AcDbDimStyleTable")])?;
        }
        for (name, groups) in records {
            self.object(
                kind,
                table,
                &[
                    (100, &"AcDbSymbolTableRecord"),
                    (100, &format!("AcDb{class}TableRecord")),
                    (2, name),
                ],
            )?;
            self.put(groups)?;
        }
        self.put(&[(0, &"ENDTAB")]).map(|()| table + 1)
    }

    /// Writes the table of viewports, whose one view looks straight down at the whole page.
    fn viewports(&mut self, page: Point) -> io::Result<()> {
        let [middle_x, middle_y] = [page.x, page.y].map(|side| Decimal(0.5 * side));
        let height = Decimal(page.y);
        let aspect_ratio = Decimal(page.x / page.y);
        let window: [Group<'_>; 5] = [(70, &0), (10, &0), (20, &0), (11, &1), (21, &1)];
        let middle: [Group<'_>; 2] = [(12, &middle_x), (22, &middle_y)];
        let direction: [Group<'_>; 3] = [(16, &0), (26, &0), (36, &1)];
        let extent: [Group<'_>; 2] = [(40, &height), (41, &aspect_ratio)];
        let groups = [&window[..], &middle, &direction, &extent].concat();
        self.table(["VPORT", "Viewport"], &[("*ACTIVE", groups)]).map(drop)
    }

    /// Writes every table and block that the release asks for. Returns the handle of the model space.
    fn tables(&mut self, layers: &[(String, usize)], page: Point) -> io::Result<u32> {
        self.put(&[(0, &"SECTION"), (2, &"TABLES")])?;
        self.viewports(page)?;
        let solid =
            |name| (name, vec![(70, &0 as &dyn Display), (3, &""), (72, &65), (73, &0), (40, &0)]);
        self.table(["LTYPE", "Linetype"], &["ByBlock", "ByLayer", "Continuous"].map(solid))?;
        let all = [("0", &7)]
            .into_iter()
            .chain(layers.iter().map(|(name, colour)| (name.as_str(), colour)));
        let records = all.map(|(name, colour)| {
            (name, vec![(70, &0 as &dyn Display), (62, colour), (6, &"Continuous"), (390, &0)])
        });
        self.table(["LAYER", "Layer"], &records.collect::<Vec<_>>())?;
        self.table(
            ["STYLE", "TextStyle"],
            &[("Standard", vec![(70, &0), (40, &0), (41, &1), (3, &"txt")])],
        )?;
        self.table(["VIEW", ""], &[])?;
        self.table(["UCS", ""], &[])?;
        self.table(["APPID", "RegApp"], &[("ACAD", vec![(70, &0)])])?;
        self.table(["DIMSTYLE", "DimStyle"], &[("STANDARD", vec![(70, &0)])])?;
        let model =
            self.table(["BLOCK_RECORD", "Block"], &SPACES.map(|name| (name, Vec::new())))?;
        self.put(&[(0, &"ENDSEC"), (0, &"SECTION"), (2, &"BLOCKS")])?;
        for (record, name) in (model..).zip(SPACES) {
            self.object(
                "BLOCK",
                record,
                &[(100, &"AcDbEntity"), (8, &0), (100, &"AcDbBlockBegin"), (2, &name), (70, &0)],
            )?;
            self.put(&[(10, &0), (20, &0), (30, &0), (3, &name), (1, &"")])?;
            self.object(
                "ENDBLK",
                record,
                &[(100, &"AcDbEntity"), (8, &0), (100, &"AcDbBlockEnd")],
            )?;
        }
        self.put(&[(0, &"ENDSEC")]).map(|()| model)
    }

    fn polyline(
        &mut self,
        owner: u32,
        layer: &str,
        is_closed: bool,
        mut places: impl ExactSizeIterator<Item = Point>,
    ) -> io::Result<()> {
        let groups: [Group<'_>; 5] = [
            (100, &"AcDbEntity"),
            (8, &layer),
            (100, &"AcDbPolyline"),
            (90, &places.len()),
            (70, &u8::from(is_closed)),
        ];
        self.object("LWPOLYLINE", owner, &groups)?;
        places
            .try_for_each(|at| writeln!(self.out, " 10\n{}\n 20\n{}", Decimal(at.x), Decimal(at.y)))
    }
}

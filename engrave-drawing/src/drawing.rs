//! The drawing and its inks.

use alloc::{string::String, vec, vec::Vec};

use engrave_core::NamedInk;
use engrave_plot::{InkLayer, Page, Svg};
use engrave_ribbon::{Affine, AnySink, Error, Ink, Point, Polygons, Rect};

use crate::{Content, Edge, Flattened, Item, Note, Words};

/// A finished picture. Lengths are CSS pixels, with y down.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The page's width and height.
    pub size: Point,
    /// The step that its outlines can be rounded to with no visible loss.
    pub grid: f32,
    /// What it shows, for assistive technology.
    pub title: Option<String>,
    /// Its inks, in the order that they are printed. An [`Ink`] is a place in this list.
    pub inks: Vec<NamedInk>,
    /// Its items, from the back to the front.
    pub items: Vec<Item>,
    /// Where the picture ends, for an [outline](Self::outline).
    pub edge: Edge,
    /// The silhouette of its subject, if that is known.
    pub subject: Polygons,
    /// The part that keeps its tone when a plot is lightened to save time, such as a sitter's skin and hair.
    pub likeness: Polygons,
    /// Whether its lines of even width may be written as strokes, which makes a far smaller file than their merged
    /// outlines do. A laser's file always has their outlines.
    pub keeps_strokes: bool,
    /// Whether the clearances in each of its [`items`](Self::items) act only within that item. A writer may then work each out by itself.
    pub has_separate_items: bool,
    /// What its letters spell.
    pub words: Vec<Words>,
    /// What was assumed, changed or left out as it was cut.
    pub notes: Vec<Note>,
}

impl Drawing {
    /// An empty page with one ink, which may be given as a [`Colour`](crate::Colour).
    pub fn new(size: impl Into<Point>, grid: f32, ink: impl Into<NamedInk>) -> Self {
        let size = size.into();
        let inks = vec![ink.into()];
        Self {
            size,
            grid,
            title: None,
            inks,
            items: Vec::new(),
            edge: Edge::Box,
            subject: Vec::new(),
            likeness: Vec::new(),
            keeps_strokes: false,
            has_separate_items: false,
            words: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds an item in front of the rest.
    #[must_use]
    pub fn with_item(mut self, item: Item) -> Self {
        self.items.push(item);
        self
    }

    /// Sets the [`title`](Self::title). Any text is safe.
    #[must_use]
    pub fn with_title(self, title: Option<&str>) -> Self {
        Self { title: title.map(Into::into), ..self }
    }

    /// The number of an ink, which is added if the drawing does not have it yet.
    pub fn add_ink(&mut self, ink: NamedInk) -> Result<Ink, Error> {
        let known = self.inks.iter().position(|known| *known == ink);
        let index = u8::try_from(known.unwrap_or(self.inks.len())).or(Err(Error::TooManyInks))?;
        if known.is_none() {
            self.inks.push(ink);
        }
        Ok(Ink(index))
    }

    /// Sets another drawing in front of this one's items, moved by `transform`, and takes on its inks, its notes,
    /// its words and its likeness.
    ///
    /// It becomes a group that is clipped to its own page. Change that item to give it another clip
    /// or a clearance.
    pub fn place(&mut self, other: Self, transform: Affine) -> Result<&mut Item, Error> {
        let inks = other.inks.iter().map(|&ink| self.add_ink(ink));
        let inks = inks.collect::<Result<Vec<_>, _>>()?;
        let page = vec![Rect::of_size(other.size).corners().to_vec()];
        let mut group =
            Item::group(other.items).with_ink(Ink::MAIN).with_transform(transform).with_clip(page);
        renumber_inks(&mut group, &inks)?;
        self.grid = self.grid.min(other.grid * transform.mean_scale());
        self.notes.extend(other.notes);
        self.words.extend(other.words.iter().map(|words| words.transformed(transform)));
        self.likeness.extend(transform.apply_to_polygons(&other.likeness));
        let index = self.items.len();
        self.items.push(group);
        Ok(&mut self.items[index])
    }

    /// This picture on a page of another size: as large as fits, and in the middle.
    pub fn fitted(mut self, size: Point) -> Result<Self, Error> {
        if size == self.size {
            return Ok(self);
        }
        let scale = (size.x / self.size.x).min(size.y / self.size.y);
        let transform =
            Affine::scale(scale).then(Affine::translate((size - self.size * scale) * 0.5));
        let mut page = Self {
            title: self.title.take(),
            inks: Vec::new(),
            edge: self.edge,
            subject: transform.apply_to_polygons(&self.subject),
            keeps_strokes: self.keeps_strokes,
            ..Self::new(size, self.grid * scale, NamedInk::BLACK)
        };
        page.place(self, transform)?;
        Ok(page)
    }

    /// The RGBA of each ink, as a [`Page`] takes them.
    pub fn colours(&self) -> Vec<[u8; 4]> {
        self.inks.iter().map(|ink| ink.colour.0).collect()
    }

    /// The layer of each ink, as a [`Page`] takes them.
    pub fn layers(&self) -> Vec<InkLayer<'_>> {
        self.inks.iter().map(|ink| InkLayer { name: ink.name(), is_dye: ink.is_dye }).collect()
    }

    /// Its page, with no paper, given its [`colours`](Self::colours).
    pub fn page<'a>(&'a self, colours: &'a [[u8; 4]]) -> Page<'a> {
        let mut page = Page::new(self.size, self.grid).with_inks(colours);
        page.title = self.title.as_deref();
        page
    }

    /// Emits every stroke and shape that shows, one ink after another. Strokes may run past the page.
    pub fn trace(&self, sink: AnySink<'_>) -> Result<(), Error> {
        Flattened::new(self)?.parts().try_for_each(|part| part.trace(sink))
    }

    /// An SVG document of it, on no paper. `engrave-io` writes files for print, pens and lasers.
    pub fn to_svg(&self) -> Result<String, Error> {
        let colours = self.colours();
        let layers = self.layers();
        let mut page = self.page(&colours);
        if layers.len() > 1 {
            page.layers = &layers;
        }
        let mut svg = Svg::new(String::new(), page)?;
        self.trace(&mut svg)?;
        svg.finish()
    }
}

/// Gives an item, and all within it, new inks. The new number of ink `n` is `inks[n]`.
fn renumber_inks(item: &mut Item, inks: &[Ink]) -> Result<(), Error> {
    if let Some(ink) = &mut item.ink {
        *ink = *inks.get(usize::from(ink.0)).ok_or(Error::UnknownInk(*ink))?;
    }
    match &mut item.content {
        Content::Group(items) => items.iter_mut().try_for_each(|item| renumber_inks(item, inks)),
        #[cfg(target_has_atomic = "ptr")]
        Content::Shared(shared) => shared.renumber_inks(inks),
        _ => Ok(()),
    }
}

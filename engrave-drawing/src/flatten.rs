//! A drawing's tree of items as a flat list, with its clips and clearances in units of the page.

use alloc::vec::Vec;

use engrave_ribbon::{
    Affine, AnySink, ClipStrokes, Error, Ink, Point, PolygonBuilder, Polygons, Rect, Region,
    Ribbons, Side, StrokeSink, Transformed, boolean,
};

use crate::{Content, Drawing, Item};

/// A shape on the page, as polygons to clip shapes by, and as a region to clip lines by.
#[derive(Debug)]
struct Area {
    polygons: Polygons,
    region: Region,
}

impl Area {
    fn new(polygons: Polygons) -> Self {
        Self { region: Region::new(&polygons), polygons }
    }
}

/// What an item takes from the groups that hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) ink: Ink,
    /// From its units to the page's.
    pub(crate) transform: Affine,
    /// Which of the clips is the intersection of all of theirs.
    clip: Option<usize>,
}

/// An item that is not a group.
#[derive(Debug)]
pub(crate) struct Leaf<'a> {
    pub(crate) content: &'a Content,
    pub(crate) placement: Placement,
    /// The clearings from this one on belong to items in front of it.
    first_clearing: usize,
}

/// A [`Drawing`] that is ready to be read, in [`Part`]s that can be traced on different threads.
#[derive(Debug)]
pub struct Flattened<'a> {
    /// By ink, and within an ink from the back to the front.
    pub(crate) leaves: Vec<Leaf<'a>>,
    clips: Vec<Area>,
    /// What each item that has a clearance clears, from the back to the front.
    clearings: Vec<Area>,
    grid: f32,
}

/// Some marks of one item of a drawing.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    all: &'a Flattened<'a>,
    leaf: &'a Leaf<'a>,
    index: usize,
}

impl<'a> Flattened<'a> {
    /// Resolves the groups, the clips and the clearances. Fails if an item has an ink that the
    /// drawing lacks, or a transform, a clip or a clearance that is not finite.
    pub fn new(drawing: &'a Drawing) -> Result<Self, Error> {
        let mut all = Self {
            leaves: Vec::new(),
            clips: Vec::new(),
            clearings: Vec::new(),
            grid: drawing.grid,
        };
        let page = Placement { ink: Ink::MAIN, transform: Affine::IDENTITY, clip: None };
        drawing.items.iter().try_for_each(|item| all.add(item, page))?;
        all.leaves.sort_by_key(|leaf| leaf.placement.ink);
        match all.leaves.last().map(|leaf| leaf.placement.ink) {
            Some(ink) if usize::from(ink.0) >= drawing.inks.len() => Err(Error::UnknownInk(ink)),
            _ => Ok(all),
        }
    }

    /// The parts, in the order to draw them.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        self.leaves.iter().flat_map(|leaf| self.parts_of(leaf))
    }

    pub(crate) fn parts_of<'s>(
        &'s self,
        leaf: &'s Leaf<'s>,
    ) -> impl Iterator<Item = Part<'s>> + Clone {
        (0..count_parts(leaf.content)).map(move |index| Part { all: self, leaf, index })
    }

    fn add(&mut self, item: &'a Item, outer: Placement) -> Result<(), Error> {
        let transform = item.transform.then(outer.transform);
        let sum = transform.determinant() + transform.origin.x + transform.origin.y;
        if !(sum + item.clearance.unwrap_or(0.0)).is_finite() {
            return Err(Error::OutOfRange);
        }
        let mut placement = Placement { ink: item.ink.unwrap_or(outer.ink), transform, ..outer };
        if let Some(clip) = &item.clip {
            let clip = self.within(outer.clip, &transform.apply_to_polygons(clip))?;
            placement.clip = Some(self.clips.len());
            self.clips.push(Area::new(clip));
        }
        if let Some(clearance) = item.clearance {
            let mut footprint = PolygonBuilder::default();
            self.add_footprint(item, outer.transform, &mut footprint)?;
            let cleared = boolean::offset(&footprint.polygons, clearance * transform.mean_scale())?;
            self.clearings.push(Area::new(self.within(outer.clip, &cleared)?));
        }
        match &item.content {
            Content::Group(items) => {
                return items.iter().try_for_each(|item| self.add(item, placement));
            }
            content => {
                self.leaves.push(Leaf { content, placement, first_clearing: self.clearings.len() });
            }
        }
        Ok(())
    }

    /// Adds what an item stands on: its clip, or else its marks. `outer` leads from its holder to the page.
    fn add_footprint(
        &self,
        item: &Item,
        outer: Affine,
        out: &mut PolygonBuilder,
    ) -> Result<(), Error> {
        let transform = item.transform.then(outer);
        match (&item.clip, &item.content) {
            (Some(shape), _) | (None, Content::Shape(shape)) => {
                out.polygons.extend(boolean::union(&transform.apply_to_polygons(shape))?);
                Ok(())
            }
            (None, Content::Group(items)) => {
                items.iter().try_for_each(|item| self.add_footprint(item, transform, out))
            }
            (None, content) => {
                let mut buffer = Vec::new();
                let mut sink =
                    Transformed::new(Ribbons::new(out, &mut buffer, self.grid), transform);
                (0..count_parts(content))
                    .try_for_each(|part| emit_strokes(content, part, &mut sink))
            }
        }
    }

    /// The part of a shape on the page that is inside one of the clips.
    fn within(&self, clip: Option<usize>, shape: &Polygons) -> Result<Polygons, Error> {
        match clip {
            Some(index) => boolean::intersection(shape, &self.clips[index].polygons),
            None => boolean::union(shape),
        }
    }

    /// Whether a clip or a clearing could hide any of a leaf.
    pub(crate) fn is_masked(&self, leaf: &Leaf<'_>) -> bool {
        leaf.placement.clip.is_some() || leaf.first_clearing < self.clearings.len()
    }

    /// What the leaf's clip and the clearings in front of it leave of a shape on the page.
    pub(crate) fn visible(&self, leaf: &Leaf<'_>, shape: &Polygons) -> Result<Polygons, Error> {
        let bounds = Rect::around(shape.iter().flatten().copied());
        let is_near = |area: &&Area| area.region.holds(bounds) != Some(false);
        let cleared: Polygons = self.clearings[leaf.first_clearing..]
            .iter()
            .filter(is_near)
            .flat_map(|area| area.polygons.iter().cloned())
            .collect();
        match leaf
            .placement
            .clip
            .filter(|&clip| self.clips[clip].region.holds(bounds) != Some(true))
        {
            None => boolean::difference(shape, &cleared),
            clip if cleared.is_empty() => self.within(clip, shape),
            clip => boolean::difference(&self.within(clip, shape)?, &cleared),
        }
    }
}

impl Part<'_> {
    /// The ink of all its marks.
    pub fn ink(&self) -> Ink {
        self.leaf.placement.ink
    }

    /// Emits those of its strokes or shapes that show, in units of the page.
    pub fn trace(&self, sink: AnySink<'_>) -> Result<(), Error> {
        let Self { all, leaf, index } = *self;
        let Placement { ink, transform, clip } = leaf.placement;
        if let Content::Shape(shape) = leaf.content {
            return sink.fill(ink, &all.visible(leaf, &transform.apply_to_polygons(shape))?);
        }
        let mut sink = Inked { sink, ink };
        if !all.is_masked(leaf) {
            return emit_strokes(leaf.content, index, &mut Transformed::new(sink, transform));
        }
        let clip = clip.map(|index| (&all.clips[index].region, Side::Inside));
        let clearings =
            all.clearings[leaf.first_clearing..].iter().map(|area| (&area.region, Side::Outside));
        let kept: Vec<_> = clip.into_iter().chain(clearings).collect();
        emit_strokes(
            leaf.content,
            index,
            &mut Transformed::new(ClipStrokes::new(&mut sink, &kept), transform),
        )
    }
}

fn count_parts(content: &Content) -> usize {
    if let Content::Lines(source) = content { source.parts() } else { 1 }
}

/// Emits one part of the strokes that some content holds itself, in its own units.
fn emit_strokes(
    content: &Content,
    part: usize,
    sink: &mut dyn StrokeSink<Error = Error>,
) -> Result<(), Error> {
    match content {
        Content::Strokes(strokes) => strokes
            .iter()
            .try_for_each(|stroke| sink.stroke(stroke.ink, stroke.closed, &stroke.points)),
        Content::Lines(source) => source.trace(part, sink),
        Content::Shape(_) | Content::Group(_) => Ok(()),
    }
}

/// A sink that gives every stroke one ink.
struct Inked<'a> {
    sink: AnySink<'a>,
    ink: Ink,
}

impl StrokeSink for Inked<'_> {
    type Error = Error;

    fn begin(&mut self, _: Ink, closed: bool) -> Result<(), Error> {
        self.sink.begin(self.ink, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.sink.point(at, width)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.sink.end()
    }
}

//! A drawing's tree of items as a flat list, with its clips and clearances in units of the page.

use alloc::{borrow::Cow, vec::Vec};
use core::ops::Range;

use engrave_ribbon::{
    Affine, AnySink, ClipStrokes, Error, Ink, Inked, PolygonBuilder, Polygons, Rect, Region,
    Ribbons, Side, StrokeSink, Transformed, boolean,
};

use crate::{Content, Drawing, Item};

/// A clearing is taken from a shape along with others only if it overlaps fewer of them than this. The edges of
/// overlapping clearings cross each other, and finding those crossings takes time that grows as their square.
const MOST_OVERLAPS: usize = 3;

/// A shape on the page, as polygons to clip shapes by, and as a region to clip lines by.
#[derive(Debug)]
struct PageShape {
    polygons: Polygons,
    region: Region,
}

impl PageShape {
    fn new(polygons: Polygons) -> Self {
        Self { region: Region::new(&polygons), polygons }
    }
}

/// What an item takes from the groups that hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    pub(crate) ink: Ink,
    /// From its units to the page's.
    pub(crate) transform: Affine,
    /// The index of the clip that is the intersection of all the groups' clips.
    clip: Option<usize>,
    /// Its own name, or else that of the nearest group that has one.
    name: Option<&'static str>,
}

/// An item that is not a group.
#[derive(Debug)]
pub(crate) struct Leaf<'a> {
    pub(crate) content: &'a Content,
    pub(crate) inherited: Inherited,
    /// The clearings of the items in front of it.
    clearings: Range<usize>,
}

/// A [`Drawing`] that is ready to be read, in [`Part`]s that can be traced on different threads.
#[derive(Debug)]
pub struct Flattened<'a> {
    /// By ink, and within an ink from the back to the front.
    pub(crate) leaves: Vec<Leaf<'a>>,
    clips: Vec<PageShape>,
    /// What each item that has a clearance clears, from the back to the front.
    clearings: Vec<PageShape>,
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
        let page =
            Inherited { ink: Ink::MAIN, transform: Affine::IDENTITY, clip: None, name: None };
        for item in &drawing.items {
            let first = all.leaves.len();
            all.add(item, page, &Ok)?;
            if drawing.has_separate_items {
                all.leaves[first..]
                    .iter_mut()
                    .for_each(|leaf| leaf.clearings.end = all.clearings.len());
            }
        }
        all.leaves
            .iter_mut()
            .for_each(|leaf| leaf.clearings.end = leaf.clearings.end.min(all.clearings.len()));
        all.leaves.sort_by_key(|leaf| leaf.inherited.ink);
        match all.leaves.last().map(|leaf| leaf.inherited.ink) {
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

    /// `number_of` gives the drawing's number for an ink of the item.
    fn add(
        &mut self,
        item: &'a Item,
        outer: Inherited,
        number_of: &dyn Fn(Ink) -> Result<Ink, Error>,
    ) -> Result<(), Error> {
        let transform = item.transform.then(outer.transform);
        let sum = transform.determinant() + transform.origin.x + transform.origin.y;
        if !(sum + item.clearance.unwrap_or(0.0)).is_finite() {
            return Err(Error::OutOfRange);
        }
        let ink = item.ink.map_or(Ok(outer.ink), number_of)?;
        let name = item.name.or(outer.name);
        let mut inherited = Inherited { ink, transform, name, ..outer };
        if let Some(clip) = &item.clip {
            let clip = self.within(outer.clip, &transform.apply_to_polygons(clip))?;
            inherited.clip = Some(self.clips.len());
            self.clips.push(PageShape::new(clip));
        }
        if let Some(clearance) = item.clearance {
            let mut footprint = PolygonBuilder::default();
            self.add_footprint(item, outer.transform, &mut footprint)?;
            let cleared = boolean::offset(&footprint.polygons, clearance * transform.mean_scale())?;
            self.clearings.push(PageShape::new(self.within(outer.clip, &cleared)?));
        }
        match &item.content {
            Content::Group(items) => {
                return items.iter().try_for_each(|item| self.add(item, inherited, number_of));
            }
            #[cfg(target_has_atomic = "ptr")]
            Content::Shared(shared) => {
                return self.add(shared.item(), inherited, &|ink| number_of(shared.ink(ink)?));
            }
            content => {
                self.leaves.push(Leaf {
                    content,
                    inherited,
                    clearings: self.clearings.len()..usize::MAX,
                });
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
            #[cfg(target_has_atomic = "ptr")]
            (None, Content::Shared(shared)) => self.add_footprint(shared.item(), transform, out),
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
        leaf.inherited.clip.is_some() || !leaf.clearings.is_empty()
    }

    /// The clearings in front of a leaf that reach its clip.
    fn clearings_over(&self, leaf: &Leaf<'_>) -> impl Iterator<Item = &PageShape> {
        let clip = leaf.inherited.clip.map(|index| self.clips[index].region.bounds());
        self.clearings[leaf.clearings.clone()]
            .iter()
            .filter(move |area| clip.is_none_or(|clip| clip.intersects(area.region.bounds())))
    }

    /// What the leaf's clip and the clearings in front of it leave of a shape on the page.
    ///
    /// Clearings that overlap are taken a few at a time. The first few leave little of a shape that lies under a pile
    /// of them, and most of the others do not reach what is left.
    pub(crate) fn visible(&self, leaf: &Leaf<'_>, shape: &Polygons) -> Result<Polygons, Error> {
        let bounds = Rect::around(shape.iter().flatten().copied());
        let clip =
            leaf.inherited.clip.filter(|&clip| self.clips[clip].region.holds(bounds) != Some(true));
        let mut left = match clip {
            Some(_) => Cow::Owned(self.within(clip, shape)?),
            None => Cow::Borrowed(shape),
        };
        let mut waiting: Vec<_> = self
            .clearings_over(leaf)
            .filter(|area| area.region.bounds().intersects(bounds))
            .collect();
        while !waiting.is_empty() {
            let cleared = take_batch(&mut waiting, &left);
            if !cleared.is_empty() {
                left = Cow::Owned(boolean::difference(&left, &cleared)?);
            }
        }
        match left {
            Cow::Owned(left) => Ok(left),
            Cow::Borrowed(whole) => boolean::union(whole),
        }
    }
}

/// The polygons of the first clearings that reach a shape and hardly overlap. It removes them from `waiting`, and also
/// removes any clearing that is found not to reach the shape.
fn take_batch(waiting: &mut Vec<&PageShape>, shape: &Polygons) -> Polygons {
    let parts: Vec<_> = shape.iter().map(|polygon| Rect::around(polygon.iter().copied())).collect();
    let mut taken = Vec::<Rect>::new();
    let mut polygons = Polygons::new();
    waiting.retain(|area| {
        let bounds = area.region.bounds();
        if taken.iter().filter(|other| other.intersects(bounds)).nth(MOST_OVERLAPS - 1).is_some() {
            return true;
        }
        if parts
            .iter()
            .any(|&part| part.intersects(bounds) && area.region.holds(part) != Some(false))
        {
            taken.push(bounds);
            polygons.extend_from_slice(&area.polygons);
        }
        false
    });
    polygons
}

impl Part<'_> {
    /// The ink of all its marks.
    pub fn ink(&self) -> Ink {
        self.leaf.inherited.ink
    }

    /// What it is called in a drawing program: the name that its lines give it, or else its item's, or else that of
    /// the nearest group that has one.
    pub fn name(&self) -> Option<&'static str> {
        let own = match self.leaf.content {
            Content::Lines(source) => source.name(self.index),
            _ => None,
        };
        own.or(self.leaf.inherited.name)
    }

    /// Whether it is a filled shape, and not lines.
    pub fn is_shape(&self) -> bool {
        matches!(self.leaf.content, Content::Shape(_))
    }

    /// Emits its visible strokes or shapes, in units of the page.
    pub fn trace(&self, sink: AnySink<'_>) -> Result<(), Error> {
        let Self { all, leaf, index } = *self;
        let Inherited { ink, transform, clip, .. } = leaf.inherited;
        if let Content::Shape(shape) = leaf.content {
            return sink.fill(ink, &all.visible(leaf, &transform.apply_to_polygons(shape))?);
        }
        let mut sink = Inked(sink, ink);
        if !all.is_masked(leaf) {
            return emit_strokes(leaf.content, index, &mut Transformed::new(sink, transform));
        }
        let clip = clip.map(|index| (&all.clips[index].region, Side::Inside));
        let clearings = all.clearings_over(leaf).map(|area| (&area.region, Side::Outside));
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
        _ => Ok(()),
    }
}

//! One thing in a drawing.

use alloc::{boxed::Box, vec::Vec};

use engrave_ribbon::{Affine, Ink, Polygons, Stroke};

use crate::LineSource;
#[cfg(target_has_atomic = "ptr")]
use crate::SharedItem;

/// What an [`Item`] holds.
#[derive(Debug)]
#[non_exhaustive]
pub enum Content {
    /// Centrelines with widths. They are given the item's ink, whatever their own.
    Strokes(Vec<Stroke>),
    /// Polygons that are filled together, by the nonzero rule.
    Shape(Polygons),
    /// More items, from the back to the front.
    Group(Vec<Item>),
    /// Lines that are traced only when they are read.
    Lines(Box<dyn LineSource>),
    /// An item that stands elsewhere too. It is read as a group of one.
    #[cfg(target_has_atomic = "ptr")]
    Shared(SharedItem),
}

/// Some content, with its ink, its place, its clip and its clearance.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item {
    /// What it holds.
    pub content: Content,
    /// What it is called in a drawing program, unless a part of its [lines](LineSource::name) has a name of its own.
    pub name: Option<&'static str>,
    /// Its ink. With none, it has that of the group that holds it, or else the drawing's first.
    pub ink: Option<Ink>,
    /// From its own units to the units of the group or the drawing that holds it.
    pub transform: Affine,
    /// Only what is inside this shape shows. It is in the item's own units.
    ///
    /// A line ends where its centre leaves the shape, so it can still be drawn with a pen.
    pub clip: Option<Polygons>,
    /// With a clearance, the item removes whatever lies under it, in any ink, and for this far
    /// round it, in its own units. With none, it overprints.
    ///
    /// If it has a clip, it clears all of that shape. Otherwise it clears round each of its marks,
    /// which are then held in memory as outlines while the drawing is read.
    pub clearance: Option<f32>,
}

impl Item {
    /// Some content as it is: not moved, not clipped, and clearing nothing.
    pub fn new(content: Content) -> Self {
        Self {
            content,
            name: None,
            ink: None,
            transform: Affine::IDENTITY,
            clip: None,
            clearance: None,
        }
    }

    /// An item of [strokes](Content::Strokes).
    pub fn strokes(strokes: Vec<Stroke>) -> Self {
        Self::new(Content::Strokes(strokes))
    }

    /// An item that is a filled [shape](Content::Shape).
    pub fn shape(polygons: Polygons) -> Self {
        Self::new(Content::Shape(polygons))
    }

    /// A [group](Content::Group) of items.
    pub fn group(items: Vec<Self>) -> Self {
        Self::new(Content::Group(items))
    }

    /// An item of [lines](Content::Lines) that are traced when they are read.
    pub fn lines(source: impl LineSource + 'static) -> Self {
        Self::new(Content::Lines(Box::new(source)))
    }

    /// One more place for a [shared](Content::Shared) item.
    #[cfg(target_has_atomic = "ptr")]
    pub fn shared(item: &SharedItem) -> Self {
        Self::new(Content::Shared(item.clone()))
    }

    /// Sets the [`name`](Self::name).
    #[must_use]
    pub fn with_name(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Sets the [`ink`](Self::ink).
    #[must_use]
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink: Some(ink), ..self }
    }

    /// Sets the [`transform`](Self::transform).
    #[must_use]
    pub fn with_transform(self, transform: Affine) -> Self {
        Self { transform, ..self }
    }

    /// Sets the [`clip`](Self::clip).
    #[must_use]
    pub fn with_clip(self, clip: Polygons) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// Sets the [`clearance`](Self::clearance).
    #[must_use]
    pub fn with_clearance(self, clearance: f32) -> Self {
        Self { clearance: Some(clearance), ..self }
    }
}

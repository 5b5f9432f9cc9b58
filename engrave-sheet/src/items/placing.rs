//! Where an item stands on its page.

use engrave_core::options::{
    ANGLE, Accepts, LENGTH, OptionValue, Parser, ValueKind, number, words,
};
use engrave_ribbon::{Point, Rect};

use crate::MM;
use crate::box_shape::BoxShape;

/// The farthest that a box may reach from the page's corner: as a length, and in pages.
const FARTHEST: f32 = 4000.0 * MM;
const FARTHEST_SHARE: f32 = 2.0;

/// One of the four numbers of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Measure {
    Length(f32),
    /// A share of the page's width or of its height.
    Share(f32),
}

impl Measure {
    fn read(word: &str) -> Option<Self> {
        match word.strip_suffix('%') {
            Some(percent) => number(percent).map(|percent| Self::Share(percent / 100.0)),
            None => number(word).map(|value| value * MM).or(LENGTH.read(word)).map(Self::Length),
        }
    }

    /// Its length on a side of the page that has some length.
    fn along(self, side: f32) -> f32 {
        match self {
            Self::Length(length) => length,
            Self::Share(share) => share * side,
        }
    }
}

/// A box: its left, top, width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ItemBox([Measure; 4]);

impl ItemBox {
    fn on(self, page: Point) -> Rect {
        let [x, y, width, height] =
            [0, 1, 2, 3].map(|index| self.0[index].along([page.x, page.y][index % 2]));
        Rect::new([x, y], [x + width, y + height])
    }
}

impl OptionValue for ItemBox {
    fn write(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words = self.0.map(|measure| match measure {
            Measure::Length(length) => format!("{}", length / MM),
            Measure::Share(share) => format!("{}%", 100.0 * share),
        });
        f.write_str(&words.join(","))
    }
}

const BOUNDS: Parser<ItemBox> = Parser::new(
    Accepts::new(
        ValueKind::List,
        "its left, top, width and height in millimetres, or as percentages of the page",
    ),
    |text| {
        Some(ItemBox(words(text).map(Measure::read).collect::<Option<Vec<_>>>()?.try_into().ok()?))
    },
)
.with_check(|ItemBox(measures), _| {
    let sides = measures.map(|measure| measure.along(FARTHEST / FARTHEST_SHARE));
    sides.iter().all(|side| side.abs() <= FARTHEST) && sides[2].min(sides[3]) >= 0.0
});

engrave_core::options! {
    /// Where an item stands.
    pub struct Placing;

    /// The item's box. By default it is the whole page.
    bounds as "box", with_bounds: Option<ItemBox> = None, "page";
    accepts BOUNDS, such as "[10, 10, 40, 25]", or "page";

    /// How far each side of its box is moved inward.
    inset, with_inset: f32 = 0.0, "0";
    accepts LENGTH, from 0 to 1000 mm;

    /// How far it is turned clockwise, about the middle of its box.
    turn, with_turn: f32 = 0.0, "0";
    accepts ANGLE, from -360 to 360;

    /// Only what lies within this shape of its box shows.
    clip, with_clip: Option<BoxShape> = None, "none";
    accepts BoxShape::CHOICE, or "none";

    /// The margin that it clears in what lies under it. With none, it overprints.
    clearance, with_clearance: Option<f32> = Some(0.5 * MM), "0.5mm";
    accepts LENGTH, from 0 to 50 mm, or "none";
}

impl Placing {
    /// Its box on a page of some size.
    pub(super) fn on(&self, page: Point) -> Rect {
        self.bounds.map_or(Rect::of_size(page), |bounds| bounds.on(page)).inflate(-self.inset)
    }
}

//! Finding a font on this computer that has some character.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::outline::pen::ControlBoundsPen;
use skrifa::{FontRef, MetadataProvider};

use super::error::catch_panic;
use super::font::Font;
use super::font_style::FontStyle;

/// Words in the names of fonts that suit only one use, or only one of a script's traditions.
const SPECIAL: [&str; 11] = [
    "Mono",
    "Nastaliq",
    "Kufi",
    "Rashi",
    "Looped",
    "UI",
    "Display",
    "Math",
    "Music",
    "Unifont",
    "LastResort",
];

/// The starts of language tags, each with the word in the names of the fonts that have that language's Han characters. The last
/// stands for any other language.
const HAN: [(&str, &str); 6] =
    [("ja", "JP"), ("ko", "KR"), ("zh-hk", "HK"), ("zh-tw", "TC"), ("zh-hant", "TC"), ("", "SC")];

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// The fonts that have been read, since a Chinese one takes some 25 MB.
static READ: LazyLock<Mutex<HashMap<ID, Font>>> = LazyLock::new(Mutex::default);

impl Font {
    /// The font of this computer that has an outline for a character, and is most like a style. A `language`, as a BCP 47 tag,
    /// chooses among the forms of Han characters. The fonts are listed when this is first called.
    pub fn of_system(character: char, style: FontStyle, language: Option<&str>) -> Option<Self> {
        let language = language.unwrap_or_default().to_lowercase();
        let han = HAN.iter().find(|han| language.starts_with(han.0))?.1;
        let mut faces: Vec<&FaceInfo> = INSTALLED.faces().collect();
        faces.sort_by_cached_key(|face| (unlikeness(face, style, han), &face.post_script_name));
        let has_it = |bytes: &[u8], index: u32| {
            catch_panic(|| Ok(draws(bytes, index, character))).unwrap_or(false)
        };
        let id =
            faces.iter().find(|face| INSTALLED.with_face_data(face.id, has_it) == Some(true))?.id;
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let font = match read.get(&id) {
            Some(font) => font.clone(),
            None => INSTALLED
                .with_face_data(id, |bytes, index| Self::in_collection(bytes.to_vec(), index))?,
        };
        read.insert(id, font.clone());
        Some(font.with_weight(style.weight()))
    }
}

/// How far a font is from a style. Each part outweighs those after it.
fn unlikeness(face: &FaceInfo, style: FontStyle, han: &str) -> impl Ord + use<> {
    let family = face.families.first().map_or("", |family| &family.0);
    let has = |word: &str| family.split(' ').any(|own| own == word);
    let is_special = face.stretch != Stretch::Normal || SPECIAL.into_iter().any(has);
    let is_other_han = !has(han) && HAN.iter().any(|other| has(other.1));
    (
        is_special,
        is_other_han,
        FontStyle::of_name(family).is_serif != style.is_serif,
        // Each of Noto's fonts is made for its own script, where others often have only a few of its letters.
        !has("Noto"),
        (face.style != Style::Normal) != style.is_italic,
        face.weight.0.abs_diff(style.weight() as u16),
        // A shorter name is that of a plainer font.
        family.len(),
    )
}

/// Whether a font has an outline for a character. A font of coloured emoji has none.
fn draws(bytes: &[u8], index: u32, character: char) -> bool {
    let Ok(font) = FontRef::from_index(bytes, index) else { return false };
    let outline = font.charmap().map(character).and_then(|glyph| font.outline_glyphs().get(glyph));
    let mut pen = ControlBoundsPen::new();
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    outline.is_some_and(|outline| outline.draw(settings, &mut pen).is_ok())
        && (pen.bounding_box().is_some() || character.is_whitespace())
}

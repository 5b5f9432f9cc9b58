//! The parsers of what users type.

use engrave_core::Length;
use engrave_core::options::has_ambiguous_comma;
use engrave_terrain::{Mountains, Peak, Peaks, Shot, Terrain};

use crate::dice::Dice;

/// A length is read exactly when the standard library reads its number, and as the same.
pub fn length(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    let trimmed = text.trim_ascii();
    let digits = ["px", "mm", "cm", "in", "inch", "inches", "\"", "pt"]
        .iter()
        .find_map(|unit| trimmed.strip_suffix(unit))
        .unwrap_or(trimmed);
    let plain = digits.trim_ascii().replace(',', ".").parse::<f32>().ok();
    let expected = plain.filter(|value| value.is_finite() && !has_ambiguous_comma(digits));
    match (Length::parse(&text), expected) {
        (Some(Length { value, .. }), Some(expected)) => {
            assert!((value - expected).abs() <= 2e-7 * expected.abs() + 2e-45, "{text}");
        }
        (read, expected) => assert_eq!(read.map(|length| length.value), expected, "{text}"),
    }
}

/// A table is refused with a message, or makes a shader of finite literals and a finite scene.
/// The bytes are tried as text, and as the numbers of a well-formed table.
pub fn peaks(bytes: &[u8]) {
    let mut dice = Dice(bytes);
    let layers = [(); Peaks::LAYERS].map(|()| {
        let peak = |_| {
            let Peak { centre, height, left, right, drift, roundness } = [(); 6].map(|()| dice.number(1.0)).into();
            format!(r#"{{"centre":{centre},"height":{height:e},"left":{left},"right":{right},"drift":{drift},"roundness":{roundness}}}"#)
        };
        format!("[{}]", (0..bytes.len() % 3).map(peak).collect::<Vec<_>>().join(","))
    });
    for text in [String::from_utf8_lossy(bytes).into(), format!("[{}]", layers.join(","))] {
        let mountains = match Peaks::parse(&text) {
            Ok(peaks) => Mountains::new(peaks),
            Err(error) => {
                assert!(error.to_string().len() > 9);
                continue;
            }
        };
        let mut shader = String::new();
        mountains.write_shader(&mut shader).unwrap();
        assert!(!shader.contains("NaN") && !shader.contains("inf,") && !shader.contains("inf)"));
        let shot = Shot::new([256.0, 128.0], 3.0, 0.0);
        for _ in 0..8 {
            let at = [f32::from(dice.byte()), f32::from(dice.byte() / 2)];
            let cut = mountains.shade_at(&shot, at);
            assert!(cut.tone.is_finite() && mountains.phase(&shot, cut.layer, at).is_finite());
        }
    }
}

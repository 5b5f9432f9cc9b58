//! The output's options, a machine's profile and a table of tones.

use engrave_io::engrave_drawing::{Item, Stroke};
use engrave_io::{Drawing, Equipment, FORMATS, FileKind, Machine, OutputOptions, read_tones};

/// The text is three parts, with a form feed between them: options, a profile and tones. Whatever is taken reads
/// back as itself, and writes every format or is refused. G-code is short lines of ASCII that GRBL will not act on early.
pub fn output(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split('\x0c');
    let [options, profile, tones] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let equipment = Equipment::new(Machine::parse(profile).ok(), read_tones(tones).ok());
    let Ok(options) = options.parse::<OutputOptions>() else { return };
    assert!(options.to_string().parse::<OutputOptions>().is_ok(), "{options}");
    for &format in FORMATS {
        let Ok(target) = options.target_with(&equipment, format, 1.5) else { continue };
        let side = target.size.x.max(target.size.y);
        // Larger work is only slower.
        if format.kind == FileKind::Pixels
            && (options.page.is_some()
                || options.margin.is_some()
                || (side + 500.0) * target.scale > 1500.0)
        {
            continue;
        }
        let pitch = (side / 12.0).max(target.medium().finest_pitch());
        let width = 0.3 * pitch.min(20.0 * target.medium().thinnest_mark.max(0.03));
        let line = |row: u8| {
            Stroke::open([
                ((0.0, f32::from(row) * pitch), 0.0),
                ((side, f32::from(row) * pitch), width),
            ])
        };
        let drawing = Drawing::new(target.size, pitch / 60.0, target.ink).with_title(Some(tones));
        let mut file = Vec::new();
        let drawing = drawing.with_item(Item::strokes((0..9).map(line).collect()));
        if target.write(&drawing, &mut file).is_ok() && format.kind == FileKind::Gcode {
            let is_plain = |byte: &u8| (b' '..b'~').contains(byte) && !b"?!".contains(byte);
            let mut lines = file.split(|&byte| byte == b'\n');
            assert!(lines.all(|line| line.len() < 80 && line.iter().all(is_plain)));
        }
    }
}

//! Prints a label with a name on it, as an SVG: `cargo run -p engrave-sheet --example label NAME`.

use engrave_sheet::engrave_io::{Equipment, FORMATS, OutputOptions};
use engrave_sheet::{Edition, Files, Sheet};

const LABEL: &str = r#"
page.size = "80x40mm"
item = [
    { type = "ornament", kind = "border", seed = 3 },
    { type = "text", text = "{name}", font = "script", box = [10, 10, 60, 20] },
]"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sheet = Sheet::parse(LABEL)?;
    let mut fields = sheet.fields();
    fields.set("name", &std::env::args().nth(1).ok_or("give a name")?)?;
    let target = sheet.target(&OutputOptions::DEFAULT, &Equipment::default(), FORMATS[0], 1)?;
    target.write(
        &Edition::new(&sheet, vec![fields], &Files, &target)?.drawing(0)?,
        &mut std::io::stdout(),
    )?;
    Ok(())
}

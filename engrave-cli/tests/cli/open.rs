//! `engrave open`.

use crate::support::*;

/// A desk with a photo, and with a project of this job, in which that photo is kept under `p`.
fn desk_with(job: &str) -> Desk {
    let desk = desk_with_portrait();
    desk.put(
        "a.engrave",
        engrave_project::zip([("project.json", job.as_bytes()), ("p", &desk.read("a.png"))])
            .unwrap(),
    );
    desk
}

#[test]
fn a_project_gives_the_file_of_its_flags_in_any_format_and_runs_the_models_if_it_must() {
    let desk = desk_with(
        r#"{ "version": 1, "engine": "portrait", "options": { "frame": "head" }, "output": { "width": "40mm", "pen": "0.3mm" }, "photos": [{ "name": "a.png", "file": "p" }] }"#,
    );
    for format in ["svg", "hpgl"] {
        assert!(
            desk.make(format, "open a.engrave")
                == desk.make(format, "portrait a.png --frame head --width 40mm --pen 0.3mm")
        );
    }
    assert!(said(&desk, "open a.engrave -o a.svg").contains("lifts"));
    desk.refuses("open a.engrave -o a.txt", 1, &[".txt"]);
    desk.refuses("open a.png -o b.svg", 1, &["a.png", "not a project"]);
    assert!(!desk.path("a.txt").exists());
}

#[test]
fn a_set_goes_into_its_folder_whatever_its_photos_are_called() {
    let photos = ["../me.png", "ME.jpg", "/you.png"]
        .map(|name| format!(r#"{{ "name": "{name}", "file": "p" }}"#))
        .join(",");
    let desk = desk_with(&format!(
        r#"{{ "version": 1, "engine": "ascii", "format": "txt", "photos": [{photos}] }}"#
    ));
    desk.refuses("open a.engrave -o one.txt", 2, &["need a folder"]);
    desk.run("open a.engrave -o set");
    assert_eq!(desk.names(), ["a.engrave", "a.png", "set"]);
    assert!(
        ["me", "ME-2", "you"].iter().all(|name| desk.read(&format!("set/{name}.txt")).len() > 500)
    );
}

#[test]
fn the_librarys_one_call_gives_the_commands_file_and_its_notes() {
    let desk = desk_with_portrait();
    let options = "frame=head width=200 fit=contain";
    let picture = engrave_project::portrait(&desk.read("a.png"), options).unwrap();
    let words = "portrait a.png --frame head --width 200 --fit contain";
    assert!(picture.to_svg().unwrap() == desk.svg(words));
    assert!(picture.to_bytes("png").unwrap() == desk.make("png", words));
    let notes = picture.notes().unwrap();
    assert!(matches!(notes[..], [engrave_project::Note::NoEffect { option: "fit", .. }]));

    let refusal =
        |photo: &[u8], options| engrave_project::portrait(photo, options).unwrap_err().to_string();
    assert!(refusal(&desk.read("a.png"), "fraem=bust").contains("fraem"));
    assert!(refusal(&desk.read("a.png"), "width=wide").starts_with("width must be"));
    assert!(!refusal(b"no photo", "").is_empty());
    assert!(picture.to_bytes("doc").unwrap_err().to_string().contains(".doc"));
}

#[test]
fn a_project_carries_a_templates_font_and_its_logo_and_a_certificate_needs_no_photo() {
    let desk = Desk::new();
    let logo = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='3'/></svg>";
    let job = r#"{ "version": 2, "engine": "sheet", "options": { "template": "certificate" }, "fields": { "name": "שרה" },
        "output": { "pdf-x": "swop", "inks": "navy,teal" },
        "assets": { "font": { "name": "a.ttf", "file": "f" }, "logo": { "name": "a.svg", "file": "l" } } }"#;
    let files = [("project.json", job.as_bytes()), ("f", dejavu::sans::regular()), ("l", logo)];
    desk.put("a.engrave", engrave_project::zip(files).unwrap())
        .put("a.ttf", files[1].1)
        .put("a.svg", logo);
    assert!(said(&desk, "open a.engrave -o a.pdf").contains("DejaVu Sans"));
    let flags = "--set name=שרה --font a.ttf --logo a.svg --pdf-x swop --inks navy,teal";
    assert!(
        desk.read("a.pdf") == desk.make("pdf", &format!("sheet --template certificate {flags}"))
    );
}

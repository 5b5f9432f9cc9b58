//! `engrave sheet` with many copies: their names, their faults, their time and their pages.

use crate::support::*;

const CARD: &str = "page.size = '60x40mm'\nfields.name = 'The Bearer'
    [[item]]\ntype = 'text'\ntext = '{name}'\nlines = 1\nbox = [5, 5, 50, 10]\n";
const PORTRAIT: &str = "[[item]]\ntype = 'portrait'\nphoto = '{photo}'\ncut = 'rows'\nsubject = 'all'\nbox = [20, 18, 20, 20]\n";

fn card() -> Desk {
    let desk = Desk::new();
    desk.put("card.toml", CARD);
    desk
}

#[test]
fn any_column_can_fill_a_field_or_name_a_file() {
    let desk = card();
    desk.put("a.csv", "First Name,Last Name,Class\nAnn,Lee,4B\n");
    desk.refuses(
        "sheet card.toml --data a.csv -o x.svg",
        1,
        &["The Bearer", "--set 'name={First Name} {Last Name}'"],
    );
    let words =
        "sheet card.toml --data a.csv --set name={First~Name}~{Last~Name} -o {class}-{name}.svg";
    assert_eq!(said(&desk, words), "");
    assert!(desk.read("4B-Ann Lee.svg") == desk.make("svg", "sheet card.toml --set name=Ann~Lee"));
}

#[test]
fn a_file_that_is_named_for_a_row_holds_only_that_row() {
    let desk = card();
    desk.put("a.csv", "name\nAda\nAlan\n");
    desk.refuses(
        "sheet card.toml --data a.csv --page A4 --per-page 2 -o {name}.pdf",
        2,
        &["--per-page"],
    );
    desk.run("sheet card.toml --data a.csv --page A4 -o {name}.pdf");
    assert_eq!(desk.names(), ["Ada.pdf", "Alan.pdf", "a.csv", "card.toml"]);
    assert!(desk.read("Alan.pdf") == desk.make("pdf", "sheet card.toml --set name=Alan --page A4"));
}

#[test]
fn every_bad_row_is_listed_and_nothing_is_written() {
    let desk = desk_with_portrait();
    desk.put("card.toml", format!("{CARD}{PORTRAIT}"))
        .put("notes.png", "no picture")
        .put("Ada.svg", "old");
    let late = "name,photo\nAda,a.png\nBob,notes.png\nCy,a.png\nDee,notes.png\n";
    desk.put("late.csv", late)
        .put("all.csv", format!("{late}{},a.png\n,a.png\nEd,lost.png\nFay,a,b\n", "W".repeat(200)));
    let before = desk.names();
    for output in
        ["{name}.svg", "new/{name}/a.png", "all.pdf", "all.svg --page A4", "a.hpgl --pen 0.3mm"]
    {
        let faults = [" 3", " 5: card.toml: line 10", "notes.png: not a", "2 rows cannot be made"];
        desk.refuses(&format!("sheet card.toml --data late.csv -o {output}"), 1, &faults);
    }
    let faults = [
        "lines 3, 5: ",
        "too long",
        "line 7: name is empty",
        "lost.png",
        "line 9: the row has 3",
        "6 rows",
    ];
    desk.refuses("sheet card.toml --data all.csv -o {name}.svg", 1, &faults);
    assert_eq!((desk.names(), desk.read("Ada.svg")), (before, b"old".to_vec()));
}

#[test]
fn a_later_file_that_cannot_be_written_leaves_no_earlier_one() {
    let desk = card();
    desk.put("a.csv", "name\nAda\nBob\n");
    std::fs::create_dir(desk.path("Bob.svg")).unwrap();
    desk.refuses("sheet card.toml --data a.csv -o {name}.svg", 1, &["cannot write Bob.svg"]);
    assert_eq!(desk.names(), ["Bob.svg", "a.csv", "card.toml"]);
}

#[test]
fn every_page_is_fitted_to_the_time_as_it_would_be_alone() {
    let desk = Desk::new();
    desk.put(
        "a.toml",
        "page.size = '60x40mm'\nitem = [{ type = 'sea', box = [0, 0, '{width}', 40] }]",
    );
    desk.put("a.csv", "width\n10\n60\n10\n");
    let run = |flags: &str| said(&desk, &format!("sheet a.toml --pen 0.3mm {flags}"));
    let ink =
        |report: &str| report.lines().map(|line| figure(line, " m of ink")).collect::<Vec<_>>();
    let free = ink(&run("--data a.csv -o free.svg"));
    let alone = ink(&run("--set width=60 --plot-time 1min -o alone.svg"))[0];
    assert!(alone < 0.9 * free[1], "{alone} of {free:?}");
    for output in ["a.svg", "a.pdf"] {
        assert_eq!(
            ink(&run(&format!("--data a.csv --plot-time 1min -o {output}"))),
            [free[0], alone, free[2]]
        );
    }
    assert!(desk.read("a-2.svg") == desk.read("alone.svg"));
    desk.refuses(
        "sheet a.toml --pen 0.3mm --data a.csv --plot-time 1s -o b.svg",
        2,
        &["line 3: --plot-time", "3 rows"],
    );
}

#[test]
fn a_page_of_copies_looks_as_its_png_does() {
    let desk = card();
    desk.put("a.csv", "name\nAda\nAda\nBob\n");
    // These pages have no room for crop marks, which are heavier in pixels.
    for flags in ["--page 5x3in", "--page 5x3in --mirror", "--page 6x4in --bleed 0.25in"] {
        let words =
            format!("sheet card.toml --data a.csv --width 2.5in --height 1.5in --margin 0 {flags}");
        let png = desk.ink(&format!("{words} --dpi 96"));
        let gap = tone_gap(&rendered(&desk.svg(&words), 4.0, 4), &png, 4);
        assert!(mean(&png) > 0.005 && gap[0] < 0.08, "{flags}: {gap:?}");
    }
}

#[test]
fn only_one_row_can_be_made_again() {
    let desk = card();
    desk.put("a.csv", "name\nAda\n\nAlan\n");
    let second = desk.make("svg", "sheet card.toml --data a.csv --only-row 2");
    assert!(second == desk.make("svg", "sheet card.toml --set name=Alan"));
    desk.refuses(
        "sheet card.toml --data a.csv --only-row 3 -o x.svg",
        2,
        &["--only-row", "its last is 2"],
    );
}

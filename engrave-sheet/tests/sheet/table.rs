//! Fields, serial numbers and CSV.

use std::path::Path;

use engrave_sheet::{Fields, SheetError, Table};

use crate::support::sheet;

fn fields() -> Fields {
    let mut fields = sheet(&["type = 'text', text = '{name} {home town}'"]).fields();
    fields.set("Home_Town", "Here").unwrap();
    fields.set("serial", "A7 0099b").unwrap();
    fields
}

fn rows(text: &str) -> Result<Vec<String>, SheetError> {
    let table = Table::parse(text, &fields(), Path::new(""))?;
    Ok(table
        .rows
        .iter()
        .map(|(_, fields)| fields.fill("{serial}|{name}|{home-town}", str::to_owned).unwrap())
        .collect())
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    for text in [
        "name,home town\n\"Zoë, \"\"Z\"\"\",There\nJo,\n",
        "\u{feff}Name;Home Town;Notes\r\n\"Zoë, \"\"Z\"\"\";There;a, b, c\r\n;;\r\nJo;;\r\n\r\n",
        "home_town\tNAME \rThere\tZoë, \"Z\"\r\tJo",
        "sep=;\nname;home-town;;\n\"Zoë, \"\"Z\"\"\"; There\n\nJo\n",
    ] {
        assert_eq!(
            rows(text).unwrap(),
            ["A7 0099b|Zoë, \"Z\"|There", "A7 0100b|Jo|Here"],
            "{text:?}"
        );
    }
    assert_eq!(rows("name\nZoë, Jr\n").unwrap(), ["A7 0099b|Zoë, Jr|Here"]);
    assert_eq!(rows("name,serial\n\"Two\r\nlines\",X\n").unwrap(), ["X|Two\nlines|Here"]);
}

#[test]
fn a_table_that_would_fill_the_wrong_thing_is_refused() {
    for (text, message) in [
        ("", "the table is empty"),
        ("name\n", "no row under them"),
        ("Zoë\nJo\n", "line 1: the first row must name the fields"),
        (
            "nmae,home town\nJo,There\n",
            "line 1: the sheet has no field \"nmae\": did you mean \"name\"?",
        ),
        ("name,Name\na,b\n", "two columns are headed name"),
        ("name,home town\n\nJo,Paris, France\n", "line 3: the row has 3 cells"),
        ("name,home town\nJo,\"Paris\nAl,Rome\n", "line 2: a quote is opened here"),
        (&format!("name\n{}", "a\n".repeat(10_001)), "10000 rows"),
    ] {
        let error = rows(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

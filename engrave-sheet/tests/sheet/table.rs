//! Fields, serial numbers and CSV.

use std::path::Path;

use engrave_sheet::{Fields, Sheet, SheetError, Table, Template};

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
        "name, home town\n \"Zoë, \"\"Z\"\"\" , \"There\"\nJo\n",
        "name,home town\n\"Zoë, \"Z\"\",There\nJo,\n",
        "Class 4B,,\n\nname,home town,\n\"Zoë, \"\"Z\"\"\",There,\nJo,,\n",
        "Saved:,today\n\nname,home town\n\"Zoë, \"\"Z\"\"\",There\nJo,\n",
        "```csv\n# From a, b\nname,home town\n\"Zoë, \"\"Z\"\"\",There\nJo,\n```\n",
        "Prizes\nname,home town\n\"Zoë, \"\"Z\"\"\",There\nPrizes\n\u{feff}Home Town,Name\n,Jo\n",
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
        ("name,home town\nJo,\"Paris, TX\" USA\n", "line 2: a cell in quotes goes on"),
        ("\"name,home town\nJo,Paris\n", "line 1: a quote is opened here"),
        ("Al,Rome\nname,home town\nZoë,Oslo\n", "line 1: this row stands above the headings"),
        ("name,home town\nJo,#REF!\n", "line 2: home-town is #REF!"),
        ("name,n\nJo,1\nAl,2\nTotal,3\n", "line 4: this row looks like the total"),
        ("n\0a\0m\0e\0", "not a table in plain text"),
        (&format!("name\n{}", "a\n".repeat(10_001)), "10000 rows"),
    ] {
        let error = rows(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn curly_quotes_are_engraved_unless_they_do_the_work_of_straight_ones() {
    let names = |text| -> Vec<_> {
        rows(text).unwrap().iter().map(|row| row.split('|').nth(1).unwrap().to_owned()).collect()
    };
    assert_eq!(names("name,n\n“Smith, John”,1\n„Jo“,2\n"), ["Smith, John", "Jo"]);
    assert_eq!(names("“name”,“n”\n“Jo”,“2”\n"), ["Jo"]);
    assert_eq!(names("name,n\n“Jo”,1\n\"“Al, Jr”\",2\n"), ["“Jo”", "“Al, Jr”"]);
    assert_eq!(
        names("name,n\n“Bud” Smith,said “hi”\n\"A\" & \"B\",5\"\n"),
        ["“Bud” Smith", "\"A\" & \"B\""]
    );
}

#[test]
fn every_row_with_a_fault_is_given_and_none_takes_another_with_it() {
    let text = "name,home town\nAda,\"x\nBob,y\nCy,\"z\nDee,w\nEd,a,b\n";
    let (table, faults) = Table::read(text.as_bytes(), &fields(), Path::new("")).unwrap();
    let sound: Vec<_> =
        table.rows.iter().map(|(line, row)| (*line, row.get("name").unwrap())).collect();
    assert_eq!(sound, [(3, "Bob"), (5, "Dee")]);
    assert_eq!(faults.iter().map(|fault| fault.line.unwrap()).collect::<Vec<_>>(), [2, 4, 6]);
}

#[test]
fn a_sample_name_is_never_given_to_a_row() {
    let own = |field: &str| {
        format!(
            "page.size = 'A6'\nfields.{field} = 'Jo'\nitem = [{{ type = 'text', text = '{{{field}}}' }}]"
        )
    };
    // A label is for nobody, and an invitation may be.
    let named = Template::ALL
        .into_iter()
        .filter(|template| !["label", "invitation"].contains(&template.name));
    let templates = named.map(|template| ("name", template.text.to_owned()));
    let sheets = ["name", "first-name", "guest"].map(|field| (field, own(field)));
    for (field, text) in templates.chain(sheets) {
        let mut fields = Sheet::parse(&text).unwrap().fields();
        let parse = |text: &str, fields: &Fields| Table::parse(text, fields, Path::new(""));
        let no_column = parse(&format!("Our {field},serial\nAda,1\n"), &fields).unwrap_err();
        assert!(no_column.cause.contains(&format!("no column is headed {field:?}")), "{no_column}");
        assert_eq!(no_column.setting, Some(format!("{field}={{Our {field}}}")));
        let empty_cell = format!("{field},serial\nAda,1\n,2\n");
        assert_eq!(parse(&empty_cell, &fields).unwrap_err().line, Some(3));
        // A name that the user gives is no sample.
        fields.set(field, "Anon").unwrap();
        assert_eq!(parse(&empty_cell, &fields).unwrap().rows[1].1.get(field), Some("Anon"));
    }
    for field in ["school-name", "name-font", "reason"] {
        let fields = Sheet::parse(&own(field)).unwrap().fields();
        let table = Table::parse("serial\n1\n", &fields, Path::new("")).unwrap();
        assert_eq!(table.rows[0].1.get(field), Some("Jo"));
    }
}

#[test]
fn a_pattern_makes_a_field_from_any_columns() {
    let read = |pattern: &str, text: &str| {
        let mut fields = Sheet::parse(Template::ALL[1].text).unwrap().fields();
        fields.set_pattern("name", pattern)?;
        let table = Table::parse(text, &fields, Path::new(""))?;
        assert_eq!(table.unused, ["Age"]);
        Ok::<_, SheetError>(table.rows[0].1.get("name").unwrap().to_owned())
    };
    let pattern = "{First Name} {middle} {last_name}";
    assert_eq!(read(pattern, "First Name,Middle,Last Name,Age\nAnn,,Lee,9").unwrap(), "Ann Lee");
    assert_eq!(read("Dr {name} {{x}}", "name,Age\nLee,9").unwrap(), "Dr Lee {x}");
    assert!(read("Dr {name}", "name,Age\n,9").unwrap_err().cause.contains("name is empty"));
    let slip = read("{Frist}", "First,Age\nAnn,9").unwrap_err().cause;
    assert_eq!(slip, "there is no column {frist}: did you mean \"First\"?");
}

#[test]
fn a_serial_counts_in_its_own_number_and_within_its_edition() {
    let third = |serial: &str| {
        let mut fields = fields();
        fields.set("serial", serial).unwrap();
        assert!(fields.copies(1).is_ok());
        fields.copies(3).map(|copies| copies[2].get("serial").unwrap().to_owned())
    };
    for (first, expected) in [
        ("001/100", "003/100"),
        ("No. 8 of 10", "No. 10 of 10"),
        ("01 / 03", "03 / 03"),
        ("2027/001", "2027/003"),
        ("1/0001", "1/0003"),
        ("Row 1 seat 5", "Row 1 seat 7"),
        ("", ""),
    ] {
        assert_eq!(third(first).unwrap(), expected);
    }
    assert!(third("ABC").unwrap_err().cause.contains("no number"));
    assert!(third("99/100").unwrap_err().cause.contains("past the size of its edition"));

    let mut fields = fields();
    fields.set("serial", "ABC").unwrap();
    assert!(Table::parse("name\nJo\nAl\n", &fields, Path::new("")).is_err());
    assert!(Table::parse("name,serial\nJo,X\nAl,Y\n", &fields, Path::new("")).is_ok());
}

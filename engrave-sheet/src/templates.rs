//! The sheets that are built in.

/// An ordinary sheet file that needs no more than a `photo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Template {
    /// What it is called.
    pub name: &'static str,
    /// The file, for [`Sheet::parse`](crate::Sheet::parse).
    pub text: &'static str,
}

macro_rules! templates {
    ($($name:literal),+) => { [$(Template { name: $name, text: include_str!(concat!("../templates/", $name, ".toml")) }),+] };
}

impl Template {
    /// Every built-in sheet.
    pub const ALL: [Self; 8] = templates!(
        "note",
        "certificate",
        "invitation",
        "plaque",
        "label",
        "stamp",
        "bookplate",
        "coaster"
    );

    /// The template with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|template| engrave_core::options::is(name, template.name))
    }
}

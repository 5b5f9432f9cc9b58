//! Reading settings from JSON, where people write `4` and `true` as readily as `"4"` and `"true"`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::Settings;

/// A setting's value.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a setting's text, a number, true or false")]
enum Value {
    Text(String),
    Switch(bool),
    Whole(i64),
    Number(f64),
}

/// Each value as the text that its flag would have.
fn unwrapped(settings: BTreeMap<String, Value>) -> Settings {
    let text = |value| match value {
        Value::Text(text) => text,
        Value::Switch(switch) => switch.to_string(),
        Value::Whole(number) => number.to_string(),
        Value::Number(number) => number.to_string(),
    };
    settings.into_iter().map(|(name, value)| (name, text(value))).collect()
}

/// Reads an object of settings.
pub(crate) fn settings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
    BTreeMap::deserialize(deserializer).map(unwrapped)
}

/// Reads an object whose values are objects of settings.
pub(crate) fn scoped_settings<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, Settings>, D::Error> {
    let scopes = BTreeMap::<String, _>::deserialize(deserializer)?;
    Ok(scopes.into_iter().map(|(scope, settings)| (scope, unwrapped(settings))).collect())
}

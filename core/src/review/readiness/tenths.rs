//! Numbers with one decimal, counted in integers so that no result rests on floating-point arithmetic.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A count of tenths, which is written as the number that it stands for: `Tenths(625)` is 62.5.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tenths(pub u64);

impl Tenths {
    pub(super) fn whole(number: u64) -> Self {
        Self(number * 10)
    }

    /// How many `part`s there are in `scale` of `total`, to the nearest tenth. `None` where there is no total.
    pub(super) fn ratio(part: usize, total: usize, scale: u64) -> Option<Self> {
        let (part, total) = (part as u64, total as u64);
        (part * scale * 10 + total / 2).checked_div(total).map(Self)
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 10, self.0 % 10) {
            (whole, 0) => write!(formatter, "{whole}"),
            (whole, tenth) => write!(formatter, "{whole}.{tenth}"),
        }
    }
}

impl Serialize for Tenths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(10) {
            serializer.serialize_u64(self.0 / 10)
        } else {
            serializer.serialize_f64(self.to_string().parse().map_err(ser::Error::custom)?)
        }
    }
}

impl<'de> Deserialize<'de> for Tenths {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = format!("{:.1}", f64::deserialize(deserializer)?).replace('.', "");
        digits.parse().map(Self).map_err(de::Error::custom)
    }
}

impl JsonSchema for Tenths {
    fn schema_name() -> Cow<'static, str> {
        "Tenths".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        f64::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_rounded_and_survives_json() {
        let ratios = [(5, 7), (1, 16), (2, 2)].map(|(part, total)| Tenths::ratio(part, total, 100).unwrap());
        let json = serde_json::to_string(&ratios).unwrap();
        assert_eq!(json, "[71.4,6.3,100]");
        assert_eq!(serde_json::from_str::<[Tenths; 3]>(&json).unwrap(), ratios);
        assert_eq!(Tenths::ratio(1, 0, 100), None);
    }
}

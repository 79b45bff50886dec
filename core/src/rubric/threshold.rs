//! The share of the other criteria that a PASS needs.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;

/// A number from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
pub struct Threshold(f64);

impl Default for Threshold {
    fn default() -> Self {
        Self(0.7)
    }
}

impl Threshold {
    /// Exactly at the threshold is enough, and so is having nothing to meet.
    #[expect(clippy::float_arithmetic, reason = "IEEE 754 fixes a quotient's rounding, so 7/10 is 0.7 on every target")]
    pub fn is_reached_by(self, met: u32, applicable: u32) -> bool {
        applicable == 0 || f64::from(met) / f64::from(applicable) >= self.0
    }

    /// The fewest of `applicable` criteria that reach it.
    pub fn needed_of(self, applicable: u32) -> u32 {
        (0..applicable).find(|&met| self.is_reached_by(met, applicable)).unwrap_or(applicable)
    }
}

impl TryFrom<f64> for Threshold {
    type Error = Error;

    fn try_from(share: f64) -> Result<Self, Error> {
        let within = (0.0..=1.0).contains(&share).then(|| Self(share.abs()));
        within.ok_or_else(|| Error::new(format!("the threshold must be from 0 to 1, not {share}")))
    }
}

impl From<Threshold> for f64 {
    fn from(threshold: Threshold) -> f64 {
        threshold.0
    }
}

impl FromStr for Threshold {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let not_a_number =
            |_| Error::new(format!("the threshold must be a number from 0 to 1, such as 0.8, not {text:?}"));
        text.trim().parse::<f64>().map_err(not_a_number)?.try_into()
    }
}

impl std::fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_at_the_threshold_passes() {
        let threshold = Threshold::default();
        assert!(threshold.is_reached_by(7, 10) && threshold.is_reached_by(14, 20) && threshold.is_reached_by(0, 0));
        assert!(!threshold.is_reached_by(9, 13));
        assert_eq!([0, 1, 10, 13].map(|applicable| threshold.needed_of(applicable)), [0, 1, 7, 10]);
    }

    #[test]
    fn only_zero_to_one_is_a_threshold() {
        for refused in ["1.01", "-0.1", "NaN", "inf", "70%", ""] {
            assert!(refused.parse::<Threshold>().is_err(), "{refused}");
        }
        assert_eq!("-0".parse::<Threshold>().unwrap().to_string(), "0");
        assert_eq!(" 1.0".parse::<Threshold>().unwrap().to_string(), "1");
    }
}

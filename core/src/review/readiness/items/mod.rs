//! The items, one to a file. Each is a table of measures, and the function that takes them.

mod code_quality;
mod deployment_readiness;
mod maintainability;
mod mechanical_ambition;
mod problem_substantiveness;
mod sheet;
mod testing;
mod ux_mechanics;
mod value_articulation;

pub use self::sheet::{Measured, Sheet};
use super::Item;
use super::context::{Context, UNREAD};

/// The most that an item's gaps may weigh, for each band from the best down. Anything heavier is band 1.
pub const MOST_GAP_WEIGHTS: [u8; 4] = [0, 1, 3, 5];

pub struct Banding {
    key: &'static str,
    title: &'static str,
    /// What it rests on, and when it is 0 or null.
    pub how: &'static str,
    /// What a model is asked, where one may judge it.
    question: Option<&'static str>,
    pub measures: &'static [&'static Measure],
    measure: fn(&Context<'_>, &mut Sheet),
}

pub struct Measure {
    pub key: &'static str,
    pub name: &'static str,
    pub limit: Limit,
}

pub enum Limit {
    /// Each of these that the measure is over adds one to the gap's weight.
    AtMost(&'static [u64]),
    /// Each of these that it is under does.
    AtLeast(&'static [u64]),
    /// Its absence is a gap of this weight.
    Needed(u8),
}

static BOT_COMMENTS: Measure =
    Measure { key: "review_bot_comments", name: "Comments of a review bot", limit: Limit::AtMost(&[5, 20]) };

impl Item {
    pub const ALL: [Self; 8] = [
        Self::CodeQuality,
        Self::Testing,
        Self::DeploymentReadiness,
        Self::Maintainability,
        Self::ProblemSubstantiveness,
        Self::UxMechanics,
        Self::ValueArticulation,
        Self::MechanicalAmbition,
    ];

    pub(super) fn banding(self) -> &'static Banding {
        match self {
            Self::CodeQuality => &code_quality::BANDING,
            Self::Testing => &testing::BANDING,
            Self::DeploymentReadiness => &deployment_readiness::BANDING,
            Self::Maintainability => &maintainability::BANDING,
            Self::ProblemSubstantiveness => &problem_substantiveness::BANDING,
            Self::UxMechanics => &ux_mechanics::BANDING,
            Self::ValueArticulation => &value_articulation::BANDING,
            Self::MechanicalAmbition => &mechanical_ambition::BANDING,
        }
    }

    /// Its key in the scorecard.
    pub fn key(self) -> &'static str {
        self.banding().key
    }

    pub fn title(self) -> &'static str {
        self.banding().title
    }

    /// What to ask a model. `None` for an item that is only measured.
    pub fn question(self) -> Option<&'static str> {
        self.banding().question
    }
}

/// Whether there is source to measure. If not, the sheet is settled: absent, or not to be scored.
fn has_source(context: &Context<'_>, sheet: &mut Sheet) -> bool {
    if context.is_mostly_unread() {
        sheet.unscored(UNREAD);
    } else if context.source_lines() == 0 && !context.facts.survey.pages.is_empty() {
        sheet.unscored("It has markup, but no source in a language that is read.");
    } else if context.source_lines() == 0 {
        sheet.absent("There is no source.");
    }
    !sheet.is_settled()
}

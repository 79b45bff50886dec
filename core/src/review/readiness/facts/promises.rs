//! What the README promises, held against the source.

use super::is_listed;
use crate::collections::Set;
use crate::document::Setting;
use crate::evidence::{Evidence, Files, readme, stubs};
use crate::review::readiness::{Observation, Tenths, redact};
use crate::spelling::{has_word, name_words};
use crate::wording::quote;

const FEATURE_HEADINGS: &[&str] = &["features", "feature", "capabilities", "highlights", "functionality", "does"];
const FUTURE_HEADINGS: &[&str] = &["planned", "future", "upcoming", "roadmap", "not", "missing"];
const LEAST_TELLING_WORDS: usize = 2;
/// Any source holds these, so they bear out no feature.
const EMPTY_WORDS: &str = "with from that this your into when then them they have will each every more than also full \
    using uses based built support supports easy simple fast data time user users";

/// A word's first letters, in lower case, so that its endings do not matter.
pub type Stem = [u8; 4];

pub struct Feature<'a> {
    line: u32,
    text: &'a str,
    stems: Set<Stem>,
}

pub struct Promises {
    pub total: usize,
    pub unmet: Vec<Observation>,
}

pub fn stem(word: &str) -> Option<Stem> {
    word.as_bytes().first_chunk().map(|start: &Stem| start.map(|letter| letter.to_ascii_lowercase()))
}

pub fn stems(features: &[Feature<'_>]) -> Set<Stem> {
    features.iter().flat_map(|feature| feature.stems.iter().copied()).collect()
}

/// The items of the README's lists of features that say enough, in English letters, to be looked for.
pub fn features(files: &Files) -> Vec<Feature<'_>> {
    let mut is_in_features = false;
    let passages = readme::front(files).into_iter().flat_map(|(_, document)| &document.passages);
    let items = passages.filter(|passage| {
        if passage.setting == Setting::Heading {
            is_in_features = has_word(&passage.text, FEATURE_HEADINGS) && !has_word(&passage.text, FUTURE_HEADINGS);
        }
        is_in_features && passage.setting == Setting::ListItem
    });
    let in_english_letters =
        items.filter(|item| item.text.chars().all(|letter| letter.is_ascii() || !letter.is_alphabetic()));
    let features = in_english_letters.map(|item| {
        let is_telling = |word: &&str| !is_listed(word, EMPTY_WORDS);
        let stems = name_words(&item.with_code).filter(is_telling).filter_map(stem).collect();
        Feature { line: item.line, text: &item.with_code, stems }
    });
    features.filter(|feature| feature.stems.len() >= LEAST_TELLING_WORDS).collect()
}

impl Promises {
    /// `found` holds the features' stems that the source has.
    pub fn check(features: &[Feature<'_>], evidence: &Evidence, found: &Set<Stem>) -> Self {
        let Some((readme, _)) = readme::front(&evidence.files) else { return Self { total: 0, unmet: Vec::new() } };
        let stubs = stubs::find(&evidence.files).map(|(_, stub)| name_words(&stub.name).filter_map(stem).collect());
        let stubs: Set<Vec<Stem>> = stubs.filter(|stems: &Vec<Stem>| !stems.is_empty()).collect();
        let unmet_features = features.iter().filter_map(|feature| {
            let message = format!("{} {}.", quote(&redact(feature.text)), feature.shortfall(found, &stubs)?);
            Some(Observation::at(&readme.path, feature.line, message))
        });
        let commands = || evidence.commands.iter().filter(|command| command.file == readme.path);
        let undefined = commands().filter(|command| !command.is_defined).map(|command| {
            Observation::at(&readme.path, command.line, format!("The command {} is not defined.", quote(&command.name)))
        });
        Self { total: features.len() + commands().count(), unmet: unmet_features.chain(undefined).collect() }
    }

    pub fn kept_percent(&self) -> Option<Tenths> {
        Tenths::ratio(self.total - self.unmet.len(), self.total, 100)
    }
}

impl Feature<'_> {
    fn shortfall(&self, found: &Set<Stem>, stubs: &Set<Vec<Stem>>) -> Option<&'static str> {
        if self.text.trim_start().starts_with("[ ]") {
            Some("is not ticked")
        } else if stubs.iter().any(|name| name.iter().all(|stem| self.stems.contains(stem))) {
            Some("has a stub named for it")
        } else {
            self.stems.is_disjoint(found).then_some("shares no telling word with the source")
        }
    }
}

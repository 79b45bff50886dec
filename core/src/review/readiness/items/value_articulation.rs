//! Value articulation: what the README claims, and how much of that is there.

use super::{Banding, Limit, Measure, Sheet};
use crate::evidence::readme;
use crate::review::readiness::Observation;
use crate::review::readiness::context::Context;
use crate::rubric::{Outcome, readme_scaffold};
use crate::wording::count;

static PROSE: Measure =
    Measure { key: "readme_letters", name: "Letters of prose in the README", limit: Limit::AtLeast(&[300, 100]) };
static SCAFFOLD: Measure = Measure {
    key: "scaffold_passages",
    name: "Passages that a generator left in the README",
    limit: Limit::AtMost(&[0, 1, 2, 3]),
};
static CLAIMS: Measure =
    Measure { key: "quantified_claims", name: "Quantified claims", limit: Limit::AtLeast(&[2, 1]) };
static KEPT: Measure = Measure {
    key: "promised_scope_percent",
    name: "Percent of the README's promises that the source bears out",
    limit: Limit::AtLeast(&[90, 75, 50, 25]),
};

pub static BANDING: Banding = Banding {
    key: "value_articulation",
    title: "Value articulation",
    how: "It is 0 without a README that has prose. A quantified claim is a line with a number and a unit of time, \
        size, money, rate or share. Promises are the listed features and the documented commands. A feature is \
        missing where it is unticked, names a stub, or shares no telling word with the source.",
    question: Some(
        "Does it say what it is worth, in claims that are quantified and believable, and does the promised scope \
        exist? 0 is no claim, 3 clear claims that are unmeasured or partly built, and 5 measured claims, all built.",
    ),
    measures: &[&PROSE, &SCAFFOLD, &CLAIMS, &KEPT],
    measure,
};

fn measure(context: &Context<'_>, sheet: &mut Sheet) {
    let front = readme::front(&context.evidence.files);
    let letters = front.map_or(0, |(_, document)| context.evidence.prose_letters(document));
    if letters == 0 {
        return sheet.absent("There is no README with any prose.");
    }
    let (promises, claims) = (&context.facts.promises, &context.facts.guide.quantified_claims);
    sheet.open_with(format!("The README makes {} that can be checked.", count(promises.total, "promise")));
    sheet.note("promises", promises.total);
    sheet.amount(&PROSE, letters as usize);
    sheet.tally(&SCAFFOLD, "scaffold", &scaffold(context));
    sheet.tally(&CLAIMS, "claims", claims);
    sheet.located(&KEPT, promises.kept_percent(), "promises", &promises.unmet);
}

fn scaffold(context: &Context<'_>) -> Vec<Observation> {
    let Outcome::Judged { faults, .. } = (readme_scaffold::CRITERION.check)(context.evidence) else {
        return Vec::new();
    };
    faults.into_iter().map(Observation::of).collect()
}

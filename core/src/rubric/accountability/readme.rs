use crate::evidence::Evidence;
use crate::rubric::{Criterion, Outcome, Tell};

pub static CRITERION: Criterion = Criterion {
    id: "ACC-01",
    tell: Tell::Echoed,
    title: "",
    why: "",
    how: "",
    example: "",
    fix: "",
    terms: &[],
    check,
};

fn check(_evidence: &Evidence) -> Outcome {
    Outcome::not_applicable("This criterion is not built yet.")
}

use crate::evidence::Evidence;
use crate::rubric::{Criterion, Outcome, Tell};

pub static CRITERION: Criterion = Criterion {
    id: "VER-05",
    tell: Tell::Unopened,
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

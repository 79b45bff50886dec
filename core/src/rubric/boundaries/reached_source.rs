use crate::evidence::Evidence;
use crate::rubric::{Criterion, Outcome, Tell};

pub static CRITERION: Criterion =
    Criterion { id: "BND-05", tell: Tell::Inert, title: "", why: "", how: "", example: "", fix: "", terms: &[], check };

fn check(_evidence: &Evidence) -> Outcome {
    Outcome::not_applicable("This criterion is not built yet.")
}

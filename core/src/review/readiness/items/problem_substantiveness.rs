//! Problem substantiveness: whether it matters to anyone. Only a reader can say.

use super::Banding;

pub static BANDING: Banding = Banding {
    key: "problem_substantiveness",
    title: "Problem substantiveness",
    how: "Nothing measures it, so it is null without a model.",
    question: Some(
        "Going by the README, the users that it names and any sample data, is this a real problem of real people? 0 is \
        no stated problem, 3 a real one with vague users or made-up data, and 5 a specific one with named users and \
        realistic data.",
    ),
    measures: &[],
    measure: |_, sheet| sheet.unscored("It takes a model's reading of the README, its users and its sample data."),
};

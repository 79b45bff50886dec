//! The plan review, on the cases in `test-corpus/plans`.

use assessor_core::{History, PlanInput, PlanReview, Review, Reviewed, Snapshot, review_plan};

struct Case {
    title: String,
    /// `raises ID: text of its line`, `spares ID`, `says text of a message`, or `clean`.
    promises: Vec<String>,
    plan: String,
    files: Vec<(String, Vec<u8>)>,
}

fn cases() -> Vec<Case> {
    let files = assessor_tests::root().join("test-corpus/plans").read_dir().unwrap();
    let texts: Vec<_> =
        files.map(|file| format!("\n{}", std::fs::read_to_string(file.unwrap().path()).unwrap())).collect();
    texts.iter().flat_map(|text| text.split("\n=== ").skip(1)).map(Case::parse).collect()
}

fn review(plan: &str, repository: Option<&Snapshot>) -> Reviewed<PlanReview> {
    review_plan(&PlanInput { name: "plan.md", bytes: plan.as_bytes() }, repository).unwrap()
}

impl Case {
    fn parse(text: &str) -> Self {
        let mut parts = text.split("\n--- ").map(|part| part.split_once('\n').unwrap());
        let (title, promises) = parts.next().unwrap();
        let (_, plan) = parts.next().unwrap();
        Self {
            title: title.to_owned(),
            promises: promises.lines().map(str::to_owned).collect(),
            plan: plan.to_owned(),
            files: parts.map(|(path, text)| (path.to_owned(), text.into())).collect(),
        }
    }

    fn review(&self, plan: &str) -> Reviewed<PlanReview> {
        review(plan, Snapshot::from_files(self.files.clone(), History::None).ok().as_ref())
    }

    fn broken_promises(&self) -> Vec<String> {
        let concerns = self.review(&self.plan).result.concerns;
        let holds = |promise: &str| match promise.split_once(' ') {
            Some(("spares", id)) => concerns.iter().all(|concern| concern.id != id),
            Some(("raises", wanted)) => {
                let (id, text) = wanted.split_once(": ").unwrap();
                concerns.iter().any(|concern| concern.id == id && concern.quote.contains(text))
            }
            Some(("says", text)) => concerns.iter().any(|concern| concern.message.contains(text)),
            _ => promise == "clean" && concerns.is_empty(),
        };
        let found: Vec<_> = concerns.iter().map(|concern| (concern.line, &concern.message)).collect();
        self.promises
            .iter()
            .filter(|promise| !holds(promise))
            .map(|promise| format!("{}: {promise}; got {found:?}", self.title))
            .collect()
    }
}

#[test]
fn every_plan_gets_its_concerns() {
    let broken: Vec<_> = cases().iter().flat_map(Case::broken_promises).collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_check_has_a_plan_that_fires_and_one_that_does_not() {
    let promises: Vec<_> = cases().into_iter().flat_map(|case| case.promises).collect();
    for id in PlanReview::checks().iter().map(|check| check.id) {
        assert!(promises.iter().any(|promise| promise.starts_with(&format!("raises {id}:"))), "nothing raises {id}");
        assert!(promises.contains(&format!("spares {id}")), "nothing spares {id}");
    }
}

#[test]
fn the_way_a_plan_is_saved_does_not_change_its_hash() {
    for case in cases() {
        let saved = format!("\u{feff}{}", case.plan.replace('\n', "\r\n"));
        assert_eq!(case.review(&saved).hash, case.review(&case.plan).hash, "{}", case.title);
    }
}

#[test]
fn a_secret_in_a_quoted_line_is_redacted() {
    let password = ["Zq8v", "N3kT", "x7Lw", "Pb52"].concat();
    let plan = format!(
        "## Step 1: Load\n- Verify: rows reach postgres://app:{password}@db.internal/app from localhost:8080\n"
    );
    let json = serde_json::to_string(&review(&plan, None)).unwrap();
    assert!(json.contains("fixed-port") && !json.contains(&password), "{json}");
}

#[test]
fn odd_text_is_reviewed_to_its_end() {
    for piece in [
        "[",
        "a` ",
        "> ",
        "- ",
        "é. ",
        "no-",
        "new ",
        "**a:** ",
        "| a ",
        "(depends on 1) ",
        "cap 5 ",
        "localhost:8080 ",
        "\n- x",
    ] {
        let plan = format!("## Step 1: Load\n{}\n\n## Step 2: Save\n- Depends on: Step 9\n", piece.repeat(2_000));
        assert!(
            review(&plan, None).result.concerns.iter().any(|concern| concern.id == "unknown-dependency"),
            "{piece}"
        );
    }
}

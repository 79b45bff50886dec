//! `assessor plan`.

use crate::project::Project;

const PLAN: &str = "---\ntask_id: export\n---\n### Checkpoint 01: Export\n- Scope: create `README.md`\n\
    - Acceptance criteria:\n  - Logging follows the usual conventions\n";

fn with_plan() -> Project {
    let project = Project::demo("clean");
    project.write("docs/plan.md", PLAN);
    project
}

#[test]
fn a_plan_is_read_beside_the_repository_that_holds_it() {
    let project = with_plan();
    project.run("plan docs/plan.md").assert_says(1, "calls `README.md` new");
    project.write("../plan.md", PLAN);
    project.run("plan ../plan.md").assert_says(1, "There is no repository");
    let hash = |words| project.run(words).json()["hash"].clone();
    assert_eq!(hash("plan ../plan.md --repo . --json"), hash("plan docs/plan.md --json"));
    assert_ne!(hash("plan ../plan.md --json"), hash("plan docs/plan.md --json"));
}

#[test]
fn a_card_that_git_ignores_is_read() {
    let project = with_plan();
    project.run("plan docs/plan.md").assert_says(1, "attribution of vague criteria is deferred");
    project.commit(&[(".gitignore", ".harness/\n")]);
    project.write(".harness/export/host-conventions-card.md", "---\nscout_status: complete\n---\n");
    project.run("plan docs/plan.md").assert_says(1, "VAGUE (tier-absence)");
}

#[test]
fn concerns_go_out_in_each_format_that_applies() {
    let project = with_plan();
    project.run("plan docs/plan.md -f github").assert_says(1, "::error file=docs/plan.md,line=4,");
    project.run("plan docs/plan.md -f markdown").assert_says(1, "## ❌ REVISE: `docs/plan.md`");
    assert_eq!(project.run("plan docs/plan.md -f gitlab").json()[0]["check_name"], "already-exists");
    assert_eq!(project.run("plan docs/plan.md -f jsonl").json()["verdict"], "revise");
    project.run("plan docs/plan.md -o ../plan.sarif").assert_says(1, "human judgement");
    assert!(project.read("../plan.sarif").contains("\"ruleId\": \"no-testable-criterion\""));
    project.run("plan docs/plan.md -f badge").assert_says(2, "a review has no badge format");
    project.run("plan docs/plan.md -o docs/plan.md").assert_says(2, "also an input");
}

#[test]
fn only_errors_exit_2() {
    let project = with_plan();
    project.write("empty.md", "");
    project.run("plan empty.md").assert_says(1, "no checkpoints");
    project.run("plan absent.md").assert_says(2, "absent.md: it cannot be read");
    project.run("plan docs/plan.md --repo absent").assert_says(2, "no such file or folder");
    project.write("image.md", [0x89, 0, 0, 1]);
    project.run("plan image.md").assert_says(2, "it is not text");
    project.write("long.md", "word ".repeat(300_000));
    project.run("plan long.md").assert_says(2, "over 1 MiB");
}

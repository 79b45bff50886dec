//! Each form of plan gives the same checkpoints.

use super::*;

fn titles(text: &str) -> Vec<String> {
    Plan::read(text.as_bytes()).checkpoints.into_iter().map(|checkpoint| checkpoint.title).collect()
}

fn paths(mentions: Vec<Mention>) -> Vec<String> {
    mentions.into_iter().map(|mention| mention.path).collect()
}

#[test]
fn every_form_of_plan_is_read() {
    for plan in [
        "---\ntask_id: a\n---\n## Checkpoints\n### Checkpoint 01: Store\n### Checkpoint 02: List\n",
        "\u{feff}# PHASE 1 — Store\r\n\r\n# phase 2 - List\r\n",
        "## Phase 1\n### Task 1.1: Store\nFiles: a.rs\n### Task 1.2: List\nFiles: b.rs\n",
        "## Task 1: Store\n**Step 1: Test**\n\n**Step 2: Code**\n## Task 2: List\n```\n## Task 3: No\n```\n",
        "**Step 1: Store**\ntext\n\n**Step 2: List**\n",
        "- [ ] T001 Store\n- [x] T002 List\n",
        "- [ ] 1. Store\n- [ ] 1.1 Table\n  - detail\n- [ ] 2. List\n  - [ ] 2.1 Page\n",
        "## Implementation\n### 1. Store\n### 2. List\n## Risks\n### 1. Load\n",
        "| # | Task | Type |\n|---|---|---|\n| 1 | Store | backend |\n| 2 | List | frontend |\n",
        "## Success criteria\n- [ ] Fast\n## Tasks\n- [ ] Store\n- [ ] List\n",
        "# Plan\n1. Store\n   - detail\n2. List\n",
    ] {
        assert_eq!(titles(plan), ["Store", "List"], "{plan}");
    }
    assert!(titles("# Ledger\n\nA step 2 far.\n\n## Install\n1. Download\n2. Run\n").is_empty());
}

#[test]
fn a_title_may_open_with_any_letter() {
    assert_eq!(titles("| Step | Owner |\n|---|---|\n| Step 1: Écrire | web |\n```\nStep 2: Été\n```\n"), ["Écrire"]);
}

#[test]
fn a_type_is_read_under_any_label() {
    for label in
        ["- Type: backend", "**Type**: `Backend`", "#### Type\nback-end", "| a | b |\n|-|-|\n| Type | backend |"]
    {
        let plan = Plan::read(format!("### Step 1: Store\n{label}\n").as_bytes());
        assert_eq!(plan.checkpoints[0].kind, Some(Kind::Backend), "{label}");
    }
}

#[test]
fn paths_are_stated_or_ruled_out() {
    let plan = Plan::read(
        b"Edit src/__init__.py and/or `./lib/b.ts:12` on Node.js. Do not touch `db/` or auth.py.\n\n\
          ## Out of scope\n- `web/**`\n- Rewriting `lib/b.ts`\n",
    );
    assert_eq!(paths(plan.stated_paths()), ["src/__init__.py", "lib/b.ts"]);
    assert_eq!(paths(plan.ruled_out_paths()), ["db/", "auth.py", "web/**"]);
}

#[test]
fn dependencies_are_told_from_versions() {
    let keys = |text| references(text).iter().map(Number::key).collect::<Vec<_>>();
    assert_eq!(keys("CP01, Checkpoint 02 and 3"), ["1", "2", "3"]);
    assert_eq!(keys("01, 02"), ["1", "2"]);
    assert!(keys("Postgres 16 and 2 reviewers").is_empty());
}

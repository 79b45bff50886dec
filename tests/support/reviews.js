// A plan and a change that both reviews have something to say about.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { archive, commit, repository } from "./repositories.js";

export const PLAN = `---
task_id: export
---
## Success Criteria
- Invoices can be exported

### Checkpoint 01: Export invoices
- Scope: create \`README.md\`, and read the rows from localhost:5432
- Acceptance criteria:
  - \`GET /invoices.csv\` returns 200
  - Output follows the project's logging conventions
- Depends on: CP02

### Checkpoint 02: Café theme
- Acceptance criteria:
  - It looks good
`;

export const TASK = "# Tidy the guide\n\nEdit `README.md`. Do not touch `notes/`.\n";

/** A repository that holds the plan, with a complete conventions card that git ignores. */
export function planned() {
  const folder = repository("clean-demo", { "docs/plan.md": PLAN, ".gitignore": ".harness/\n" });
  mkdirSync(join(folder, ".harness/export"), { recursive: true });
  writeFileSync(join(folder, ".harness/export/host-conventions-card.md"), "---\nscout_status: complete\n---\n");
  return folder;
}

/** A repository whose last commit has faults, and an archive of each side of that commit. */
export function changed() {
  const folder = repository("clean-demo");
  const before = archive(folder, "zip");
  commit(folder, "Add a probe", {
    "notes/todo.txt": "Later.\n",
    "src/probe.js": "export function probe() {\n  debugger;\n}\n",
  });
  return { folder, before, after: archive(folder, "zip") };
}

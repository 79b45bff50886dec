// Takes a visit through every state of the page.

import { TOKEN } from "./github.js";
import { repository, saved } from "./repositories.js";
import { PLAN, TASK, changed } from "./reviews.js";

export const SCREENS = { wide: { width: 1280, height: 860 }, narrow: { width: 360, height: 740 } };

/** Yields each state's name while the page shows it. */
export async function* states(visit) {
  const folder = repository("slop-demo");
  yield "start";

  await visit.pick(saved("notes.txt", "Buy milk."));
  await visit.problem();
  yield "problem";

  visit.github.repositories.set("acme/ledger", { folder });
  visit.github.interfere = ({ host }) => (host === "archives" ? { isHeld: true } : undefined);
  await visit.name("acme/ledger", TOKEN);
  await visit.page.getByText("Downloading the repository").waitFor();
  yield "working";

  await visit.press("Cancel");
  visit.github.interfere = () => undefined;
  await visit.press(/^Assess$/);
  await visit.hash();
  yield "fail";

  await visit.grade("Seven properties");
  yield "properties";

  await visit.press("Back");
  await visit.grade("Production readiness");
  yield "readiness";

  await visit.press("Back");
  await visit.page.getByRole("searchbox").fill("no such words");
  yield "nothing-found";

  await visit.open(visit.fragment);
  await visit.hash();
  yield "shared";

  await visit.press("Re-run");
  await visit.text("#rerun");
  yield "match";

  await visit.open(visit.fragment);
  await visit.hash();
  await visit.drop(repository("slop-demo", { "docs/notes.md": "[Gone](gone.md)\n" }));
  await visit.text("#rerun");
  yield "no-match";

  await visit.press("New assessment");
  await visit.press("Try the clean demo");
  await visit.hash();
  yield "pass";

  yield* reviewStates(visit);
}

/** From a report, through both reviews. */
export async function* reviewStates(visit) {
  const { before, after } = changed();
  await visit.page.getByText("Review a plan").click();
  await visit.page.getByText("Review a change").click();
  await visit.page.getByLabel("Paste the plan").fill(PLAN);
  yield "review-forms";

  await visit.review("plan");
  yield "review-plan";

  await visit.open();
  await visit.page.getByText("Review a change").click();
  await visit.page.getByLabel("Archive before").setInputFiles(before);
  await visit.page.getByLabel("Archive after").setInputFiles(after);
  await visit.page.getByText("Add the task").click();
  await visit.page.getByLabel("Paste the task").fill(TASK);
  yield "review-archives";

  await visit.review("change");
  yield "review-change";
}

// Sharing a verdict, opening it, and checking it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assessor, commit, nativeReport, repository, zipWithGit } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

const folder = repository("slop-demo");
const nativeFragment = (...words) =>
  new URL(assessor(folder, "--format", "permalink", "--site", "https://pages.test/", ...words)).hash;

test("the address bar holds the link that the command line prints", async (t) => {
  const visit = await visiting(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await visit.pick(zipWithGit(folder));
  await visit.hash();
  assert.equal(visit.fragment, nativeFragment());
  assert.ok(visit.page.url().length <= 2000);
  await visit.press("Copy link");
  await visit.page.getByText("Copied").waitFor();
  assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), visit.page.url());
});

test("a link opens as not re-run, and matches once the repository is dropped", async (t) => {
  const settings = ["--spec", "v1.0", "--threshold", "0.5", "--no-history", "--no-config"];
  const { hash } = nativeReport(folder, ...settings);
  const visit = await visiting(t);
  await visit.open(nativeFragment(...settings));
  assert.equal(await visit.hash(), hash);
  assert.match(await visit.text("#badge"), /not re-run/);
  assert.deepEqual(visit.github.requests, []);
  await visit.drop(folder);
  assert.match(await visit.text("#rerun"), /^Match/);
  assert.equal(await visit.hash(), hash);
  assert.ok((await visit.page.locator(".findings li").count()) > 0);
});

test("another repository does not match, and the page says what differs", async (t) => {
  const changed = repository("slop-demo", { "docs/notes.md": "[Gone](gone.md)\n" });
  const visit = await visiting(t);
  await visit.open(nativeFragment());
  await visit.hash();
  await visit.pick(zipWithGit(changed));
  assert.match(await visit.text("#rerun"), /^No match.*The files differ/s);
  assert.match(await visit.page.locator("#rerun").textContent(), /SPEC-03 was NOT_MET/);
  assert.equal(await visit.hash(), nativeReport(changed).hash);
});

test("a verdict from GitHub is re-run at its own commit in one click", async (t) => {
  const moving = repository("clean-demo");
  const visit = await visiting(t);
  visit.github.repositories.set("acme/ledger", { folder: moving });
  await visit.name("acme/ledger");
  await visit.hash();
  commit(moving, "Move on", { "NEWS.md": "# News\n" });
  await visit.open(visit.fragment);
  await visit.press("Re-run acme/ledger");
  assert.match(await visit.text("#rerun"), /^Match/);
});

test("a damaged link is refused", async (t) => {
  const visit = await visiting(t);
  const whole = nativeFragment();
  const damaged = [
    [whole.slice(0, -40), /damaged/],
    [`${whole.slice(0, 200)}AAAA${whole.slice(204)}`, /damaged/],
    [whole.replace("#v1.", "#v9."), /newer version/],
    ["#readme", /not a permalink/],
  ];
  for (const [fragment, message] of damaged) {
    await visit.open(fragment);
    assert.match(await visit.problem(), message);
  }
});

test("back and forward move between the start and the verdict", async (t) => {
  const visit = await visiting(t);
  await visit.press("Try the slop demo");
  const hash = await visit.hash();
  await visit.page.goBack();
  await visit.page.getByRole("heading", { name: "Drop a repository" }).waitFor();
  await visit.page.goForward();
  assert.equal(await visit.hash(), hash);
});

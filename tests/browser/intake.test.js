// Dropping and picking, the demos, cancelling, and input that is no repository.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, archive, nativeReport, newFolder, repository, saved, zipWithGit } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

const folder = repository("clean-demo");
const { hash } = nativeReport(folder);

test("each demo gives its badge in one click", async (t) => {
  const visit = await visiting(t);
  for (const [demo, badge] of Object.entries({ clean: "PASS", slop: "FAIL" })) {
    await visit.press(`Try the ${demo} demo`);
    assert.equal(await visit.hash(), nativeReport(join(ROOT, `test-corpus/${demo}-demo`), "--no-history").hash);
    assert.equal(await visit.text("#badge strong"), badge);
    await visit.press("New assessment");
  }
});

test("a dropped archive is assessed with no request off the origin", async (t) => {
  const visit = await visiting(t);
  await visit.drop(zipWithGit(folder));
  assert.equal(await visit.hash(), hash);
  assert.ok(
    visit.requests.some((address) => address.endsWith("worker_bg.wasm")),
    "the worker's requests are seen",
  );
  assert.deepEqual(new Set(visit.requests.map((address) => new URL(address).origin)), new Set([visit.host.origin]));
  assert.deepEqual(visit.github.requests, []);
});

test("the policy stops the page and its worker from reaching any other origin", async (t) => {
  const visit = await visiting(t);
  await visit.drop(archive(folder, "zip"));
  await visit.hash();
  const reach = (address) =>
    fetch(address, { mode: "no-cors" }).then(
      () => "reached",
      () => "stopped",
    );
  for (const realm of [visit.page, visit.page.workers()[0]]) {
    assert.equal(await realm.evaluate(reach, `${visit.github.hosts.archives.origin}/acme/ledger`), "stopped");
  }
  assert.deepEqual(visit.github.requests, []);
  assert.notDeepEqual(visit.errors.splice(0), []);
});

test("a dropped folder is assessed with its history", async (t) => {
  const visit = await visiting(t);
  await visit.drop(folder);
  assert.equal(await visit.hash(), hash);
});

test("a picked folder is assessed with its history", async (t) => {
  const visit = await visiting(t);
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Choose a folder")]);
  await chooser.setFiles(folder);
  assert.equal(await visit.hash(), hash);
});

test("what is no repository gets a message, and the next drop still works", async (t) => {
  const visit = await visiting(t);
  const zip = archive(folder, "zip");
  const refused = [
    [[saved("notes.txt", "Buy milk.")], /not an archive/i],
    [[saved("cut.zip", readFileSync(zip).subarray(0, 900))], /damaged|cut short/],
    [[newFolder()], /no files/],
    [[zip, archive(folder, "tar.gz")], /One at a time/],
  ];
  for (const [files, message] of refused) {
    await visit.drop(...files);
    assert.match(await visit.problem(), message);
  }
  await visit.drop(folder);
  assert.equal(await visit.hash(), hash);
});

test("cancelling ends the worker, and the next assessment gets a new one", async (t) => {
  const visit = await visiting(t, { relay: "absent" });
  visit.github.repositories.set("acme/ledger", { folder });
  visit.github.interfere = ({ url }) => (url.endsWith("README.md") ? { isHeld: true } : undefined);
  await visit.name("acme/ledger");
  await visit.page.getByText(/Downloading files\d+ of \d+/).waitFor();
  await Promise.all([visit.page.workers()[0].waitForEvent("close"), visit.press("Cancel")]);
  assert.equal(await visit.page.locator(".working, #problem, [data-verdict-hash]").count(), 0);
  await visit.drop(folder);
  assert.equal(await visit.hash(), hash);
});

test("the page answers while the worker computes", async (t) => {
  const visit = await visiting(t);
  await visit.pick(archive(folder, "zip"));
  await visit.hash();
  await visit.page.workers()[0].evaluate(() => {
    globalThis.FileReaderSync.prototype.readAsArrayBuffer = () => {
      for (;;);
    };
  });
  await visit.pick(zipWithGit(folder));
  await visit.page.getByText("Opening the archive").waitFor();
  await visit.page.keyboard.press("Escape");
  await visit.pick(zipWithGit(folder));
  assert.equal(await visit.hash(), hash);
});

test("a worker that stops in the middle is reported, and replaced", async (t) => {
  const visit = await visiting(t);
  await visit.pick(archive(folder, "zip"));
  await visit.hash();
  await visit.page.workers()[0].evaluate(() => {
    Date.now = () => {
      throw new RangeError("out of memory");
    };
  });
  await visit.pick(zipWithGit(folder));
  assert.match(await visit.problem(), /The assessor stopped/);
  await visit.pick(zipWithGit(folder));
  assert.equal(await visit.hash(), hash);
  visit.errors.length = 0;
});

test("a worker that does not load is reported, and tried again", async (t) => {
  const visit = await visiting(t);
  await visit.context.route("**/worker_bg.wasm", (route) => route.abort());
  await visit.open();
  await visit.pick(zipWithGit(folder));
  assert.match(await visit.problem(), /The assessor stopped/);
  await visit.context.unrouteAll();
  visit.errors.length = 0;
  await visit.pick(zipWithGit(folder));
  assert.equal(await visit.hash(), hash);
});

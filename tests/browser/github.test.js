// Each route to a repository on GitHub, and each refusal, against the stand-in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TOKEN } from "../support/github.js";
import { commit, git, head, nativeReport, repository } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

const plain = repository("clean-demo");
const awkward = repository("clean-demo", {
  ".gitattributes": "docs export-ignore\n.gitattributes export-ignore\nVERSION.md export-subst\n",
  "VERSION.md": "Built from $Format:%H$.\n",
  "docs/50% off? #1.md": "[Gone](gone.md)\n",
  "docs/cafe\u0301.md": "# Café\n",
  "docs/empty.md": "",
  "docs/huge.md": "word ".repeat(1 << 20),
  "docs/start.md": { link: "../README.md" },
  "logo.png": "no picture",
});
git(awkward, "tag", "v1.0");
for (let number = 0; number < 205; number += 1)
  git(awkward, "commit", "--allow-empty", "-m", number % 2 ? "wip" : "Tidy up");
git(awkward, "switch", "--create", "fix/links");
commit(awkward, "Add the missing page", { "docs/gone.md": "# Back\n" });
git(awkward, "switch", "main");

async function visitingGitHub(t, relay, details) {
  const visit = await visiting(t, { relay });
  visit.github.repositories.set("acme/ledger", details);
  return visit;
}

for (const relay of ["present", "absent", "fallback page"]) {
  test(`awkward files and a long history give the clone's hash, with the relay ${relay}`, async (t) => {
    const visit = await visitingGitHub(t, relay, { folder: awkward });
    await visit.name("https://github.com/acme/ledger.git");
    assert.equal(await visit.hash(), nativeReport(awkward, "--rev", "main").hash);
    assert.deepEqual(
      visit.github.requestsTo("raw").filter(({ url }) => /huge|logo/.test(url)),
      [],
    );
    assert.match(await visit.text(".command"), new RegExp(`github.com/acme/ledger --rev ${head(awkward)}`));
  });
}

test("a branch with a slash, a tag and a commit each resolve", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: awkward });
  const addresses = {
    "github.com/acme/ledger/tree/fix/links/docs": "fix/links",
    "acme/ledger@v1.0": "v1.0",
    [`https://github.com/acme/ledger/commit/${head(awkward, "main~3").slice(0, 9)}`]: "main~3",
  };
  for (const [address, revision] of Object.entries(addresses)) {
    await visit.name(address);
    assert.equal(await visit.hash(), nativeReport(awkward, "--rev", revision).hash, address);
    await visit.press("New assessment");
  }
});

test("a history that does not fit the rate limit is unavailable, and the page says why", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: awkward });
  visit.github.remaining = 4;
  await visit.name("acme/ledger");
  assert.equal(await visit.hash(), nativeReport(awkward, "--rev", "main", "--no-history").hash);
  assert.match(await visit.text(".caveats"), /needs 2 more requests, and GitHub's rate limit has 1 left/);
});

test("a history with a page missing is unavailable", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: awkward });
  visit.github.interfere = ({ url }) => (url.endsWith("page=3") ? { status: 500 } : undefined);
  await visit.name("acme/ledger");
  assert.equal(await visit.hash(), nativeReport(awkward, "--rev", "main", "--no-history").hash);
  assert.match(await visit.text(".caveats"), /A part of the history did not arrive/);
});

test("a renamed repository is followed, and named", async (t) => {
  const visit = await visitingGitHub(t, "absent", { folder: plain });
  visit.github.repositories.set("acme/books", { movedTo: "acme/ledger" });
  await visit.name("acme/books");
  assert.equal(await visit.hash(), nativeReport(plain).hash);
  assert.match(await visit.text(".caveats"), /acme\/books was renamed to acme\/ledger/);
});

test("a truncated tree is made up for by the relay", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: plain, isTruncated: true });
  await visit.name("acme/ledger");
  assert.equal(await visit.hash(), nativeReport(plain).hash);
  assert.match(await visit.text(".caveats"), /its archive was assessed/);
});

for (const isCut of [true, false]) {
  test(`an archive that ${isCut ? "breaks off" : "ends early"} is made up for by raw files`, async (t) => {
    const visit = await visitingGitHub(t, "present", { folder: plain });
    const half = git(plain, "archive", "--format=tar.gz", "--prefix=ledger/", "HEAD").subarray(0, 1200);
    visit.github.interfere = ({ host }) => (host === "archives" ? { status: 200, body: half, isCut } : undefined);
    await visit.name("acme/ledger");
    assert.equal(await visit.hash(), nativeReport(plain).hash);
  });
}

for (const [relay, isPrivate] of [
  ["present", true],
  ["present", false],
  ["absent", false],
]) {
  test(`a token goes only to the API, ${isPrivate ? "for a private repository" : `with the relay ${relay}`}`, async (t) => {
    const visit = await visitingGitHub(t, relay, { folder: plain, isPrivate });
    const sent = [];
    visit.context.on("request", (request) => sent.push(request));
    await visit.name("acme/ledger", ` ${TOKEN} `);
    assert.equal(await visit.hash(), nativeReport(plain).hash);
    const bearers = sent.filter((request) => JSON.stringify([request.url(), request.headers()]).includes(TOKEN));
    assert.deepEqual(
      new Set(bearers.map((request) => new URL(request.url()).origin)),
      new Set([visit.github.hosts.api.origin]),
    );
    assert.deepEqual(await visit.context.storageState({ indexedDB: true }), { cookies: [], origins: [] });
    assert.equal(await visit.page.evaluate(() => sessionStorage.length), 0);
  });
}

const readme = (answer) => (request) => (request.url.endsWith("README.md") ? answer : undefined);
const REFUSALS = {
  "another forge": { address: "https://forge.test/acme/ledger", message: /not a GitHub address/ },
  "no such repository": { address: "acme/nothing", message: /not found.*add a token if it is private/s },
  "a private one without a token": { details: { isPrivate: true }, message: /add a token if it is private/ },
  "one that the token does not open": { address: "acme/nothing", token: TOKEN, message: /^Private/ },
  "a wrong token": { token: "mistyped", message: /refused the token/ },
  "a token that is no header": { token: "mistyped…", message: /refused the token/ },
  "no such branch": { address: "acme/ledger@next", message: /nothing called next/ },
  "an empty one": { details: { isEmpty: true }, message: /is empty/ },
  "a truncated tree": { details: { isTruncated: true }, message: /truncated/, offersArchive: true },
  "the API's rate limit": { github: { remaining: 1 }, message: /rate limit.*at 09:30/s, offersArchive: true },
  "the raw files' rate limit": {
    github: { interfere: readme({ status: 429 }) },
    message: /rate limit.*few minutes/s,
    offersArchive: true,
  },
  "a missing file": {
    github: { interfere: readme({ status: 404 }) },
    message: /README.md did not arrive/,
    offersArchive: true,
  },
  "a short file": {
    github: { interfere: readme({ status: 200, body: "# " }) },
    message: /incomplete/,
    offersArchive: true,
  },
  "a broken connection": {
    github: { interfere: readme({ status: 200, body: "# ", isCut: true }) },
    message: /incomplete/,
    offersArchive: true,
  },
  "a failing server": { github: { interfere: () => ({ status: 503 }) }, message: /status 503/, offersArchive: true },
};

for (const [cause, { address = "acme/ledger", token, details, github, message, offersArchive }] of Object.entries(
  REFUSALS,
)) {
  test(`${cause} gets its own message, and no verdict`, async (t) => {
    const visit = await visitingGitHub(t, "absent", { folder: plain, ...details });
    Object.assign(visit.github, github);
    await visit.name(address, token);
    const { hash, problem } = await visit.outcome();
    assert.equal(hash, undefined);
    assert.match(problem, message);
    assert.equal(await visit.page.locator("#problem a[href*='/acme/ledger/archive/']").count(), offersArchive ? 1 : 0);
  });
}

test("being offline gets its own message", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: plain });
  visit.github.close();
  await visit.name("acme/ledger");
  assert.match(await visit.problem(), /cannot be reached.*offline/s);
});

test("the relay passes on nothing but the archive of a commit", async (t) => {
  const visit = await visitingGitHub(t, "present", { folder: plain });
  const status = async (path) => (await fetch(`${visit.address}relay/${path}`)).status;
  assert.deepEqual([await status("acme/ledger/zip/main"), await status("acme/ledger")], [404, 404]);
  assert.deepEqual(visit.github.requests, []);
  assert.equal(await status(`acme/ledger/tar.gz/${head(plain)}`), 200);
});

// What the package takes, and what it refuses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assessArchive, assessManifest, neededPaths, permalink, readPermalink } from "../../wasm/pkg/node.js";
import { archive, repository } from "../support/repositories.js";

const files = [{ path: "README.md", content: "# Ledger\n" }, { path: "logo.png" }];

test("only the needed files need content, as text or as bytes", () => {
  assert.deepEqual(neededPaths(["logo.png", "./README.md", ".git/config"]), ["./README.md"]);
  const asBytes = files.map(({ path, content }) => ({ path, content: new TextEncoder().encode(content ?? "pixels") }));
  assert.equal(assessManifest({ files }).hash, assessManifest({ files: asBytes.reverse() }).hash);
});

test("an archive may be an ArrayBuffer", () => {
  const bytes = readFileSync(archive(repository("clean-demo"), "zip"));
  assert.equal(assessArchive(new Uint8Array(bytes).buffer).hash, assessArchive(bytes).hash);
});

test("a permalink gives the report back, without its findings", () => {
  const report = assessManifest({ files }, { threshold: 1, noHistory: undefined });
  assert.deepEqual(readPermalink(permalink(report, "https://pages.test/")), { ...report, findings: [] });
});

test("bad input throws an Error that names the cause, and the module goes on working", () => {
  const refused = [
    [() => assessManifest({ files: [{ path: "README.md" }] }), /README.md.*no content/],
    [() => assessManifest({ files: [{ path: "a.md", content: 7 }] }), /string or a Uint8Array/],
    [() => assessManifest({ files: [{ path: "../a.md", content: "" }] }), /climbs out/],
    [() => assessManifest({ files: [] }), /no files/],
    [() => assessManifest(null), /cannot read the manifest/],
    [() => assessManifest({ files }, { threshold: 70 }), /from 0 to 1/],
    [() => assessManifest({ files }, { spec: "v0.1" }), /no rubric release/],
    [() => assessManifest({ files }, { treshold: 0.5 }), /no option "treshold"/],
    [() => assessArchive("ledger.zip"), /cannot read the archive/],
    [() => assessArchive(new Uint8Array(600).fill(7)), /not an archive/],
    [() => readPermalink("#v1.AAAA"), /damaged/],
  ];
  for (const [call, message] of refused) assert.throws(call, { name: "Error", message });
  assert.equal(assessManifest({ files }).badge, false);
});

// WebAssembly gives the native build's canonical bytes, for every case and corpus repository under every release.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import canonicalize from "canonicalize";
import { assessArchive, assessManifest, canonicalJson, permalink, releases } from "../../wasm/pkg/node.js";
import { CORPUS, FORMS, NATIVE, nativeReport, repository } from "../support/repositories.js";

const lines = execFileSync(join(NATIVE, "examples/native-cases"), { encoding: "utf8", maxBuffer: 1 << 29 });
const cases = lines
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));

function manifestOf({ files, history, commits }) {
  return {
    files: files.map(({ path, link, hex }) => ({ path, link, content: Buffer.from(hex, "hex") })),
    commits: { complete: commits, none: [], unavailable: undefined }[history],
  };
}

for (const { name: spec } of releases()) {
  test(`${cases.length} cases under ${spec}, and their permalinks`, () => {
    for (const written of cases) {
      const native = written.reports.find((report) => report.spec === spec);
      const report = assessManifest(manifestOf(written), { spec, name: "" });
      assert.equal(canonicalJson(report), native.canonical, written.name);
      assert.equal(permalink(report, ""), native.permalink, written.name);
      assert.ok(native.permalink.length <= 1600, `${written.name} leaves room for a site and a subject`);
    }
  });
}

for (const name of CORPUS) {
  test(`${name} as each archive, under each release`, () => {
    const folder = repository(name);
    for (const archive of Object.values(FORMS).map((pack) => pack(folder))) {
      for (const { name: spec } of releases()) {
        const report = assessArchive(readFileSync(archive), { spec });
        assert.equal(canonicalJson(report), canonicalize(nativeReport(archive, "--spec", spec)), `${archive} ${spec}`);
      }
    }
  });
}

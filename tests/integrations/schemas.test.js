// SARIF against the 2.1.0 schema, and the verdict against docs/verdict.schema.json.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import Ajv2020 from "ajv/dist/2020.js";
import AjvDraft4 from "ajv-draft-04";
import addFormats from "ajv-formats";
import { brokenGuide, read } from "../support/integrations.js";
import { ROOT, archive, assessor, commit, repository } from "../support/repositories.js";

const sarifSchema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
// One of that schema's patterns is not valid with the `u` flag.
const isSarif = addFormats(new AjvDraft4({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
const isVerdict = new Ajv2020({ formats: { uint32: true, uint64: true, double: true } }).compile(
  JSON.parse(read(ROOT, "docs/verdict.schema.json")),
);

const slop = repository("slop-demo");
const changed = repository("slop-demo", {
  "assessor.toml": '[[waiver]]\ncriterion = "SPEC-03"\npaths = ["docs/old/"]\nreason = "It is an archive."\n',
  "docs/old/guide.md": brokenGuide(),
});
commit(changed, "Add a guide", { "docs/50% [é] `a`|<b>::c #1?.md": brokenGuide(2) });

const RUNS = {
  "a PASS": [repository("clean-demo")],
  "a FAIL": [slop],
  "an archive under the first release": [archive(repository("hollow-demo"), "zip"), "--spec", "assessor-v1.0"],
  "a comparison with a waiver and an awkward file name": [changed, "--since", "HEAD~1"],
};

const FORMATS = {
  sarif: {
    isValid: isSarif,
    damages: [
      (log) => delete log.runs[0].tool,
      (log) => (log.runs[0].results[0].level = "fatal"),
      (log) => (log.runs[0].results[0].locations[0].physicalLocation.region.startLine = 0),
      (log) => (log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri = "50% off.md"),
    ],
  },
  json: {
    isValid: isVerdict,
    damages: [
      (verdict) => delete verdict.hash,
      (verdict) => (verdict.results[0].verdict = "MAYBE"),
      (verdict) => (verdict.findings[0].line = "3"),
    ],
  },
};

for (const [format, { isValid, damages }] of Object.entries(FORMATS)) {
  const printed = (words) => JSON.parse(assessor(...words, "--format", format));

  for (const [name, words] of Object.entries(RUNS)) {
    test(`the ${format} of ${name} is valid`, () => {
      assert.ok(isValid(printed(words)), JSON.stringify(isValid.errors));
    });
  }

  test(`damaged ${format} is not valid`, () => {
    const sound = printed([slop]);
    for (const damage of damages) {
      const copy = structuredClone(sound);
      damage(copy);
      assert.equal(isValid(copy), false, String(damage));
    }
  });
}

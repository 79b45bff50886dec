// WebAssembly and the native build agree on generated repositories whose names and text are not ASCII.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import canonicalize from "canonicalize";
import { zipSync } from "fflate";
import { assessArchive, canonicalJson, releases } from "../../wasm/pkg/node.js";
import { ROOT, nativeReport, saved } from "../support/repositories.js";

const REPOSITORIES = 40;
const CASES_IN_A_REPOSITORY = 12;
// Letters of two to four bytes, some whose case changes their length, a combining mark, a digit, and spaces.
const LETTERS = [..."éжß日ǅİ\u212a𝒜🙂\u0301٣\u00a0\u2028\u3000\u200b\ufeff"];

/** The files of each case, as paths with their text. */
function cases() {
  const folder = join(ROOT, "test-corpus/cases");
  const texts = readdirSync(folder)
    .sort()
    .flatMap((name) => readFileSync(join(folder, name), "utf8").split(/^=== /m));
  const file = (part) => [part.slice(0, part.indexOf("\n")), part.slice(part.indexOf("\n") + 1)];
  return texts.map((text) => text.split(/^--- /m).slice(1).map(file));
}

/** Gives whole numbers below a bound, the same ones on every run. */
function numbers(seed) {
  let state = seed;
  return (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
}

function generate(samples, below) {
  const pick = (list) => list[below(list.length)];
  const sprinkled = (text) => text.replace(/\b/g, () => (below(25) === 0 ? pick(LETTERS) : ""));
  const files = Array.from({ length: CASES_IN_A_REPOSITORY }, (_, number) => {
    const folder = number === 0 ? "" : `${pick(LETTERS)}${number}/`;
    return pick(samples).map(([path, text]) => [`till/${folder}${path}`, Buffer.from(sprinkled(text))]);
  });
  // A configuration that cannot be obeyed would end the run before anything is read.
  return Object.fromEntries(files.flat().filter(([path]) => !/assessor\.toml$/i.test(path)));
}

test(`${REPOSITORIES} generated repositories, under each release`, () => {
  const [samples, below] = [cases(), numbers(1)];
  for (let number = 0; number < REPOSITORIES; number++) {
    const archive = saved("till.zip", zipSync(generate(samples, below)));
    for (const { name: spec } of releases()) {
      const report = assessArchive(readFileSync(archive), { spec });
      assert.equal(canonicalJson(report), canonicalize(nativeReport(archive, "--spec", spec)), `${number} ${spec}`);
    }
  }
});

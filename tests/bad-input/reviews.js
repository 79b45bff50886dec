// Changes, plans and permalinks.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { commit, git } from "../support/git.js";
import { MARKDOWN } from "./documents.js";
import { MIB, PROJECT, flood, label, many, write } from "./making.js";

/** Reviews a commit that turns the files `before` into the files `after`. */
export const changed = (before, after) => (folder) => {
  const [old, fresh] = [before, after].map((files) => ({ ...PROJECT, ...files() }));
  git(folder, "init");
  commit(folder, "Start", old);
  Object.keys(old).forEach((path) => rmSync(join(folder, path)));
  commit(folder, "Go on", fresh);
  return ["diff", "HEAD"];
};

const EDITS = [
  ["src/a.js", "«a();\n»", "«a();\nb();\n»"],
  ["src/a.js", "«a(§);\nb();\n»", "«a(¶);\nb();\nb();\n»"],
  ["src/a.js", "«a(§);\n»", "«  a( § );\n»"],
  ["src/a.js", "«export function f§(a) {}\n»", "«export function g§(a) {}\n»"],
  ["src/a.js", "«export function f§(a){f¶(1)}\n»", "«export function f§(a,b){f¶(1)}\n»"],
  ["src/a.py", "«def f§(a):\n  assert a\n»", "«def f§(a):\n  pass\n»"],
  ["test/a.test.js", "«it('a§',()=>{expect(a).toBe(1)})\n»", "«it.skip('a§',()=>{})\n»"],
  ["test/a.test.js", "«it('a',()=>{expect(a).toBe(§)})\n»", "«it('a',()=>{expect(a).toBeDefined()})\n»"],
  ["package.json", '{"dependencies":{«"a§":"1",\n»"b":"1"}}', '{"dependencies":{«"b§":"2",\n»"b":"1"}}'],
  ["schema.sql", "«create table a§ (b int);\n»", "«drop table a§;\n»"],
  [".env", "«A§=b\n»", "«PASSWORD§=q7Zm2Kv9Rt4Wq7Zm2K\n»"],
  ["a.txt", "a", "«password=»"],
];

export const CHANGES = [
  ...EDITS.map(([path, ...patterns]) => [
    `diff edits ${path} ${patterns.map(label).join(" to ")}`,
    changed(...patterns.map((pattern) => () => ({ [path]: flood(pattern) }))),
  ]),
  [
    "diff moves and edits 5,000 files",
    changed(
      () => many(5000, "old/a§.js", "import './a¶.js';\nexport const a§ = 1;\nshared();\n"),
      () => many(5000, "new/b§.js", "import './b¶.js';\nexport const a§ = 1;\nshared();\n"),
    ),
  ],
];

const CHECKPOINT = "# Plan\n\n## Checkpoint 1: Add tax\n\n";
const IN_A_CHECKPOINT = [
  ...["«- Create `src/a§.js`\n»", "«- Modify `src/sum.js`\n»", "Files: «`a§.js`, »", "Depends on: «1, »", "«TBD »"],
  ...["«- [ ] `f§()` returns 1\n»", "Acceptance:\n«- It works\n»", "«Use port §.\n»", "«at most § items, »", "«not »"],
  ...["«### Step §\n»", "«Out of scope: `a§.js`\n»", "`«{a,b}»`", "`«*/»a`", "Depends on: 1-99999999999"],
];

function checkpoints(body) {
  return Array.from({ length: 500 }, (_, number) => `## Checkpoint ${number + 1}: Add\n\n${flood(body, 2000)}\n`);
}

const PLAN_TEXTS = [
  ...[...MARKDOWN, ...IN_A_CHECKPOINT].map((it) => [label(it), () => CHECKPOINT + flood(it, MIB - 1000)]),
  ...IN_A_CHECKPOINT.map((it) => [`500 checkpoints of ${label(it)}`, () => checkpoints(it).join("")]),
  ["100,000 checkpoints", () => flood("«## Checkpoint §\n»", MIB - 1000)],
  ["of 50 MB", () => "a".repeat(50 * MIB)],
];

export const PLANS = PLAN_TEXTS.map(([name, text]) => [
  `plan ${name}`,
  (folder) => {
    write(folder, { ...PROJECT, "plan.md": text() });
    return ["plan", "plan.md", "--repo", "."];
  },
]);

const dictionary = readFileSync(new URL("../../core/src/report/permalink-v1.txt", import.meta.url));
const link = (json) => `#v1.${deflateSync(json, { dictionary }).toString("base64url")}`;

export const PERMALINKS = Object.entries({
  "that unpacks to 500 MB": () => link(Buffer.alloc(500 * MIB, " ")),
  "of 50 MB": () => `#v1.${"A".repeat(50 * MIB)}`,
  "of open brackets": () => link(flood('{"a":«[»')),
  "cut off": () => link("{}").slice(0, -4),
}).map(([name, text]) => [
  `permalink ${name}`,
  (folder) => {
    write(folder, { ...PROJECT, link: text() });
    return ["verify", "link"];
  },
]);

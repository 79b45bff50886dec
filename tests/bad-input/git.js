// Git's data: damaged, chained without end, or small and standing for very much.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { commit, git } from "../support/git.js";
import { MIB, PROJECT, shrunk, times, write } from "./making.js";

const [COMMIT, TREE, BLOB, DELTA] = [1, 2, 3, 7];

const idOf = (name) => createHash("sha1").update(name).digest();
const hexOf = (name) => idOf(name).toString("hex");
const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");

/** Seven bits to a byte, lowest first. */
const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)]);

/** An entry of a pack. Its id comes from its name and not its content, so that entries can form a loop. */
function entry(name, type, content, base = []) {
  const size = Buffer.byteLength(content);
  const header = Buffer.from([128 | (type << 4) | (size & 15), ...varint(size >> 4), ...base]);
  return { id: idOf(name), bytes: Buffer.concat([header, deflateSync(content)]) };
}

/** Stands for `start`, and then for what follows as many bytes in `base`. Both are `size` long. */
function delta(name, base, size, start = "") {
  const rest = size - start.length;
  const insert = start ? [start.length, ...Buffer.from(start)] : [];
  const copy = [0xf1, start.length, rest & 255, (rest >> 8) & 255, rest >> 16];
  return entry(name, DELTA, Buffer.from([...varint(size), ...varint(size), ...insert, ...copy]), idOf(base));
}

function tree(name, children) {
  const line = ([mode, child, object]) => Buffer.concat([Buffer.from(`${mode} ${child}\0`), idOf(object)]);
  return entry(name, TREE, Buffer.concat(children.map(line)));
}

const commitStart = (parent) => `tree ${hexOf("root")}\n${parent ? `parent ${hexOf(parent)}` : "x".repeat(47)}\n`;
const commitText = (parent, message) => `${commitStart(parent)}author Dev <dev@till.test> 1 +0000\n\n${message}`;

/** A bare repository of one pack, with an index of the first version. Its head is the entry `commit0`. */
function bare(entries) {
  let offset = 12;
  const placed = entries.map(({ id, bytes }) => ({ id, offset: (offset += bytes.length) - bytes.length }));
  placed.sort((left, right) => Buffer.compare(left.id, right.id));
  const fan = Array.from({ length: 256 }, (_, byte) => word(placed.findLastIndex(({ id }) => id[0] <= byte) + 1));
  const header = [Buffer.from("PACK"), word(2), word(entries.length)];
  return {
    HEAD: "ref: refs/heads/main\n",
    "refs/heads/main": `${hexOf("commit0")}\n`,
    "objects/pack/a.pack": Buffer.concat([...header, ...entries.map(({ bytes }) => bytes), Buffer.alloc(20)]),
    "objects/pack/a.idx": Buffer.concat([
      ...fan,
      ...placed.flatMap((it) => [word(it.offset), it.id]),
      Buffer.alloc(40),
    ]),
  };
}

const CODE = `${"f(a);".repeat(12)}\n`;
const HEAD = entry("commit0", COMMIT, commitText(null, "Start"));
const ONE_FILE = [tree("root", [["100644", "a.js", "blob0"]]), entry("blob0", BLOB, CODE)];
const files = (count, blob, mode = "100644") =>
  tree(
    "root",
    times(count, (it) => [mode, `a${it}.js`, blob(it)]),
  );

/** Blobs of which each is a delta on the one before. */
const blobChain = (count, text) => [
  entry("blob0", BLOB, text),
  ...times(count, (number) => delta(`blob${number + 1}`, `blob${number}`, text.length)),
];

/** A history in which the oldest of every `chain` commits is whole, and each other a delta on its parent. */
function commitChains(count, chain, message) {
  return times(count, (number) => {
    const parent = number + 1 < shrunk(count) ? `commit${number + 1}` : null;
    const text = () => commitText(parent, message);
    if (!parent || (number + 1) % chain === 0) return entry(`commit${number}`, COMMIT, text());
    return delta(`commit${number}`, parent, text().length, commitStart(parent));
  });
}

const treeBomb = (leaf) =>
  Array.from({ length: 12 }, (_, level) => {
    const child = level < 11 ? (name) => ["40000", name, `tree${level + 1}`] : (name) => [...leaf(name), "blob0"];
    return tree(level ? `tree${level}` : "root", [..."0123456789"].map(child));
  });

const PACKS = {
  "a delta on itself": () => [HEAD, ONE_FILE[0], delta("blob0", "blob0", 9)],
  "deltas in a loop": () => [
    HEAD,
    ONE_FILE[0],
    ...times(50_000, (it) => delta(`blob${it}`, `blob${(it + 1) % shrunk(50_000)}`, 9)),
  ],
  "a chain of 100,000 deltas": () => [HEAD, files(1, () => `blob${shrunk(100_000)}`), ...blobChain(100_000, CODE)],
  "a chain of 4,000 deltas of 4 MB": () => [
    HEAD,
    files(9, (it) => `blob${shrunk(4000) - it}`),
    ...blobChain(4000, CODE.repeat(65_000)),
  ],
  "4,000 files on one chain of deltas": () => [HEAD, files(4000, (it) => `blob${it}`), ...blobChain(4000, CODE)],
  "40,000 commits on long chains of deltas": () => [...ONE_FILE, ...commitChains(40_000, 4000, "Add tax")],
  "1,000 commits of 8 MiB": () => [...ONE_FILE, ...commitChains(1000, 50, `Add tax\n\n${"a".repeat(8 * MIB)}`)],
  "1,000 subjects of 1 MiB": () => [...ONE_FILE, ...commitChains(1000, 50, "a ".repeat(MIB / 2))],
  "commits with 100,000 co-authors": () => [
    ...ONE_FILE,
    ...commitChains(100, 50, `Add\n\n${"Co-authored-by: a <b>\n".repeat(100_000)}`),
  ],
  "a commit that is its own parent": () => [...ONE_FILE, entry("commit0", COMMIT, commitText("commit0", "Start"))],
  "a tree that holds itself": () => [HEAD, tree("root", [["40000", "a", "root"]])],
  "trees that stand for endless files": () => [HEAD, ONE_FILE[1], ...treeBomb((name) => ["100644", `${name}.js`])],
  "100,000 links to one target": () => [HEAD, ONE_FILE[1], files(100_000, () => "blob0", "120000")],
  "10,000 names for one blob of 4 MB": () => [HEAD, files(10_000, () => "blob0"), ...blobChain(0, CODE.repeat(65_000))],
  "a blob of 500 MB": () => [HEAD, ONE_FILE[0], entry("blob0", BLOB, Buffer.alloc(shrunk(500) * MIB))],
};

const DAMAGES = {
  "cut off": (bytes) => bytes.subarray(0, bytes.length / 2),
  emptied: () => "",
  "with bytes flipped": (bytes) => bytes.map((byte, place) => (place > 11 && place % 7 === 0 ? ~byte : byte)),
  "with huge counts": (bytes) => bytes.fill(0xff, 8),
};

const damaged = (ending, damage) => (folder) => {
  git(folder, "init");
  commit(folder, "Start", PROJECT);
  git(folder, "gc");
  const path = readdirSync(folder, { recursive: true }).find((path) => path.endsWith(ending));
  const bytes = readFileSync(join(folder, path));
  rmSync(join(folder, path));
  write(folder, { [path]: damage(bytes) });
  return ["."];
};

export const GIT = [
  ...Object.entries(PACKS).map(([name, entries]) => [
    `git ${name}`,
    (folder) => {
      write(folder, bare(entries()));
      return ["."];
    },
  ]),
  ...[".pack", ".idx", ".git/index", ".git/packed-refs"].flatMap((ending) =>
    Object.entries(DAMAGES).map(([name, damage]) => [`git ${ending} ${name}`, damaged(ending, damage)]),
  ),
];

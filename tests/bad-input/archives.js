// Archives that are cut off, encrypted, nested or highly compressed, or whose entries climb out.

import { gzipSync } from "node:zlib";
import { MIB, PROJECT, shrunk, times, write } from "./making.js";
import { TAR_END, deflated, tarHeader, tarMember, tarballOf, zip, zipOf } from "./packing.js";

const half = (bytes) => bytes.subarray(0, bytes.length / 2);
const dense = (bytes) => `${"f(a);".repeat(12)}\n`.repeat(bytes / 61);
const copies = (count, path, content) => times(count, (number) => [path.replace("§", number), content]);

function nested(pack) {
  let bytes = pack(PROJECT);
  for (let depth = 0; depth < 200; depth++) bytes = pack({ inner: bytes });
  return bytes;
}

/** Gzip may come in parts, so a part that repeats is compressed only once. */
const tarball = (...parts) => Buffer.concat([...parts.flat(), gzipSync(TAR_END)]);
const repeated = (count, bytes) => Array(shrunk(count)).fill(gzipSync(bytes));

function filled(name, mebibytes, filler = 0) {
  return [gzipSync(tarHeader(name, shrunk(mebibytes) * MIB)), ...repeated(mebibytes, Buffer.alloc(MIB, filler))];
}

const headers = (count, make) => gzipSync(Buffer.concat(times(count, make)), { level: 1 });

const inBothFormats = ([format, pack]) => [
  [`${format} cut off`, () => half(pack(PROJECT))],
  [`${format} nested 200 deep`, () => nested(pack)],
  [`${format} that climbs out`, () => pack({ ...PROJECT, "src/../../a.md": "" })],
  [`${format} with an absolute path`, () => pack({ ...PROJECT, "/a.md": "" })],
  [`${format} that repeats a path`, () => pack({ ...PROJECT, "./README.md": "" })],
  [`${format} with a name that is not UTF-8`, () => pack({ ...PROJECT, "caf\xe9\xff.md": "" })],
  [`${format} with a line of 50 MB`, () => pack({ ...PROJECT, "a.js": "(".repeat(50 * MIB) })],
  ...[3, 7, 30].map((count) => [
    `${format} of ${count} times 4 MiB of code`,
    () => pack(Object.fromEntries(copies(count, "a§.js", dense(4 * MIB)))),
  ]),
];

const BYTES = [
  ...Object.entries({ zip: zipOf, "tar.gz": tarballOf }).flatMap(inBothFormats),
  ["zip encrypted", () => zip([["a.md", { ...deflated("a"), flags: 1 }]])],
  ["zip of 200,000 small files", () => zip(copies(200_000, "a§.js", deflated("f(a);\n")))],
  ["zip of 1,000,001 files", () => zip(copies(1_000_001, "§", deflated("")))],
  ["zip of paths 2,000 deep", () => zip(copies(1000, `§/${"a/".repeat(2000)}a.js`, deflated("f(a);\n")))],
  ["zip of 2,000 times 4 MiB of zeros", () => zip(copies(2000, "a§.md", deflated(Buffer.alloc(4 * MIB))))],
  ["zip of one huge file", () => zip([["a.md", deflated(Buffer.alloc(shrunk(500) * MIB))]])],
  ["zip that understates a size", () => zip([["a.md", { ...deflated(Buffer.alloc(100 * MIB)), size: 9 }]])],
  ["zip whose entries overlap", () => zip(copies(10_000, "a§.md", deflated(dense(MIB))), { overlap: true })],
  ["zip of large ignore files", () => zip(copies(30, "a§/.gitignore", deflated("a\n".repeat(2 * MIB))))],
  ["zip of nested ignore files", () => zipOf(nestedIgnoreFiles())],
  ["zip of endless signatures", () => Buffer.from(`PK\x03\x04${"PK\x05\x06".repeat(5 * MIB)}`)],
  ["tar.gz of 200,000 small files", () => tarball(headers(200_000, (number) => tarMember(`a${number}.js`, "f(a);")))],
  ["tar.gz of 999,999 empty files", () => tarball(headers(999_999, (number) => tarHeader(`a${number}.js`, 0)))],
  ["tar.gz of 1,000,001 empty files", () => tarball(headers(1_000_001, (number) => tarHeader(`${number}`, 0)))],
  ["tar.gz of 1 GB of zeros", () => tarball(filled("a", 1000), filled("b.md", 2))],
  ["tar.gz of 7 GB of zeros", () => tarball(filled("a", 7000))],
  ["tar.gz of 2,000 times 4 MiB", () => tarball(times(2000, (number) => filled(`a${number}.md`, 4, "a")).flat())],
  ["tar.gz with a pack of zeros", () => tarball(filled(".git/objects/pack/a.pack", 120), filled("a.md", 1))],
  ["tar.gz of endless headers", () => tarball(repeated(2000, Buffer.concat(Array(2048).fill(tarHeader("g", 0, "g")))))],
  ["tar.gz of endless empty parts", () => tarball(repeated(500_000, Buffer.alloc(0)))],
  ["tar.gz with an endless name", () => tarball(gzipSync(tarHeader("a", 4000 * MIB, "L")), filled("a", 100, "a"))],
  [
    "tar.gz of hard links to one file",
    () =>
      tarball(
        gzipSync(tarMember("a.js", dense(MIB))),
        headers(10_000, (number) => tarHeader(`a${number}.js`, 0, "1", "a.js")),
      ),
  ],
  [
    "tar.gz of links in a loop",
    () => tarball(headers(50_000, (number) => tarHeader(`a${number}.md`, 0, "2", `a${(number + 1) % 50_000}.md`))),
  ],
];

function nestedIgnoreFiles() {
  const rules = "a\n".repeat(2 * MIB);
  return Object.fromEntries(times(20, (depth) => [`${"b/".repeat(depth)}.gitignore`, rules]));
}

export const ARCHIVES = BYTES.map(([name, bytes]) => [
  `archive ${name}`,
  (folder) => {
    write(folder, { archive: bytes() });
    return ["archive"];
  },
]);

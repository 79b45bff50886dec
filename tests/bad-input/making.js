// Long texts from short patterns, and folders from texts.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const MIB = 1 << 20;
// A text must stay under the limit of 4 MiB, or it would not be read at all.
const ROOM = 4 * MIB - 50_000;

export const shrunk = (count) => Math.ceil(count / Number(process.env.SHRINK ?? 1));

export const times = (count, make) => Array.from({ length: shrunk(count) }, (_, number) => make(number));

/** In a pattern, `§` stands for the number of the copy, and `¶` for that of the next. */
const numbered = (pattern, number) => pattern.replaceAll("§", number).replaceAll("¶", number + 1);

/** Repeats each part of `pattern` that stands between `«` and `»`, as often as asked or as there is room for. */
export function expand(pattern, count, room = ROOM) {
  const parts = pattern.split(/[«»]/);
  const bytes = Buffer.byteLength(numbered(parts.filter((_, place) => place % 2).join(""), count));
  const copies = Math.min(count, Math.floor(room / Math.max(bytes, 1)));
  const repeat = (part) =>
    /[§¶]/.test(part) ? times(copies, (number) => numbered(part, number)).join("") : part.repeat(shrunk(copies));
  return parts.map((part, place) => (place % 2 ? repeat(part) : part)).join("");
}

/** A part that ends a line comes 100,000 times, and any other 300,000 times. */
export const flood = (pattern, room) => expand(pattern, pattern.includes("\n»") ? 100_000 : 300_000, room);

/** Something for a bad file to import, link to, test and depend on. */
export const PROJECT = {
  "README.md": "# Till\n\nAdds up an order.\n",
  "package.json": '{ "name": "till", "main": "src/sum.js", "scripts": { "test": "jest" } }',
  "src/sum.js": "export function sum(a, b) {\n  return a + b;\n}\n",
};

export const label = (pattern) => JSON.stringify(pattern).slice(1, -1);

/** For each pattern a name, and the files of a project in which each of `paths` is flooded with it. */
export function flooded(paths, patterns, others = {}) {
  const [first, ...rest] = [paths].flat();
  return patterns.map((pattern) => [
    `${first} ${label(pattern)}`,
    () => {
      const text = flood(pattern);
      return { ...PROJECT, ...others, ...Object.fromEntries([first, ...rest].map((path) => [path, text])) };
    },
  ]);
}

/** `count` files, from a pattern for the path and one for the text. */
export const many = (count, path, text) =>
  Object.fromEntries(times(count, (number) => [numbered(path, number), numbered(text, number)]));

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

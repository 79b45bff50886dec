// What a first assessment loads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../../web/server/site.js";

/** Runs a demo, and gives the gzipped bytes of each file that the visit has asked for. */
export async function firstLoad(visit) {
  await visit.press("Try the slop demo");
  await visit.hash();
  const asked = visit.requests.filter((address) => address.startsWith(visit.address));
  const paths = asked.map((address) => address.slice(visit.address.length) || "index.html");
  const sizes = Object.fromEntries(paths.map((path) => [path, gzipSync(readFileSync(join(DIST, path))).length]));
  return { sizes, total: Object.values(sizes).reduce((sum, size) => sum + size) };
}

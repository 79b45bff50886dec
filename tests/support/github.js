// A stand-in for GitHub on loopback, over real git repositories. It sends the headers that GitHub documents.

import { listen } from "../../web/server/site.js";
import { git, head } from "./repositories.js";

export const TOKEN = "token-of-the-stand-in";
const RESET = Date.UTC(2031, 0, 1, 9, 30) / 1000;

const ANY_ORIGIN = { "access-control-allow-origin": "*" };
const EXPOSED = "ETag, Link, Location, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset";
const PREFLIGHT = { "access-control-allow-headers": "Authorization", "access-control-allow-methods": "GET" };

const json = (status, value, headers) => ({ status, body: JSON.stringify(value), headers });
const notFound = () => json(404, { message: "Not Found" });
const records = (output) => output.toString().split("\0").filter(Boolean);

export class GitHub {
  /** By `owner/name`: `{ folder, isPrivate, isEmpty, isTruncated }` or `{ movedTo }`. */
  repositories = new Map();
  /** What is left of the API's rate limit. */
  remaining = 60;
  /** Every request so far: `{ host, method, url, headers }`. */
  requests = [];
  /** May answer in the stand-in's place. An answer with `isCut` breaks off, and one with `isHeld` never comes. */
  interfere = () => undefined;
  hosts = {};

  static async start() {
    const github = new GitHub();
    for (const host of ["api", "raw", "archives"]) {
      github.hosts[host] = await listen((request, response) => github.#serve(host, request, response));
    }
    return github;
  }

  close() {
    Object.values(this.hosts).forEach((host) => host.close());
  }

  requestsTo(host) {
    return this.requests.filter((request) => request.host === host);
  }

  #serve(host, { method, url, headers }, response) {
    const request = { host, method, url, headers };
    this.requests.push(request);
    const answer = this.interfere(request) ?? this[host](new URL(url, this.hosts[host].origin), request);
    if (answer.isHeld) return;
    response.writeHead(answer.status, { ...this.#usualHeaders(host), ...answer.headers });
    if (answer.isCut) response.write(answer.body, () => response.destroy());
    else response.end(answer.body);
  }

  #usualHeaders(host) {
    const limit = { "x-ratelimit-remaining": this.remaining, "x-ratelimit-reset": RESET };
    const api = { ...ANY_ORIGIN, ...limit, "access-control-expose-headers": EXPOSED };
    return { api, raw: ANY_ORIGIN, archives: {} }[host];
  }

  api(url, { method, headers }) {
    if (method === "OPTIONS") return { status: 204, headers: PREFLIGHT };
    const hasToken = headers.authorization === `Bearer ${TOKEN}`;
    if (headers.authorization && !hasToken) return json(401, { message: "Bad credentials" });
    if (this.remaining === 0) return json(403, { message: "API rate limit exceeded" });
    this.remaining -= 1;
    const [, name, rest] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(url.pathname);
    const found = this.repositories.get(name);
    if (!found || (found.isPrivate && !hasToken)) return notFound();
    if (found.movedTo) return json(301, {}, { location: `${url.origin}/repos/${found.movedTo}${rest}${url.search}` });
    if (rest === "") return json(200, { full_name: name, default_branch: "main", private: Boolean(found.isPrivate) });
    if (found.isEmpty) return json(409, { message: "Git Repository is empty." });
    if (rest === "/commits") return commits(found.folder, url);
    const [, , kind, id] = rest.split("/");
    if (kind === "trees") return json(200, { tree: tree(found.folder, id), truncated: Boolean(found.isTruncated) });
    const blob = git(found.folder, "cat-file", "blob", id);
    return headers.accept.includes(".raw")
      ? { status: 200, body: blob }
      : json(200, { content: blob.toString("base64") });
  }

  raw(url, { method }) {
    if (method === "OPTIONS") return { status: 403 };
    const [, owner, name, commit, ...path] = url.pathname.split("/").map(decodeURIComponent);
    const found = this.repositories.get(`${owner}/${name}`);
    if (!found || found.isPrivate) return { status: 404 };
    return { status: 200, body: git(found.folder, "cat-file", "blob", `${commit}:${path.join("/")}`) };
  }

  archives(url) {
    const [, owner, name, format, commit] = url.pathname.split("/");
    const found = this.repositories.get(`${owner}/${name}`);
    if (!found || found.isPrivate) return { status: 404 };
    return {
      status: 200,
      body: git(found.folder, "archive", `--format=${format}`, `--prefix=${name}-${commit}/`, commit),
    };
  }
}

function commits(folder, url) {
  let start;
  try {
    start = head(folder, url.searchParams.get("sha"));
  } catch {
    return notFound();
  }
  const all = records(git(folder, "log", "-z", "--format=%H%x1f%an%x1f%ae%x1f%B", start)).map((record) => {
    const [sha, name, email, message] = record.split("\x1f");
    return { sha, commit: { author: { name, email }, message } };
  });
  const [size, page] = ["per_page", "page"].map((key) => Number(url.searchParams.get(key)));
  const last = Math.ceil(all.length / size);
  const link = (number, relation) => `<${url.href.replace(/&page=\d+/, `&page=${number}`)}>; rel="${relation}"`;
  const headers = page < last ? { link: `${link(page + 1, "next")}, ${link(last, "last")}` } : {};
  return json(200, all.slice((page - 1) * size, page * size), headers);
}

function tree(folder, commit) {
  return records(git(folder, "ls-tree", "-r", "-t", "-l", "-z", commit)).map((record) => {
    const [, mode, type, sha, size, path] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(record);
    return { path, mode, type, sha, size: type === "blob" ? Number(size) : undefined };
  });
}

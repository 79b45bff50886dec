// The built page as a static site, with the one proxy rule that relays GitHub's archives.

import { createServer } from "node:http";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/** Only an archive of one commit is relayed, so the server is no open proxy. */
const RELAYED = /^\/relay(\/[\w-]+\/(?!\.+\/)[\w.-]+\/tar\.gz\/[0-9a-f]{40})$/;

/**
 * Passes none of the request's headers on.
 * @param {string} address
 * @param {import("node:http").ServerResponse} response
 */
async function relay(address, response) {
  const upstream = await fetch(address).catch(() => undefined);
  if (!upstream?.ok || !upstream.body) {
    response.writeHead(upstream?.status ?? 502).end();
    return;
  }
  response.writeHead(200, { "content-type": "application/gzip" });
  // On a failure, `pipeline` breaks the connection, so a part never passes for the whole.
  await pipeline(upstream.body, response).catch(() => {});
}

/**
 * @param {{ archives: string }} origins Where GitHub's archives come from.
 * @returns {import("node:http").RequestListener}
 */
export function site({ archives }) {
  const files = sirv(DIST, { dev: true, etag: true });
  return (request, response) => {
    const relayed = RELAYED.exec(request.url ?? "");
    if (relayed) void relay(archives + relayed[1], response);
    else files(request, response);
  };
}

/**
 * Listens on loopback. Port 0 takes any free one.
 * @param {import("node:http").RequestListener} listener
 * @param {number} port
 * @returns {Promise<{ origin: string, close: () => void }>}
 */
export function listen(listener, port = 0) {
  const server = createServer(listener);
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() });
    });
  });
}

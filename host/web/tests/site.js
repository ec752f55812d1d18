// A folder served on loopback, and Chromium under Playwright.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

import { QUIET_CHROMIUM, findChromium } from "./browsers.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Serves a folder with no header but the type and the length. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = await readFile(join(folder, pathname)).catch(() => null);
    const type = TYPES[extname(pathname)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, "content-length": body?.length ?? 0 });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}

/** Starts Chromium on a new profile. */
export function launch({ flags = [], ...device } = {}) {
  const args = [...QUIET_CHROMIUM, ...flags];
  return chromium.launchPersistentContext("", { executablePath: findChromium(), args, ...device });
}

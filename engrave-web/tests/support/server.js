// A static server on the loopback address, under the strictest policy that the elements promise.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

export const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".webmanifest": "application/manifest+json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
  // The tools that drive the browser would decode all of a text file, in one long task.
  ".weights": "application/octet-stream",
};
const FOLDERS = {
  "engrave-web": "target/web",
  site: "target/site",
  photos: "photos",
  benches: "benches",
  pdfjs: "node_modules/pdfjs-dist/build",
};

/**
 * Serves the package, the site and the photos, and whatever is `put` by its path. The scene model is slow to run, so it is
 * served only if it is put.
 */
export async function serve(extraHeaders = {}) {
  const files = new Map();
  let held;
  let isCut = false;
  const server = createServer(async (request, response) => {
    if (isCut) return void response.destroy();
    const path = new URL(request.url, "http://localhost").pathname;
    const [, folder, ...rest] = path.replace(/\/$/, "/index.html").split("/");
    const file = files.get(path) ?? {
      body:
        folder in FOLDERS && !path.endsWith(".weights")
          ? readFile(join(ROOT, FOLDERS[folder], normalize(`/${rest.join("/")}`))).catch(() => undefined)
          : undefined,
    };
    // The whole browser asks for this, and would tell the console if it were missing. The headless shell never asks.
    if (path === "/favicon.ico") return void response.writeHead(204).end();
    if (held?.pattern.test(path)) await held.until;
    const body = await file.body;
    const headers = {
      "Content-Type": TYPES[extname(path) || ".html"] ?? "text/plain",
      "Content-Security-Policy": POLICY,
    };
    response.writeHead(body === undefined ? 404 : 200, { ...headers, ...extraHeaders, ...file.headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    /** `body` may be a promise, to hold the answer back. */
    put: (path, body, headers) => void files.set(path, { body, headers }),
    /** Holds back every path that matches, until a promise settles. */
    hold: (pattern, until) => void (held = { pattern, until }),
    /** Cuts every connection as it is made, or stops doing so. */
    cut: (isWanted) => void (isCut = isWanted),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

import { gzipSync } from "node:zlib";

/** Starts counting the gzipped bytes of script and wasm that a page fetches. Call the result to read them. */
export function weigh(page) {
  const sizes = [];
  page.on("response", (response) => {
    if (/\/engrave-web\/.*\.(js|wasm)$/.test(response.url()))
      sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  return async () => (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
}

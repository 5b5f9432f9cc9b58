// A folder outside the checkout, and programs run in it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";

export function desk(t) {
  const folder = mkdtempSync(join(tmpdir(), "engrave-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const path = (...names) => join(folder, ...names);
  return {
    path,
    run: (program, ...args) =>
      execFileSync(program, args.map(String), { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 }),
    read: (name) => readFileSync(path(name), "utf8"),
    image: (name) => PNG.sync.read(readFileSync(path(name))),
    put(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },
  };
}

/** A port on the loopback address that nothing is listening on. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

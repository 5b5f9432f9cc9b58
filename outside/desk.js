// A folder outside the checkout, and programs run in it.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

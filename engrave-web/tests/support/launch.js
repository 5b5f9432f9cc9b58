// The browser and the command, as `cargo xtask` found them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

import { ROOT } from "./server.js";

export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set: run this through cargo xtask`);
  return process.env[name];
}

/** How long to wait for anything in a browser, in milliseconds. It only guards against a hang, so it suits a slow machine. */
export const PATIENCE = 180_000;

/** How Chromium is started, so that it draws alike whatever the machine's fonts, language and time zone. */
export function chromiumOptions(...args) {
  return {
    executablePath: setting("ENGRAVE_CHROMIUM"),
    timeout: PATIENCE,
    env: {
      ...process.env,
      FONTCONFIG_FILE: join(ROOT, "engrave-web/tests/support/fonts.conf"),
      LANGUAGE: "en_US",
      LC_ALL: "C.UTF-8",
      TZ: "UTC",
    },
    args: ["--disable-quic", "--enable-unsafe-swiftshader", ...args],
  };
}

/** The browser for tests that compare pixels, which a GPU would draw in its own way. */
export function launch() {
  return chromium.launch(
    chromiumOptions(
      "--disable-gpu",
      "--js-flags=--expose-gc",
      "--use-fake-device-for-media-stream",
      "--use-fake-ui-for-media-stream",
    ),
  );
}

/** Runs the command, and returns the file that it wrote. An argument that is a buffer becomes a file. */
export function engrave(format, ...args) {
  const folder = mkdtempSync(join(tmpdir(), "engrave-"));
  try {
    const paths = args.map((arg, index) => {
      if (!Buffer.isBuffer(arg)) return String(arg);
      writeFileSync(join(folder, `input-${index}`), arg);
      return join(folder, `input-${index}`);
    });
    const out = join(folder, `out.${format}`);
    execFileSync(setting("ENGRAVE"), [...paths, "-o", out], { cwd: ROOT });
    return readFileSync(out);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

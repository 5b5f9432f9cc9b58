// WebKitGTK, through its WebDriver, under a display of its own.

import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";

import { freePort } from "./desk.js";

/** Starts the browser, with the few methods of a Puppeteer page that the suite uses. */
export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body = {}) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const isUp = () => fetch(`http://127.0.0.1:${port}/status`).then(Boolean, () => false);
  while (driver.exitCode === null && !(await isUp())) await setTimeout(200);
  const { sessionId, capabilities } = await send("", {
    capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
  });
  return {
    version: capabilities.browserVersion,
    goto: (url) => send(`/${sessionId}/url`, { url }),
    evaluate: (script, ...args) =>
      send(`/${sessionId}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    close: () => process.kill(-driver.pid, "SIGTERM"),
  };
}

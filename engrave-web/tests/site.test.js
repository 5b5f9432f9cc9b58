import { setting } from "./support/launch.js";
import { checkSite } from "./support/site.js";

checkSite("Chromium", {
  executablePath: setting("ENGRAVE_CHROMIUM"),
  // Chromium will not start its sandbox as root.
  args: [
    "--disable-quic",
    "--force-prefers-reduced-motion",
    "--enable-unsafe-swiftshader",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});

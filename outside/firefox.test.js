import { checkSite } from "../engrave-web/tests/support/site.js";
import { setting } from "../engrave-web/tests/support/launch.js";

checkSite("Firefox", {
  browser: "firefox",
  executablePath: setting("ENGRAVE_FIREFOX"),
  extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "webgl.force-enabled": true },
});

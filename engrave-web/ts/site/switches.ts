/** The theme and pause switches. This runs before the page is shown, so that no theme flashes. */

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** A browser may forbid storage; the switches then last for the page. */
function remembered(key: string, value?: string): string | null {
  try {
    if (value !== undefined) localStorage.setItem(`engrave-${key}`, value);
    return localStorage.getItem(`engrave-${key}`);
  } catch {
    return null;
  }
}

const SWITCHES: Record<string, { isOn(): boolean; isUsuallyOn(): boolean; set(on: boolean): void }> = {
  night: {
    isOn: () => root.dataset.theme === "dark",
    isUsuallyOn: () => prefersDark.matches,
    set: (on) => (root.dataset.theme = on ? "dark" : "light"),
  },
  pause: {
    isOn: () => root.classList.contains("engrave-paused"),
    isUsuallyOn: () => root.classList.contains("engrave-paused"),
    set: (on) => root.classList.toggle("engrave-paused", on),
  },
};

for (const [id, state] of Object.entries(SWITCHES)) {
  const show = (): void => document.getElementById(id)?.setAttribute("aria-checked", String(state.isOn()));
  const recall = (): void => {
    const stored = remembered(id);
    state.set(stored === null ? state.isUsuallyOn() : stored === "true");
    show();
  };
  recall();
  // A page that Back brings out of the browser's cache is not loaded again.
  addEventListener("pageshow", recall);
  prefersDark.addEventListener("change", recall);
  addEventListener("DOMContentLoaded", () => {
    show();
    document.getElementById(id)?.addEventListener("click", () => {
      state.set(!state.isOn());
      remembered(id, String(state.isOn()));
      show();
    });
  });
}

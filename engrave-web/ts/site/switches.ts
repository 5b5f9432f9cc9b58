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

const SWITCHES: Record<string, { isOn(): boolean; set(on: boolean): void }> = {
  night: {
    isOn: () => (root.dataset.theme ?? (prefersDark.matches ? "dark" : "light")) === "dark",
    set: (on) => (root.dataset.theme = on ? "dark" : "light"),
  },
  pause: {
    isOn: () => root.classList.contains("engrave-paused"),
    set: (on) => root.classList.toggle("engrave-paused", on),
  },
};

for (const [id, state] of Object.entries(SWITCHES)) {
  const before = remembered(id);
  if (before !== null) state.set(before === "true");
  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById(id);
    const show = (): void => button?.setAttribute("aria-checked", String(state.isOn()));
    button?.addEventListener("click", () => {
      state.set(!state.isOn());
      remembered(id, String(state.isOn()));
      show();
    });
    prefersDark.addEventListener("change", show);
    show();
  });
}

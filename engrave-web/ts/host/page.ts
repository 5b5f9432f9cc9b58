/** What is true of the whole page: stillness, visibility and pixel ratio. */

const REDUCED_MOTION = "(prefers-reduced-motion: reduce)";

const listeners = new Set<() => void>();
let stop: (() => void) | undefined;

/** Whether the visitor or the page has asked that nothing move. */
export function isStill(): boolean {
  return document.documentElement.classList.contains("engrave-paused") || matchMedia(REDUCED_MOTION).matches;
}

/** Calls `listener` when any of those may have changed, until `signal` aborts. */
export function watchPage(listener: () => void, signal: AbortSignal): void {
  listeners.add(listener);
  stop ??= start();
  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    stop?.();
    stop = undefined;
  });
}

function notify(): void {
  for (const listener of listeners) listener();
}

function start(): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  const root = new MutationObserver(notify);
  root.observe(document.documentElement, { attributeFilter: ["class"] });
  document.addEventListener("visibilitychange", notify, { signal });
  matchMedia(REDUCED_MOTION).addEventListener("change", notify, { signal });
  // A query only tells of leaving the ratio that it names, so each change needs a new one.
  const watchRatio = (): void => {
    const changed = (): void => {
      watchRatio();
      notify();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { signal, once: true });
  };
  watchRatio();
  return () => {
    watching.abort();
    root.disconnect();
  };
}

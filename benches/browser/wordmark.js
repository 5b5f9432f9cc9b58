// The wordmark's jobs: each is one flushed frame of "Engrave" in Archivo, at 1000 × 260.

export async function wordmarkJobs(flush) {
  const font = new FontFace("Archivo", "url(/site/fonts/archivo-latin-900.woff2)", { weight: "900" });
  document.fonts.add(await font.load());

  /** A job that gives the lamp its place for each frame in turn. */
  async function frames(place, options = {}) {
    const element = Object.assign(document.createElement("engrave-wordmark"), { text: "Engrave", ...options });
    element.style.cssText = "position:absolute;width:1000px;height:260px;font:900 16px Archivo";
    document.body.append(element);
    await element.ready;
    let frame = 0;
    return async () => {
      element.lamp = place(frame++);
      await element.ready;
      flush(element.shadowRoot.querySelector("canvas"));
    };
  }

  // A hand that crosses the word in about a second.
  const sweep = (frame) => [0.3 + 0.015 * frame, 0.4];
  return {
    "Wordmark, lamp sweeps": await frames(sweep),
    "Wordmark, lamp jumps": await frames((frame) => [frame % 2, 0.4]),
    "Wordmark, torch sweeps": await frames(sweep, { torch: true }),
  };
}

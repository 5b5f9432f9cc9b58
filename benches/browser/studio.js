// The studio with a phone's photo: how soon the models answer, and how long it holds the page's thread.

import { readFileSync } from "node:fs";

/** Runs in the page. The sample portrait as a JPEG of 12 megapixels, with a sensor's noise. */
export async function phonePhoto(bytes) {
  const context = new OffscreenCanvas(3024, 4032).getContext("2d");
  context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), -252, 0, 3528, 4032);
  const pixels = context.getImageData(0, 0, 3024, 4032);
  for (let i = 0; i < pixels.data.length; i++) if (i % 4 < 3) pixels.data[i] += 12 * (Math.random() - 0.5);
  context.putImageData(pixels, 0, 0);
  return new File([await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })], "phone.jpg");
}

/**
 * Runs in the page. Until it is called again, counts the tasks of over 50 ms, and keeps the longest wait of a timer.
 * No task is longer than that wait, which can span several.
 */
function watchTasks() {
  const { longest, timer, observer, longTasks } = window.waits ?? {};
  clearInterval(timer);
  observer?.disconnect();
  const waits = (window.waits = { longest: 0, longTasks: 0, last: performance.now() });
  waits.observer = new PerformanceObserver((tasks) => (waits.longTasks += tasks.getEntries().length));
  waits.observer.observe({ type: "longtask" });
  waits.timer = setInterval(() => {
    const now = performance.now();
    [waits.longest, waits.last] = [Math.max(waits.longest, now - waits.last), now];
  }, 4);
  return { longest, longTasks };
}

export const settled = (page) =>
  page
    .evaluate(() => new Promise(requestAnimationFrame))
    .then(() => page.waitForFunction(() => document.querySelector("#easel[aria-busy=false]")));

/** Opens the studio, and makes a phone's photo in its page. */
async function visit(browser, origin) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 850 },
    deviceScaleFactor: 2,
    serviceWorkers: "block",
  });
  await page.goto(`${origin}/site/studio.html`);
  await settled(page);
  return [page, await page.evaluateHandle(phonePhoto, [...readFileSync("photos/portrait.jpg")])];
}

/** Runs in the page. */
function drop(file) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(file);
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}

const goTo = (page, step) => page.locator(".steps").getByText(step).click();

async function takeBrush(page, name) {
  await goTo(page, "Retouch");
  await page.getByRole("button", { name, exact: true }).click();
}

/** Rows as {@link measureStudio} gives them, for a site that has the scene model. */
export async function measureScene(browser, origin) {
  const [page, photo] = await visit(browser, origin);
  const rows = [];
  for (const [name, act] of [
    ["The scene model's picture", () => photo.evaluate(drop).then(() => page.getByText("800 × 1067").waitFor())],
    ["Ready for a tap", () => takeBrush(page, "Background")],
    ["A tap on an object", () => page.locator("#easel").click()],
  ]) {
    await page.evaluate(watchTasks);
    const start = performance.now();
    await act();
    await settled(page);
    const time = performance.now() - start;
    const { longest, longTasks } = await page.evaluate(watchTasks);
    rows.push([name, time, `${longTasks} tasks of over 50 ms; longest wait ${Math.round(longest)} ms`]);
  }
  await page.close();
  return rows;
}

/** Rows of a name, a time in milliseconds and a remark. */
export async function measureStudio(browser, origin) {
  const [page, photo] = await visit(browser, origin);
  const start = performance.now();
  await photo.evaluate(drop);
  await page.getByText("800 × 1067").waitFor();
  await settled(page);
  const rows = [["The burin cut", performance.now() - start, ""]];
  for (const [name, take, target] of [
    ["a slider", () => goTo(page, "Style"), "#engine-brightness"],
    ["the subject's brush", () => takeBrush(page, "Subject"), "#easel"],
    ["the comb", () => takeBrush(page, "Comb"), "#easel"],
  ]) {
    await take();
    await page.locator(target).scrollIntoViewIfNeeded();
    await settled(page);
    const { x, y, width, height } = await page.locator(target).boundingBox();
    await page.evaluate(watchTasks);
    for (let step = 0; step < 120; step++) {
      await page.mouse.move(x + width * (0.45 + 0.15 * Math.sin(step / 9)), y + height * (0.2 + step / 200));
      if (step % 40 === 0) await page.mouse.down();
      if (step % 40 === 39) await page.mouse.up();
    }
    const end = performance.now();
    await settled(page);
    const delay = Math.round(performance.now() - end);
    const { longest, longTasks } = await page.evaluate(watchTasks);
    rows.push([
      `Longest wait, ${name}`,
      longest,
      `${longTasks} tasks of over 50 ms; up to date ${delay} ms after it stops`,
    ]);
  }
  await page.close();
  return rows;
}

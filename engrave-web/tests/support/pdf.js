// PDF files as pdf.js draws them.

import { PNG } from "pngjs";

import { open, world } from "./harness.js";

/** Each page of a PDF: its size in points, and its pixels on white when it is `width` of them wide. */
export async function renderPdf(t, bytes, width) {
  world.server.put("/file.pdf", bytes);
  const page = await open(t, "", { script: false, headers: { "Content-Security-Policy": "" } });
  const pages = await page.evaluate(async (width) => {
    const pdfjs = await import("/pdfjs/pdf.min.mjs");
    pdfjs.GlobalWorkerOptions.workerSrc = "/pdfjs/pdf.worker.min.mjs";
    const [file, pages] = [await pdfjs.getDocument("/file.pdf").promise, []];
    for (let number = 1; number <= file.numPages; number++) {
      const sheet = await file.getPage(number);
      const natural = sheet.getViewport({ scale: 1 });
      const viewport = sheet.getViewport({ scale: width / natural.width });
      const canvas = Object.assign(document.createElement("canvas"), { width, height: Math.round(viewport.height) });
      await sheet.render({ canvasContext: canvas.getContext("2d"), viewport }).promise;
      pages.push({ points: [natural.width, natural.height], png: canvas.toDataURL().split(",")[1] });
    }
    return pages;
  }, width);
  return pages.map(({ points, png }) => ({ points, image: PNG.sync.read(Buffer.from(png, "base64")) }));
}

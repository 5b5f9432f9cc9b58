/** Fetches the stills when the page is printed, since not every browser fetches a lazy image then. */

addEventListener("beforeprint", () => {
  for (const image of document.querySelectorAll<HTMLImageElement>("img[loading=lazy]")) image.loading = "eager";
});

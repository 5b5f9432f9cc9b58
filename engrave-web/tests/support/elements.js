// Every element, with what the shared suite needs to know of it.

export const ELEMENTS = [
  {
    tag: "engrave-portrait",
    attributes: 'src="/photos/portrait.jpg"',
    // An option with two good values and a bad one.
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: 45_000,
  },
  {
    tag: "engrave-plate",
    attributes: 'name="ship"',
    option: ["name", "watch", "ship", "zeppelin"],
    start: (page) => page.keyboard.press("Tab"),
    tabs: 1,
    budget: 80_000,
  },
];

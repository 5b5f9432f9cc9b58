// Every element, with what the shared suite needs to know of it.

export const ELEMENTS = [
  {
    tag: "engrave-portrait",
    attributes: 'src="/photos/portrait.jpg"',
    // What it needs besides, for a finger to have something to carry. A plate has nothing.
    carried: "loupe",
    // An option with two good values and a bad one.
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: 55_000,
  },
  { tag: "engrave-mountains", carried: "", option: ["seed", 1, 2, "1.5"], budget: 55_000 },
  { tag: "engrave-sea", carried: "", option: ["pitch", 5, 8, "fine"], budget: 55_000 },
  {
    tag: "engrave-plate",
    attributes: 'name="ship"',
    option: ["name", "watch", "ship", "zeppelin"],
    start: (page) => page.keyboard.press("Tab"),
    tabs: 1,
    budget: 95_000,
  },
  {
    tag: "engrave-ornament",
    attributes: 'dark="true"',
    option: ["seed", 1, 2, "1.5"],
    intro: true,
    tabs: 1,
    budget: 55_000,
    // It has no tone to turn round.
    toneless: true,
  },
  {
    tag: "engrave-wordmark",
    // Every font has a fat full stop, whose shading the suite's squares can resolve.
    attributes: 'text="."',
    carried: "torch",
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: 55_000,
  },
  {
    tag: "engrave-ascii",
    attributes: 'src="/photos/portrait-cutout.webp"',
    carried: "",
    option: ["view", "ascii", "photo", "sepia"],
    intro: true,
    budget: 55_000,
    tabs: 1,
    // When still, it is the photo.
    colourless: true,
  },
];

/** Each engine: that of every element, and the burin cut's, which is a second one for a portrait. */
export const ENGINES = [
  ...ELEMENTS,
  {
    ...ELEMENTS[0],
    title: "engrave-portrait in the burin cut",
    attributes: 'src="/photos/portrait.jpg" analysis="/photos/portrait.analysis"',
    // Its chunk has 90 kB, and `index.js` comes besides.
    budget: 97_000,
  },
];

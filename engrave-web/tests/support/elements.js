// Every element, with what the shared suite needs to know of it.

/**
 * The most gzipped bytes of script and wasm that a page with one element may fetch, and those of the models.
 * They guard against accidents. If plain code outgrows one, raise it, here and in the docs.
 */
export const BUDGETS = { plain: 72_000, plates: 110_000, burin: 325_000, models: 4_300_000 };

export const ELEMENTS = [
  {
    tag: "engrave-portrait",
    attributes: 'src="/photos/portrait.jpg"',
    // What it needs besides, for a finger to have something to carry. A plate has nothing.
    carried: "loupe",
    // An option with two good values and a bad one.
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: BUDGETS.plain,
  },
  { tag: "engrave-mountains", carried: "", option: ["seed", 1, 2, "1.5"], budget: BUDGETS.plain },
  { tag: "engrave-sea", carried: "", option: ["pitch", 5, 8, "fine"], budget: BUDGETS.plain },
  {
    tag: "engrave-plate",
    attributes: 'name="ship"',
    option: ["name", "watch", "ship", "zeppelin"],
    start: (page) => page.keyboard.press("Tab"),
    tabs: 1,
    budget: BUDGETS.plates,
  },
  {
    tag: "engrave-ornament",
    attributes: 'dark="true"',
    option: ["seed", 1, 2, "1.5"],
    intro: true,
    tabs: 1,
    budget: BUDGETS.plain,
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
    budget: BUDGETS.plain,
  },
  {
    tag: "engrave-ascii",
    attributes: 'src="/photos/portrait-cutout.webp"',
    carried: "",
    option: ["view", "ascii", "photo", "sepia"],
    intro: true,
    budget: BUDGETS.plain,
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
    budget: BUDGETS.burin,
  },
];

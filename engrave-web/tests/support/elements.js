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
  { tag: "engrave-mountains", option: ["seed", 1, 2, "1.5"], budget: 45_000 },
  { tag: "engrave-sea", option: ["pitch", 5, 8, "fine"], budget: 45_000 },
  {
    tag: "engrave-plate",
    attributes: 'name="ship"',
    option: ["name", "watch", "ship", "zeppelin"],
    start: (page) => page.keyboard.press("Tab"),
    tabs: 1,
    budget: 80_000,
  },
  {
    tag: "engrave-wordmark",
    // Every font has a fat full stop, whose shading the suite's squares can resolve.
    attributes: 'text="."',
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: 45_000,
  },
  {
    tag: "engrave-ascii",
    attributes: 'src="/photos/portrait-cutout.webp"',
    option: ["view", "ascii", "photo", "sepia"],
    intro: true,
    budget: 45_000,
    tabs: 1,
    // When still, it is the photo.
    colourless: true,
  },
];

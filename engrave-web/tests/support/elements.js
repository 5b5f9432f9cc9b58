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
];

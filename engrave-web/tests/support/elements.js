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
    tag: "engrave-wordmark",
    // Every font has a fat full stop, whose shading the suite's squares can resolve.
    attributes: 'text="."',
    option: ["pitch", 5, 8, "-1"],
    intro: true,
    budget: 45_000,
  },
];

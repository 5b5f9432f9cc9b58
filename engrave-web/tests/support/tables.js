/** A valid table of peaks, with many values at the ends of their ranges or near zero. */
export function randomTable(seed) {
  let state = seed * 7919;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const value = (low, high) => {
    const odd = [low, high, 1, -0, 1e-9].filter((value) => value >= low && value <= high);
    return random() < 0.5 ? odd[Math.floor(random() * odd.length)] : low + (high - low) * random();
  };
  const peak = () => ({
    centre: value(-2.5, 2.5),
    height: value(0.01, 2),
    left: value(0.02, 10),
    right: value(0.02, 10),
    drift: value(-1, 1),
    roundness: value(0, 1),
  });
  const layers = [0, 1, 2, 3].map(() => Array.from({ length: seed === 1 ? 24 : Math.floor(random() * 5) }, peak));
  return JSON.stringify(layers, (_, item) => (Object.is(item, -0) ? "-0" : item)).replaceAll('"-0"', "-0");
}

void climb(inout Slope best, vec2 p, vec4 peak, vec2 shape) {
  float aside = SPAN * centred((p.x - peak.x - shape.x * (peak.y - p.y)) / SPAN);
  float width = aside < 0.0 ? peak.z : peak.w, t = aside / width, rounding = shape.y * ROUNDING + BLUNT;
  float arc = length(vec2(t, rounding)), hollow = 1.0 / (1.0 + HOLLOW * (arc - rounding));
  float crest = peak.y * (1.0 - arc + rounding) * hollow;
  if (crest > best.crest) {
    best = Slope(crest, -peak.y * (1.0 + HOLLOW) * hollow * hollow * t / (arc * width), aside, peak.y, SEED_BY_CENTRE * peak.x + SEED_BY_HEIGHT * peak.y);
  }
}

float wanderOctave(vec2 p, vec2 cells, float reach, float line) {
  return reach * (2.0 * abs(noise(p * cells + vec2(WANDER_START, 0.0)).x) - WANDER_MEAN) * resolved(1.0 / (cells.y * line));
}

float notchOctave(float x, float cells, float depth, float line) {
  return depth * abs(noise(vec2(x * cells, 0.5)).x) * resolved(1.0 / (cells * line));
}

float night(float tone) { return NIGHT_LIGHT * max(1.0 - tone, 0.0) * max(1.0 - tone, 0.0); }

// Finds the layer that shows, and only then shades it. Each LAYER_ is its peaks, as literals.
#define TRY(PEAKS, I) if (depth <= 0.0 && p.y < TOPS[I] + HAZE_DEPTH) { gap = min(gap, -depth); best = NOTHING; PEAKS depth = best.crest - notch - p.y; layer = vec3(MEANS[I], LAYER_STRENGTH[I], LAYER_PITCH[I]); }

Shading shade_at(vec2 at) {
  float unit = min(page.y, WIDEST_UNIT * page.x), line = page.w / unit, gap = 1.0;
  vec2 p = vec2(at.x - 0.5 * page.x, page.y - at.y) / unit + vec2(HIGHEST * over(FOCUS, page.x / page.y), 0.0);
  float x = p.x;
  Slope NOTHING = Slope(-1.0, 0.0, 0.0, 0.0, 0.0), best = NOTHING;
  if (p.y < max(TOPS[3], GROVE.y) + TALLEST_FIR) {
    LAYER_3
    float side = abs(2.0 * at.x / page.x - 1.0), hill = best.crest - p.y, among = x + FOREST_SHIFT;
    float tone = forest(among / GROVE_FIRS, (along(GROVE, side * side * side) - p.y) / GROVE_FIRS);
    if (tone < 0.0) {
      tone = forest(among / HILL_FIRS, hill / HILL_FIRS);
      if (tone > 0.0) tone *= along(VALLEY, smoothstep(0.0, FOG_DEPTH, p.y + FOG_LIFT * noise(p * FOG_CELLS + vec2(drift.y, 0.0)).x));
    }
    if (tone > 0.0) return Shading(-p.y / (LAYER_PITCH[3] * line), light.w > 0.0 ? night(tone) * NIGHT_FIRS : tone, 0.0, 1.0);
    gap = max(-hill - HILL_HAZE, line);
  }
  if (p.y < max(TOPS[0], max(TOPS[1], TOPS[2])) + HAZE_DEPTH) {
    float depth = -1.0, notch = notchOctave(x, NOTCH_CELLS, NOTCH_DEPTH, line) + notchOctave(x, FINE_NOTCH_CELLS, FINE_NOTCH_DEPTH, line);
    vec3 layer = vec3(1.0);
    p.x += wanderOctave(p, WANDER_CELLS, WANDER_REACH, line) + wanderOctave(p, FINE_WANDER_CELLS, FINE_WANDER_REACH, line);
    TRY(LAYER_2, 2)
    TRY(LAYER_1, 1)
    TRY(LAYER_0, 0)
    if (depth > 0.0) {
      float lift = noise(vec2(x, p.y) * MIST_CELLS + vec2(drift.y, layer.x)).x, tone = 0.0;
      float clear = over(MIST, p.y / layer.x + MIST_LIFT * lift) * (1.0 - HAZE_SHARE * over(vec2(HAZE_DEPTH, 0.0), gap));
      if (clear > 0.0) tone = rock(best, p.y, line);
      tone = light.w > 0.0 ? mix(NIGHT_MIST, night(tone) * layer.y, clear) : mix(DISTANT, tone, layer.y) * clear;
      tone *= smoothstep(0.0, CREST_TAPER * line, depth) * smoothstep(0.0, CREST_GAP * line, gap);
      return Shading(-(p.y + BEND * best.crest) / (layer.z * line), tone, 0.0, 1.0);
    }
    gap = min(gap, -depth);
  }
  float tone = sky(vec2(x, p.y) + CLOUD_SHIFT, (p.y - SKYLINE) / (page.y / unit - SKYLINE), line).x;
  return Shading(-p.y / line, tone * smoothstep(0.0, CREST_GAP * line, gap), 0.0, 0.0);
}

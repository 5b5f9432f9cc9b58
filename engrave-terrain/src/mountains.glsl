void climb(inout Slope best, vec2 p, vec4 peak, vec2 shape) {
  float aside = SPAN * centred((p.x - peak.x - shape.x * (peak.y - p.y)) / SPAN);
  float width = aside < 0.0 ? peak.z : peak.w, t = aside / width, rounding = shape.y * ROUNDING + BLUNT;
  float arc = length(vec2(t, rounding)), hollow = 1.0 / (1.0 + HOLLOW * (arc - rounding));
  float crest = peak.y * (1.0 - arc + rounding) * hollow;
  if (crest > best.crest) {
    best = Slope(crest, -peak.y * (1.0 + HOLLOW) * hollow * hollow * t / (arc * width), aside, peak.y, dot(SEEDING, peak.xy));
  }
}

float wanderOctave(vec2 p, vec3 octave, float line) {
  return octave.z * (2.0 * abs(noise(p * octave.xy + vec2(WANDER_BASE.y, 0.0)).x) - WANDER_BASE.x) * resolved(1.0 / (octave.y * line));
}

float notchOctave(float x, vec2 octave, float line) {
  return octave.y * abs(noise(vec2(x * octave.x, 0.5)).x) * resolved(1.0 / (octave.x * line));
}

float night(float tone) { return NIGHT.x * max(1.0 - tone, 0.0) * max(1.0 - tone, 0.0); }

// Finds the layer that shows, and only then shades it. Each LAYER_ is its peaks, as literals.
#define TRY(PEAKS, I) if (depth <= 0.0 && p.y < TOPS[I] + HAZE.x) { gap = min(gap, -depth); best = NOTHING; PEAKS depth = best.crest - notch - p.y; layer = vec3(MEANS[I], LAYER_STRENGTH[I], LAYER_PITCH[I]); }

Cut cut(vec2 at) {
  float unit = min(page.y, WIDEST_UNIT * page.x), line = page.w / unit, gap = 1.0;
  vec2 p = vec2(at.x - 0.5 * page.x, page.y - at.y) / unit + vec2(HIGHEST * over(FOCUS, page.x / page.y), 0.0);
  float x = p.x;
  Slope NOTHING = Slope(-1.0, 0.0, 0.0, 0.0, 0.0), best = NOTHING;
  if (p.y < max(TOPS[3], GROVE.y) + FIRS_REACH.x) {
    LAYER_3
    float side = abs(2.0 * at.x / page.x - 1.0), hill = best.crest - p.y, among = x + FOREST_SHIFT;
    float tone = forest(among / FIR_SIZE.y, (along(GROVE, side * side * side) - p.y) / FIR_SIZE.y);
    if (tone < 0.0) {
      tone = forest(among / FIR_SIZE.x, hill / FIR_SIZE.x);
      if (tone > 0.0) tone *= along(VALLEY, smoothstep(0.0, FOG.w, p.y + FOG.z * noise(p * FOG.xy + vec2(drift.y, 0.0)).x));
    }
    if (tone > 0.0) return Cut(-p.y / (LAYER_PITCH[3] * line), light.w > 0.0 ? night(tone) * NIGHT.z : tone, 0.0, 1.0);
    gap = max(-hill - FIRS_REACH.y, line);
  }
  if (p.y < max(TOPS[0], max(TOPS[1], TOPS[2])) + HAZE.x) {
    float depth = -1.0, notch = notchOctave(x, NOTCHES.xy, line) + notchOctave(x, NOTCHES.zw, line);
    vec3 layer = vec3(1.0);
    p.x += wanderOctave(p, WANDER, line) + wanderOctave(p, WANDER_FINE, line);
    TRY(LAYER_2, 2)
    TRY(LAYER_1, 1)
    TRY(LAYER_0, 0)
    if (depth > 0.0) {
      float lift = noise(vec2(x, p.y) * MIST_CELLS.xy + vec2(drift.y, layer.x)).x, tone = 0.0;
      float clear = over(MIST, p.y / layer.x + MIST_CELLS.z * lift) * (1.0 - HAZE.y * over(vec2(HAZE.x, 0.0), gap));
      if (clear > 0.0) tone = rock(best, p.y, line);
      tone = light.w > 0.0 ? mix(NIGHT.y, night(tone) * layer.y, clear) : mix(DISTANT, tone, layer.y) * clear;
      tone *= smoothstep(0.0, TAPER.x * line, depth) * smoothstep(0.0, TAPER.y * line, gap);
      return Cut(-(p.y + BEND * best.crest) / (layer.z * line), tone, 0.0, 1.0);
    }
    gap = min(gap, -depth);
  }
  float tone = sky(vec2(x, p.y) + CLOUD_SHIFT, (p.y - SKYLINE) / (page.y / unit - SKYLINE), line).x;
  return Cut(-p.y / line, tone * smoothstep(0.0, TAPER.y * line, gap), 0.0, 0.0);
}

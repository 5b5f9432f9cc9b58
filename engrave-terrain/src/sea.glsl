void ring(inout vec2 water, vec2 at, vec4 drop, float unit) {
  if (drop.z <= 0.0 || drop.y <= HORIZON * page.y) return;
  vec2 from = (at - drop.xy) * vec2(1.0, RING_FLATNESS) / (unit * EYE + drop.y - HORIZON * page.y);
  float behind = (RING_RADIUS * (1.0 - drop.z) - length(from)) / RING_WAVELENGTH;
  float strength = drop.z * over(RING_RISE, behind) * over(RING_FALL, behind) * smoothstep(0.0, RING_BIRTH, 1.0 - drop.z);
  water += RING_HEIGHT * strength * vec2(0.5 * wave(behind), 2.0 * wave(behind + 0.25));
}

vec2 swell(vec2 at, vec2 p, float near, float unit) {
  float depth = EYE - p.y, spacing = along(SPACING, near) * page.w / unit;
  float cell = 2.0 * depth * sqrt(depth) / (SWELL_CELLS.y * spacing), share = 1.0, way = 1.0;
  vec2 plane = vec2(p.x / depth, inversesqrt(depth)) * SWELL_CELLS, water = vec2(0.0);
  for (int octave = 0; octave < 3; octave++) {
    vec3 n = noise(plane + vec2(way, 1.0) * drift.z);
    water += vec2(n.x * share * resolved(cell), n.z * over(FLICKS, cell) * (0.5 + 0.5 * share));
    plane = 2.0 * plane + vec2(SWELL_SHIFT, 0.0);
    cell *= 0.5;
    share *= 0.5;
    way = -way;
  }
  ring(water, at, ring0, unit);
  ring(water, at, ring1, unit);
  ring(water, at, ring2, unit);
  ring(water, at, ring3, unit);
  ring(water, at, ring4, unit);
  ring(water, at, ring5, unit);
  return water;
}

vec2 headland(vec2 p, float unit) {
  float inland = (HEADLAND_PLACE - SUN_PLACE) * page.x / unit - p.x - abs(p.y) * STRATA_SLANT;
  if (inland <= 0.0 || abs(p.y) > 2.0 * HEADLAND_HEIGHT) return vec2(0.0);
  vec3 hills = noise(vec2(inland * HILL_CELLS, 0.5)), crags = noise(vec2(inland * CRAG_CELLS, 0.5));
  float height = HEADLAND_HEIGHT * sqrt(min(inland * HEADLAND_SLOPE, 1.0)) * (1.0 + HILL_HEIGHT * hills.x + CRAG_HEIGHT * crags.x);
  return vec2(height, clamp(hills.y + crags.y, -1.0, 1.0));
}

Shading shade_at(vec2 at) {
  float unit = min(page.y, WIDEST_UNIT * page.x), line = page.w / unit;
  vec2 p = vec2(at.x - SUN_PLACE * page.x, HORIZON * page.y - at.y) / unit, land = headland(p, unit);
  if (p.y > 0.0) {
    float phase = 0.5 - p.y / line;
    if (p.y < land.x) {
      float tone = HEADLAND_SHADE * (1.0 + FACE_SHADE * land.y) * mix(FOOT_HAZE, 1.0, p.y / land.x);
      return Shading(phase, (1.0 - light.w) * tone * smoothstep(0.0, line, land.x - p.y), 0.0, 0.0);
    }
    vec2 air = sky(p * CLOUD_SCALE + CLOUD_ORIGIN, p.y * unit / (HORIZON * page.y), line);
    float outside = length(p - vec2(0.0, SUN_HEIGHT)) - SUN_RADIUS;
    float sun = smoothstep(0.0, line, -outside) * along(SUN_TONE, min(p.y / (SUN_HEIGHT + SUN_RADIUS), 1.0));
    float glow = along(mix(vec2(GLOW_TONE, 1.0), GLOW_NIGHT, light.w), smoothstep(0.0, GLOW_REACH, outside));
    return Shading(phase, air.x * glow * smoothstep(0.0, 2.0 * line, outside), sun * (1.0 - VEIL * air.y), 0.0);
  }
  float near = max((at.y / page.y - HORIZON) / (1.0 - HORIZON), 0.0);
  vec2 water = swell(at, p, near, unit);
  float mirrored = land.x > 0.0 ? over(vec2(1.0, REFLECTION_WHOLE), (REFLECTION_BREAK * water.y - p.y) / land.x) : 0.0;
  float tone = along(WATER_TONE, near) * (1.0 + SWELL_SHADE * water.y) + REFLECTION_TONE * mirrored;
  tone = clamp(light.w > 0.0 ? (NIGHT_PIVOT - tone) * NIGHT_GAIN : tone, WATER_LIMITS.x, WATER_LIMITS.y);
  float aside = (p.x + water.x * near * PATH_SWAY) / (SUN_RADIUS * along(PATH, near));
  float glint = 1.0 - aside * aside - PATH_BREAK * water.y - PATH_FADE * near;
  float spread = sqrt(SPACING.y / SPACING.x) - 1.0;
  float phase = -p.y / (line * SPACING.x * (1.0 + spread * near)) - 0.5 + SWELL_LIFT * sqrt(near) * water.x;
  return Shading(phase, tone * over(WATER_EDGE, glint), over(ACCENT_EDGE, glint) * PATH_TONE, 1.0);
}

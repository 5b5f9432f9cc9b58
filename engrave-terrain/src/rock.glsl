struct Slope { float crest, rise, aside, summit, seed; };

float lit(vec2 facet) { return over(LAMBERT, dot(normalize(vec3(facet, 1.0)), light.xyz)); }

float rock(Slope slope, float y, float line) {
  float depth = max(slope.summit - y, 0.0), side = 0.0, steepness = GULLY.x;
  float cell = (depth + FAN_APEX) / (GULLY_CELLS.x * GULLY_CELLS.z * line);
  vec2 fan = vec2(slope.aside / (depth + FAN_APEX) * GULLY_CELLS.x + slope.seed, depth * GULLY_CELLS.y);
  vec2 facet = vec2(-slope.rise * FACE.x, FACE.y);
  float unshadowed = 1.0 - CAST_SHADOW * (1.0 - lit(facet));
  for (int octave = 0; octave < 4; octave++) {
    vec3 n = noise(vec2(fan.x * GULLY_CELLS.z, fan.y));
    float tip = side * BRANCHING.y;
    side = sign(centred(fan.x + GULLY.y * n.x));
    facet += side * steepness * resolved(cell) * (1.0 + n.x) * vec2(1.0 + GULLY.z * n.y, tip - GULLY.w * n.z);
    fan = vec2(fan.x - BRANCHING.x * side * fan.y, fan.y) * GULLY_STEP.xy + vec2(GULLY_STEP.w, 0.0);
    cell /= GULLY_STEP.x;
    steepness *= GULLY_STEP.z;
  }
  float shade = 1.0 - lit(facet) * unshadowed;
  float bare = over(BARE, FACE.y - facet.y + max(SNOW_LINE.y * (SNOW_LINE.x - y), -SNOW_LINE.z));
  return mix(along(SNOW, shade), along(CRAG, shade), bare);
}

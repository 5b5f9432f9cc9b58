struct Slope { float crest, rise, aside, summit, seed; };

float lit(vec2 facet) { return over(LAMBERT, dot(normalize(vec3(facet, 1.0)), light.xyz)); }

float rock(Slope slope, float y, float line) {
  float depth = max(slope.summit - y, 0.0), side = 0.0, steepness = GULLY_STEEPNESS;
  float cell = (depth + FAN_APEX) / (RIDGES * CELLS_PER_RIDGE * line);
  vec2 fan = vec2(slope.aside / (depth + FAN_APEX) * RIDGES + slope.seed, depth * CELLS_DOWN);
  vec2 facet = vec2(-slope.rise * FACE_TURN, FACE_TILT);
  float unshadowed = 1.0 - CAST_SHADOW * (1.0 - lit(facet));
  for (int octave = 0; octave < 4; octave++) {
    vec3 n = noise(vec2(fan.x * CELLS_PER_RIDGE, fan.y));
    float tip = side * BRANCH_TILT;
    side = sign(centred(fan.x + RIDGE_WANDER * n.x));
    facet += side * steepness * resolved(cell) * (1.0 + n.x) * vec2(1.0 + FACET_TURN * n.y, tip - FACET_TILT * n.z);
    fan = vec2(fan.x - BRANCH_SLANT * side * fan.y, fan.y) * LACUNARITY + vec2(OCTAVE_SHIFT, 0.0);
    cell /= LACUNARITY.x;
    steepness *= PERSISTENCE;
  }
  float shade = 1.0 - lit(facet) * unshadowed;
  float bare = over(BARE, FACE_TILT - facet.y + max(THAW * (SNOW_LINE - y), -MOST_SNOW));
  return mix(along(SNOW, shade), along(CRAG, shade), bare);
}

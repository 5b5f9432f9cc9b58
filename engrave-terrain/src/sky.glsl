vec2 sky(vec2 p, float rise, float line) {
  p = p * CLOUD_CELLS + vec2(drift.x, 0.0);
  vec3 bank = noise(p);
  float density = bank.x - CLOUD_FROM, belly = bank.z;
  if (density > -BILLOW_HEIGHTS.x - BILLOW_HEIGHTS.y) {
    vec2 cells = BILLOW_CELLS;
    for (int octave = 0; octave < 2; octave++) {
      vec3 billow = noise(p * cells);
      float height = BILLOW_HEIGHTS[octave] * resolved(1.0 / (CLOUD_CELLS.y * cells.y * line));
      density += height * 2.0 * abs(billow.x);
      belly += height * cells.y * sign(billow.x) * (billow.z - BILLOW_SIDELIGHT * billow.y);
      cells *= 2.0;
    }
  }
  float cloud = smoothstep(0.0, along(CLOUD_EDGE, over(CLOUD_BELLY, bank.z)), density);
  vec4 tones = light.w > 0.0 ? vec4(SKY_NIGHT, CLOUD_NIGHT) : vec4(SKY_DAY, CLOUD_DAY);
  rise = clamp(rise, 0.0, 1.0);
  return vec2(mix(along(tones.xy, rise), along(tones.zw, over(CLOUD_BELLY, belly)) * mix(FAR_CLOUD, 1.0, rise), cloud), cloud);
}

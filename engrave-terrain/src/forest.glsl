float forest(float x, float depth) {
  float rows = depth / FIR_SPACING.x, tone = rows > FLOOR.x ? FLOOR.y : -1.0;
  if (rows < -FIR_HEIGHT.y) return tone;
  for (float ahead = 1.0; ahead < 4.5; ahead++) {
    float row = floor(rows) + ahead, place = x / FIR_SPACING.y + scatter(vec2(row, 7.0));
    float column = floor(place + 0.5), chance = scatter(vec2(column, row));
    float height = along(FIR_HEIGHT, abs(chance)), down = (rows - row + height) / height;
    float aside = place - column - FIR_WIDTH.y * scatter(vec2(row, column));
    float branch = fract(down * FIR_TIERS.x - abs(aside) * FIR_TIERS.z + sign(aside) * FIR_TIERS.w + chance);
    float reach = FIR_WIDTH.x * down * (1.0 - FIR_TIERS.y * (1.0 - branch));
    if (row >= 0.0 && abs(aside) < reach) tone = along(FIR_TONE, down) - FIR_LIGHT.z * over(FIR_LIGHT.xy, aside / reach) * branch;
  }
  return tone;
}

float forest(float x, float depth) {
  float rows = depth / ROW_SPACING, tone = rows > -FLOOR_FROM ? FLOOR_TONE : -1.0;
  if (rows < -FIR_HEIGHT.y) return tone;
  for (float ahead = 1.0; ahead < 4.5; ahead++) {
    float row = floor(rows) + ahead, place = x / FIR_SPACING + scatter(vec2(row, 7.0));
    float column = floor(place + 0.5), chance = scatter(vec2(column, row));
    float height = along(FIR_HEIGHT, abs(chance)), down = (rows - row + height) / height;
    float aside = place - column - FIR_STRAY * scatter(vec2(row, column));
    float branch = fract(down * TIERS - abs(aside) * TIER_DROOP + sign(aside) * TIER_OFFSET + chance);
    float reach = FIR_HALF_WIDTH * down * (1.0 - TIER_UNDERCUT * (1.0 - branch));
    if (row >= 0.0 && abs(aside) < reach) tone = along(FIR_TONE, down) - BRANCH_LIGHT * over(LIT_SIDE, aside / reach) * branch;
  }
  return tone;
}

vec4 wrap(vec4 whole) { return whole - floor(whole * (1.0 / 289.0) + 0.5) * 289.0; }

vec4 permute(vec4 whole) { return wrap((34.0 * whole + 10.0) * whole); }

float scatter(vec2 cell) { return permute(permute(wrap(cell.xxxx)) + wrap(cell.yyyy)).x / 144.0; }

vec3 noise(vec2 p) {
  vec2 cell = floor(p), f = p - cell, u = f * f * (3.0 - 2.0 * f);
  vec4 sides = wrap(cell.xxyy + vec4(0.0, 1.0, 0.0, 1.0));
  vec4 hash = permute(permute(sides.xyxy) + sides.zzww);
  vec4 across = hash / 144.0, down = wrap(hash * 53.0) / 144.0;
  vec4 value = across * (f.x - vec4(0.0, 1.0, 0.0, 1.0)) + down * (f.y - vec4(0.0, 0.0, 1.0, 1.0));
  vec4 share = vec2(1.0 - u.x, u.x).xyxy * vec2(1.0 - u.y, u.y).xxyy;
  vec2 rise = mix(value.yz - value.x, value.w - value.zy, u.yx);
  return vec3(dot(value, share), vec2(dot(across, share), dot(down, share)) + 6.0 * f * (1.0 - f) * rise);
}

// Between these footprints, in lines, pixels cannot show the lines and take their mean ink.
const vec2 UNRESOLVED = vec2(0.45, 0.9);
// Where the glass begins to bend the light, as a share of its radius.
const float BARREL = 0.7;

// The share of a pixel's footprint that lines of these widths cover.
vec3 coverage(vec3 phase, vec3 width, vec3 footprint) {
  footprint = max(footprint, 1e-4);
  vec3 from = fract(phase) + 0.5 * (width - footprint), to = from + footprint;
  vec3 inked = (floor(to) - floor(from)) * width + min(fract(to), width) - min(fract(from), width);
  return mix(inked / footprint, width, smoothstep(UNRESOLVED.x, UNRESOLVED.y, footprint));
}

vec4 lay(vec4 under, vec4 colour, float share) { return mix(under, vec4(colour.rgb, 1.0), share * colour.a); }

void main() {
  vec2 at = vec2(gl_FragCoord.x, page.y * page.z - gl_FragCoord.y) / page.z;
  vec2 offset = (at - loupe.xy) / max(loupe.z, 1e-3);
  float radius = length(offset), rim = clamp((radius - BARREL) / (1.0 - BARREL), 0.0, 1.0);
  // Under the glass the scene is cut again: at twice the scale, and squeezed to fit toward the rim.
  vec2 seen = radius < 1.0 ? mix(loupe.xy, at, 0.5 + 0.5 * rim * rim * rim) : at;

  // Derivatives are taken only here, where every pixel comes.
  Shading point = shade_at(seen);
  vec3 phase = vec3(point.phase, dot(seen, CROSSING) / page.w, point.phase);
  vec3 inked = coverage(phase, widths(point), fwidth(phase));
  vec4 colour = lay(vec4(0.0), paper, point.solid);
  colour = lay(lay(colour, ink, inked.x + inked.y - inked.x * inked.y), accent, inked.z);

  if (loupe.z > 0.0 && radius < 1.3) {
    const vec4 GREY = vec4(0.5, 0.5, 0.5, 1.0), SHADE = vec4(0.0, 0.0, 0.0, 1.0);
    float outside = (radius - 1.0) * loupe.z * page.z, glass = clamp(0.5 - outside, 0.0, 1.0);
    float toward = dot(offset, vec2(0.7071)) / max(radius, 1e-3);
    float dropped = (1.0 - glass) * over(vec2(1.16, 0.95), length(offset - vec2(0.04, 0.07)));
    float fringe = glass * smoothstep(0.88, 1.0, radius);
    float arc = over(vec2(0.035, 0.01), abs(radius - 0.86)) * over(vec2(-0.72, -0.97), toward);
    colour = lay(colour, SHADE, 0.1 * dropped + 0.2 * glass * rim * rim * max(toward, 0.0));
    colour = lay(lay(colour, GREY, 0.16 * fringe), vec4(1.0), 0.85 * arc);
    colour = lay(colour, ink, clamp((0.75 + 0.35 * toward) * page.z + 0.5 - abs(outside), 0.0, 1.0));
  }
  gl_FragColor = colour;
}

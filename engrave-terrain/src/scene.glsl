// page: its width and height in CSS pixels, pixels to one of those, and the pitch.
// light: toward the light, and 1 for light ink. loupe: its centre and radius.
// ink, paper, accent: straight sRGB. A ring: its centre, and the share of its life that is left.
struct Shading { float phase, tone, accent, solid; };

float over(vec2 edges, float x) { return smoothstep(0.0, 1.0, (x - edges.x) / (edges.y - edges.x)); }

float along(vec2 ends, float t) { return mix(ends.x, ends.y, t); }

float centred(float x) { return x - floor(x + 0.5); }

float resolved(float cell) { return over(FINEST, 2.0 * cell); }

float wave(float turns) { return sin(6.2831853 * centred(turns)); }

vec3 widths(Shading shading) {
  vec3 width = vec3(shading.tone * WIDEST, (min(shading.tone, 1.0) - CROSSING_FROM) * CROSSING_WIDTH / (1.0 - CROSSING_FROM), shading.accent * WIDEST);
  return min(width, WIDEST) * smoothstep(HAIRLINE.x, HAIRLINE.y, width);
}

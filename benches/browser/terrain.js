// The cost of a WebGL frame, as a ratio to a shader that only fills the same canvas.

const [WIDTH, HEIGHT] = [800, 400];
const ROUNDS = 9;

/** Draws the frame that a context is set up for, and waits for it. */
function frame(gl) {
  return () => {
    const start = performance.now();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
}

function trivial() {
  const gl = new OffscreenCanvas(2 * WIDTH, 2 * HEIGHT).getContext("webgl", { antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, "attribute vec2 a;void main(){gl_Position=vec4(a,0,1);}"],
    [gl.FRAGMENT_SHADER, "void main(){gl_FragColor=fract(gl_FragCoord/8.);}"],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return gl;
}

/** An element's own context, with the uniforms of its last frame. */
async function context(tag, left, options) {
  const element = document.body.appendChild(Object.assign(document.createElement(tag), options));
  element.style.cssText = `position:absolute;top:0;left:${left}px;width:${WIDTH}px;height:${HEIGHT}px`;
  await element.ready;
  await new Promise((resolve) => setTimeout(resolve, 500));
  return element.shadowRoot.querySelector("canvas+canvas").getContext("webgl");
}

/** The median milliseconds of each frame. */
export async function terrainFrames() {
  // Only the one under the pointer has a loupe.
  const [lensed, plain, sea] = [
    await context("engrave-mountains", 0),
    await context("engrave-mountains", 600),
    await context("engrave-sea", 600),
  ];
  const peaks = [[], [{ centre: 0, height: 0.8, left: 1, right: 1 }], [], []];
  const lone = await context("engrave-mountains", 600, { peaks });
  dispatchEvent(new PointerEvent("pointermove", { clientX: 480, clientY: 200, pointerType: "mouse" }));
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const jobs = Object.entries({
    "A trivial shader": frame(trivial()),
    Mountains: frame(plain),
    "Mountains, with the loupe": frame(lensed),
    "Mountains, one peak": frame(lone),
    Sea: frame(sea),
  });
  const rounds = Array.from({ length: ROUNDS }, () => jobs.map(([, job]) => job()));
  return jobs.map(([name], job) => [name, rounds.map((times) => times[job]).sort((a, b) => a - b)[ROUNDS >> 1]]);
}

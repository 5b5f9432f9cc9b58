/** One fragment shader on one triangle, on a canvas of its own that lies over the still's. */

import type { Stage } from "../host/engine.js";
import { context2d } from "../host/canvas.js";

const VERTEX = "attribute vec2 corner;void main(){gl_Position=vec4(corner,0,1);}";
/** Browsers evict the oldest context when there are 17. Past this many, an element is a still. */
const MOST_CONTEXTS = 12;

const live = new Set<Gpu>();
/** The elements that were refused a context, and should hear when there is room. */
const waiting = new Set<Gpu>();

/** The twin of `Gpu` in `src/terrain.rs`. */
export class Gpu {
  readonly #stage: Stage;
  readonly #names: string[];
  #shader = "";
  #canvas: HTMLCanvasElement | undefined;
  #gl: WebGLRenderingContext | null = null;
  #program: WebGLProgram | undefined;
  /** The location of each uniform, once the shader is linked. */
  #locations: (WebGLUniformLocation | null)[] | undefined;
  #frame: Parameters<Gpu["paint"]> | undefined;
  #isBroken = false;
  /** Whether it holds no context only because it is out of sight. */
  #isParked = false;

  constructor(stage: Stage, names: string) {
    this.#stage = stage;
    this.#names = names.split(", ");
  }

  /** Whether the still shows in its place. */
  get isStill(): boolean {
    return !this.#locations;
  }

  /** Sets the shader. */
  use(shader: string): void {
    if (shader === this.#shader) return;
    this.#shader = shader;
    this.#locations = undefined;
    this.#isBroken = false;
  }

  /** Draws a frame, or says that it cannot. */
  paint(uniforms: Float32Array, width: number, height: number): boolean {
    this.#frame = [uniforms.slice(), width, height];
    const gl = this.#isBroken ? null : (this.#gl ?? this.#open());
    const locations = gl && !gl.isContextLost() ? (this.#locations ??= this.#link(gl)) : undefined;
    this.#stage.canvas.style.opacity = locations ? "0" : "";
    if (this.#canvas) this.#canvas.hidden = !locations;
    if (!gl || !locations) return false;
    const { canvas } = gl;
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    gl.viewport(0, 0, width, height);
    locations.forEach((location, index) => {
      gl.uniform4fv(location, uniforms.subarray(4 * index, 4 * index + 4));
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    if (this.#isParked) {
      // The frame stays on the still's canvas, for a printed page or a fast scroll back.
      const context = context2d(this.#stage.canvas);
      context.globalCompositeOperation = "copy";
      context.drawImage(canvas, 0, 0, context.canvas.width, context.canvas.height);
      this.release();
    }
    return true;
  }

  /** Gives up the context while out of sight, and asks for a frame on coming back. */
  shown(isShown: boolean): void {
    const wasParked = this.#isParked;
    this.#isParked = !isShown;
    if (isShown && wasParked) this.#stage.redraw();
    if (isShown || wasParked) return;
    if (this.#locations && this.#frame) this.paint(...this.#frame);
    this.release();
  }

  /** Gives up the context. The next frame makes another. */
  release(): void {
    const gl = this.#gl;
    this.#canvas?.remove();
    this.#stage.canvas.style.opacity = "";
    this.#gl = null;
    this.#canvas = this.#program = this.#locations = undefined;
    if (gl && !gl.isContextLost()) gl.getExtension("WEBGL_lose_context")?.loseContext();
    waiting.delete(this);
    if (live.delete(this)) for (const other of waiting) other.#stage.redraw();
  }

  #open(): WebGLRenderingContext | null {
    waiting.add(this);
    if (live.size >= MOST_CONTEXTS) return null;
    waiting.delete(this);
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl", { antialias: false, depth: false, powerPreference: "low-power" });
    this.#isBroken = !gl;
    if (!gl) return null;
    for (const type of ["webglcontextlost", "webglcontextrestored"]) {
      canvas.addEventListener(type, (event) => {
        if (canvas !== this.#canvas) return;
        // This is how a page says that it wants the context back.
        event.preventDefault();
        this.#program = this.#locations = undefined;
        this.#stage.redraw();
      });
    }
    live.add(this);
    this.#stage.canvas.after((this.#canvas = canvas));
    return (this.#gl = gl);
  }

  #link(gl: WebGLRenderingContext): (WebGLUniformLocation | null)[] | undefined {
    gl.getExtension("OES_standard_derivatives");
    if (this.#program) gl.deleteProgram(this.#program);
    else gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const program = (this.#program = gl.createProgram());
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, this.#shader],
    ] as const) {
      const shader = gl.createShader(kind);
      if (!shader) return undefined;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.bindAttribLocation(program, 0, "corner");
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      this.#isBroken = !gl.isContextLost();
      return undefined;
    }
    gl.useProgram(program);
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    return this.#names.map((name) => gl.getUniformLocation(program, name));
  }
}

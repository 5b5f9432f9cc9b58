/** A portrait in several inks. This is fetched on first use. */

import { AnalysedEngine, check, initSync } from "../generated/inks.js";
import type { Engine, Stage } from "../host/engine.js";
import { starter } from "../host/start.js";
import { sliced } from "./sliced.js";

const start = starter(new URL("inks.wasm", import.meta.url), initSync);
const create = (stage: Stage): Engine => sliced(stage, AnalysedEngine, check, { inks: "" });

/** Starts the wasm, and gives the means to make an engine. */
export const load = (): Promise<typeof create> => start().then(() => create);

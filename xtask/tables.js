// node tables.js BINDINGS OUT: writes the studio's tables as a module, with the whole press's wasm.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [bindings, out] = process.argv.slice(2);
const { initSync, tables } = await import(pathToFileURL(`${bindings}.js`));
initSync({ module: readFileSync(`${bindings}_bg.wasm`) });
writeFileSync(
  out,
  `// Written by \`cargo xtask build\`.\nexport const TABLES_JSON: string = ${JSON.stringify(tables())};\n`,
);

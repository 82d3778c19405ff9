// Usage: node landlord.mjs PACKAGE_FOLDER GAMES DECKLIST. Prints the chance of the list's first spell, and the CPU seconds.
import { readFileSync } from "node:fs";
import * as crypto from "node:crypto";
import * as util from "node:util";

const [folder, games, decklist] = process.argv.slice(2);

// The package is built for a bundler, so its glue is run as a script and its WebAssembly instantiated by hand.
const source = readFileSync(`${folder}/landlord.js`, "utf8");
const names = [...source.matchAll(/^export (?:const|function) (\w+)/gm)].map((match) => match[1]);
const script = source.replace(/^import .*$/m, "").replace(/^export /gm, "");
const wasm = {};
const load = (name) => (name === "crypto" ? crypto : util);
globalThis.self ??= globalThis;
const glue = new Function("wasm", "require", "module", `${script}; return { ${names} };`)(wasm, load, { require: load });
const module = new WebAssembly.Module(readFileSync(`${folder}/landlord_bg.wasm`));
Object.assign(wasm, new WebAssembly.Instance(module, { "./landlord.js": glue }).exports);

const run = (runs) =>
  glue.mtgoncurve_run({
    code: decklist,
    runs,
    on_the_play: true,
    mulligan_down_to: 7,
    mulligan_on_lands: [],
    acceptable_hand_list: [],
  });

run(Number(games));
const start = process.cpuUsage();
const { mana, total_runs } = run(Number(games)).card_observations[0].observations;
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify([mana / total_runs, (user + system) / 1e6]));

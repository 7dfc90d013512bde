// Runs solution.js as the judge would.
const fs = require("fs");
const util = require("util");
const vm = require("vm");

const tag = process.argv.pop();
const say = (text) => process.stdout.write(`\n${tag} ${text}\n`);
const fail = (error) => {
  const lines = String(error?.stack ?? error).split("\n");
  console.error(lines.filter((line) => !/^\s+at /.test(line) || line.includes("solution.js")).join("\n"));
  process.exit(1);
};
process.on("uncaughtException", fail);

const source = fs.readFileSync("solution.js", "utf8").replace(/^#!.*/, "");
const load = vm.compileFunction(`${source}\n;return snakesAndLadders;`, ["require", "module", "exports"], {
  filename: "solution.js",
});
const solve = load(require, { exports: {} }, {});

say("ready");
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => say(util.inspect(solve(JSON.parse(line)), { breakLength: Infinity })));

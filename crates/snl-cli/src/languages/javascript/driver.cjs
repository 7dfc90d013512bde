// Runs a JavaScript or TypeScript solution as the judge would. Its arguments are the function's
// names, a digit for each of its parameters, our copy and two pipes.
const fs = require("fs");
const modules = require("module");
const path = require("path");
const util = require("util");
const vm = require("vm");

const [names, depths, copy, boardsPipe, answersPipe] = process.argv.splice(2);
const NAMES = names.split(",");
const boards = fs.openSync(boardsPipe, "r");
const answers = fs.openSync(answersPipe, "w");
const exit = process.exit.bind(process);
const say = (line) => fs.writeSync(answers, `${line.replace(/\n/g, " ")}\n`);

/** The judge's first-in, first-out queue. A solution's own class of this name hides it. */
class Queue {
  #items;
  #head = 0;
  constructor(items = []) { this.#items = [...items]; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  push(item) { return this.enqueue(item); }
  dequeue() {
    if (this.isEmpty()) return null;
    const item = this.#items[this.#head++];
    if (this.#head * 2 >= this.#items.length) {
      this.#items = this.toArray();
      this.#head = 0;
    }
    return item;
  }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items[this.#items.length - 1]; }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#items.length = this.#head = 0; }
}

/** Turns a line of the code that runs into the user's. Only rewritten TypeScript moves lines. */
let usersLine = (line, _column) => line;

function withoutTypes(source) {
  const transformed = (text) => modules.stripTypeScriptTypes(text, { mode: "transform", sourceMap: true, sourceUrl: copy });
  try {
    return modules.stripTypeScriptTypes(source, { sourceUrl: copy });
  } catch (error) {
    // Enums and parameter properties cannot just be blanked, and Node.js 26 cannot rewrite them.
    try {
      transformed("");
    } catch {
      throw error;
    }
    const code = transformed(source);
    const map = new modules.SourceMap(JSON.parse(Buffer.from(code.split("base64,").pop(), "base64")));
    usersLine = (line, column) => map.findEntry(line - 1, column - 1).originalLine + 1;
    return code;
  }
}

const requireBeside = modules.createRequire(path.resolve(copy));
const provided = {
  Queue,
  module: { exports: {} },
  require(name) {
    if (name === "@datastructures-js/queue") return { Queue };
    return requireBeside(fs.existsSync(`${name}.ts`) ? `${name}.ts` : name);
  },
};

/** Goes before the file's first line, so that we can reach the names that it declares. */
const OPENING = "snlLookUp = (name) => eval(name); ";
const IS_STRICT = /^(\s|\/\/.*\n|\/\*([^*]|\*(?!\/))*\*\/)*["']use strict["']/;
globalThis.snlLookUp = () => undefined;

/** The function of that name that the file has declared, if there is one. */
function declared(name) {
  try {
    const value = snlLookUp(name);
    return typeof value === "function" && value;
  } catch {
    // There is no such name, or the file failed above it.
    return false;
  }
}

/** A class that extends another comes after it, so the last of `classes` is tried first. */
function find(classes) {
  const exported = provided.module.exports ?? {};
  const hasFunction = (owner) => owner?.prototype && NAMES.some((name) => owner.prototype[name] ?? owner[name]);
  const others = NAMES.some(declared) ? [] : classes.reverse().map(declared);
  const owner = [declared("Solution"), exported.Solution, exported, ...others].find(hasFunction);
  for (const name of NAMES) {
    if (owner?.prototype[name]) return (...values) => new owner()[name](...values);
    if (owner?.[name]) return (...values) => owner[name](...values);
    if (declared(name)) return declared(name);
    if (exported[name]) return (...values) => exported[name](...values);
  }
  return typeof exported === "function" ? exported : undefined;
}

/** Shows the error as Node.js would, without our own frames and code. */
function report(error) {
  const stack = error?.stack ?? `Error: it threw ${util.inspect(error)}`;
  const theirs = stack.split("\n").filter((line) => !/^\s+at /.test(line) || line.includes(copy));
  const places = /(snl_solution\.\w+):(\d+):(\d+)/g;
  const located = theirs.join("\n").replace(places, (_, file, line, column) => `${file}:${usersLine(line, column)}`);
  fs.writeSync(2, `${located.replace(OPENING, "").replace(" ".repeat(OPENING.length), "")}\n`);
}

/** What `require` gives for a name, as a module that `code` can import. */
function importable(name, code) {
  let exported;
  try {
    exported = provided.require(name);
  } catch (error) {
    const above = code.split(new RegExp(`["']${name.replace(/\W/g, ".")}["']`))[0];
    throw { stack: `${copy}:${above.split("\n").length}\n${String(error).split("\n")[0]}` };
  }
  const values = { default: exported, ...exported };
  return new vm.SyntheticModule(Object.keys(values), function () {
    Object.entries(values).forEach(([key, value]) => this.setExport(key, value));
  });
}

async function runAsModule(code) {
  // A syntax error has its line in its stack only once it has passed through a script.
  const compile = () => new vm.SourceTextModule(OPENING + code, { identifier: copy });
  const module = vm.runInNewContext("compile()", { compile });
  await module.link((name) => importable(name, code));
  try {
    await module.evaluate();
  } finally {
    if ("default" in module.namespace) provided.module.exports = module.namespace.default;
  }
}

/** Runs the file from top to bottom: as a script, unless it has what only a module may. */
async function load(code) {
  Object.assign(globalThis, provided, { exports: provided.module.exports });
  let script;
  try {
    const mode = IS_STRICT.test(code) ? '"use strict"; ' : "";
    script = vm.compileFunction(mode + OPENING + code, [], { filename: copy });
  } catch (error) {
    if (!/import|export|await/.test(error.message)) throw error;
    return runAsModule(code);
  }
  script();
}

/** A number, or a list with its length before it. */
function read(numbers, depth) {
  const first = Number(numbers.next().value);
  return depth === 0 ? first : Array.from({ length: first }, () => read(numbers, depth - 1));
}

function* lines() {
  const chunk = Buffer.alloc(1 << 16);
  let line = "";
  for (let count; (count = fs.readSync(boards, chunk)) > 0; ) {
    line += chunk.latin1Slice(0, count);
    if (chunk[count - 1] === "\n".charCodeAt(0)) {
      yield line;
      line = "";
    }
  }
}

async function serve() {
  // Prints must be out before the answer is, and the event loop never turns here.
  [process.stdout, process.stderr].forEach((stream) => stream._handle?.setBlocking?.(true));
  Error.stackTraceLimit = 50;
  process.exit = (code) => {
    throw new Error(`it called process.exit(${code ?? ""})`);
  };
  const source = fs.readFileSync(copy, "utf8").replace(/^#!/, "//");
  const code = copy.endsWith(".ts") ? withoutTypes(source) : source;
  let state = "ready";
  await load(code).catch((error) => {
    report(error);
    state = "failed";
  });
  const solve = find([...code.matchAll(/\bclass\s+([\w$]+)/g)].map(([, name]) => name));
  if (!solve && state === "failed") exit(1);
  say(solve ? state : "missing");
  for (const line of solve ? lines() : []) {
    const numbers = line.split(" ").values();
    say(util.inspect(solve(...[...depths].map((depth) => read(numbers, Number(depth)))), { breakLength: Infinity }));
  }
  exit(0);
}

serve().catch((error) => {
  report(error);
  exit(1);
});

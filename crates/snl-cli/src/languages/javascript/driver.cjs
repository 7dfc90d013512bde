// Runs a JavaScript or TypeScript solution as the judge would. Its arguments are the function's
// names, a digit for each of its parameters, our copy and two pipes.
const fs = require("fs");
const modules = require("module");
const path = require("path");
const util = require("util");
const vm = require("vm");
const { statementsOf } = require("./snl_driver_statements.cjs");

const [names, depths, copy, boardsPipe, answersPipe] = process.argv.splice(2);
const NAMES = names.split(",");
const original = process.env.SNL_SOURCE;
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

let isLoading = true;
let earlyCalls = 0;

const requireBeside = modules.createRequire(original);
const provided = {
  Queue,
  module: { exports: {} },
  require(name) {
    if (name === "@datastructures-js/queue") return { Queue };
    return requireBeside(fs.existsSync(path.join(original, "..", `${name}.ts`)) ? `${name}.ts` : name);
  },
  // A faulty solution might never return, so it is not run while the file loads.
  snlEnter() {
    if (!isLoading) return;
    earlyCalls++;
    throw new Error("snl does not run the solution while its file loads");
  },
};

/** The function of that name that the file has declared, if there is one. */
function declared(name) {
  try {
    return vm.runInThisContext(`typeof ${name} === "function" && ${name}`);
  } catch {
    // The statement that declares it has failed.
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

function parsed(code) {
  try {
    return statementsOf(code, NAMES);
  } catch (error) {
    if (!error.loc) throw error;
    const { line, column } = error.loc;
    const message = error.message.replace(` (${line}:${column})`, "");
    throw { stack: `${copy}:${line}:${column + 1}\n${code.split("\n")[line - 1]}\n\nSyntaxError: ${message}` };
  }
}

/** The places in our copy that a stack names, as `FILE:LINE:COLUMN`. */
const PLACES = /(snl_solution\.\w+):(\d+):(\d+)/g;

function runStatement({ start, end, text }) {
  const first = usersLine(start.line, start.column + 1);
  const callsBefore = earlyCalls;
  let failure = "";
  try {
    vm.runInThisContext(text, { filename: copy, lineOffset: start.line - 1, columnOffset: start.column, displayErrors: false });
  } catch (error) {
    const [place] = String(error?.stack).matchAll(PLACES);
    failure = `${place ? usersLine(place[2], place[3]) : first} ${String(error).split("\n")[0]}`;
  }
  const wasStopped = earlyCalls > callsBefore;
  if (wasStopped || failure) say(`skipped ${first} ${usersLine(end.line, end.column)} ${wasStopped ? "" : failure}`);
}

/** Runs each top-level statement, and gives the solution's function if it has one. */
function load() {
  const source = fs.readFileSync(copy, "utf8");
  const statements = parsed(copy.endsWith(".ts") ? withoutTypes(source) : source);
  Object.assign(globalThis, provided, { exports: provided.module.exports });
  statements.forEach(runStatement);
  isLoading = false;
  return find(statements.flatMap((statement) => statement.className ?? []));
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

try {
  // Prints must be out before the answer is, and the event loop never turns here.
  [process.stdout, process.stderr].forEach((stream) => stream._handle?.setBlocking?.(true));
  Error.stackTraceLimit = 50;
  process.exit = (code) => {
    throw new Error(`it called process.exit(${code ?? ""})`);
  };
  const solve = load();
  say(solve ? "ready" : "missing");
  for (const line of solve ? lines() : []) {
    const numbers = line.split(" ").values();
    say(util.inspect(solve(...[...depths].map((depth) => read(numbers, Number(depth)))), { breakLength: Infinity }));
  }
  exit(0);
} catch (error) {
  const stack = error?.stack ?? `Error: it threw ${util.inspect(error)}`;
  const theirs = stack.split("\n").filter((line) => !/^\s+at /.test(line) || line.includes(copy));
  const located = theirs.join("\n").replace(PLACES, (_, file, line, column) => `${file}:${usersLine(line, column)}`);
  fs.writeSync(2, `${located}\n`);
  exit(1);
}

// Runs a JavaScript or TypeScript solution as the judge would. Its arguments are the function's
// names, a digit for each of its parameters, our copy and two pipes.
const fs = require("fs");
const modules = require("module");
const path = require("path");
const util = require("util");
const vm = require("vm");
const { lineEnds, statementsOf } = require("./snl_driver_statements.cjs");

const [names, depths, copy, boardsPipe, answersPipe] = process.argv.splice(2);
const NAMES = names.split(",");
const boards = fs.openSync(boardsPipe, "r");
const answers = fs.openSync(answersPipe, "w");
const exit = process.exit.bind(process);
const say = (line) => fs.writeSync(answers, `${line.replaceAll("\n", " ")}\n`);

/** The judge's first-in, first-out queue. A solution's own class of this name hides it. */
globalThis.Queue = class Queue {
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
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#items.length = this.#head = 0; }
};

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

const overlap = (these, those) => these.some((word) => those.includes(word));

/** `start`, and the statements that bind what they read, directly or not. */
function reached(start, statements) {
  const found = new Set(start);
  for (const user of found) {
    statements.filter((other) => overlap(other.binds, user.reads)).forEach((other) => found.add(other));
  }
  return [...found];
}

/** Whether the solution uses something that the statement is to bind or fill. */
function isNeeded(statement, statements) {
  const solution = reached(statements.filter((part) => part.definesSolution), statements);
  const touched = reached([statement], statements).filter((part) => !solution.includes(part)).flatMap((part) => part.reads);
  const isFilled = (part) => part.isData && !part.definesSolution && overlap(part.binds, touched);
  return solution.includes(statement) || (solution.some(isFilled) && !runsSolution(statement, statements));
}

/** A faulty solution might then never finish loading. */
function runsSolution(statement, statements) {
  const callers = reached([statement], statements).filter((part) => part.callsSolution && !part.definesSolution);
  return statement.makesCalls && callers.length > 0;
}

/** The solution's function, if it has one. `reach` is told of each statement before it runs. */
function run(statements, reach) {
  const own = modules.createRequire(process.env.SNL_SOURCE);
  const isTypeScript = (name) => fs.existsSync(path.join(process.env.SNL_SOURCE, "..", `${name}.ts`));
  const provided = (name) => (name === "@datastructures-js/queue" ? { Queue } : own(isTypeScript(name) ? `${name}.ts` : name));
  const module = { exports: {} };
  const marked = ({ gap, node, text }, index) => `${gap}${node.directive ? "" : `snlReach(${index});`}${text};`;
  const found = [...NAMES, "Solution"].map((name) => `${name}: typeof ${name} === "function" && ${name}`);
  // In a function of its own, the file may declare any of our parameters' names.
  const code = `return (function () {${statements.map(marked).join("")} return { ${found} }; }).call(exports)`;
  const parameters = ["require", "module", "exports", "snlReach"];
  const scope = vm.compileFunction(code, parameters, { filename: copy })(provided, module, module.exports, reach) ?? {};
  const exported = module.exports;
  const owner = [scope.Solution, exported.Solution, exported].find((value) => value?.prototype && NAMES.some((name) => value.prototype[name] ?? value[name]));
  for (const name of NAMES) {
    if (owner?.prototype[name]) return (...values) => new owner()[name](...values);
    if (owner?.[name]) return (...values) => owner[name](...values);
    if (scope[name]) return scope[name];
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

/** Skips the solution's own tests, and any statement that fails but that it does not need. */
function load() {
  const source = fs.readFileSync(copy, "utf8");
  const statements = parsed(copy.endsWith(".ts") ? withoutTypes(source) : source);
  const skip = (part) => (part.text = lineEnds(part.text));
  const isTest = (part) => (part.needsModule || runsSolution(part, statements)) && !isNeeded(part, statements);
  statements.filter(isTest).forEach(skip);
  for (let isFirst = true; ; isFirst = false) {
    let running;
    try {
      return run(statements, (index) => (running = statements[index]));
    } catch (error) {
      if (!running?.text.trim() || isNeeded(running, statements)) throw error;
      const { line, column } = running.node.loc.start;
      if (isFirst) say(`skipped ${usersLine(line, column + 1)} ${String(error).split("\n")[0]}`);
      skip(running);
    }
  }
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
  const located = theirs.join("\n").replace(/(snl_solution\.\w+):(\d+):(\d+)/g, (_, file, line, column) => `${file}:${usersLine(line, column)}`);
  fs.writeSync(2, `${located}\n`);
  exit(1);
}

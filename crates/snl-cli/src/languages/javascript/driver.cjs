// Runs a JavaScript or TypeScript solution as the judge would. Its arguments are our copy, the
// user's own file and two pipes.
const fs = require("fs");
const modules = require("module");
const util = require("util");
const vm = require("vm");

const [copy, original, boardsPipe, answersPipe] = process.argv.splice(2);
const NAMES = ["snakesAndLadders", "snakes_and_ladders", "SnakesAndLadders"];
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
  try {
    return modules.stripTypeScriptTypes(source, { sourceUrl: copy });
  } catch {
    // Enums and parameter properties cannot just be blanked.
    const code = modules.stripTypeScriptTypes(source, { mode: "transform", sourceMap: true, sourceUrl: copy });
    const map = new modules.SourceMap(JSON.parse(Buffer.from(code.split("base64,").pop(), "base64")));
    usersLine = (line, column) => map.findEntry(line - 1, column - 1).originalLine + 1;
    return code;
  }
}

const lineEnds = (text) => text.replace(/[^\n]/g, "");

/** Makes a module's imports and exports those of a script, on the same lines. */
function asScript(source) {
  const imported = (whole, names, path) => {
    const [, main, all, listed] = names.match(/^([\w$]+)?[\s,]*(?:\*\s*as\s+([\w$]+)|(\{[^]*\}))?/);
    const parts = [
      main && `${main} = require(${path}).default ?? require(${path})`,
      all && `${all} = require(${path})`,
      listed && `${listed.replace(/\sas\s/g, ": ").replace(/\s+/g, " ")} = require(${path})`,
    ];
    return `const ${parts.filter(Boolean).join(", ")};${lineEnds(whole)}`;
  };
  return source
    .replace(/^#!.*/, "")
    .replace(/^import\s+([\w$\s,*{}]+?)\s*from\s*(["'].*?["']);?/gm, imported)
    .replace(/^export\s*\{[^}]*\};?/gm, lineEnds)
    .replace(/^export +(?:default +)?(?=(?:async +)?(?:function|class|const|let|var) +[\w$])/gm, "")
    .replace(/^export +default /gm, "module.exports = ");
}

const compile = (code) => vm.compileFunction(code, ["require", "module", "exports"], { filename: copy });

function compiles(code) {
  try {
    return Boolean(compile(code));
  } catch {
    return false;
  }
}

/** The top-level statements, cut before each unindented word at which the code so far is whole. */
function statementsOf(code) {
  const texts = [""];
  for (const line of code.split("\n")) {
    const mayBegin = /^[\w$]/.test(line) && !/^(else|catch|finally)\b/.test(line);
    if (mayBegin && compiles(texts.at(-1))) texts.push("");
    texts[texts.length - 1] += `${line}\n`;
  }
  return texts.map((text) => {
    const bare = text.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
    const words = (part) => part?.match(/[\w$]+/g) ?? [];
    const declared = bare.match(/^(?:async +)?(?:function|class) +([\w$]+)|^(?:var|let|const) +([^=]+)/);
    const locals = [...bare.matchAll(/(?:var|let|const) +([^=;]+)|\(([\w$,\s]*)\)\s*(?:=>|\{)/g)];
    const own = new Set(locals.flatMap((local) => words(local[1] ?? local[2])));
    return {
      text,
      binds: words(declared?.[1] ?? declared?.[2]),
      reads: words(bare.replace(/\.[\w$]+/g, "")).filter((word) => !own.has(word)),
      calls: [...bare.matchAll(/([\w$]+)\s*\(/g)].map((call) => call[1]),
      namesSolution: words(bare).some((word) => NAMES.includes(word)),
      isDefinition: /^(async|function|class)\b|^[\w$. ]+=\s*(async|function|class|\{|\(?[\w$,\s]*\)?\s*=>|\(\s*(function|\(\)))/.test(bare),
    };
  });
}

const overlap = (these, those) => these.some((word) => those.includes(word));

/** `start`, and the definitions that they use, directly or not. */
function reached(start, statements) {
  const found = new Set(start);
  for (const user of found) {
    statements.filter((other) => other.isDefinition && overlap(other.binds, user.reads)).forEach((other) => found.add(other));
  }
  return [...found];
}

/** Whether it runs the solution. A faulty one might then never finish loading. */
function isTest(statement, statements) {
  const runsIt = (part) => overlap(part.calls, NAMES) && !overlap(part.binds, NAMES) && !part.text.startsWith("class");
  return !statement.isDefinition && reached([statement], statements).some(runsIt);
}

/** Whether the solution uses something that the statement was to bind or fill. */
function spoils(failed, statements) {
  const definesIt = (part) => overlap(part.binds, NAMES) || (part.isDefinition && part.namesSolution);
  const solution = reached(statements.filter(definesIt), statements);
  const data = statements.filter((part) => /^(var|let|const)[^=]*(;|=\s*([[{]|new |Array))/.test(part.text));
  const touched = reached([failed], statements).filter((part) => !solution.includes(part)).flatMap((part) => part.reads);
  const filled = data.flatMap((part) => part.binds).filter((name) => touched.includes(name));
  return solution.includes(failed) || overlap([...failed.binds, ...filled], solution.flatMap((part) => part.reads));
}

/** The solution's function, if it has one. */
function run(statements) {
  const own = modules.createRequire(original);
  const provided = (name) => (name === "@datastructures-js/queue" ? { Queue } : own(name));
  const module = { exports: {} };
  const names = [...NAMES, "Solution"].map((name) => `${name}: typeof ${name} === "function" && ${name}`);
  const code = `${statements.map((part) => part.text).join("")};return { ${names} };`;
  const scope = compile(code)(provided, module, module.exports) ?? {};
  const exported = module.exports;
  const owner = [scope.Solution, exported.Solution, exported].find((value) => value?.prototype && NAMES.some((name) => value.prototype[name] ?? value[name]));
  for (const name of NAMES) {
    if (owner?.prototype[name]) return (board) => new owner()[name](board);
    if (owner?.[name]) return (board) => owner[name](board);
    if (scope[name]) return scope[name];
    if (exported[name]) return (board) => exported[name](board);
  }
  return typeof exported === "function" ? exported : undefined;
}

/** Skips the solution's own tests, and any statement that fails but that it does not need. */
function load() {
  const source = fs.readFileSync(copy, "utf8");
  const code = asScript(copy.endsWith(".ts") ? withoutTypes(source) : source);
  compile(code);
  const statements = statementsOf(code);
  const tests = statements.filter((part) => isTest(part, statements));
  const skip = (part) => (part.text = lineEnds(part.text));
  tests.forEach(skip);
  for (let isFirst = true; ; isFirst = false) {
    try {
      return run(statements);
    } catch (error) {
      const [, line, column] = [...String(error?.stack).matchAll(/snl_solution\.\w+:(\d+):(\d+)/g)].at(-1) ?? [];
      let lastLine = 0;
      const failed = statements.find((part) => (lastLine += lineEnds(part.text).length) >= line);
      if (!failed?.text.trim() || spoils(failed, statements)) throw error;
      if (isFirst) say(`note Line ${usersLine(line, column)} failed while loading, and was skipped: ${String(error).split("\n")[0]}`);
      skip(failed);
    }
  }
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
    const cells = line.split(" ").map(Number);
    const side = cells.shift();
    const board = Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
    say(util.inspect(solve(board), { breakLength: Infinity }));
  }
  exit(0);
} catch (error) {
  const stack = error?.stack ?? `Error: it threw ${util.inspect(error)}`;
  const theirs = stack.split("\n").filter((line) => !/^\s+at /.test(line) || line.includes(copy));
  const located = theirs.join("\n").replace(/(snl_solution\.\w+):(\d+):(\d+)/g, (_, file, line, column) => `${file}:${usersLine(line, column)}`);
  fs.writeSync(2, `${located}\n`);
  exit(1);
}

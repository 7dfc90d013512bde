// A file's top-level statements, each as a script of its own. The parser is the one that Node.js
// has for its own use, so that nothing needs installing.
const acorn = require("internal/deps/acorn/acorn/dist/acorn");
const walk = require("internal/deps/acorn/acorn-walk/dist/walk");

const OPTIONS = {
  ecmaVersion: "latest",
  locations: true,
  allowAwaitOutsideFunction: true,
  allowHashBang: true,
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
};

const lineEnds = (text) => "\n".repeat(text.split("\n").length - 1);

/** Makes each function that has one of `names` begin with a call of `snlEnter`. No line moves. */
function guarded(code, names) {
  const edits = [];
  walk.full(acorn.parse(code, OPTIONS), (node) => {
    const target = node.id ?? node.key ?? node.left;
    const { type, body } = node.init ?? node.value ?? node.right ?? node;
    if (!names.includes(target?.name ?? target?.property?.name) || !type?.includes("Function")) return;
    if (body.type === "BlockStatement") edits.push([body.start + 1, "snlEnter();"]);
    else edits.push([body.start, "(snlEnter(), "], [body.end, ")"]);
  });
  // From the end, so that each edit leaves the earlier positions as they are.
  edits.sort(([first], [second]) => second - first);
  return edits.reduce((text, [at, added]) => text.slice(0, at) + added + text.slice(at), code);
}

/** An import as a declaration that calls `require`. */
function required({ source, specifiers }) {
  const module = `require(${source.raw})`;
  const value = ({ type, imported }) => {
    if (type === "ImportSpecifier") return `${module}[${JSON.stringify(imported.name ?? imported.value)}]`;
    return type === "ImportDefaultSpecifier" ? `${module}.default ?? ${module}` : module;
  };
  return `${module};` + specifiers.map((specifier) => `const ${specifier.local.name} = ${value(specifier)};`).join("");
}

/** The statement as a script would have it, on the same lines. */
function asScript(node, code) {
  if (node.type === "ImportDeclaration") return required(node);
  if (!node.type.startsWith("Export")) return code.slice(node.start, node.end);
  if (!node.declaration) return "";
  const { start, end, id, type } = node.declaration;
  const isNamed = type === "VariableDeclaration" || (type.endsWith("Declaration") && id);
  const declaration = isNamed ? code.slice(start, end) : `module.exports = (${code.slice(start, end)})`;
  return lineEnds(code.slice(node.start, start)) + declaration;
}

/** In the order in which JavaScript runs them: imports and functions first, and then the rest. */
function statementsOf(source, names) {
  const code = guarded(source, names);
  const { body } = acorn.parse(code, OPTIONS);
  const mode = body.some((node) => node.directive === "use strict") ? '"use strict";' : "";
  const isHoisted = (node) => ["ImportDeclaration", "FunctionDeclaration"].includes((node.declaration ?? node).type);
  const nodes = [...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))];
  const nameOfClass = (node) => (node.type === "ClassDeclaration" ? node.id?.name : undefined);
  return nodes.map((node) => ({ ...node.loc, className: nameOfClass(node.declaration ?? node), text: mode + asScript(node, code) }));
}

module.exports = { statementsOf };

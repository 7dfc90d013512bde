// A file's top-level statements, with what each binds, reads and calls. The parser is the one that
// Node.js has for its own use, so that nothing needs installing.
const acorn = require("internal/deps/acorn/acorn/dist/acorn");

const OPTIONS = {
  ecmaVersion: "latest",
  locations: true,
  allowAwaitOutsideFunction: true,
  allowHashBang: true,
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
};

const isFunction = (node) => node.type.includes("Function");
const isCall = (node) => node.type === "CallExpression" || node.type === "NewExpression";
const nameOf = (node) => node?.name ?? node?.property?.name;
const lineEnds = (text) => "\n".repeat(text.split("\n").length - 1);

/** The node and all inside it, but for names of properties and for what `enters` turns down. */
function nodesOf(node, enters = () => true, found = []) {
  found.push(node);
  for (const [key, value] of enters(node) ? Object.entries(node) : []) {
    const isPropertyName = (key === "key" || key === "property") && !node.computed;
    const children = isPropertyName ? [] : [value].flat().filter((child) => child?.type);
    children.forEach((child) => nodesOf(child, enters, found));
  }
  return found;
}

/** The variables that a pattern such as `[a, { b = c }]` binds. */
function boundBy(pattern) {
  if (!pattern || pattern.type === "Identifier") return pattern ? [pattern.name] : [];
  const parts = pattern.elements ?? pattern.properties ?? [pattern.value ?? pattern.left ?? pattern.argument];
  return parts.flatMap(boundBy);
}

/** The variables that the node itself declares. */
const declaredBy = (node) => [node.id, node.local, node.param, ...(node.params ?? [])].flatMap(boundBy);

/** An import as a declaration that calls `require`. */
function required({ source, specifiers }) {
  const module = `require(${source.raw})`;
  const value = ({ type, imported }) => {
    if (type === "ImportSpecifier") return `${module}[${JSON.stringify(imported.name ?? imported.value)}]`;
    return type === "ImportDefaultSpecifier" ? `${module}.default ?? ${module}` : module;
  };
  return `${module};` + specifiers.map((specifier) => `const ${specifier.local.name} = ${value(specifier)};`).join("");
}

/** The statement as a script would have it, on as many lines. */
function asScript(node, code) {
  const text = code.slice(node.start, node.end);
  if (node.type === "ImportDeclaration") return required(node) + lineEnds(text);
  if (!node.type.startsWith("Export")) return text;
  if (!node.declaration) return lineEnds(text);
  const { start, end, id, type } = node.declaration;
  const isNamed = type === "VariableDeclaration" || (type.endsWith("Declaration") && id);
  const declaration = isNamed ? code.slice(start, end) : `module.exports = (${code.slice(start, end)})`;
  return lineEnds(code.slice(node.start, start)) + declaration + lineEnds(code.slice(end, node.end));
}

function describe(node, code, names) {
  const all = nodesOf(node);
  const atOnce = nodesOf(node, (part) => !isFunction(part));
  const assigned = atOnce.filter((part) => part.type === "AssignmentExpression").map((part) => part.left);
  const isScope = (part) => isFunction(part) || part.type === "BlockStatement" || part.type.startsWith("For");
  const declared = nodesOf(node, (part) => !isScope(part)).flatMap((part) => [part.id, part.local].flatMap(boundBy));
  const own = all.flatMap(declaredBy);
  const defined = all.flatMap((part) => [part.id, part.local, part.type === "AssignmentExpression" && part.left, part.value?.params && part.key]);
  const binds = [...declared, ...assigned.flatMap(boundBy)];
  return {
    node,
    text: asScript(node, code),
    binds,
    reads: all.filter((part) => part.type === "Identifier" && !own.includes(part.name)).map(nameOf),
    callsSolution: all.some((part) => isCall(part) && names.includes(nameOf(part.callee))),
    definesSolution: [...binds, ...defined.map(nameOf)].some((name) => names.includes(name)) || node.type === "ExportDefaultDeclaration",
    makesCalls: atOnce.some(isCall),
    isData: atOnce.some((part) => ["ArrayExpression", "ObjectExpression", "NewExpression"].includes(part.type)),
    needsModule: atOnce.some((part) => part.type === "AwaitExpression" || part.meta?.name === "import"),
  };
}

/** `names` are those that the solution's function may have. Joined, the texts keep their lines. */
function statementsOf(code, names) {
  let end = 0;
  return acorn.parse(code, OPTIONS).body.map((node) => {
    const statement = { ...describe(node, code, names), gap: lineEnds(code.slice(end, node.start)) };
    statement.gap += " ".repeat(node.loc.start.column);
    end = node.end;
    return statement;
  });
}

module.exports = { lineEnds, statementsOf };

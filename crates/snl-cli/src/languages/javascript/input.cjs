// Loaded before a whole program, so that it finds its input as on the judge's Linux.
const fs = require("fs");

const isInput = (path) => ["/dev/stdin", "dev/stdin", "./dev/stdin"].includes(path);
const { createReadStream, openSync, readFile, readFileSync } = fs;
fs.createReadStream = (path, ...rest) => (isInput(path) ? process.stdin : createReadStream(path, ...rest));
fs.openSync = (path, ...rest) => (isInput(path) ? 0 : openSync(path, ...rest));
fs.readFile = (path, ...rest) => readFile(isInput(path) ? 0 : path, ...rest);
fs.readFileSync = (path, ...rest) => readFileSync(isInput(path) ? 0 : path, ...rest);

// Many programs read a file of their own on any other system. The streams are made first, since
// making them needs the truth.
if (process.platform !== "linux") {
  [process.stdout, process.stderr].forEach((stream) => stream.write(""));
  Object.defineProperty(process, "platform", { value: "linux" });
}

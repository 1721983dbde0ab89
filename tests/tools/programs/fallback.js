// Names a number that contradicts no hint, with Node's readline.
const ones = (bits) => bits.toString(2).replaceAll("0", "").length;
const operations = [(a, b) => a & b, (a, b) => a | b, (a, b) => a ^ b];
const hints = [];
require("readline")
  .createInterface({ input: process.stdin, output: process.stdout })
  .on("line", (line) => hints.push(line.split(" ").map(Number)))
  .on("close", () => {
    const fits = (n) => operations.some((op) => hints.every(([guess, hint]) => n !== guess && ones(op(n, guess)) === hint));
    console.log(`${[...Array(256).keys()].find(fits)} passt zu allen ${hints.length} Hinweisen`);
  });

// Viele Bits with Node's readline, which listens to the terminal even while a timer runs.
const lines = require("readline/promises").createInterface({ input: process.stdin, output: process.stdout });
const secret = Math.floor(256 * Math.random());
const combine = [(a, b) => a & b, (a, b) => a | b, (a, b) => a ^ b][Math.floor(3 * Math.random())];

(async () => {
  for (let tries = 1; ; tries++) {
    const guess = Number(await lines.question("Your guess: "));
    if (guess === secret) return console.log(`Right, after ${tries} tries.`), lines.close();
    if (tries === 1) console.log("Thinking"), await new Promise((done) => setTimeout(done, 2000));
    console.log(`0x${guess.toString(16)} gives ${combine(secret, guess).toString(2).replaceAll("0", "").length}`);
  }
})();

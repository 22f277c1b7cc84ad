// The homework, done right, on readline, which echoes what is typed.
import { createInterface } from "node:readline/promises";

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const ask = async (prompt) => Number(await terminal.question(prompt));

let length = -1;
while (![0, 3, 4, 5].includes(length)) {
  length = await ask("Enter number of digits in code (3, 4 or 5): ");
}
const digits = new Set();
while (digits.size < length) digits.add(Math.floor(10 * Math.random()));
let code = [...digits].join("");
if (length === 0) {
  code = String(await ask("Enter code: "));
  length = await ask("Enter number of digits in code: ");
  code = code.padStart(length, "0");
}
console.log(`Number to guess: ${code}`);
for (;;) {
  const guess = [...String(await ask("Enter guess: ")).padStart(length, "0")];
  const bulls = guess.filter((digit, place) => digit === code[place]).length;
  const cows = guess.filter((digit) => code.includes(digit)).length - bulls;
  if (guess.length > length) console.log(`You can only enter ${length} digits.`);
  else if (new Set(guess).size < length) console.log("Each number must be different.");
  else if (bulls < length) console.log(`${bulls} bulls\n${cows} cows`);
  else break;
}
console.log(`${length} bulls - ${code} is Correct!`);
terminal.close();

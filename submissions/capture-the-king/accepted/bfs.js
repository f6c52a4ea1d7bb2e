// Moves are reversible, so this searches from the king and stops at the first knight.
const JUMPS = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];

function solve(n, cells) {
  const queue = [cells.indexOf("2")];
  const moves = new Int32Array(n * n).fill(-1);
  moves[queue[0]] = 0;
  for (const from of queue) {
    if (cells[from] === "1") return moves[from];
    for (const jump of JUMPS) {
      const r = Math.floor(from / n) + jump[0];
      const c = (from % n) + jump[1];
      if (r < 0 || r >= n || c < 0 || c >= n || moves[r * n + c] !== -1) continue;
      moves[r * n + c] = moves[from] + 1;
      queue.push(r * n + c);
    }
  }
  return -1;
}

const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
console.log(String(solve(Number(words[0]), words.slice(1))));

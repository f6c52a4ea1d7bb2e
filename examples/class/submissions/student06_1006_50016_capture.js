const [n, ...cells] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const jumps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
const king = cells.indexOf(2);
const distance = new Int32Array(n * n);
const queue = [];
cells.forEach((cell, square) => cell === 1 && queue.push(square));
for (const square of queue) {
  for (const [dr, dc] of jumps) {
    const r = Math.floor(square / n) + dr, c = (square % n) + dc;
    if (r < 0 || c < 0 || r >= n || c >= n || cells[r * n + c] === 1) continue;
    cells[r * n + c] = 1;
    distance[r * n + c] = distance[square] + 1;
    queue.push(r * n + c);
  }
}
console.log(distance[king]);

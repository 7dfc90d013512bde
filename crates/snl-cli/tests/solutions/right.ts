type Rows = number[][];
export function snakesAndLadders(board: Rows): number {
  process.stdout.write("debug ".repeat(10000));
  const cells = [-1, ...board.reverse().flatMap((row, up) => (up % 2 ? row.reverse() : row))];
  const goal = cells.length - 1;
  const moves = new Map<number, number>([[1, 0]]);
  for (const [square, count] of moves) {
    for (let landed = square + 1; landed <= Math.min(square + 6, goal); landed++) {
      const end = cells[landed] === -1 ? landed : cells[landed];
      if (!moves.has(end)) moves.set(end, count + 1);
    }
  }
  return moves.get(goal) ?? -1;
};
console.log(snakesAndLadders([[-1, -1], [-1, 3]])) // no line feed follows
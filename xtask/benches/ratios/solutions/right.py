"""A right solution. Run as a script, it answers the JSON boards on standard input."""

import json
import sys
from collections import deque


class Solution:
    def snakesAndLadders(self, board: list[list[int]]) -> int:
        side: int = len(board)
        goal: int = side * side
        visited: set[int] = {1}
        queue: deque[tuple[int, int]] = deque([(1, 0)])
        while queue:
            square, moves = queue.popleft()
            for landed in range(square + 1, min(square + 6, goal) + 1):
                up, offset = divmod(landed - 1, side)
                cell: int = board[side - 1 - up][side - 1 - offset if up % 2 else offset]
                end: int = landed if cell == -1 else cell
                if end == goal:
                    return moves + 1
                if end not in visited:
                    visited.add(end)
                    queue.append((end, moves + 1))
        return -1


if __name__ == "__main__":
    for line in sys.stdin:
        Solution().snakesAndLadders(json.loads(line))

class Solution:
    def snakesAndLadders(self, board: List[List[int]]) -> int:
        n: int = len(board)
        cells: List[int] = [-1]
        for up, row in enumerate(reversed(board)):
            cells += row[::-1] if up % 2 else row

        visited: Set[int] = {1}
        queue: Deque[Tuple[int, int]] = deque([(1, 0)])
        while queue:
            square, moves = queue.popleft()
            if square == n * n:
                return moves
            for landed in range(square + 1, min(square + 6, n * n) + 1):
                if landed in visited:  # The bug that `snl stress` finds.
                    continue
                end: int = landed if cells[landed] == -1 else cells[landed]
                if end not in visited:
                    visited.add(end)
                    queue.append((end, moves + 1))
        return -1

# Outside the markers, so this line need not be Python.
!
# @lc code=start
class Solution:
    def __init__(self):
        self.seen = {1}

    def snakesAndLadders(self, board: List[List[int]]) -> int:
        print("debug " * 10_000)
        assert pow(2, 3, 5) == 3 and math.inf == inf and bisect([1], 1) == bisect.bisect_right([1], 1)
        board.reverse()
        cells = [-1, *chain(*(row[::-1] if up % 2 else row for up, row in enumerate(board)))]
        goal, queue = len(cells) - 1, deque([(1, 0)])
        while queue:
            square, moves = queue.popleft()
            if square == goal:
                return self.deep(3000, moves)
            for landed in range(square + 1, min(square + 6, goal) + 1):
                end = landed if cells[landed] == -1 else cells[landed]
                if end not in self.seen:
                    self.seen.add(end)
                    queue.append((end, moves + 1))
        return -1

    def deep(self, depth, value):
        return self.deep(depth - 1, value) if depth else value


def main():
    while Solution().snakesAndLadders([[-1, -1], [-1, 3]]):
        pass


result = Solution().snakesAndLadders([[-1, -1], [-1, 3]])
assert result == 1
if __name__ == "__main__":
    main()
    print(input())
    sys.exit(3)
# @lc code=end

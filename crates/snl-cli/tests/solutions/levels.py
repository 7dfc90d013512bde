import queue


class Solution:
    def snakesAndLadders(self, board):
        side = len(board)
        goal = side * side

        def cell(square):
            up, across = (square - 1) // side, (square - 1) % side
            if up % 2 == 1:
                across = side - 1 - across  # größer →
            return board[side - 1 - up][across]

        waiting = queue.Queue()
        waiting.put(1)
        seen = [False] * (goal + 1)
        moves = 0
        while not waiting.empty():
            for _ in range(waiting.qsize()):
                square = waiting.get()
                if square == goal:
                    return moves
                for landed in range(square + 1, min(square + 6, goal) + 1):
                    end = landed if cell(landed) == -1 else cell(landed)
                    if not seen[end]:
                        seen[end] = True
                        waiting.put(end)
            moves += 1
        return -1

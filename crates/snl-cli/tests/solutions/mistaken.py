"""Each known mistake as a learner might write it. The test sets MISTAKE and ROLLS above this."""


class Solution:
    def snakesAndLadders(self, board):
        n = len(board)
        goal = n * n

        def cell(square):
            up, offset = divmod(square - 1, n)
            row = n - 1 - up
            leftwards = {"no-zigzag": False, "zigzag-from-top": row % 2 == 0}.get(MISTAKE, up % 2)
            return board[row][n - 1 - offset if leftwards else offset]

        def ride(square):
            end = cell(square)
            if end == -1 or (MISTAKE == "ignores-snakes" and end < square):
                return square
            while MISTAKE == "chains" and cell(end) != -1:
                end = cell(end)
            return min(end + 1, goal) if MISTAKE == "zero-based-end" else end

        def landings(square):
            most = 5 if MISTAKE == "five-sided-die" else 6
            return [square + roll for roll in ROLLS if roll <= most and square + roll <= goal]

        if MISTAKE == "top-left-goal" and board[0][0] != -1:
            return -1
        if MISTAKE == "greedy":
            path = [1]
            while path[-1] != goal and path[-1] not in path[:-1]:
                path.append(max(map(ride, landings(path[-1]))))
            return len(path) - 1 if path[-1] == goal else -1
        if MISTAKE == "memoised-dfs":
            memo = {goal: 0}

            def fewest(square):
                if square not in memo:
                    memo[square] = inf
                    memo[square] = 1 + min(fewest(ride(landed)) for landed in landings(square))
                return memo[square]

            return -1 if fewest(1) == inf else fewest(1)

        if MISTAKE == "forward-pass":
            best = [inf, 0] + [inf] * (goal - 1)
            for square in range(1, goal):
                for end in map(ride, landings(square)):
                    best[end] = min(best[end], best[square] + 1)
            return -1 if best[goal] == inf else best[goal]

        if MISTAKE in ("live-queue-length", "counts-squares"):
            seen, queue, moves = {1}, deque([1]), 0
            while queue:
                taken = 0
                while taken < (len(queue) if MISTAKE == "live-queue-length" else 1):
                    square = queue.popleft()
                    taken += 1
                    if square == goal:
                        return moves
                    for end in map(ride, landings(square)):
                        if end not in seen:
                            seen.add(end)
                            queue.append(end)
                moves += 1
            return -1

        if MISTAKE == "overwrites-counts":
            landed_on, counts, queue = {1}, {1: 0}, [1]
            for square in queue:
                for landed in landings(square):
                    if landed not in landed_on:
                        landed_on.add(landed)
                        counts[ride(landed)] = counts[square] + 1
                        queue.append(ride(landed))
            return counts.get(goal, -1)

        seen, queue = {1}, deque([(1, 0)])
        while queue:
            square, moves = queue.pop() if MISTAKE == "depth-first" else queue.popleft()
            if MISTAKE == "rides-at-start":
                square = ride(square)
            if square == goal:
                return moves
            if moves == {"depth-cap": n, "cap-at-100": 100}.get(MISTAKE):
                continue
            pays = MISTAKE == "ride-costs-a-move"
            for landed in [cell(square)] if pays and cell(square) != -1 else landings(square):
                end = landed if pays else ride(landed)
                if MISTAKE in ("one-visited-set", "end-blocks-landing") and landed in seen:
                    continue
                if MISTAKE == "skips-visited-rides" and end in seen:
                    end = landed
                if MISTAKE == "avoids-snakes" and end < landed:
                    continue
                if MISTAKE == "avoids-square-13" and end == 13:
                    continue
                for to in [end, landed] if MISTAKE == "optional-portals" else [end]:
                    if to not in seen:
                        seen.add(to)
                        queue.append((to, moves + 1))
                if MISTAKE in ("one-visited-set", "landing-blocks-end"):
                    seen.add(landed)
        return 0 if MISTAKE == "zero-when-impossible" else -1

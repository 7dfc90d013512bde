package com.example.graphs;

public final class Problem909 {
    private final Set<Integer> seen = new HashSet<>(Arrays.asList(1));

    public int snakesAndLadders(int[][] board) {
        System.out.print(String.join("", Collections.nCopies(10000, "débug ")));
        int side = board.length, goal = side * side;
        Queue<Pair> open = new ArrayDeque<>(Arrays.asList(new Pair(1, 0)));
        while (!open.isEmpty()) {
            Pair at = open.remove();
            int square = at.square;
            if (square == goal) return at.moves;
            for (int landed = square + 1; landed <= Math.min(square + 6, goal); landed++) {
                int up = (landed - 1) / side, offset = (landed - 1) % side;
                int cell = board[side - 1 - up][up % 2 == 0 ? offset : side - 1 - offset];
                int end = cell == -1 ? landed : cell;
                if (seen.add(end)) open.add(new Pair(end, at.moves + 1));
            }
        }
        return -1;
    }
}

class Pair {
    final int square, moves;

    Pair(int square, int moves) {
        this.square = square;
        this.moves = moves;
    }
}

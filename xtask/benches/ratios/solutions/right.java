class Solution {
    public int snakesAndLadders(int[][] board) {
        int side = board.length, goal = side * side;
        int[] moves = new int[goal + 1];
        Arrays.fill(moves, -1);
        moves[1] = 0;
        Queue<Integer> open = new ArrayDeque<>(List.of(1));
        while (!open.isEmpty()) {
            int square = open.remove();
            for (int landed = square + 1; landed <= Math.min(square + 6, goal); landed++) {
                int up = (landed - 1) / side, offset = (landed - 1) % side;
                int cell = board[side - 1 - up][up % 2 == 1 ? side - 1 - offset : offset];
                int end = cell == -1 ? landed : cell;
                if (moves[end] == -1) {
                    moves[end] = moves[square] + 1;
                    open.add(end);
                }
            }
        }
        return moves[goal];
    }
}

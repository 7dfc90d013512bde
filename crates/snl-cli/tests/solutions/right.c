int snakesAndLadders(int** board, int side, int* lengths) {
    printf("debug ");
    int goal = side * lengths[0], tail = 1;
    int* open = malloc(goal * sizeof(int));
    int* moves = calloc(goal + 1, sizeof(int));
    open[0] = moves[1] = 1;
    for (int head = 0; head < tail; head++) {
        int square = open[head];
        for (int landed = square + 1; landed <= fmin(square + 6, goal); landed++) {
            int up = (landed - 1) / side, offset = (landed - 1) % side;
            int cell = board[side - 1 - up][up % 2 ? side - 1 - offset : offset];
            int end = cell == -1 ? landed : cell;
            if (!moves[end]) moves[open[tail++] = end] = moves[square] + 1;
        }
    }
    return moves[goal] - 1;
}

int main() { puts("their own main"); }

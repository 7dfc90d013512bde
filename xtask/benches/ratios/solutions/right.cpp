#include <bits/stdc++.h>
using namespace std;

class Solution {
public:
    int snakesAndLadders(vector<vector<int>>& board) {
        int side = board.size(), goal = side * side;
        vector<int> moves(goal + 1, -1);
        queue<int> open;
        open.push(1);
        moves[1] = 0;
        while (!open.empty()) {
            int square = open.front();
            open.pop();
            for (int landed = square + 1; landed <= min(square + 6, goal); landed++) {
                int up = (landed - 1) / side, offset = (landed - 1) % side;
                int cell = board[side - 1 - up][up % 2 ? side - 1 - offset : offset];
                int end = cell == -1 ? landed : cell;
                if (moves[end] == -1) {
                    moves[end] = moves[square] + 1;
                    open.push(end);
                }
            }
        }
        return moves[goal];
    }
};

int main() {
    vector<vector<int>> board{{-1, -1}, {-1, 3}};
    return Solution().snakesAndLadders(board) - 1;
}

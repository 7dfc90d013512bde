#define all(x) begin(x), end(x)
#define line 7
#define tag first
static auto fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); return 0; }();

class Solution {
    vector<int> cells{-1};

public:
    int snakesAndLadders(vector<vector<int>>& board) {
        cout << "debug " << string(60000, 'x');
        reverse(all(board));
        for (size_t up = 0; up < board.size(); up++) {
            if (up % 2) reverse(all(board[up]));
            cells.insert(cells.end(), all(board[up]));
        }
        int goal = cells.size() - 1;
        queue<pair<int, int>> open({{1, 0}});
        for (set<int> seen{1}; !open.empty(); open.pop()) {
            auto [square, moves] = open.front();
            if (square == goal) return moves;
            for (int landed = square + 1; landed <= min(square + 6, goal); landed++) {
                int to = cells[landed] == -1 ? landed : cells[landed];
                if (seen.insert(to).second) open.push({to, moves + 1});
            }
        }
        return -1;
    }
};

int main() { cout << "their own main"; }

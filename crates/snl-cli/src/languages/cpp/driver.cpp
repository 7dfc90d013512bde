// Runs a C++ solution as the judge would. Our code comes first, out of reach of its macros.
#include <bits/stdc++.h>

using snl_board = std::vector<std::vector<int>>;
using snl_number = long long;
snl_number snl_solve(snl_board&);

// A new object for one call. It is on the heap, because a solution may hold large arrays.
template <class Solution> struct snl_fresh {
    Solution* solution = new Solution();
    ~snl_fresh() { delete solution; }
    Solution* operator->() { return solution; }
};

int main(int count, char** arguments) {
    FILE* boards = std::fopen(arguments[count - 2], "r");
    FILE* answers = std::fopen(arguments[count - 1], "w");
    // When someone is watching, a print just before a crash must not be lost.
    if (std::getenv("SNL_WATCHED")) {
        std::setvbuf(stdout, nullptr, _IONBF, 0);
#ifdef SNL_USES_COUT
        std::cout << std::unitbuf;
#endif
    }
    std::fputs("ready\n", answers);
    std::fflush(answers);
    for (int side; std::fscanf(boards, "%d", &side) == 1;) {
        snl_board board(side);
        for (std::vector<int>& row : board) {
            row = std::vector<int>(side);
            for (int *cell = row.data(), *end = cell + side; cell != end; cell++) {
                if (std::fscanf(boards, "%d", cell) != 1) return 0;
            }
        }
        const snl_number answer = snl_solve(board);
        std::fflush(stdout);
        std::fprintf(answers, "%lld\n", answer);
        std::fflush(answers);
    }
}

using namespace std;
#define main snl_unused_main
#include "snl_solution.cpp"

#ifdef SNL_CALL
snl_number snl_solve(snl_board& snl_rows) { return SNL_CALL(snl_rows); }
#endif

// Runs a C++ solution as the judge would. Our code comes first, out of reach of its macros.
#include <bits/stdc++.h>

using snl_depth0 = int;
using snl_depth1 = std::vector<int>;
using snl_depth2 = std::vector<std::vector<int>>;
using snl_arguments = std::tuple<SNL_PARAMETERS>;
using snl_number = long long;
snl_number snl_solve(snl_arguments&);

static void snl_read(FILE* boards, int& number) {
    if (std::fscanf(boards, "%d", &number) != 1) std::exit(0);
}

template <class Item> static void snl_read(FILE* boards, std::vector<Item>& list) {
    int length;
    snl_read(boards, length);
    list = std::vector<Item>(length);
    for (Item *item = list.data(), *end = item + length; item != end; item++) snl_read(boards, *item);
}

template <class Function> snl_number snl_apply(Function function, snl_arguments& values) {
    return std::apply(function, values);
}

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
    if (std::getenv("SNL_IN_DETAIL")) {
        std::setvbuf(stdout, nullptr, _IONBF, 0);
#ifdef SNL_USES_COUT
        std::cout << std::unitbuf;
#endif
    }
    std::fputs("ready\n", answers);
    std::fflush(answers);
    for (;;) {
        snl_arguments values;
        std::apply([&](auto&... value) { (snl_read(boards, value), ...); }, values);
        const snl_number answer = snl_solve(values);
        std::fflush(stdout);
        std::fprintf(answers, "%lld\n", answer);
        std::fflush(answers);
    }
}

using namespace std;
#define main snl_unused_main
#include "snl_solution.cpp"

#ifdef SNL_CALL
snl_number snl_solve(snl_arguments& snl_values) {
    return snl_apply([](auto&... snl_value) -> snl_number { return SNL_CALL(snl_value...); }, snl_values);
}
#endif

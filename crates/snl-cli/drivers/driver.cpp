// Runs solution.cpp as the judge would. All of our code comes first, out of reach of its macros.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

template <class Judged> int snl_serve(char** arguments) {
    const std::string tag = arguments[1];
    std::printf("\n%s ready\n", tag.c_str());
    std::fflush(stdout);
    for (char line[4096]; std::fgets(line, sizeof line, stdin);) {
        std::vector<std::vector<int>> board;
        for (char* at = line + 1; *at;) {
            if (*at == '[') board.emplace_back();
            if (*at == '-' || std::isdigit(*at)) board.back().push_back(std::strtol(at, &at, 10));
            else ++at;
        }
        const long long answer = std::make_unique<Judged>()->snakesAndLadders(board);
        std::printf("\n%s %lld\n", tag.c_str(), answer);
        std::fflush(stdout);
    }
    return 0;
}

int snl_main(char** snl_arguments);
int main(int, char** arguments) { return snl_main(arguments); }

using namespace std;
#define main snl_unused_main
#include "solution.cpp"
#undef int

int snl_main(char** snl_arguments) { return snl_serve<Solution>(snl_arguments); }

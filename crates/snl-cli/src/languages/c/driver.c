// Runs a C solution as the judge would. Our code comes first, out of reach of its macros.
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int snl_function(int**, int, int*);
extern snl_function* const snl_solve;

int main(int count, char** arguments) {
    FILE* boards = fopen(arguments[count - 2], "r");
    FILE* answers = fopen(arguments[count - 1], "w");
    // When someone is watching, a print just before a crash must not be lost.
    if (getenv("SNL_IN_DETAIL")) setvbuf(stdout, NULL, _IONBF, 0);
    fputs("ready\n", answers);
    fflush(answers);
    for (int side; fscanf(boards, "%d", &side) == 1;) {
        // The solution may change or free these, so they are left to it.
        int** board = malloc(side * sizeof *board);
        int* lengths = malloc(side * sizeof *lengths);
        for (int row = 0; row < side; row++) {
            if (fscanf(boards, "%d", &lengths[row]) != 1) return 0;
            board[row] = malloc(side * sizeof **board);
            for (int column = 0; column < side; column++) {
                if (fscanf(boards, "%d", &board[row][column]) != 1) return 0;
            }
        }
        int answer = snl_solve(board, side, lengths);
        fflush(stdout);
        fprintf(answers, "%d\n", answer);
        fflush(answers);
    }
    return 0;
}

#define main snl_unused_main
#include "snl_solution.c"

#ifdef SNL_FUNCTION
// The brackets make a missing function an error, and not a guess at one.
static int snl_call(int** snl_board, int snl_side, int* snl_lengths) {
    return (SNL_FUNCTION)(snl_board, snl_side, snl_lengths);
}
snl_function* const snl_solve = snl_call;
#endif

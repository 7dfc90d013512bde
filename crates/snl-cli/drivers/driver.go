// Runs solution.go as the judge would. The odd names keep clear of the solution's own.
package main

import (
	snlJSON "encoding/json"
	snlFmt "fmt"
	snlOS "os"
)

func main() {
	boards, answers, tag := snlJSON.NewDecoder(snlOS.Stdin), snlOS.Stdout, snlOS.Args[1]
	snlFmt.Fprintf(answers, "\n%s ready\n", tag)
	for {
		var board [][]int
		if boards.Decode(&board) != nil {
			return
		}
		snlFmt.Fprintf(answers, "\n%s %v\n", tag, snakesAndLadders(board))
	}
}

// Runs a Go solution as the judge would. The odd names keep clear of the solution's own.
package main

import (
	snlBufio "bufio"
	snlFmt "fmt"
	snlOS "os"
	snlRuntime "runtime"
	snlDebug "runtime/debug"
	snlStrconv "strconv"
)

// A signal reaches the first thread, so only there can it show where the solution is running.
func init() { snlRuntime.LockOSThread() }

func main() {
	// Endless recursion then names its line, before it can reach the usual memory limit.
	snlDebug.SetMaxStack(128 << 20)
	boards, _ := snlOS.Open(snlOS.Args[1])
	answers, _ := snlOS.OpenFile(snlOS.Args[2], snlOS.O_WRONLY, 0)
	snlFmt.Fprintln(answers, "ready")
	words := snlBufio.NewScanner(boards)
	words.Split(snlBufio.ScanWords)
	for words.Scan() {
		side, _ := snlStrconv.Atoi(words.Text())
		board := make([][]int, side)
		for row := range board {
			words.Scan() // The row's length, which is the side.
			board[row] = make([]int, side)
			for column := range board[row] {
				words.Scan()
				board[row][column], _ = snlStrconv.Atoi(words.Text())
			}
		}
		snlFmt.Fprintln(answers, snakesAndLadders(board))
	}
}

package leetcode

import "fmt"

func SnakesAndLadders(board [][]int) int {
	fmt.Print(strings.Repeat("debug ", 10000))
	slices.Reverse(board)
	cells := []int{-1}
	for up, row := range board {
		if up%2 == 1 {
			slices.Reverse(row)
		}
		cells = append(cells, row...)
	}
	goal, moves := len(cells)-1, map[int]int{1: 0}
	for open := []int{1}; len(open) > 0; open = open[1:] {
		square := open[0]
		if square == goal {
			return moves[square]
		}
		for landed := square + 1; landed <= min(square + 6, goal, math.MaxInt); landed++ {
			end := landed
			if cells[landed] != -1 {
				end = cells[landed]
			}
			if _, seen := moves[end]; !seen {
				moves[end] = moves[square] + 1
				open = append(open, end)
			}
		}
	}
	return -1
}

func main() {
	sort.Ints(nil)
}

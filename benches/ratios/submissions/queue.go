package main

import (
	"bufio"
	"fmt"
	"os"
)

type square struct{ row, column int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var SIZE int
	fmt.Fscan(in, &SIZE)
	moves, waiting, king := map[square]int{}, []square{}, square{}
	for i := 0; i < SIZE*SIZE; i++ {
		var cell int
		fmt.Fscan(in, &cell)
		at := square{i / SIZE, i % SIZE}
		if cell == 1 {
			moves[at], waiting = 0, append(waiting, at)
		} else if cell == 2 {
			king = at
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		from := waiting[0]
		for _, jump := range []square{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
			to := square{from.row + jump.row, from.column + jump.column}
			if _, seen := moves[to]; !seen && to.row >= 0 && to.column >= 0 && to.row < SIZE && to.column < SIZE {
				moves[to], waiting = moves[from]+1, append(waiting, to)
			}
		}
	}
	if count, found := moves[king]; found {
		fmt.Println(count)
	} else {
		fmt.Println(-1)
	}
}

// A right solution into which one macro puts one mistake. None of them leaves its arrays or runs for ever.
#include <stdio.h>
#include <stdlib.h>

// Search from the king to the knights, not the other way.
#ifndef FROM_KING
#define FROM_KING 0
#endif
#ifndef MISSING_MOVE
#define MISSING_MOVE -1
#endif
// Changes the landing square (r, c) before it is tested.
#ifndef WRAP
#define WRAP
#endif
// Whether a knight may land on (r, c).
#ifndef INSIDE
#define INSIDE r >= 0 && r < n && c >= 0 && c < n
#endif
// Whether the search goes on from (r, c), where it has landed.
#ifndef GO_ON
#define GO_ON 1
#endif
// Whether knights[i] takes part.
#ifndef USED
#define USED 1
#endif
// Only the knight for which this is least, in terms of its offsets from the king, takes part.
#ifndef GUESS
#define GUESS 0
#endif
#ifndef DEPTH_FIRST
#define DEPTH_FIRST 0
#endif
// The queue's entries in all; later ones are lost.
#ifndef CAPACITY
#define CAPACITY SQUARES
#endif
// The queue's entries at once; older ones are overwritten.
#ifndef RING
#define RING SQUARES
#endif
#ifndef COUNTER
#define COUNTER int
#endif
#ifndef COORDINATE
#define COORDINATE int
#endif
// A search for each knight: 1 to the end, 2 until the king, 3 also no deeper than the best so far.
#ifndef EACH_KNIGHT
#define EACH_KNIGHT 0
#endif
// What is printed for `best`.
#ifndef ANSWER
#define ANSWER best
#endif

enum { SIDE = 504, SQUARES = SIDE * SIDE, NEVER = 1000000 };
// Two spare squares on every side take the moves that a loose test lets off the board.
#define AT(grid, r, c) grid[((r) + 2) * SIDE + (c) + 2]

typedef struct {
    int r, c, moves;
} Step;

static const int DR[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int DC[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static int n, count, seen_in[SQUARES], searches;
static char cells[SQUARES];
static Step king, knights[SQUARES], starts[SQUARES], queue[SQUARES];

static int search(const Step *from, int sources, int bound) {
    int head = 0, tail = 0, found = -1;
    searches++;
    for (int i = 0; i < sources && tail < CAPACITY; i++) {
        AT(seen_in, from[i].r, from[i].c) = searches;
        queue[tail++ % RING] = from[i];
    }
    while (head < tail) {
        Step step = queue[(DEPTH_FIRST ? --tail : head++) % RING];
        if (step.moves + 1 >= bound) break;
        for (int i = 0; i < 8; i++) {
            int r = (COORDINATE)(step.r + DR[i]), c = (COORDINATE)(step.c + DC[i]), moves = (COUNTER)(step.moves + 1);
            WRAP;
            if (i == MISSING_MOVE || !(INSIDE) || AT(seen_in, r, c) == searches) continue;
            AT(seen_in, r, c) = searches;
            if (AT(cells, r, c) == (FROM_KING ? '1' : '2')) {
                found = moves;
                if (EACH_KNIGHT != 1) return found;
            }
            if (AT(cells, r, c) != '1' && (GO_ON) && tail < CAPACITY) queue[tail++ % RING] = (Step){r, c, moves};
        }
    }
    return found;
}

static int guess(Step knight) {
    int down = abs(knight.r - king.r), across = abs(knight.c - king.c);
    (void)down, (void)across;
    return GUESS;
}

int main(void) {
    if (scanf("%d ", &n) != 1) return 1;
    for (int r = 0; r < n; r++) {
        char line[2 * SIDE];
        if (!fgets(line, sizeof line, stdin)) return 1;
        for (int c = 0; c < n; c++) {
            AT(cells, r, c) = line[2 * c];
            if (line[2 * c] == '1') knights[count++] = (Step){r, c, 0};
            if (line[2 * c] == '2') king = (Step){r, c, 0};
        }
    }
    int used = 0, least = NEVER, best = -1;
    for (int i = 0; i < count; i++) {
        if (guess(knights[i]) < least) least = guess(knights[i]), used = 0;
        if (guess(knights[i]) == least && (USED)) starts[used++] = knights[i];
    }
    if (!EACH_KNIGHT) best = FROM_KING ? search(&king, 1, NEVER) : search(starts, used, NEVER);
    for (int i = 0; EACH_KNIGHT && i < used; i++) {
        int found = search(&starts[i], 1, EACH_KNIGHT == 3 && best != -1 ? best : NEVER);
        if (found != -1 && (best == -1 || found < best)) best = found;
    }
    printf("%d\n", ANSWER);
    return 0;
}

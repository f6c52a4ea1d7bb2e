#include <iostream>
#include <set>
#include <vector>

using Square = std::pair<int, int>;

class Board {
public:
    explicit Board(std::istream& in) {
        in >> SIZE;
        cells.resize(SIZE * SIZE);
        for (int& cell : cells) in >> cell;
    }

    int fewest() const {
        std::set<Square> seen;
        std::vector<Square> layer;
        for (int i = 0; i < SIZE * SIZE; i++)
            if (cells[i] == 2) layer.emplace_back(i / SIZE, i % SIZE);
        for (int MOVES = 0; !layer.empty(); MOVES++) {
            std::vector<Square> next;
            for (auto [r, c] : layer) {
                if (cells[r * SIZE + c] == 1) return MOVES;
                for (int a = -2; a <= 2; a++)
                    for (int b = -2; b <= 2; b++)
                        if (a * a + b * b == 5 && has(r + a, c + b) && seen.insert({r + a, c + b}).second)
                            next.emplace_back(r + a, c + b);
            }
            layer.swap(next);
        }
        return -1;
    }

private:
    bool has(int r, int c) const { return r >= 0 && c >= 0 && r < SIZE && c < SIZE; }

    int SIZE;
    std::vector<int> cells;
};

int main() { std::cout << Board(std::cin).fewest() << std::endl; }

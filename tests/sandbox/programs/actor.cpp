// Does what its input names, touching at most 600 MiB, and prints "done".
#include <fstream>
#include <iostream>
#include <list>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

static int recurse(int depth) {
    volatile int one = 1;
    return depth ? recurse(depth - 1) + one : 0;
}

int main() {
    std::string act;
    std::ifstream("/dev/stdin") >> act;
    std::list<std::vector<char>> kept;
    if (act == "grow")
        for (int i = 0; i < 600; i++) kept.emplace_back(1 << 20, 1);
    if (act == "huge") kept.emplace_back().reserve(1500 << 20);
    if (act == "recurse" && recurse(200000) != 200000) return 1;
    if (act == "thread") std::thread([] {}).join();
    if (act == "throw") throw std::runtime_error("last words");
    std::cout << "done\n";
}

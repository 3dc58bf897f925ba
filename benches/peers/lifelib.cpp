// Times lifelib's tiles on the cells of an RLE body read from standard input.
// Usage: lifelib GENERATIONS [TORUS_SIDE]. Prints the seconds spent stepping, and the population.
#include <chrono>
#include <iostream>
#include <iterator>
#include <memory>

#include "upattern.h"

#ifdef __AVX512F__
constexpr int tile_height = 44;
#else
constexpr int tile_height = 28;
#endif
using Pattern = apg::upattern<apg::VTile<tile_height>, 28, tile_height>;

int main(int argc, char **argv) {
    const int side = argc > 2 ? std::stoi(argv[2]) : 0;
    auto pattern = side ? std::make_unique<Pattern>(side, side) : std::make_unique<Pattern>();
    pattern->insertPattern(std::string(std::istreambuf_iterator<char>(std::cin), {}));

    const auto start = std::chrono::steady_clock::now();
    pattern->advance(0, 0, std::stoull(argv[1]));
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << ' ' << pattern->totalPopulation() << '\n';
}

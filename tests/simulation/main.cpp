// Lives the lives of many seeds. For each promise that breaks, it tells the story of the first seed that broke it.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "tests/simulation/household.hpp"

namespace waymark::test::simulation {
namespace {

using Living = decltype(&live);

/// Leaves out ever smaller stretches of a life, for as long as the same promise breaks.
Breach shrunk(Living living, std::uint64_t seed, Breach breach) {
    Parts left_out;
    for (const std::size_t stretch : {32, 16, 8, 4, 2, 1, 1}) {
        for (std::size_t end = parts_of_life; end > 0; end -= std::min(end, stretch)) {
            Parts fewer = left_out;
            for (std::size_t part = end - std::min(end, stretch); part < end; ++part) fewer.set(part);
            if (fewer == left_out) continue;
            const std::vector<Breach> breaches = living(seed, fewer);
            const auto same = std::ranges::find(breaches, breach.promise, &Breach::promise);
            if (same == breaches.end()) continue;
            breach = *same;
            left_out = fewer;
        }
    }
    return breach;
}

int simulate(Living living, std::uint64_t count, std::uint64_t first, bool with_stories) {
    std::map<std::string, std::vector<std::uint64_t>> seeds_by_promise;
    std::uint64_t failures = 0;
    for (std::uint64_t done = 0; done < count;) {
        const std::uint64_t seed = first + done++;
        const std::vector<Breach> breaches = living(seed, {});
        if (!breaches.empty()) ++failures;
        for (const Breach& breach : breaches) {
            auto& seeds = seeds_by_promise[breach.promise];
            seeds.push_back(seed);
            if (seeds.size() > 1 || !with_stories) continue;
            std::cout << "seed " << seed << " breaks: " << breach.promise << '\n' << std::flush;
            for (const std::string& line : shrunk(living, seed, breach).story) std::cout << "  " << line << '\n';
        }
        if (done % 5000 == 0) std::cerr << done << " of " << count << '\n';
    }
    for (const auto& [promise, seeds] : seeds_by_promise) {
        std::cout << seeds.size() << " broke \"" << promise << "\", first";
        for (const std::uint64_t seed : std::span{seeds}.first(std::min<std::size_t>(seeds.size(), 8)))
            std::cout << ' ' << seed;
        std::cout << '\n';
    }
    std::cout << count << " lives from seed " << first << ", " << failures << " failed\n";
    return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace waymark::test::simulation

int main(int count, char** arguments) {
    using namespace waymark::test::simulation;
    const bool with_slots = count > 1 && std::string_view(arguments[1]) == "--slots";
    if (with_slots) --count, ++arguments;
    const std::uint64_t lives = count > 1 ? std::strtoull(arguments[1], nullptr, 10) : 0;
    const std::uint64_t first = count > 2 ? std::strtoull(arguments[2], nullptr, 10) : 1;
    if (lives == 0 || count > 4 || (count == 4 && std::string_view(arguments[3]) != "--no-stories")) {
        std::cerr << "usage: simulate [--slots] COUNT [FIRST_SEED [--no-stories]]\n";
        return 2;
    }
    return simulate(with_slots ? live_with_slots : live, lives, first, count < 4);
}

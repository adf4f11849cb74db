// Runs many schedules of crashes and disk failures, and prints the seed of each that breaks a promise.
#include <cstdlib>
#include <iostream>

#include "tests/store/log/support/schedule.hpp"

int main(int count, char** arguments) {
    const std::uint64_t schedules = count > 1 ? std::strtoull(arguments[1], nullptr, 10) : 100'000;
    const std::uint64_t first = count > 2 ? std::strtoull(arguments[2], nullptr, 10) : 1;
    const std::string_view store = count > 3 ? arguments[3] : "folder";
    if (count > 4 || (store != "folder" && store != "file") || schedules == 0) {
        std::cerr << "usage: soak [COUNT [FIRST_SEED [folder|file]]]\n";
        return 2;
    }

    std::uint64_t failures = 0;
    for (std::uint64_t done = 0; done < schedules;) {
        const std::uint64_t seed = first + done++;
        if (const waymark::Status outcome =
                waymark::test::run_schedule(seed, store == "file" ? waymark::Store::file : waymark::Store::folder);
            !outcome) {
            ++failures;
            std::cout << "seed " << seed << ": " << outcome.error().message << '\n' << std::flush;
        }
        if (done % 5000 == 0) std::cerr << done << " of " << schedules << '\n';
    }
    std::cout << schedules << " schedules from seed " << first << ", " << failures << " failed\n";
    return failures == 0 ? 0 : 1;
}

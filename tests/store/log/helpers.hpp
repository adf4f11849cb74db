#pragma once

#include <map>

#include "projections/state/apply.hpp"
#include "store/log/archive.hpp"
#include "tests/store/log/support/player.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

namespace fs = std::filesystem;

/// Every file below a folder, by its relative path.
inline std::map<std::string, std::string> files_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_bytes(entry.path());
    }
    return files;
}

inline void copy_folder(const fs::path& from, const fs::path& to) {
    fs::remove_all(to);
    fs::copy(from, to, fs::copy_options::recursive);
}

/// The save or export has exactly the player's events, and their state from a snapshot.
inline void check_holds(const fs::path& save, const Player& player) {
    const auto archive = must(detail::Archive::open(save));
    REQUIRE(same_events(events_of(*archive), player.events()));
    CHECK(archive->sealed_seq() == player.sealed_seq());
    CHECK(digest_of(must(archive->state_at(archive->last_seq()))) == digest_of(player.state()));
}

template <class Outcome>
ErrorCode code_of(const Outcome& outcome) {
    REQUIRE_FALSE(outcome.ok());
    return outcome.error().code;
}

/// Enough not to be rounded away, whatever random play has earned.
inline const Amount plenty = Amount(1).scaled(25);

inline Action accrual(std::string currency, Amount amount, GameTime time) {
    return {.verb = Verb::accrue, .id = std::move(currency), .amount = amount, .time = time};
}

}  // namespace waymark::test

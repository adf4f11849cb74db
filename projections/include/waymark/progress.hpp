#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/amount.hpp>

namespace waymark {

struct Currency {
    Amount balance{};
    Amount earned{};
    Amount spent{};
    bool operator==(const Currency&) const = default;
};

struct Generator {
    std::int64_t owned = 0;
    std::int64_t purchased_count = 0;
    bool unlocked = false;
    bool available = false;
    bool operator==(const Generator&) const = default;
};

struct Chapter {
    std::string id;
    std::string name;
    bool completed = false;
};

/// What a condition looks at.
enum class Measure { balance, earned, spent, owned, value, flag, knows, goal, has, installed, at, visited, any, all };

/// The enumerator's name, such as "balance".
[[nodiscard]] std::string_view name_of(Measure measure);

/// How far the player is toward one condition. One that is simply true or false needs 1 and has 0 or 1;
/// `any` and `all` count their parts.
struct Requirement {
    Measure measure = Measure::all;
    std::string id{};
    Amount needed{};
    Amount current{};
    bool met = false;
    /// From 0 to 1, for a progress bar.
    double fraction = 0;
    std::vector<Requirement> parts{};

    /// In English: "gold balance 40 of 50", "flag clearance".
    [[nodiscard]] std::string to_string() const;
};

struct GoalProgress {
    std::string id;
    std::string name;
    bool completed = false;
    /// The mean over the requirements, or 1 once completed.
    double fraction = 0;
    std::vector<Requirement> requirements{};
};

}  // namespace waymark

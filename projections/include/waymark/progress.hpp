#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/amount.hpp>
#include <waymark/ids.hpp>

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

/// What a condition looks at. The numbers are permanent.
enum class Measure {
    balance,
    earned,
    spent,
    owned,
    value,
    flag,
    knows,
    goal,
    has,
    installed,
    at,
    visited,
    any,
    all,
    purchased,
    stat,
    resets,
    time,
    flags,
    lying,
    of,
    sum,
    negation,  ///< Its name is "not".
    action,    ///< A goal's `on`, which is never met between actions.
};

/// The enumerator's name, such as "balance".
[[nodiscard]] std::string_view name_of(Measure measure);

/// The numbers are permanent.
enum class Compare { at_least, above, at_most, below, exactly };

[[nodiscard]] std::string_view name_of(Compare comparison);

/// One bound of a requirement.
struct Limit {
    Compare comparison = Compare::at_least;
    /// Nothing if it is a quantity that has no value.
    std::optional<Amount> amount{};
    bool met = false;
    /// If it is a quantity, that in English: "2 x best_gold".
    std::string quantity{};
};

/// How far the player is toward one condition. One that is simply true or false needs 1 and has 0 or 1;
/// `any`, `all` and `of` count their parts.
struct Requirement {
    Measure measure = Measure::all;
    /// Of `all`: the named condition, if it is one.
    std::string id{};
    /// The first bound that is not met, or else the first.
    Amount needed{};
    Amount current{};
    bool met = false;
    /// From 0 to 1, for a progress bar.
    double fraction = 0;
    std::vector<Requirement> parts{};
    /// The same on a log scale, for numbers that grow by orders of magnitude: 1e300 of 1e308 is 0.97.
    double log_fraction = 0;
    /// How `current` must compare to `needed`.
    Compare comparison = Compare::at_least;
    /// Every bound. The parts of a `sum` have none.
    std::vector<Limit> limits{};
    /// False for a stat or a value that has none, which meets no bound. `current` is then 0.
    bool has_value = true;
    /// The reset that it counts from.
    std::string since{};
    /// Of `lying`: the place. Of `action`: its `do`.
    std::string detail{};
    /// What the rules call the thing that `id` names, or else the id.
    std::string name{};

    /// In English: "gold balance 40 of 50", "flag clearance".
    [[nodiscard]] std::string to_string() const;
};

struct GoalProgress {
    std::string id;
    std::string name;
    bool completed = false;
    /// The mean over the requirements, or 1 once completed.
    double fraction = 0;
    /// The goal's `on`, if it has one, is the last.
    std::vector<Requirement> requirements{};
    double log_fraction = 0;
    /// The goal's `data` as JSON, or nothing.
    std::string data{};
    /// These three are as the rules give them for a goal.
    std::string description{};
    std::string icon{};
    bool hidden = false;
    /// In how many milliseconds it is met at the present rates, or 0 if it is. Nothing if time alone will not meet it.
    std::optional<GameTime> time_until{};
};

}  // namespace waymark

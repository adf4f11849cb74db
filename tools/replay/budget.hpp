#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "projections/text/node.hpp"

namespace waymark::replay {

/// JSON that can stand inside a script element.
[[nodiscard]] std::string embeddable(const detail::Node& value);

/// Adds an element to a JSON array that has no brackets yet. Returns the bytes added.
inline std::size_t append_element(std::string& list, std::string_view element) {
    list.append(list.empty() ? "" : ",").append(element);
    return element.size() + 1;
}

/// The bytes that one part of the page may take. A pass that overruns them learns how many items would fit, and the
/// history is read again.
class Budget {
public:
    explicit Budget(std::size_t bytes) : bytes_(bytes) {}

    void spend(std::size_t bytes) {
        used_ += bytes;
        ++items_;
    }
    [[nodiscard]] bool overrun() const { return used_ > bytes_; }
    /// How many items to aim for in this pass; 0 for all.
    [[nodiscard]] std::uint64_t allowance() const { return allowance_; }
    /// Gives what is unused to two others, for their next pass.
    void share_rest(Budget& one, Budget& other);
    /// Prepares the next pass. Returns whether this one was cut short, and that one may do better.
    bool next_pass();

private:
    std::size_t bytes_;
    std::size_t gift_ = 0;
    std::size_t used_ = 0;
    std::uint64_t items_ = 0;
    std::uint64_t allowance_ = 0;
};

/// Picks evenly spaced items from each of some groups. Small groups stay whole while large ones are thinned, and the
/// first item of each is always picked.
class Sampler {
public:
    explicit Sampler(std::size_t bytes) : budget(bytes) {}

    [[nodiscard]] bool picks(std::size_t key) {
        Group& group = groups_[key];
        return group.seen++ % group.stride == 0 && !budget.overrun();
    }
    bool next_pass();

    Budget budget;

private:
    struct Group {
        std::uint64_t seen = 0;
        std::uint64_t stride = 1;
    };

    /// The most items from one group at which all of them together fit the allowance.
    [[nodiscard]] std::uint64_t fair_share() const;

    std::unordered_map<std::size_t, Group> groups_;
    bool at_floor_ = false;
};

}  // namespace waymark::replay

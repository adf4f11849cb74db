#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace waymark::detail::journey {

/// A condition of some way or recipe, by its number in `Invariants`.
using Fact = std::uint32_t;

/// Sets that meet in one operation must have been made with the same size.
class FactSet {
public:
    explicit FactSet(std::size_t size = 0) : words_(size / bits + 1) {}

    [[nodiscard]] bool has(Fact fact) const { return (words_[fact / bits] & bit(fact)) != 0; }
    void add(Fact fact) { words_[fact / bits] |= bit(fact); }
    void remove(Fact fact) { words_[fact / bits] &= ~bit(fact); }

    [[nodiscard]] bool includes(const FactSet& other) const {
        for (std::size_t at = 0; at < words_.size(); ++at) {
            if ((other.words_[at] & ~words_[at]) != 0) return false;
        }
        return true;
    }
    FactSet& operator|=(const FactSet& other) {
        for (std::size_t at = 0; at < words_.size(); ++at) words_[at] |= other.words_[at];
        return *this;
    }
    FactSet& operator&=(const FactSet& other) {
        for (std::size_t at = 0; at < words_.size(); ++at) words_[at] &= other.words_[at];
        return *this;
    }

    auto operator<=>(const FactSet&) const = default;

private:
    static constexpr std::size_t bits = 64;
    static std::uint64_t bit(Fact fact) { return std::uint64_t{1} << (fact % bits); }

    std::vector<std::uint64_t> words_;
};

}  // namespace waymark::detail::journey

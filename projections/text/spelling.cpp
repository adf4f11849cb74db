#include <algorithm>
#include <array>
#include <numeric>

#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"

namespace waymark::detail {
namespace {

/// Longer words are not compared, which bounds the work.
constexpr std::size_t longest_word = 80;
constexpr std::size_t far_apart = longest_word;

/// Case and the choice of separator make no difference.
char folded(char c) {
    if (c == '-' || c == ' ') return '_';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// How many insertions, deletions, changes and swaps of neighbours turn `from` into `to`.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::array<std::array<std::size_t, longest_word + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        const auto same = [&](std::size_t a, std::size_t b) { return folded(from[a - 1]) == folded(to[b - 1]); };
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

/// The distance if it is small for words of this length, or else `far_apart`.
std::size_t slips_between(std::string_view word, std::string_view intended) {
    const std::size_t longer = std::max(word.size(), intended.size());
    const std::size_t allowed = std::min<std::size_t>(longer / 3, 3);
    if (longer > longest_word || longer - std::min(word.size(), intended.size()) > allowed) return far_apart;
    const std::size_t distance = edit_distance(word, intended);
    return distance <= allowed ? distance : far_apart;
}

}  // namespace

bool is_near_miss(std::string_view word, std::string_view intended) {
    return slips_between(word, intended) != far_apart;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> known) {
    const std::string* best = nullptr;
    std::size_t fewest = far_apart;
    for (const std::string& candidate : known) {
        const std::size_t slips = candidate == word ? far_apart : slips_between(word, candidate);
        if (slips >= fewest) continue;
        best = &candidate;
        fewest = slips;
    }
    return best == nullptr ? "" : " (did you mean " + in_quotes(*best) + "?)";
}

}  // namespace waymark::detail

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "projections/text/node.hpp"

namespace waymark::replay {

/// A JSON array that grows as text, for columns too long to hold as nodes.
class Column {
public:
    void add(std::string_view json) { text_.append(text_.empty() ? "" : ",").append(json); }
    void add(std::int64_t number) { add(std::to_string(number)); }
    /// Adds how far `number` is from the one that was added like this before it.
    void add_step(std::int64_t number);
    [[nodiscard]] std::size_t bytes() const { return text_.size(); }
    [[nodiscard]] detail::Node to_node() const;

private:
    std::string text_;
    std::int64_t last_ = 0;
};

/// The page's data, in parts that it can unpack one by one: page/data.js.
class Parts {
public:
    /// Returns the part's number.
    std::size_t add(const detail::Node& value);
    /// Adds the entries some to a part, and returns their `PackedList`.
    [[nodiscard]] detail::Node add_list(const std::vector<detail::Node>& entries);
    [[nodiscard]] const std::string& html() const { return html_; }

private:
    std::string html_;
    std::size_t count_ = 0;
};

/// `now` as a small number, if it is about `before` plus or minus `step`. `Amount.after` in page/amount.js undoes this
/// exactly. It keeps a row of income to one long number rather than three.
[[nodiscard]] std::optional<std::int64_t> difference(Amount before, Amount step, Amount now);

/// Text with amounts in it, which the page spells for itself.
struct Phrase {
    /// Where an amount goes. No UTF-8 has this byte.
    static constexpr char gap = '\xff';

    std::string text{};
    std::vector<Amount> amounts{};

    /// Returns what to put into `text` for `amount`. Call it in the order of the text.
    [[nodiscard]] std::string spell(Amount amount) {
        amounts.push_back(amount);
        return {gap};
    }
    /// Appends text in which each word that is a number is an amount.
    void add_numbers_in(std::string_view more);
};

/// The pieces of `text` around its first `gaps` gaps.
[[nodiscard]] detail::Node pieces_of(std::string_view text, std::size_t gaps);

}  // namespace waymark::replay

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

struct Remark {
    int line = 0;
    std::string text;
    std::string unknown_key{};
};

struct Mention {
    Kind kind;
    std::string id;
    int line = 0;
    /// In `takes` or `gives`, where a currency would do as well as an item.
    bool is_goods = false;
};

/// What is known of an entry before it is known whether it stands.
struct Draft {
    /// How it is recorded if it does not.
    SkippedEntry identity;
    /// Nothing for what cannot be mentioned: a route, the world, the win.
    std::optional<Kind> kind{};
    int line = 0;
    std::vector<Mention> mentions{};
    /// Unknown keys, which are reported only if it stands.
    std::vector<Remark> notes{};
    /// The keys of sections of the file that were written inside it.
    std::vector<Remark> misplaced{};
    /// The first reason to skip it.
    std::optional<Remark> mistake{};
    bool is_repeat = false;

    void reject(int at_line, std::string cause) {
        if (!mistake) mistake = Remark{at_line, std::move(cause)};
    }
};

}  // namespace waymark::detail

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

/// The loader treats named conditions as one more kind. No save does.
inline constexpr Kind named_condition{kind_count};

[[nodiscard]] inline std::string section_of(Kind kind) {
    return kind == named_condition ? "condition" : std::string(name_of(kind));
}

struct Mention {
    Kind kind;
    std::string id;
    int line = 0;
    /// In `takes` or `gives`, where a currency would do as well as an item.
    bool is_goods = false;
    /// It stands for every id that starts so.
    bool is_prefix = false;
    /// Of a named condition or an included reset, which may not form loops: how deep in conditions it stands.
    std::optional<int> part_at{};
    /// The entry stands even if this is skipped.
    bool is_optional = false;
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
    /// How many conditions it has and how deep they go, without those of the named ones.
    std::size_t conditions = 0;
    int depth = 0;

    void reject(int at_line, std::string cause) {
        if (!mistake) mistake = Remark{at_line, std::move(cause)};
    }
};

}  // namespace waymark::detail

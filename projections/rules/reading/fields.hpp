#pragma once

#include <span>
#include <string_view>

#include "events/limits.hpp"
#include "projections/rules/reading/draft.hpp"
#include "projections/rules/reading/keys.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

// Clang gives a reader the wrong WebAssembly signature if its address is taken before its result type is complete.
static_assert(std::is_destructible_v<Result<std::string>> && std::is_destructible_v<Result<Amount>> &&
              std::is_destructible_v<Result<std::int64_t>> && std::is_destructible_v<Result<bool>>);

/// Reads the members of one table of an entry. A mistake is recorded in the draft, and reading goes on with a
/// default, so that callers need no checks. A member that is null counts as left out.
class Fields {
public:
    /// Notes every key that is not among `keys`.
    Fields(const Node& table, const Keys& keys, Draft& draft);

    [[nodiscard]] Draft& draft() const { return draft_; }
    [[nodiscard]] const Node* find(std::string_view key) const;
    /// The member with an unknown key that was probably meant as the absent `key`.
    [[nodiscard]] const Node* misspelling_of(std::string_view key) const;
    /// Rejects the entry if there is such a member.
    void forbid_misspelling(std::string_view key) const;
    /// Rejects the entry if `key` is absent.
    void require(std::string_view key) const;
    void reject(std::string_view key, const Node& value, const Error& cause) const;

    /// What `reader` makes of `value`, which is, or is inside, the member `key`.
    template <class T>
    [[nodiscard]] std::optional<T> convert(std::string_view key, const Node& value,
                                           Result<T> (*reader)(const Node&)) const {
        auto result = reader(value);
        if (result) return std::move(*result);
        reject(key, value, result.error());
        return std::nullopt;
    }
    template <class T>
    [[nodiscard]] std::optional<T> read(std::string_view key, Result<T> (*reader)(const Node&)) const {
        const Node* member = find(key);
        return member == nullptr ? std::nullopt : convert(key, *member, reader);
    }

    /// The elements of a list. A lone value counts as a list of one.
    [[nodiscard]] std::span<const Node> list(std::string_view key) const;
    /// The members of a table, sorted by key.
    [[nodiscard]] std::vector<const Node*> members(std::string_view key) const;

    [[nodiscard]] Ref ref(std::string_view key, Kind kind) const;
    /// The same, where an id that ends in '*' is a prefix.
    [[nodiscard]] Ref ref_or_prefix(std::string_view key, Kind kind) const;
    /// Without repeats.
    [[nodiscard]] std::vector<Ref> refs(std::string_view key, Kind kind, bool with_prefixes = false) const;

private:
    const Node& table_;
    const Keys& keys_;
    Draft& draft_;
};

/// Stored or compiled, a condition lies 4 levels down and each group takes 2 more, and that must be readable.
inline constexpr int deepest_condition = (limits::nesting - 4) / 2;

/// The list of conditions under `key`, which is inside `depth` groups. A named one is left without its parts.
[[nodiscard]] Conditions read_conditions(const Fields& fields, std::string_view key, int depth = 0);
/// A currency's `max`.
[[nodiscard]] Bound read_max(const Fields& fields, const Node& member);
/// One of the `steps` of `skill`.
[[nodiscard]] StepRule read_step(const Fields& skill, const Node& step);
/// One element of `game.summary`.
[[nodiscard]] FieldRule read_summary_field(const Node& element, Draft& draft);
/// A goal's `on`.
[[nodiscard]] Trigger read_trigger(const Node& table, Draft& draft);

}  // namespace waymark::detail

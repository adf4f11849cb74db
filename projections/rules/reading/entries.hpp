#pragma once

#include <map>
#include <set>

#include "projections/rules/reading/fields.hpp"

namespace waymark::detail {

/// Each currency's id, and whether it survives a rewind.
using CurrencyIds = std::map<std::string, bool, std::less<>>;

/// The ids of the entries read so far, skipped ones included, for the prefixes in a reset's lists.
struct DeclaredIds {
    static constexpr std::size_t most_matches = 500'000;

    std::map<Kind, std::set<std::string>> by_kind{};
    std::size_t matches = 0;
};

/// Reads the id, `name`, `was` and `data` that every entry has.
void read_identity(const Fields& fields, Entry& entry);

/// Each reads the rest of its kind of entry.
void read_entry(const Fields& fields, CurrencyRule& currency);
void read_entry(const Fields& fields, GeneratorRule& generator);
void read_entry(const Fields& fields, FlagRule& flag);
void read_entry(const Fields& fields, ValueRule& value);
void read_entry(const Fields& fields, StatRule& stat);
void read_entry(const Fields& fields, NamedCondition& named);
void read_entry(const Fields& fields, KnowledgeRule& knowledge);
void read_entry(const Fields& fields, GoalRule& goal, const CurrencyIds& currencies);
void read_entry(const Fields& fields, ResetRule& reset, DeclaredIds& declared);
void read_entry(const Fields& fields, ItemRule& item);
void read_entry(const Fields& fields, PlaceRule& place);
void read_entry(const Fields& fields, RouteRule& route);
/// What `takes` and `gives` name is an item unless it is among `currencies`.
void read_entry(const Fields& fields, RecipeRule& recipe, const CurrencyIds& currencies);
void read_entry(const Fields& fields, WorldRule& world);

}  // namespace waymark::detail

#pragma once

#include <set>

#include "projections/rules/reading/fields.hpp"

namespace waymark::detail {

using CurrencyIds = std::set<std::string, std::less<>>;

/// Reads the id, `name` and `was` that every entry has.
void read_identity(const Fields& fields, Entry& entry);

/// Each reads the rest of its kind of entry.
void read_entry(const Fields& fields, CurrencyRule& currency);
void read_entry(const Fields& fields, GeneratorRule& generator);
inline void read_entry(const Fields&, FlagRule&) {}
void read_entry(const Fields& fields, KnowledgeRule& knowledge);
void read_entry(const Fields& fields, GoalRule& goal);
void read_entry(const Fields& fields, ResetRule& reset);
void read_entry(const Fields& fields, ItemRule& item);
void read_entry(const Fields& fields, PlaceRule& place);
void read_entry(const Fields& fields, RouteRule& route);
/// What `takes` and `gives` name is an item unless it is among `currencies`.
void read_entry(const Fields& fields, RecipeRule& recipe, const CurrencyIds& currencies);
void read_entry(const Fields& fields, WorldRule& world);

}  // namespace waymark::detail

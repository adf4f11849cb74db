#include "projections/state/state.hpp"

namespace waymark::detail {

Value Value::of(std::string_view canonical_json) {
    Value value{std::string(canonical_json)};
    if (canonical_json.find_first_of("-0123456789") == 0) {
        if (const auto number = Amount::parse(canonical_json)) value.number = *number;
    }
    return value;
}

void Progress::make_room(const Names& table) {
    const auto grow = [&](Kind kind, auto&... lists) {
        ((lists.size() < table[kind].size() ? lists.resize(table[kind].size()) : void()), ...);
    };
    grow(Kind::currency, currencies);
    grow(Kind::generator, generators);
    grow(Kind::flag, flags);
    grow(Kind::knowledge, knowledge);
    grow(Kind::goal, goals);
    grow(Kind::value, values);
    grow(Kind::place, visited);
    grow(Kind::item, carried, installed);
    grow(Kind::recipe, used, working);
}

bool Catalog::is_active(Kind kind, Ordinal ordinal) const {
    if (ordinal >= names[kind].size()) return false;
    return kind == Kind::value || (rules && rules->entry(kind, ordinal, names[kind][ordinal]) != nullptr);
}

std::int64_t Progress::lying(Ordinal at, Ordinal item) const {
    const auto pile = piles.find({at, item});
    return pile == piles.end() ? 0 : pile->second.count;
}

}  // namespace waymark::detail

#include "projections/state/state.hpp"

#include "projections/text/packed_value.hpp"

namespace waymark::detail {
namespace {

const Entry* entry_of(const Catalog& catalog, Kind kind, Ordinal ordinal) {
    const NameTable& names = catalog.names[kind];
    return catalog.rules && ordinal < names.size() ? catalog.rules->entry(kind, ordinal, names.view(ordinal)) : nullptr;
}

}  // namespace

Value Value::of(std::string_view canonical_json) {
    Value value{JsonValue(canonical_json)};
    if (canonical_json.find_first_of("-0123456789") == 0) {
        if (const auto number = Amount::parse(canonical_json)) value.number = *number;
    }
    return value;
}

Value Value::of(Packed packed) {
    const auto number = number_in(packed);
    return {JsonValue(std::move(packed)), number};
}

const Value& ValueList::none() {
    static const Value nothing;
    return nothing;
}

Value& ValueList::edit(Ordinal ordinal) {
    std::vector<Value>& page = pages_[ordinal / page_size];
    page.resize(page_size);
    return page[ordinal % page_size];
}

std::vector<Ordinal> ValueList::ordinals() const {
    std::vector<Ordinal> held;
    for (Ordinal ordinal = 0; ordinal < size_; ++ordinal) {
        if (!(*this)[ordinal].json.empty()) held.push_back(ordinal);
    }
    return held;
}

void ValueList::resize(Ordinal size) {
    for (; size_ > size; --size_) edit(size_ - 1) = {};
    pages_.resize(size / page_size + 1);
    size_ = size;
}

Amount combined(Combine combine, const std::optional<Amount>& so_far, const Amount& more) {
    if (!so_far || combine == Combine::last) return more;
    if (combine == Combine::sum || !so_far->valid()) return *so_far + more;
    return combine == Combine::max ? std::max(*so_far, more) : std::min(*so_far, more);
}

void Progress::make_room(const Names& table) {
    const auto grow = [&](Kind kind, auto&... lists) {
        ((lists.size() < table[kind].size() ? lists.resize(table[kind].size()) : void()), ...);
    };
    grow(Kind::currency, currencies);
    grow(Kind::generator, generators);
    grow(Kind::flag, flags);
    grow(Kind::knowledge, knowledge);
    grow(Kind::goal, goals, prepaid);
    grow(Kind::value, values);
    grow(Kind::stat, stats);
    grow(Kind::place, visited);
    grow(Kind::item, carried, installed);
    grow(Kind::recipe, used, working);
}

bool Catalog::is_active(Kind kind, Ordinal ordinal) const {
    if (ordinal >= names[kind].size()) return false;
    return kind == Kind::value || (rules && rules->entry(kind, ordinal, names[kind][ordinal]) != nullptr);
}

bool Catalog::survives_rewind(Kind kind, Ordinal ordinal) const {
    const Entry* entry = entry_of(*this, kind, ordinal);
    return entry != nullptr && entry->survives_rewind;
}

bool Catalog::is_shared(Kind kind, Ordinal ordinal) const {
    const Entry* entry = entry_of(*this, kind, ordinal);
    return entry != nullptr && entry->is_shared;
}

StatInfo Catalog::info_of_stat(Ordinal ordinal, std::string_view id) const {
    if (ordinal < stat_infos.size()) return stat_infos[ordinal];
    const auto* rule = static_cast<const StatRule*>(rules->entry(Kind::stat, ordinal, id));
    if (rule == nullptr) return {false, Combine::last, false};
    return {true, rule->combine, rule->combine == Combine::sum, rule->is_shared};
}

void State::fit_to_rules() {
    make_room(names);
    const Counts before = std::exchange(counts, {});
    for (const auto& [since, measure, subject] : rules->counted) counts.add(measure, subject, since);
    stat_infos.clear();
    narrowest_families = {};
    members.assign(rules->families.size(), {});
    for (const Kind kind : {Kind::flag, Kind::knowledge, Kind::value, Kind::stat}) index_new_names(kind);
    counts.each([&](Measure measure, Ordinal subject, Count& count) {
        count.value = before.value(measure, subject, count.since);
    });
    recount();
}

void State::index_new_names(Kind kind) {
    enrol_new_members(kind);
    if (kind != Kind::stat) return;
    for (auto stat = static_cast<Ordinal>(stat_infos.size()); stat < names[Kind::stat].size(); ++stat)
        stat_infos.push_back(info_of_stat(stat, names[Kind::stat][stat]));
}

void State::add_name(Kind kind, std::string_view id) {
    const Ordinal ordinal = names[kind].size();
    names[kind].assign(ordinal, id);
    make_room(names);
    if (rules) index_new_names(kind);
    recount(kind, ordinal);
}

void State::drop_last_name(Kind kind) {
    names[kind].drop_last();
    drop_last_member(kind);
    if (kind == Kind::value) values.resize(values.size() - 1);
    if (kind == Kind::knowledge) knowledge.pop_back();
    if (kind == Kind::flag) flags.pop_back();
    if (kind == Kind::goal) goals.pop_back();
    if (kind == Kind::goal) prepaid.pop_back();
    if (kind != Kind::stat) return;
    stat_infos.pop_back();
    stats.pop_back();
    counts.drop_from(Measure::stat, names[kind].size());
}

std::int64_t Progress::lying(Ordinal at, Ordinal item) const {
    const auto pile = piles.find({at, item});
    return pile == piles.end() ? 0 : pile->second.count;
}

}  // namespace waymark::detail

// What listeners are told when a save has been given another history. That has its own ordinals, so things are matched
// by id.
#include "store/session/changes.hpp"

namespace waymark::detail {

template <class T>
void Changes::compare_by_id(Topic topic, const std::shared_ptr<const Names>& earlier_names,
                            const std::vector<T>& earlier, const std::vector<T>& now) {
    if (!wants(topic)) return;
    const Kind kind = *info_of(topic).kind;
    const auto tell = [&](Ordinal ordinal, const T& before, const T& after, std::shared_ptr<const Names> names) {
        if (before == after) return;
        Change change = Change::between(topic, ordinal, before, after);
        change.origin = Origin::opening;
        change.names = std::move(names);
        add(std::move(change));
    };
    for (Ordinal ordinal = 0; ordinal < earlier.size(); ++ordinal) {
        if (state_.names[kind].find((*earlier_names)[kind][ordinal]) == no_ordinal)
            tell(ordinal, earlier[ordinal], T{}, earlier_names);
    }
    for (Ordinal ordinal = 0; ordinal < now.size(); ++ordinal) {
        const Ordinal was = (*earlier_names)[kind].find(state_.names[kind][ordinal]);
        if (state_.is_active(kind, ordinal))
            tell(ordinal, was < earlier.size() ? earlier[was] : T{}, now[ordinal], nullptr);
    }
}

void Changes::collect_replacement(const State& earlier) {
    const auto names = std::make_shared<const Names>(earlier.names);
    for (Queue* queue : {&merged_, &others_}) {
        for (Change& unread : queue->changes) unread.names = unread.names ? unread.names : names;
    }
    places_ = {};
    opening_warnings_.clear();
    before_opening_ = after_opening_ = told_ = SignalledState(state_);
    is_chapter_.assign(state_.goals.size(), 0);
    for (const Ref& chapter : *state_.rules->chapters) is_chapter_[chapter.ordinal] = 1;

    const SignalledState before(earlier);
    compare_by_id(Topic::currency, names, before.currencies, told_.currencies);
    compare_by_id(Topic::stat, names, before.stats, told_.stats);
    compare_by_id(Topic::generator, names, before.generators, told_.generators);
    compare_by_id(Topic::flag, names, before.flags, told_.flags);
    compare_by_id(Topic::knowledge, names, before.knowledge, told_.knowledge);
    compare_by_id(Topic::item, names, before.items, told_.items);
    compare_by_id(Topic::goal, names, before.goals, told_.goals);
    compare_by_id(Topic::chapter, names, before.chapters, told_.chapters);
    const auto place_of = [](const State& state) {
        return state.place != no_ordinal ? state.names[Kind::place][state.place] : "";
    };
    if (wants(Topic::place) && place_of(earlier) != place_of(state_))
        add({Topic::place, Origin::opening, state_.place});
    if (wants(Topic::value)) collect_replaced_values(earlier, names);
    progress_stamps_.assign(state_.goals.size(), ~std::uint64_t{0});
    if (wants(Topic::progress)) collect_progress(false);
}

void Changes::collect_replaced_values(const State& earlier, const std::shared_ptr<const Names>& earlier_names) {
    const auto value_in = [](const State& state, const std::string& id) {
        const Ordinal key = state.names[Kind::value].find(id);
        return key != no_ordinal ? state.values[key].json : JsonValue();
    };
    for (const Ordinal key : earlier.values.ordinals()) {
        if (value_in(state_, earlier.names[Kind::value][key]).empty())
            add({Topic::value, Origin::opening, key, std::uint8_t{0}, std::nullopt, earlier_names});
    }
    for (const Ordinal key : state_.values.ordinals()) {
        if (value_in(earlier, state_.names[Kind::value][key]) != state_.values[key].json)
            add({Topic::value, Origin::opening, key, std::uint8_t{1}});
    }
}

}  // namespace waymark::detail

#include "examples/apiary/apiary.hpp"

#include <map>

using waymark::Amount;
using waymark::Status;
using waymark::Verb;

namespace {

struct Terms {
    Amount first_price;
    Amount yield;
};

Terms terms_of(const std::string& generator) {
    static const std::map<std::string, Terms> known{
        {"hive", {10, 1}}, {"meadow", {150, 9}}, {"orchard", {3000, 110}}, {"moor", {80'000, 1500}}};
    const auto found = known.find(generator);
    return found != known.end() ? found->second : Terms{1e6, 1e4};
}

}  // namespace

Amount Apiary::swarms() const { return save_.state().number("swarms").value_or(0); }

Amount Apiary::yield(const std::string& generator) const {
    return terms_of(generator).yield * (swarms() / 2 + save_.state().balance("jelly") / 100 + 1);
}

Amount Apiary::honey_per_second() const {
    Amount rate;
    for (const std::string& id : save_.state().ids(waymark::Kind::generator)) {
        rate += yield(id) * save_.state().generator(id).owned;
    }
    return rate;
}

Amount Apiary::price(const std::string& generator) const {
    const Amount full = terms_of(generator).first_price * Amount(1.15).pow(save_.state().generator(generator).owned);
    return (save_.state().flag("clearance") ? full * 0.8 : full).ceil();
}

Status Apiary::frame(waymark::GameTime elapsed) {
    // A rate that has not changed records nothing, so nothing else needs to remember to set it.
    if (Status set = save_.set_rate("honey", honey_per_second(), "bees"); !set) return set;
    if (Status moved = save_.set_time(save_.time() + elapsed); !moved) return moved;

    const Amount today = save_.time() / day;
    if (today <= save_.state().number("day").value_or(0)) return {};
    return save_.group(
        {{.verb = Verb::reset, .id = "new_day"}, {.verb = Verb::set, .id = "day", .json = today.to_string()}});
}

Status Apiary::gather() { return save_.group({{Verb::earn, "honey", 1}, {Verb::note, "gathered", 1}}, "by hand"); }

Status Apiary::buy(const std::string& generator) { return save_.buy(generator, {{"honey", price(generator)}}); }

Status Apiary::swarm() {
    // One group, so that no crash can leave the bonus without the reset.
    return save_.group({{.verb = Verb::note, .id = "best_run", .amount = save_.state().balance("honey")},
                        {.verb = Verb::reset, .id = "swarm"},
                        {.verb = Verb::set, .id = "swarms", .json = (swarms() + 1).to_string()}});
}

Status Apiary::quick_save() { return save_.checkpoint("quick"); }
Status Apiary::quick_load() { return save_.rewind("quick"); }

waymark::Result<Amount> Apiary::pay_for_absence(std::int64_t wall_clock) {
    const auto absence = save_.time_away(wall_clock, longest_absence);
    if (!absence) return absence.error();
    const Amount before = save_.state().balance("honey");
    if (const Status passed = frame(*absence); !passed) return passed.error();
    return save_.state().balance("honey") - before;
}

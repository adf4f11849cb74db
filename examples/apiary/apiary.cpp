#include "examples/apiary/apiary.hpp"

#include <algorithm>
#include <cstdlib>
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
    save_.set_time(save_.time() + elapsed);
    if (const Amount today = save_.time() / day; today > save_.state().number("day").value_or(0)) {
        Status dawn = save_.group(
            {{.verb = Verb::reset, .id = "new_day"}, {.verb = Verb::set, .id = "day", .json = today.to_string()}});
        if (!dawn) return dawn;
    }
    return save_.accrue("honey", honey_per_second() * elapsed / 1000, "bees");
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
    // The wall clock is expected at `began_at` plus game time, which counts paid absences too.
    const auto began = save_.state().stat("began_at");
    const waymark::GameTime ahead = began ? wall_clock - began->to_integer().value_or(0) - save_.time() : 0;
    const waymark::GameTime absence = std::clamp<waymark::GameTime>(ahead, 0, longest_absence);

    // A clock that is a little behind is waited for. One that is far off, either way, is the new reference.
    if (!began || std::abs(ahead) > longest_absence) {
        const Status stored = save_.note("began_at", wall_clock - save_.time() - absence);
        if (!stored) return stored.error();
    }
    if (absence == 0) return Amount{};

    // One action both pays and moves game time, so no crash can pay twice.
    const Amount pay = honey_per_second() * absence / 1000;
    save_.set_time(save_.time() + absence);
    if (const Status paid = save_.earn("honey", pay, "while away"); !paid) return paid.error();
    return pay;
}

// How costs grow along each axis of a game: the same work at a usual size, and at ten times that or more.
#include <fmt/format.h>

#include "tools/bench/workload.hpp"

namespace waymark::bench {
namespace {

std::vector<std::string> ids_from(const char* prefix, int count) {
    std::vector<std::string> ids(count);
    for (int i = 0; i < count; ++i) ids[i] = prefix + std::to_string(i);
    return ids;
}

/// A game that has `ids` under `list`.
Rules rules_with(const char* list, const std::vector<std::string>& ids) {
    std::string text = fmt::format("game = {{ id = 'growth' }}\n{} = [", list);
    for (const std::string& id : ids) text += fmt::format("{{ id = '{}' }},", id);
    return Rules::parse(text + "]");
}

Save new_save(const Rules& rules, Store store = Store::file) {
    return *Save::open(empty_place_for("growth") / "save", rules, {.store = store});
}

using Call = std::function<Status(Save&, const std::string& id, int round)>;

/// The processor's time for 600,000 calls, in frames that make one for each of `size` things, with listeners.
Figures calls_over(const char* list, int size, const Call& call) {
    const auto ids = ids_from("thing/", size);
    Save save = new_save(rules_with(list, ids));
    save.on_currency([](const CurrencyChange&) {});
    save.on_stat([](const StatChange&) {});
    return times_of([&] {
        for (int round = 0; round < 600'000 / size; ++round) {
            save.set_time(GameTime{round} * 16);
            for (const std::string& id : ids) require(call(save, id, round));
        }
        require(save.flush());
    });
}

/// An hour in which a game sets a whole inventory of 195 KB each second, with one number changed.
Figures hour_of_a_large_value() {
    const Rules rules = rules_with("flag", {});
    Save save = new_save(rules);
    std::mt19937_64 random(1);
    std::string inventory;
    std::vector<std::size_t> digits;
    for (int item = 0; item < 2400; ++item) {
        inventory += fmt::format(R"({}{{"uid":"{:016x}{:016x}","id":"sword{}","wear":0.{},"n":1}})",
                                 item == 0 ? '[' : ',', random(), random(), random() % 50, random() % 1'000'000);
        digits.push_back(inventory.size() - 2);
    }
    inventory += ']';
    Figures figures = times_of([&] {
        for (GameTime second = 0; second < 3600; ++second) {
            char& digit = inventory[digits[random() % digits.size()]];
            digit = digit == '9' ? '1' : static_cast<char>(digit + 1);
            require(save.perform({.verb = Verb::set, .id = "inventory", .json = inventory, .time = second * 1000}));
        }
        require(save.close());
    });
    const auto place = place_for("growth") / "save";
    figures["MB"] = 2 * static_cast<double>(std::filesystem::file_size(place)) / 1e6;
    figures["opening"] = seconds_of([&] { require(Save::open(place, rules).ok(), "the save does not open"); });
    return figures;
}

/// Opening after 200,000 values were set and all but 100 removed, under `keys` different keys.
Figures opening_after_removals(int keys) {
    const Rules rules = rules_with("flag", {});
    const auto ids = ids_from("item/", keys);
    Save save = new_save(rules, Store::folder);
    for (int i = 0; i < 200'000; ++i) {
        require(save.perform({.verb = Verb::set, .id = ids[i % keys], .json = "1"}));
        if (i >= 100) require(save.perform({.verb = Verb::set, .id = ids[(i - 100) % keys], .json = "null"}));
    }
    require(save.close());
    return times_of([&] { save = *Save::open(place_for("growth") / "save", rules); });
}

}  // namespace

void measure_growth() {
    const auto axis = [](const std::string& name, const char* list, const Call& call) {
        for (const int size : {100, 1000}) {
            measure(fmt::format("growth/{}/{}", name, size), 5, [=] { return calls_over(list, size, call); });
        }
    };
    axis("accrue", "currency", [](Save& save, const std::string& id, int) { return save.accrue(id, 0.37); });
    axis("drain", "currency", [](Save& save, const std::string& id, int) {
        const Status drained = save.state().balance(id) > 1 ? save.drain(id, 0.1) : Status();
        return drained ? save.accrue(id, 0.37) : drained;
    });
    axis("track", "stat", [](Save& save, const std::string& id, int) { return save.track(id, 1); });
    axis("earn", "currency", [](Save& save, const std::string& id, int) { return save.earn(id, 0.37); });
    axis("buy", "generator", [](Save& save, const std::string& id, int) { return save.buy(id, {}); });
    axis("flag", "flag", [](Save& save, const std::string& id, int round) {
        return save.perform({.verb = Verb::flag, .id = id, .on = round % 2 == 0});
    });
    axis("set", "flag", [](Save& save, const std::string& id, int round) {
        return save.perform({.verb = Verb::set, .id = id, .json = std::to_string(round)});
    });
    measure("growth/large-value", 1, hour_of_a_large_value);
    for (const int keys : {200, 200'000})
        measure(fmt::format("growth/removed/{}", keys), 5, [keys] { return opening_after_removals(keys); });
}

}  // namespace waymark::bench

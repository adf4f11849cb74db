// A load menu from the slots' summaries, beside one that opens the slots.
#include <waymark/waymark.hpp>

#include "tools/bench/harness.hpp"

namespace waymark::bench {
namespace {

/// Listing 100 slots of a thousand actions each, and `opening` five of them.
Figures listing_slots(Store store) {
    const Rules rules = Rules::parse(R"(game = { id = "menu", summary = ["currency:gold", "value:level"] }
                                        currency = [{ id = "gold" }])");
    const Slots slots(empty_place_for("menu"));
    {
        Save save = *Save::open(*slots.path("0"), rules, {.store = store});
        for (int i = 0; i < 1000; ++i) require(save.earn("gold", i));
        require(save.perform({.verb = Verb::set, .id = "level", .json = "7"}));
    }
    for (int i = 1; i < 100; ++i) require(slots.copy("0", std::to_string(i)));
    Figures figures = times_of([&] {
        const auto listed = *slots.list();
        require(listed.size() == 100 && listed[99].summary.field("value:level") == "7", "the list is wrong");
    });
    figures["opening"] = seconds_of([&] {
        for (int i = 0; i < 5; ++i) require(Save::open(*slots.path(std::to_string(i)), rules).ok(), "a slot is shut");
    });
    return figures;
}

}  // namespace

void measure_load_menu() {
    measure("slots/folder", 5, [] { return listing_slots(Store::folder); });
    measure("slots/file", 5, [] { return listing_slots(Store::file); });
}

}  // namespace waymark::bench

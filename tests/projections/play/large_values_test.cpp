#include <map>

#include "projections/text/json_patch.hpp"
#include "projections/text/parse.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

/// A list of tables, with keys that need escaping in a pointer.
struct Inventory {
    using Item = std::map<std::string, std::string>;

    [[nodiscard]] std::string json() const {
        std::string text;
        for (const Item& item : items) {
            std::string members;
            for (const auto& [key, value] : item)
                members.append(members.empty() ? "\"" : ",\"").append(key).append("\":").append(value);
            text += (text.empty() ? "{" : ",{") + members + "}";
        }
        return "{\"items\":[" + text + "]}";
    }

    Item new_item() { return {{"uid", std::to_string(dice.below(1'000'000'000))}}; }

    void change() {
        const auto item = items.begin() + dice.below(std::ssize(items));
        const auto key = dice.pick<std::string>({"n", "a/b", "~", "-", "", "\\\"", "é"});
        switch (dice.below(8)) {
            case 0: items.erase(item); break;
            case 1: items.push_back(new_item()); break;
            case 2: items.insert(item, new_item()); break;
            case 3: item->erase(key); break;
            default: (*item)[key] = dice.pick<std::string>({"1", "2", "null", "[]", "[null,1]", "[1]", "{}", "\"],\""});
        }
    }

    Dice dice{1};
    std::vector<Item> items{};
};

}  // namespace

TEST_CASE("a large value that is set whole is exactly that value, live and replayed, and mostly recorded as patches") {
    Inventory inventory{Dice(GENERATE(1, 2))};
    for (int i = 0; i < 200; ++i) inventory.items.push_back(inventory.new_item());
    Play play("flag = []");
    constexpr int rounds = 200;
    for (int round = 0; round < rounds; ++round) {
        for (auto changes = inventory.dice.below(4); changes > 0; --changes) inventory.change();
        must(play.attempt({.verb = Verb::set, .id = "bag", .json = inventory.json()}));
        REQUIRE(play.folded().values[0].json == must(canonical_json(inventory.json())));
    }
    const MemorySource history = play.history();
    State replayed;
    must(replay(replayed, history));
    CHECK(replayed.values[0].json == play.folded().values[0].json);
    CHECK(std::ranges::count(history.batch.events, EventType::value_set, &Event::type) < rounds / 3);
}

TEST_CASE("patches name what changed") {
    const auto patches_for = [](const std::string& before, const std::string& after) {
        const auto padded = [](const std::string& json) { return "[" + json + ",\"" + std::string(400, 'x') + "\"]"; };
        return find_patches(padded(before), padded(after)).value_or(std::vector<std::string>{});
    };
    using Patches = std::vector<std::string>;
    CHECK(patches_for(R"({"a":1,"b":2})", R"({"b":3,"c/":4})") ==
          Patches{R"("/0/a":null)", R"("/0/b":3)", R"("/0/c~1":4)"});
    CHECK(patches_for("[1,2,3,4]", "[2,3,4,5]") == Patches{R"("/0/0":null)", R"("/0/-":5)"});
    CHECK(patches_for(R"({"a":1})", R"({"a":null})") == Patches{R"("/0":{"a":null})"});
    CHECK(patches_for("1", "1") == Patches{R"("/-":null)"});
    CHECK(patches_for("1", "null").empty());
}

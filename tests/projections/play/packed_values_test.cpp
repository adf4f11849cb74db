#include <numeric>

#include "projections/text/byte_delta.hpp"
#include "projections/text/packed_value.hpp"
#include "projections/text/parse.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

Action storing(std::string bytes, Encoding encoding = Encoding::bytes) {
    return {.verb = Verb::store, .id = "v", .bytes = std::move(bytes), .encoding = encoding};
}

std::string record_bytes(std::int64_t id, std::int64_t health) {
    return R"({"identifier":)" + std::to_string(id) + R"(,"kind":"a goblin of the hills","health":)" +
           std::to_string(health) + R"(,"carrying":["a club","a rope"]},)";
}

/// As Godot 4.6 wrote it: {"b": 50.0, 1: [Vector2(0.1, -2), &"x", INF], "1": PackedByteArray([7])}
const std::string godot_sample = *from_hexadecimal(
    "1b00000003000000040000000100000062000000030000000000484202000000010000001c0000000300000005000000cdcccc3d000000c0"
    "150000000100000078000000030000000000807f0400000001000000310000001d0000000100000007000000");

}  // namespace

TEST_CASE("a delta rebuilds the new bytes, and its length follows the change") {
    Dice dice(GENERATE(1, 2, 3, 4));
    std::vector<std::string> records;
    records.reserve(600);
    for (int id = 0; id < 500; ++id) records.push_back(record_bytes(id, 100));
    const auto joined = [&] { return std::accumulate(records.begin(), records.end(), std::string()); };
    for (int round = 0; round < 25; ++round) {
        const std::string before = joined();
        const std::int64_t changes = dice.between(1, 4);
        for (std::int64_t change = 0; change < changes; ++change) {
            const auto at = records.begin() + dice.below(std::ssize(records));
            const std::string record = record_bytes(dice.below(100'000), dice.below(2000));
            dice.one_in(3)   ? void(records.erase(at))
            : dice.one_in(2) ? void(records.insert(at, record))
                             : void(*at = record);
        }
        const std::string delta = find_delta(before, joined(), SIZE_MAX).value();
        CHECK(apply_delta(before, delta, SIZE_MAX) == joined());
        CHECK(std::ssize(delta) < 1000 * changes);
        CHECK(!apply_delta(before, delta, joined().size() - 1));
    }
}

TEST_CASE("any bytes have a delta, and no damage to one or to Godot's bytes is followed out of bounds") {
    Dice dice(5);
    const auto noise = [&] {
        std::string bytes(dice.below(200), '\0');
        for (char& byte : bytes) byte = static_cast<char>(dice.one_in(9) ? dice.below(256) : 0);
        return bytes;
    };
    for (int round = 0; round < 1000; ++round) {
        const std::string shared = noise();
        const std::string before = noise().append(shared).append(noise());
        const std::string after = noise().append(shared).append(noise());
        std::string delta = find_delta(before, after, SIZE_MAX).value();
        REQUIRE(apply_delta(before, delta, SIZE_MAX) == after);
        delta[dice.below(std::ssize(delta))] = static_cast<char>(dice.below(256));
        CHECK(apply_delta(before, delta, 1000).value_or("").size() <= 1000);

        std::string damaged = godot_sample;
        damaged[dice.below(std::ssize(damaged))] = static_cast<char>(dice.below(40));
        const std::string view = json_view({Encoding::godot, damaged});
        REQUIRE(must(canonical_json(view)) == view);
    }
}

TEST_CASE("a packed value reads as JSON, and has the digest of that JSON") {
    const auto [packed, json] = GENERATE(table<Packed, std::string>({
        {{Encoding::bytes, {"\0\xff", 2}}, R"({"$bytes":"00ff"})"},
        {{Encoding::json, R"({"b": 1.50, "a": []})"}, R"({"a":[],"b":1.5})"},
        {{Encoding::json, "{"}, R"({"$bytes":"7b"})"},
        {{Encoding::godot, godot_sample},
         R"j({"1":["Vector2(0.1, -2)","x",{"$number":"Infinity"}],"1#2":[7],"b":50})j"},
    }));
    Play play("");
    const Action action = storing(packed.bytes, packed.encoding);
    CHECK(must(Action::parse(action.to_json())) == action);
    must(play.attempt(action));
    CHECK(*play.folded().values[0].json.packed() == packed);
    CHECK(play.state().json("v") == json);
    Play plain("");
    must(plain.attempt({.verb = Verb::set, .id = "v", .json = json}));
    CHECK(play.state().digest() == plain.state().digest());
}

TEST_CASE("conditions read a packed number, also under a tag") {
    const auto [json, completes] = GENERATE(table<std::string, bool>({{"12", true},
                                                                      {R"({"$bigint": "12"})", true},
                                                                      {R"({"$number": "Infinity"})", true},
                                                                      {R"({"$number": "-Infinity"})", false},
                                                                      {R"({"$number": "NaN"})", false},
                                                                      {R"("12")", false},
                                                                      {R"({"n": 12})", false}}));
    Play play("goal = [{ id = 'g', requires = [{ value = 'v', at_least = 10 }] }]");
    must(play.attempt(storing(json, Encoding::json)));
    CHECK(play.state().completed("g") == completes);
}

TEST_CASE("storing records only the change, nothing for the same bytes, and rewinds exactly") {
    std::string bytes = "[";
    for (int id = 0; id < 200; ++id) bytes += record_bytes(id, 100);
    bytes.back() = ']';
    const std::string first = bytes;
    Play play("");
    must(play.attempt(storing(bytes, Encoding::json)));
    const Seq stored = play.folded().seq;
    must(play.attempt(storing(bytes, Encoding::json)));
    CHECK(play.folded().seq == stored);

    const std::size_t size = play.history().batch.texts.bytes();
    must(play.attempt(storing(bytes.replace(bytes.find("100"), 3, "7"), Encoding::json)));
    CHECK(play.state().packed("v")->bytes == bytes);
    must(play.attempt({.verb = Verb::rewind, .seq = stored}));
    CHECK(play.folded().values[0].json.packed()->bytes == first);
    CHECK(play.history().batch.texts.bytes() - size < 40);

    play.perform({R"({"do": "set", "key": "v", "path": "/0", "value": 5})"});
    CHECK(play.state().json("v")->starts_with("[5,{"));
    must(play.attempt(storing("abc")));
    CHECK(play.attempt(R"({"do": "set", "key": "v", "path": "/0", "value": 5})").error().code ==
          ErrorCode::not_allowed);
    CHECK(play.attempt(storing(std::string(std::size_t{4} << 20U, 'x'))).error().code == ErrorCode::too_large);
}

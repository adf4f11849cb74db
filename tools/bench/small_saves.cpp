// How large a long idle game is: whole, as a code, and under a history limit.
#include <zlib.h>

#include <algorithm>
#include <waymark/waymark.hpp>

#include "tools/bench/harness.hpp"

namespace waymark::bench {
namespace {

constexpr GameTime an_hour = 3'600'000;
constexpr int steady_incomes = 9;

/// Nine currencies, and so many generators, stats and goals. Play meets about half of the goals.
Rules long_game_rules(int things) {
    std::string toml = "[game]\nid = \"long\"\n";
    const auto entry = [&](const char* section, const std::string& id, const std::string& more = "") {
        toml += std::string("[[") + section + "]]\nid = \"" + id + "\"\n" + more;
    };
    for (int i = 0; i < steady_incomes; ++i) entry("currency", "ore_" + std::to_string(i));
    for (int i = 0; i < things; ++i) {
        const std::string number = std::to_string(i);
        entry("generator", "mill_" + number);
        entry("stat", "clicks_" + number);
        entry("goal", "own_" + number, "requires = [{ generator = \"mill_" + number + "\", owned = 50 }]\n");
    }
    return Rules::parse(toml);
}

/// Steady incomes with 18 digits, reported once a second.
void idle_for(Save& save, GameTime time) {
    std::vector<std::pair<Verb, std::string>> calls;
    std::vector<Amount> amounts;
    for (int i = 0; i < steady_incomes; ++i) {
        calls.emplace_back(Verb::accrue, "ore_" + std::to_string(i));
        amounts.push_back(Amount(1000 + i) / Amount(7 + 6 * i));
    }
    const PreparedFrame frame = *save.prepare_frame(calls);
    for (GameTime passed = 0; passed < time; passed += 1000) require(save.perform_frame(frame, amounts, 1000));
}

Figures whole_history() {
    Save save = *Save::open(empty_place_for("small"), long_game_rules(0), {.store = Store::file});
    Figures figures = times_of([&] { idle_for(save, 100 * an_hour); });
    figures["mb"] = static_cast<double>((*save.export_bytes()).size()) / 1e6;
    return figures;
}

/// After five sessions, so that the code has all of its marks.
Figures save_code(int things) {
    const auto path = empty_place_for("small");
    const Rules rules = long_game_rules(things);
    for (int session = 0; session < 5; ++session) {
        Save save = *Save::open(path, rules, {.store = Store::file});
        for (int i = 0; i < things; ++i) {
            require(save.set_time(save.time() + 1234));
            require(save.buy("mill_" + std::to_string(i), {}, 1 + i * 7 % 19));
            require(save.note("clicks_" + std::to_string(i), 1 + i * 7919 % 1009));
        }
        idle_for(save, an_hour / 10);
    }
    Save save = *Save::open(path, rules);
    std::string code;
    Figures figures = times_of([&] { code = *save.export_code(); });
    const std::string json = save.state().to_json();
    uLongf size = compressBound(json.size());
    std::vector<Bytef> deflated(size);
    require(compress2(deflated.data(), &size, reinterpret_cast<const Bytef*>(json.data()), json.size(), 9) == Z_OK,
            "zlib has failed");
    figures["json"] = static_cast<double>(json.size());
    figures["characters"] = static_cast<double>(code.size());
    figures["base64"] = static_cast<double>(size + 2 - (size + 2) % 3) / 3 * 4;
    return figures;
}

/// The largest that the file was, looked at after each hour's flush, and what the first and last 200 hours cost.
Figures limited_history() {
    constexpr std::uint64_t limit = 500'000;
    const auto path = empty_place_for("small");
    Save save = *Save::open(path, long_game_rules(0), {.store = Store::file, .history_limit = limit});
    Figures figures{{"limit", limit}, {"largest", 0}};
    for (int stretch = 0; stretch < 5; ++stretch) {
        const Figures times = times_of([&] {
            for (int hour = 0; hour < 200; ++hour) {
                idle_for(save, an_hour);
                require(save.flush());
                figures["largest"] =
                    std::max(figures["largest"], static_cast<double>(std::filesystem::file_size(path)));
            }
        });
        figures["seconds"] += times.at("seconds");
        figures[stretch == 0 ? "first" : "last"] = times.at("cpu");
    }
    return figures;
}

}  // namespace

void measure_small_saves() {
    measure("small/whole", 1, whole_history);
    measure("small/code-12", 1, [] { return save_code(12); });
    measure("small/code-100", 1, [] { return save_code(100); });
    measure("small/code-1000", 1, [] { return save_code(1000); });
    measure("small/limit", 1, limited_history);
}

}  // namespace waymark::bench

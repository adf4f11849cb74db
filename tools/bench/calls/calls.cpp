// The driver for C++.
#include <array>
#include <chrono>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <waymark/waymark.hpp>

namespace {

using namespace waymark;

std::string read_file(const char* name) {
    std::ostringstream text;
    text << std::ifstream(name).rdbuf();
    return text.str();
}

int run(Save& save, Save& heard, Save& rated, Save& kept) {
    const GameState& state = save.state();
    const std::array values{read_file("value0.json"), read_file("value1.json")};
    const auto plain = nlohmann::json::parse(read_file("state.json"));
    PreparedFrame frame;
    for (const std::string& id : state.ids(Kind::currency))
        frame.push_back({Verb::accrue, *save.handle(Kind::currency, id)});
    std::vector<Amount> incomes(frame.size());
    const std::vector<Action> group{{Verb::earn, "coin0", 3}, {Verb::spend, "coin0", 3}, {Verb::earn, "coin0", 3}};
    const auto earn = [&](int = 0) { return save.earn("coin0", 3).ok(); };
    int changes = 0;
    heard.on_currency([&](const CurrencyChange&) { ++changes; });
    if (!rated.set_rate("coin1", 1) || !save.set_number("level", 1) || !save.checkpoint("quick")) return 1;

    const std::map<std::string, std::function<bool(int)>> calls{
        {"empty", [&](int) { return save.time() >= 0; }},
        {"earn", earn},
        {"accrue", [&](int) { return save.accrue("coin0", 0.25).ok(); }},
        {"spend", [&](int) { return save.spend("coin0", 3).ok(); }},
        {"buy", [&](int) { return save.buy("mine0", {{"coin0", 3}}).ok(); }},
        {"flag", [&](int i) { return save.set_flag("seen0", i % 2 == 1).ok(); }},
        {"note", [&](int) { return save.note("kills0", 3).ok(); }},
        {"set_number", [&](int i) { return save.set_number("level", i).ok(); }},
        {"set_rate", [&](int i) { return rated.set_rate("coin0", i + 1).ok(); }},
        {"advance", [&](int) { return rated.set_time(rated.time() + 16).ok(); }},
        {"frame",
         [&](int) {
             for (Amount& income : incomes) income = 0.25;
             return save.perform_frame(frame, incomes).ok();
         }},
        {"group", [&](int) { return save.group(group).ok(); }},
        {"listener", [&](int) { return heard.earn("coin0", 3) && changes > 0; }},
        {"checkpoint", [&](int) { return save.checkpoint("quick").ok(); }},
        {"rewind", [&](int) { return earn() && save.rewind("quick"); }},
        {"balance", [&](int) { return state.balance("coin0").valid(); }},
        {"owned", [&](int) { return state.generator("mine0").owned > 0; }},
        {"has_flag", [&](int) { return state.flag("seen1"); }},
        {"get_number", [&](int) { return state.number("level").has_value(); }},
        {"progress", [&](int) { return earn() && state.progress("rich0"); }},
        {"set_value", [&](int i) { return save.set_json("army", values.at(1 - i % 2)).ok(); }},
        {"get_value", [&](int) { return state.json("army").has_value(); }},
        {"state", [&](int) { return earn() && !state.to_json().empty(); }},
        {"hint", [&](int) { return Guide().hint(kept.state()).first.has_value(); }},
        {"slots", [&](int) { return Slots("slots").list()->size() == 5; }},
        {"export", [&](int) { return kept.export_bytes().ok(); }},
        {"code", [&](int) { return kept.export_code().ok(); }},
        {"flush", [&](int) { return earn() && save.flush(); }},
        {"json_save", [&](int) { return (std::ofstream("plain.json") << plain.dump()).good(); }},
        {"open", [&](int) { return Save::open("slots/closed", Rules::load("rules.json")).ok(); }},
        {"json_load", [&](int) { return nlohmann::json::parse(read_file("state.json")).is_object(); }},
    };

    std::ifstream plan("calls.txt");
    std::string name;
    for (int count = 0; plan >> name >> count;) {
        const auto& call = calls.at(name);
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < count; ++i) {
            if (call(i)) continue;
            std::cerr << name << " failed\n";
            return 1;
        }
        const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        std::cout << name << ' ' << taken.count() / count << '\n';
        if (!save.flush() || !heard.flush() || !rated.flush()) return 1;
    }
    return 0;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): ending is all that a driver could do.
    const Rules rules = Rules::load("rules.json");
    auto save = Save::open("slots/played", rules);
    auto heard = Save::open("slots/heard", rules);
    auto rated = Save::open("slots/rated", rules);
    auto kept = Save::open("slots/kept", rules);
    return save && heard && rated && kept ? run(*save, *heard, *rated, *kept) : 1;
}

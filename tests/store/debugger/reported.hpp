#pragma once

#include <waymark/waymark.hpp>

#include "projections/text/parse.hpp"
#include "tests/support/play.hpp"

namespace waymark::test {

inline const std::string bank_rules = R"(game = { id = "bank", version = "1" }
currency = [{ id = "gold" }, { id = "gems" }]
generator = [{ id = "vault", starts_unlocked = false, starts_available = false }, { id = "till" },
             { id = "orphan", starts_unlocked = false }]
flag = [{ id = "chest_*" }, { id = "gems" }]
reset = [{ id = "crash", currencies = ["gold"], goals = ["rich"] }]
[[goal]]
id = "rich"
requires = [{ currency = "gold", amount = 100 }, { currency = "gems", amount = 10 }]
unlocks = { generators = ["vault"] }
)";

/// `text` with each `old` replaced.
inline std::string with(std::string text, const std::string& old, const std::string& replacement) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size())) {
        text.replace(at, old.size(), replacement);
    }
    return text;
}

/// A save on disk that stays open while its history is read, as under a game's debug menu.
class Reported {
public:
    explicit Reported(const std::string& rules = bank_rules) : save(must(Save::open(folder(), rules_of(rules)))) {}

    [[nodiscard]] std::filesystem::path folder() const { return scratch / "save"; }
    /// Returns the end of the last action.
    Seq play(std::initializer_list<std::string_view> lines) {
        for (const std::string_view line : lines) must(save.perform(must(Action::parse(line))));
        return seq();
    }
    Seq earn(std::string_view currency, Amount amount, std::string_view why = {}) {
        must(save.earn(currency, amount, why));
        return seq();
    }
    Seq spend(std::string_view currency, Amount amount, std::string_view why = {}) {
        must(save.spend(currency, amount, why));
        return seq();
    }
    void update(const std::string& rules) {
        must(save.close());
        save = must(Save::open(folder(), rules_of(with(rules, R"(version = "1")", R"(version = "2")"))));
    }

    [[nodiscard]] Seq seq() const { return save.state().seq(); }
    History history() {
        must(save.flush());
        return must(History::open(folder()));
    }
    /// The account of the one thing that `id` names.
    detail::Node why(std::string_view id) {
        const detail::Node things = must(detail::parse_json(must(history().why(id)).json))["things"];
        REQUIRE(things.children.size() == 1);
        return things.children.front();
    }
    std::string why_in_words(std::string_view id) {
        std::string text;
        for (const std::string& line : must(history().why(id)).lines) text += line + "\n";
        return text;
    }

    Scratch scratch;
    Save save;
};

inline Seq seq_of(const detail::Node& node) { return std::stoull(node["seq"].text); }

}  // namespace waymark::test

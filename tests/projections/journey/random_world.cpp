#include "tests/projections/journey/random_world.hpp"

#include <array>
#include <cstdlib>
#include <set>

#include "projections/journey/search/rng.hpp"

namespace waymark::test {

namespace {

class Maker {
public:
    Maker(std::uint64_t seed, bool tame, bool knotty = false) : rng_(seed), tame_(tame), knotty_(knotty) {}

    std::string rules() {
        std::string text = "game = { id = 'random', version = '1', win = 'win' }\n";
        text += "world = { start = 'p0'" + maybe(70, ", capacity = " + number(1, 3)) +
                maybe(15, ", skill = " + skill()) +
                maybe(40, ", carrying = { " + item() + " = " + number(1, 2) + " }") + " }\n";
        text += "currency = [{ id = 'gold', start = " + number(0, 2) + knotty(30, ".5") + knotty(15, ", debt = true") +
                " }]\n";
        text +=
            "flag = [{ id = 'f0' }, { id = 'f1' }]\nknowledge = [{ id = 'k0', steps = ['a', 'b'] }, { id = 'k1' }]\n";
        text += list("item", items_, &Maker::an_item) + list("place", places_, &Maker::a_place);
        text += list("route", places_ + rng_.below(3), &Maker::a_route);
        text += list("recipe", 3 + rng_.below(4), &Maker::a_recipe);
        return text + list("goal", goals_ + 1, &Maker::a_goal);
    }

private:
    bool to_move(std::uint32_t percent) { return rng_.below(100U) < percent; }
    std::string maybe(std::uint32_t percent, const std::string& text) { return to_move(percent) ? text : ""; }
    std::string number(std::uint32_t least, std::uint32_t most) {
        return std::to_string(least + rng_.below(most - least + 1));
    }
    std::string item() { return "i" + number(0, items_ - 1); }
    std::string place() { return "'p" + number(0, places_ - 1) + "'"; }
    std::string skill() { return "'k" + number(0, 1) + "'"; }

    std::string list(const std::string& section, std::uint32_t count, std::string (Maker::*entry)(std::uint32_t)) {
        std::string text = section + " = [\n";
        for (std::uint32_t index = 0; index < count; ++index) text += "  { " + (this->*entry)(index) + " },\n";
        return text + "]\n";
    }

    std::string knotty(std::uint32_t percent, const std::string& text) { return knotty_ ? maybe(percent, text) : ""; }

    std::string quantity() {
        switch (rng_.below(7)) {
            case 0: return "currency = 'gold'";
            case 1: return "currency = 'gold', measure = 'spent'";
            case 2: return "flags = 'f*'";
            case 3: return std::string("lying = '").append(item()).append("', in = ").append(place());
            case 4: return std::string("sum = [{ has = '").append(item()).append("' }, { currency = 'gold' }]");
            case 5: return std::string("of = [").append(condition()).append(", { has = 'i0' }, { flag = 'f1' }]");
            default: return "has = '" + item() + "'";
        }
    }

    std::string knotty_condition() {
        if (to_move(45)) return "{ not = " + condition() + " }";
        constexpr std::array bounds{"at_least", "above", "at_most", "below", "exactly"};
        std::string text = "{ " + quantity();
        text.append(", ").append(bounds.at(rng_.below(5U))).append(" = ");
        return text + (to_move(20) ? "{ " + quantity() + " }" : number(0, 2)) + " }";
    }

    std::string condition() {
        if (knotty_ && tame_ && to_move(22)) return "{ not = " + condition() + " }";
        if (knotty_ && !tame_ && to_move(35)) return knotty_condition();
        if (tame_ && to_move(30)) return "{ installed = 'i" + number(0, 1) + "' }";
        switch (rng_.below(14)) {
            case 0: return "{ at = " + place() + " }";
            case 1: return "{ visited = " + place() + " }";
            case 2: return "{ knows = " + skill() + " }";
            case 3: return "{ goal = 'g" + number(0, goals_ - 1) + "' }";
            case 4: return "{ has = '" + item() + "', count = 2 }";
            case 5: return "{ currency = 'gold', amount = " + number(1, 3) + maybe(30, ", measure = 'earned'") + " }";
            case 6:
            case 7: return "{ flag = 'f" + number(0, 1) + "' }";
            case 8: return "{ installed = 'i" + number(0, 1) + "' }";
            case 9: {
                const std::string first = condition();
                return "{ any = [" + first + ", " + condition() + "] }";
            }
            default: return "{ has = '" + item() + "' }";
        }
    }

    std::string guard(std::uint32_t percent) { return maybe(percent, ", requires = [" + condition() + "]"); }

    std::string goods(std::uint32_t most) {
        std::set<std::string> ids;
        for (std::uint32_t count = rng_.below(most + 1); count > 0; --count)
            ids.insert(to_move(15) ? "gold" : tame_ && to_move(85) ? "i" + number(2, items_ - 1) : item());
        std::string text;
        for (const std::string& id : ids) text += (text.empty() ? "" : ", ") + id + (to_move(15) ? " = 2" : " = 1");
        return "{ " + text + " }";
    }

    std::string an_item(std::uint32_t index) {
        std::string text = "id = 'i" + std::to_string(index) + "'";
        if (index > 1) return text;
        text += ", installable = true" + maybe(60, ", slot = 's'");
        text += guard(15);
        return text + maybe(15, ", skill = " + skill());
    }

    std::string a_place(std::uint32_t index) {
        std::string text = "id = 'p" + std::to_string(index) + "'";
        text += maybe(tame_ ? 75 : 50, ", region = 'r" + number(0, 1) + "'");
        text += guard(25);
        text += maybe(!tame_ ? 30 : index == 0 ? 85 : 10, ", storage = true");
        return text + maybe(65, ", items = { " + item() + (to_move(15) ? " = 2 }" : " = 1 }"));
    }

    std::string a_route(std::uint32_t index) {
        const std::uint32_t to = index + 1 < places_ ? index + 1 : rng_.below(places_);
        const std::uint32_t from = index + 1 < places_ ? rng_.below(to) : (to + 1 + rng_.below(places_ - 1)) % places_;
        std::string text = "from = 'p" + std::to_string(from) + "', to = 'p" + std::to_string(to) + "'";
        text += maybe(30, ", id = 'w" + std::to_string(index) + "'");
        text += maybe(tame_ ? 12 : 30, ", one_way = true");
        text += guard(35);
        return text + maybe(20, ", skill = " + skill());
    }

    /// The first recipes are the sources of the flags, skills and gold, so that nothing is assumed.
    std::string a_recipe(std::uint32_t index) {
        std::string text = "id = 'r" + std::to_string(index) + "'";
        text += maybe(75, ", at = [" + place() + "]");
        text += ", takes = " + goods(2);
        text += ", gives = " + (index == 2 ? "{ gold = " + number(1, 2) + " }" : goods(index < 2 ? 1 : 2));
        text += guard(20);
        text += maybe(index == 2 ? 80 : 50, ", once = true");
        if (knotty_) text += maybe(25, ", locks = { flags = ['f" + number(0, 1) + "'] }");
        if (index >= 2) return text;
        return text + ", unlocks = { flags = ['f" + std::to_string(index) + "'] }, skill = 'k" + std::to_string(index) +
               "'";
    }

    std::string a_goal(std::uint32_t index) {
        const bool wins = index == goals_;
        std::string text = "id = '" + (wins ? "win" : "g" + std::to_string(index)) + "', requires = [" + condition();
        if (to_move(wins ? 85 : 30)) text += ", " + condition();
        text += "]" + knotty(25, ", gives = { gold = 1 }");
        return text + maybe(25, ", unlocks = { flags = ['f" + number(0, 1) + "'] }");
    }

    detail::journey::Rng rng_;
    bool tame_;
    bool knotty_;
    std::uint32_t places_ = 3 + rng_.below(3);
    std::uint32_t items_ = 3 + rng_.below(2);
    std::uint32_t goals_ = 1 + rng_.below(3);
};

class DoorMaker {
public:
    explicit DoorMaker(std::uint64_t seed) : rng_(seed), shuts_(seed % 3 == 0) {}

    std::string rules() {
        std::string text =
            "game = { id = 'doors', version = '1', win = 'win' }\nworld = { start = 'p0' }\n"
            "flag = [{ id = 'f0' }, { id = 'f1' }]\nitem = [{ id = 'i0' }, { id = 'i1' }, { id = 'i2' }]\nplace = [\n";
        for (std::uint32_t index = 0; index < places; ++index) {
            text += "{ id = 'p" + std::to_string(index) + "'";
            if (chance(70)) text.append(", items = { ").append(any_of("i", 3)).append(chance(15) ? " = 2 }" : " = 1 }");
            text += guard(10) + " },\n";
        }
        text += "]\nroute = [\n";
        for (std::uint32_t index = 1; index < places + 5; ++index) {
            const std::uint32_t to = index < places ? index : rng_.below(places);
            const std::uint32_t from = index < places ? rng_.below(to) : (to + 1 + rng_.below(places - 1)) % places;
            text += "{ from = 'p" + std::to_string(from) + "', to = 'p" + std::to_string(to) + "'";
            if (chance(65)) text += ", one_way = true";
            text += guard(index < places ? 30 : 65) + " },\n";
        }
        text += "]\nrecipe = [\n";
        for (const std::string flag : {"f0", "f1"}) text += lever(flag);
        text += "]\ngoal = [{ id = 'g0', requires = [" + (chance(40) ? somewhere() : condition()) + "]";
        if (chance(40)) text += ", unlocks = { flags = ['f0'] }";
        text += " },\n{ id = 'win', requires = [" + condition();
        if (chance(80)) text += ", " + (chance(60) ? somewhere() : condition());
        return text + "] }]\n";
    }

private:
    static constexpr std::uint32_t places = 6;

    bool chance(std::uint32_t percent) { return rng_.below(100U) < percent; }
    std::string any_of(const std::string& prefix, std::uint32_t count) {
        return prefix + std::to_string(rng_.below(count));
    }
    std::string somewhere() { return "{ at = '" + any_of("p", places) + "' }"; }
    std::string guard(std::uint32_t percent) { return chance(percent) ? ", requires = [" + condition() + "]" : ""; }

    std::string lever(const std::string& flag) {
        std::string text = "{ id = 'pull_" + flag + "', unlocks = { flags = ['" + flag + "'] }";
        if (chance(90)) text += ", at = ['" + any_of("p", places) + "']";
        if (chance(75)) text += chance(30) ? ", once = true, gives = { " + any_of("i", 3) + " = 1 }" : ", once = true";
        if (shuts_ && chance(25)) text += ", takes = { " + any_of("i", 3) + " = 1 }";
        if (shuts_ && chance(25)) text += ", locks = { flags = ['" + any_of("f", 2) + "'] }";
        return text + guard(25) + " },\n";
    }

    std::string condition() {
        if (shuts_ && chance(25)) return "{ not = " + condition() + " }";
        switch (rng_.below(10)) {
            case 0: return "{ visited = '" + any_of("p", places) + "' }";
            case 1: return "{ goal = 'g0' }";
            case 2: return "{ has = '" + any_of("i", 3) + "', count = 2 }";
            case 3:
            case 4: return "{ flag = '" + any_of("f", 2) + "' }";
            case 5:
            case 6: {
                std::string text = chance(65) ? "{ any = [" : "{ all = [";
                text += condition();
                return text + ", " + condition() + "] }";
            }
            default: return "{ has = '" + any_of("i", 3) + "' }";
        }
    }

    detail::journey::Rng rng_;
    bool shuts_;
};

}  // namespace

std::string random_world(std::uint64_t seed) { return Maker(seed, false).rules(); }

std::string tame_world(std::uint64_t seed) { return Maker(seed, true).rules(); }

std::string knotty_world(std::uint64_t seed) { return Maker(seed, false, true).rules(); }

std::string tame_knotty_world(std::uint64_t seed) { return Maker(seed, true, true).rules(); }

std::string door_world(std::uint64_t seed) { return DoorMaker(seed).rules(); }

std::uint64_t world_count(std::uint64_t usual) {
    const char* soak = std::getenv("WAYMARK_SOAK");
    return soak == nullptr ? usual : usual * std::strtoull(soak, nullptr, 10);
}

}  // namespace waymark::test

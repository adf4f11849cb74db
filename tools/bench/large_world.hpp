#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

namespace waymark::bench {

/// Writes the rules of an archipelago that can be won. Each unit of `scale` is four islands: 40 places, 34 items and
/// 38 recipes, under a capacity of six. An island has a crop, a workshop, a ferry whose key must be forged, a lens
/// that reveals its shrine, and side goals. Every fourth has a depot, and two traps: a dealer who buys a key part, and
/// a pit with no way out. Every shrine must be lit.
class LargeWorld {
public:
    explicit LargeWorld(int scale, std::uint64_t seed = 1) : islands_(4 * scale), random_(seed) {
        for (int island = 0; island < islands_; ++island) add_island(island);
    }

    [[nodiscard]] std::string rules() const {
        return "game = { id = 'archipelago', version = '1', win = 'dawn' }\n"
               "world = { start = 'quay_0', capacity = 6 }\n"
               "knowledge = [{ id = 'forging', steps = ['Heat', 'Strike'] }, { id = 'sailing', steps = ['Cast off'] "
               "}]\n"
               "flag = [{ id = 'lit_*' }, { id = 'chart_*' }]\n"
               "item = [\n" +
               items_ + "]\nplace = [\n" + places_ + "]\nroute = [\n" + routes_ + "]\nrecipe = [\n" + recipes_ +
               "]\ngoal = [\n" + goals_ + "{ id = 'dawn', requires = [" + shrines_ + "{ at = 'quay_0' }] },\n]\n";
    }

private:
    /// Appends an entry, with '#' for this island's number, '>' for the next one's and '<' for an earlier one's.
    void add(std::string& list, const std::string& entry) const {
        list += "{ ";
        for (const char letter : entry) {
            const int number = letter == '#' ? island_ : letter == '>' ? island_ + 1 : letter == '<' ? earlier_ : -1;
            list += number < 0 ? std::string(1, letter) : std::to_string(number);
        }
        list += " },\n";
    }

    void add_island(int island) {
        island_ = island;
        earlier_ =
            island == 0 ? 0 : island - 1 - static_cast<int>(random_() % static_cast<unsigned>(std::min(island, 3)));
        for (const char* item : {"crop", "coin", "bow", "blade", "key", "relic"})
            add(items_, "id = '" + std::string(item) + "_#'");
        add(items_, "id = 'lens_#', installable = true, slot = 'eye'");
        add(items_, "id = 'prism_#', installable = true, slot = 'eye'");
        if (island % 2 == 0) add(items_, "id = 'shell_#'");
        add_places();
        add_recipes();
        add(goals_, "id = 'forged_#', requires = [{ has = 'key_#' }]");
        add(goals_, "id = 'landed_#', requires = [{ visited = 'quay_#' }]");
        add(goals_, "id = 'shrine_#', requires = [{ flag = 'lit_#' }]");
        add(goals_, "id = 'relic_#', requires = [{ has = 'relic_#' }]");
        add(goals_, "id = 'prism_#', requires = [{ installed = 'prism_#' }]");
        shrines_ += "{ goal = 'shrine_" + std::to_string(island) + "' }, ";
    }

    void add_places() {
        const auto place = [&](const std::string& id, const std::string& more = "") {
            add(places_, "id = '" + id + "_#', region = 'isle_#'" + more);
        };
        const std::string seeing = ", requires = [{ any = [{ installed = 'lens_#' }, { installed = 'prism_#' }] }]";
        for (const char* plain : {"quay", "field", "market", "forge"}) place(plain);
        place("cave", ", items = { blade_# = 1 }");
        place("tower", ", items = { lens_# = 1 }");
        place("shrine", seeing);
        place("ruin", seeing + ", items = { relic_# = 1 }");
        place("beach", island_ % 2 == 0 ? ", items = { shell_# = 1 }" : "");
        if (island_ % 4 == 1) {
            add(places_, "id = 'pit_#'");
            add(routes_, "from = 'cave_#', to = 'pit_#', one_way = true");
        } else {
            place("depot", island_ % 4 == 0 ? ", storage = true" : "");
        }
        if (island_ + 1 == islands_) return;
        add(routes_, "from = 'quay_#', to = 'quay_>', skill = 'sailing', requires = [{ flag = 'chart_#' }]");
    }

    void add_recipes() {
        add(recipes_, "id = 'reap_#', at = ['field_#'], gives = { crop_# = 1 }");
        add(recipes_, "id = 'mint_#', at = ['market_#'], takes = { crop_# = 2 }, gives = { coin_# = 1 }");
        add(recipes_,
            "id = 'buy_bow_#', at = ['market_#'], takes = { coin_< = 1 }, gives = { bow_# = 1 }, once = true");
        add(recipes_,
            "id = 'forge_#', at = ['forge_#'], takes = { bow_# = 1, blade_# = 1 }, gives = { key_# = 1 }, skill = "
            "'forging'");
        add(recipes_,
            "id = 'unchain_#', at = ['quay_#'], takes = { key_# = 1 }, unlocks = { flags = ['chart_#'] }, once = true");
        add(recipes_,
            "id = 'buy_prism_#', at = ['market_#'], takes = { coin_# = 2 }, gives = { prism_# = 1 }, once = true");
        add(recipes_,
            "id = 'light_#', at = ['shrine_#'], takes = { crop_# = 1 }, unlocks = { flags = ['lit_#'] }, once = true");
        add(recipes_, "id = 'scatter_#', takes = { crop_# = 1 }");
        add(recipes_, "id = 'toss_#', at = ['beach_#'], takes = { coin_# = 1 }");
        if (island_ % 4 == 2)
            add(recipes_, "id = 'sell_blade_#', at = ['market_#'], takes = { blade_# = 1 }, gives = { coin_# = 1 }");
        if (island_ % 4 == 0) add(recipes_, "id = 'blow_shell_#', requires = [{ has = 'shell_#' }], once = true");
    }

    int islands_;
    std::mt19937_64 random_;
    int island_ = 0;
    int earlier_ = 0;
    std::string items_, places_, routes_, recipes_, goals_, shrines_;
};

/// `text`, with `number` for each '#' and the one before it for each '<'.
inline std::string numbered(std::string_view text, int number) {
    std::string result;
    for (const char letter : text)
        result += letter == '#'   ? std::to_string(number)
                  : letter == '<' ? std::to_string(number - 1)
                                  : std::string(1, letter);
    return result;
}

/// Writes the rules of a factory with two raw materials, in which each tier takes three parts of the one below.
inline std::string crafting_world(int tiers) {
    std::string items = "item = [{ id = 'cog_0' }, { id = 'rod_0' },\n";
    std::string recipes = "recipe = [{ id = 'cast', gives = { cog_0 = 1 } }, { id = 'draw', gives = { rod_0 = 1 } },\n";
    for (int tier = 1; tier <= tiers; ++tier) {
        items += numbered("{ id = 'cog_#' }, { id = 'rod_#' },\n", tier);
        recipes += numbered(
            "{ id = 'cog_#', takes = { cog_< = 2, rod_< = 1 }, gives = { cog_# = 1 } },\n"
            "{ id = 'rod_#', takes = { cog_< = 1, rod_< = 2 }, gives = { rod_# = 1 } },\n",
            tier);
    }
    return "game = { id = 'factory', version = '1', win = 'win' }\n" + items + "]\n" + recipes + "]\n" +
           numbered("goal = [{ id = 'win', requires = [{ has = 'cog_#' }] }]\n", tiers);
}

/// Writes the rules of a tower of floors with five places each. The key to the next floor lies in a pit, from which a
/// rope or a hook leads out. Only on every fourth floor can the player jump in without either. If doors `shut`, every
/// fourth floor also has a lever that floods its pit.
inline std::string keys_and_doors_world(int floors, bool shut) {
    std::string items;
    std::string places = "{ id = 'hall_0' },\n";
    std::string routes;
    std::string recipes;
    for (int floor = 1; floor <= floors; ++floor) {
        const bool floods = shut && floor % 4 == 1;
        items += numbered("{ id = 'key_#' }, { id = 'rope_#' }, { id = 'hook_#' },\n", floor);
        places += numbered(
            "{ id = 'hall_#' }, { id = 'shed_#', items = { rope_# = 1 } }, { id = 'loft_#', items = { hook_# = 1 } },\n"
            "{ id = 'brink_#' }, { id = 'pit_#', items = { key_# = 1 } },\n",
            floor);
        const std::string gear = "{ any = [{ has = 'rope_#' }, { has = 'hook_#' }] }";
        routes += numbered(
            "{ from = 'hall_<', to = 'shed_#' }, { from = 'hall_<', to = 'loft_#' },\n"
            "{ from = 'hall_<', to = 'hall_#', requires = [{ has = 'key_#' }] },\n"
            "{ from = 'pit_#', to = 'hall_<', one_way = true, requires = [" +
                gear + "] },\n" + "{ from = 'hall_<', to = 'brink_#', requires = [" + (floor % 4 == 3 ? "" : gear) +
                "] },\n" + "{ from = 'brink_#', to = 'pit_#', one_way = true, requires = [" +
                (floods ? "{ not = { flag = 'wet_#' } }" : "") + "] },\n",
            floor);
        if (floods)
            recipes += numbered("{ id = 'flood_#', at = ['shed_#'], unlocks = { flags = ['wet_#'] } },\n", floor);
    }
    return "game = { id = 'tower', version = '1', win = 'win' }\nworld = { start = 'hall_0' }\n"
           "flag = [{ id = 'wet_*' }]\nitem = [\n" +
           items + "]\nplace = [\n" + places + "]\nroute = [\n" + routes + "]\nrecipe = [\n" + recipes + "]\n" +
           numbered("goal = [{ id = 'win', requires = [{ at = 'hall_#' }] }]\n", floors);
}

/// Writes the rules of a plaza with temples round it, to be robbed in any order. Taking an idol seals its temple but
/// for a chute, and crossing the bridge to it brings the bridge down, which leaves a path. Every fourth temple can also
/// be sealed from outside.
inline std::string sealing_world(int temples) {
    std::string items;
    std::string places = "{ id = 'plaza' },\n";
    std::string routes;
    std::string recipes;
    std::string goals;
    std::string idols;
    for (int temple = 1; temple <= temples; ++temple) {
        items += numbered("{ id = 'idol_#' },\n", temple);
        places +=
            numbered("{ id = 'path_#' }, { id = 'steps_#' }, { id = 'temple_#', items = { idol_# = 1 } },\n", temple);
        routes += numbered(
            "{ from = 'plaza', to = 'steps_#', one_way = true, requires = [{ not = { visited = 'steps_#' } }] },\n"
            "{ from = 'plaza', to = 'path_#' }, { from = 'path_#', to = 'steps_#' },\n"
            "{ from = 'steps_#', to = 'temple_#', requires = [{ not = { flag = 'sealed_#' } }] },\n"
            "{ from = 'temple_#', to = 'plaza', one_way = true },\n",
            temple);
        if (temple % 4 == 0)
            recipes += numbered("{ id = 'seal_#', at = ['steps_#'], unlocks = { flags = ['sealed_#'] } },\n", temple);
        goals += numbered("{ id = 'rob_#', requires = [{ has = 'idol_#' }], unlocks = { flags = ['sealed_#'] } },\n",
                          temple);
        idols += numbered("{ has = 'idol_#' }, ", temple);
    }
    return "game = { id = 'temples', version = '1', win = 'win' }\nworld = { start = 'plaza' }\n"
           "flag = [{ id = 'sealed_*' }]\nitem = [\n" +
           items + "]\nplace = [\n" + places + "]\nroute = [\n" + routes + "]\nrecipe = [\n" + recipes +
           "]\ngoal = [\n" + goals + "{ id = 'win', requires = [" + idols + "{ at = 'plaza' }] },\n]\n";
}

}  // namespace waymark::bench

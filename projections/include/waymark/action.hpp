#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/ids.hpp>
#include <waymark/packed.hpp>
#include <waymark/result.hpp>

namespace waymark {

/// The numbers are permanent.
enum class Verb {
    go,
    take,
    drop,
    install,
    uninstall,
    begin,
    cancel,
    use,
    earn,
    accrue,
    spend,
    drain,
    refund,
    buy,
    sell,
    generator,
    flag,
    learn,
    set,
    note,
    track,
    tick,
    reset,
    group,
    checkpoint,
    rewind,
    give,
    lose,
    store,
    rate,
    stat_rate,  ///< An action line spells it `rate` too, with `stat` in place of `currency`.
    balance,
};

/// The enumerator's name, which is the `do` of an action line.
[[nodiscard]] std::string_view name_of(Verb verb);

struct Price {
    std::string currency;
    Amount amount;
    bool operator==(const Price&) const = default;
};

/// Anything a player can do, as data: `{.verb = Verb::take, .id = "lamp"}`. A verb ignores the fields of others.
struct Action {
    Verb verb = Verb::earn;
    /// The currency, generator, flag, knowledge, value key, reset, place, item, recipe, stat or checkpoint.
    std::string id{};
    Amount amount{};                      ///< earn, accrue, spend, drain, refund, note, track, balance; a rate a second
    std::int64_t count = 1;               ///< buy, sell, take, drop, give, lose, use
    std::vector<Price> cost{};            ///< buy: the price of all `count` together; sell: the refund
    std::optional<std::int64_t> owned{};  ///< generator
    std::optional<bool> unlocked{};       ///< generator
    std::optional<bool> available{};      ///< generator
    bool on = true;                       ///< flag
    std::string json{};                   ///< set: any JSON text; "null" removes the value
    std::string via{};                    ///< go: a route's id
    /// World actions: skip the place, route, capacity and `requires` checks. A migrator's earnings: pass the `max`.
    bool force = false;
    std::optional<GameTime> time{};  ///< Left out: the save's clock.
    std::string why{};
    std::string path{};                   ///< set: a JSON Pointer to the part to replace
    std::vector<Action> actions{};        ///< group
    std::optional<Seq> seq{};             ///< rewind: an event, in place of a checkpoint
    std::string bytes{};                  ///< store
    Encoding encoding = Encoding::bytes;  ///< store
    /// With one, it is done once in a save. See `Save::redeem`.
    std::string receipt{};

    /// Reads one action line. Unknown keys are added to `warnings` if it is given.
    [[nodiscard]] static Result<Action> parse(std::string_view line, std::vector<Warning>* warnings = nullptr);
    /// The action line that `parse` reads back.
    [[nodiscard]] std::string to_json() const;

    bool operator==(const Action&) const = default;
};

}  // namespace waymark

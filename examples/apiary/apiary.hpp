#pragma once

#include <cstdint>
#include <string>
#include <waymark/waymark.hpp>

/// The rules of play of a small idle game. It keeps no state of its own: everything is in the save.
class Apiary {
public:
    /// Eight hours. A longer absence, or a clock that is wrong, pays no more.
    static constexpr waymark::GameTime longest_absence = waymark::GameTime{8} * 60 * 60 * 1000;

    /// The daily quest opens again after this much game time.
    static constexpr waymark::GameTime day = 3 * longest_absence;

    explicit Apiary(waymark::Save& save) : save_(save) {}

    [[nodiscard]] waymark::Amount honey_per_second() const;
    /// What one more of a generator adds to that.
    [[nodiscard]] waymark::Amount yield(const std::string& generator) const;
    [[nodiscard]] waymark::Amount price(const std::string& generator) const;
    [[nodiscard]] waymark::Amount swarms() const;

    waymark::Status frame(waymark::GameTime elapsed);
    waymark::Status gather();
    waymark::Status buy(const std::string& generator);
    /// Prestige.
    waymark::Status swarm();
    waymark::Status quick_save();
    waymark::Status quick_load();
    /// Pays for the time since the game was last played, given the wall clock in ms. Returns what it paid.
    waymark::Result<waymark::Amount> pay_for_absence(std::int64_t wall_clock);

private:
    waymark::Save& save_;
};

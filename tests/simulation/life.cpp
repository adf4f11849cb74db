#include "tests/simulation/life.hpp"

#include <algorithm>
#include <array>

#include "tests/simulation/agreement.hpp"
#include "tests/simulation/device.hpp"
#include "tests/simulation/kinds.hpp"

namespace waymark::test::simulation {
namespace {

constexpr std::size_t changes_in_update = 5;
/// So many steps are on one device.
constexpr std::size_t steps_in_turn = 16;

/// A table from which a life has dropped some kinds, so that those left meet more often.
template <class Function>
class Mix {
public:
    Mix(const std::vector<Chance<Function>>& kinds, Dice& dice) {
        for (const auto& kind : kinds) {
            if (choices_.empty() || !dice.one_in(4)) choices_.insert(choices_.end(), kind.weight, kind.happen);
        }
    }

    [[nodiscard]] Function* pick(Dice& dice) const { return dice.pick(choices_); }

private:
    std::vector<Function*> choices_;
};

class Script {
public:
    Script(std::uint64_t seed, const Parts& left_out) : seed_(seed), left_out_(left_out), dice_(seed) {}

    void write_versions(Life& life) {
        life.versions.push_back(Version::first(dice_));
        describe(life, life.versions.front());
        const Mix updates(update_kinds, dice_);
        for (std::size_t part = 0; part < changes_in_life; ++part) {
            if (part % changes_in_update == 0) ++life.versions.emplace_back(Version(life.versions.back())).number;
            if (left_out_[part]) continue;
            Dice dice = dice_of(part);
            Version& next = life.versions.back();
            const std::string change = updates.pick(dice)(dice, next);
            if (!change.empty()) life.tell("version " + std::to_string(next.number) + ": " + change);
        }
    }

    void play(Life& life) {
        const Mix actions(action_kinds, dice_);
        const Mix mishaps(mishap_kinds, dice_);
        const Mix handovers(handover_kinds, dice_);
        // Where a second passes between any two actions, no calls merge, and more can be promised.
        const GameTime least_pause = dice_.one_in(3) ? 1 : 1000;
        const bool has_folder = dice_.one_in(16) && WAYMARK_WITH_ROCKSDB;
        std::array devices{Device(life, "A", Store::file, seed_),
                           Device(life, "B", has_folder ? Store::folder : Store::file, ~seed_)};
        std::size_t turn = 0;
        for (life.step = 0; life.step < steps_in_life; ++life.step) {
            const bool changes_device = life.step > 0 && life.step % steps_in_turn == 0 && dice_.one_in(2);
            if (changes_device) turn = 1 - turn;
            life.clock += least_pause + dice_.pick<GameTime>({0, 15, 400});
            if (left_out_[changes_in_life + life.step]) continue;
            Dice dice = dice_of(changes_in_life + life.step);
            Device& device = devices.at(turn);
            if (changes_device || dice.one_in(8)) {
                (changes_device ? handovers : mishaps).pick(dice)(dice, device, devices.at(1 - turn));
            } else {
                device.perform(actions.pick(dice)(dice, device.play()));
                if (dice.one_in(4)) device.flush();
            }
        }
        for (Device& device : devices) {
            if (device.has_played() || &device == &devices.at(turn)) device.come_to_rest();
        }
        check_agreement(devices.at(turn), dice_);
    }

private:
    [[nodiscard]] Dice dice_of(std::size_t part) const { return Dice(~(seed_ * parts_of_life + part)); }

    static void describe(Life& life, const Version& first) {
        std::string lasting = "version 1: rewind = false on";
        for (const auto& [key, thing] : first.things) {
            if (thing.lasts && thing.role != Role::purse && thing.role != Role::gift) lasting += " " + key;
        }
        life.tell(lasting);
        for (const auto& [key, goal] : first.goals) {
            life.tell("version 1: " + key +
                      (first.things.at(key).present ? " is " : " is not there yet, and will be ") +
                      detail::to_json(first.entry_of(goal)) + (goal.reset.empty() ? "" : ", listed by " + goal.reset));
        }
    }

    std::uint64_t seed_;
    Parts left_out_;
    Dice dice_;
};

}  // namespace

void Life::breach(std::string_view promise, const std::string& detail) {
    if (std::ranges::count(breaches_, promise, &Breach::promise) > 0) return;
    breaches_.push_back({std::string(promise), story_});
    breaches_.back().story.push_back("BROKEN: " + detail);
}

Moment& Life::add_moment(const Moment* parent, const GameState& state) {
    Moment& moment = parent != nullptr ? moments_.emplace_back(*parent) : moments_.emplace_back(Moment{state});
    moment.state = state;
    moment.parent = parent;
    moment.action.reset();
    moment.target = nullptr;
    moment.step = step;
    return moment;
}

void Life::check(Moment& moment) {
    if (moment.action) actions_.emplace(moment.state.time(), &moment);
    for (const Promise promise : promises) promise(*this, moment);
}

const Moment* Life::action_at(GameTime time) const {
    const auto found = actions_.find(time);
    return found == actions_.end() ? nullptr : found->second;
}

Steps Life::played_by(GameTime time) const {
    const auto found = actions_.lower_bound(time);
    if (found == actions_.end()) return {};
    // A goal may complete as the clock moves on to an action.
    return (found->first == time ? found->second : found->second->parent)->played;
}

std::vector<Breach> live(std::uint64_t seed, const Parts& left_out) {
    Life life;
    try {
        Script script(seed, left_out);
        script.write_versions(life);
        script.play(life);
    } catch (const BetweenMoments&) {
        return life.breaches();
    } catch (const std::exception& thrown) {
        life.breach("nothing fails without a cause", thrown.what());
    }
    return life.breaches();
}

}  // namespace waymark::test::simulation

#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

/// Goals, resets and migration written straight from their description, with integers, strings and no index.
/// It shares no code with Waymark.
namespace waymark::test::naive {

using Ids = std::set<std::string>;

struct Need {
    std::string what;  ///< "balance", "earned", "spent", "flag", "goal" or "any"
    std::string id{};
    std::int64_t amount = 0;
    std::vector<Need> parts{};
};

struct Goal {
    std::string id;
    std::vector<Need> needs{};
    Ids flags{};
    bool keep = false;
    bool reopened_by_reset = false;
};

struct Player {
    std::map<std::pair<std::string, std::string>, std::int64_t> numbers;
    Ids flags;
    Ids goals;

    bool meets(const Need& need) {
        if (need.what == "any") return std::ranges::any_of(need.parts, [&](const Need& part) { return meets(part); });
        if (need.what == "flag") return flags.contains(need.id);
        if (need.what == "goal") return goals.contains(need.id);
        return numbers[{need.what, need.id}] >= need.amount;
    }

    const Goal* first_due(const std::vector<Goal>& rules) {
        for (const Goal& goal : rules) {
            if (!goals.contains(goal.id) && std::ranges::all_of(goal.needs, [&](const Need& n) { return meets(n); }))
                return &goal;
        }
        return nullptr;
    }

    /// Opens the reset's goals, and returns the flags that only they unlocked.
    Ids reopen(const std::vector<Goal>& rules) {
        Ids locked;
        for (const Goal& goal : rules) {
            if (goal.reopened_by_reset && goals.erase(goal.id) > 0) locked.insert(goal.flags.begin(), goal.flags.end());
        }
        for (const Goal& goal : rules) {
            if (goals.contains(goal.id))
                std::erase_if(locked, [&](const auto& flag) { return goal.flags.contains(flag); });
        }
        return locked;
    }
};

class Game {
public:
    Player now;

    void change(const std::string& currency, std::int64_t amount) {
        now.numbers[{"balance", currency}] += amount;
        now.numbers[{amount < 0 ? "spent" : "earned", currency}] += std::abs(amount);
        end_action();
    }

    void flag(const std::string& id, bool on) {
        record_flag(id, on);
        end_action();
    }

    void reset(const std::string& currency) {
        step_.is_reset = true;
        now.numbers[{"balance", currency}] = 0;
        for (const std::string& flag : now.reopen(rules_)) {
            if (now.flags.contains(flag)) record_flag(flag, false);
        }
        end_action();
    }

    void adopt(const std::vector<Goal>& rules) {
        rules_ = rules;
        const Ids verdict = replay();
        for (const Goal& goal : rules_) {
            if (!verdict.contains(goal.id)) {
                now.goals.erase(goal.id);
            } else if (!now.goals.contains(goal.id)) {
                complete(goal);
            } else {
                for (const std::string& flag : goal.flags) {
                    if (!last_flags_[goal.id].contains(flag)) unlock(flag);
                }
            }
            last_flags_[goal.id] = goal.flags;
        }
        end_action();
    }

private:
    /// What one action recorded: flags set or cleared and goals completed, in order.
    struct Step {
        bool is_reset = false;
        std::vector<std::pair<std::string, std::string>> facts;
        decltype(Player::numbers) numbers;
    };

    void record_flag(const std::string& id, bool on) {
        on ? void(now.flags.insert(id)) : void(now.flags.erase(id));
        step_.facts.emplace_back(on ? "set" : "cleared", id);
    }
    void unlock(const std::string& flag) {
        if (!now.flags.contains(flag)) record_flag(flag, true);
    }
    void complete(const Goal& goal) {
        now.goals.insert(goal.id);
        step_.facts.emplace_back("completed", goal.id);
        for (const std::string& flag : goal.flags) unlock(flag);
    }
    void end_action() {
        while (const Goal* goal = now.first_due(rules_)) complete(*goal);
        step_.numbers = now.numbers;
        history_.push_back(std::exchange(step_, {}));
    }

    [[nodiscard]] Ids replay() const {
        Player past;
        Ids recorded;
        const auto grant = [&](const Goal& goal) {
            if (past.goals.insert(goal.id).second) past.flags.insert(goal.flags.begin(), goal.flags.end());
        };
        const auto settle = [&] {
            while (const Goal* goal = past.first_due(rules_)) grant(*goal);
        };
        for (const Step& step : history_) {
            for (const std::string& flag : step.is_reset ? past.reopen(rules_) : Ids{}) {
                if (!recorded.contains(flag)) past.flags.erase(flag);
            }
            for (const auto& [fact, id] : step.facts) {
                for (Ids* flags : {&past.flags, &recorded}) {
                    if (fact == "set") flags->insert(id);
                    if (fact == "cleared") flags->erase(id);
                }
                const auto goal = std::ranges::find(rules_, id, &Goal::id);
                if (fact == "completed" && goal != rules_.end() && goal->keep) grant(*goal);
            }
            past.numbers = step.numbers;
            settle();
        }
        for (const Goal& goal : rules_) {
            if (goal.keep && now.goals.contains(goal.id)) grant(goal);
        }
        settle();
        return past.goals;
    }

    std::vector<Goal> rules_;
    std::map<std::string, Ids> last_flags_;
    Step step_;
    std::vector<Step> history_;
};

}  // namespace waymark::test::naive

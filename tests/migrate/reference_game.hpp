#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "projections/text/node.hpp"

/// Stats, conditions, resets, groups and rewinds written straight from the manual, with integers and strings. It reads
/// the rules and the actions as JSON, looks at every goal after every action, and shares no other code with Waymark.
namespace waymark::test::reference {

using detail::Node;
using Number = std::optional<std::int64_t>;

/// Numbers by what they are, whose they are, and the reset that they count from. A switch is 1 or absent.
using World = std::map<std::array<std::string, 3>, std::int64_t>;

inline bool is_merged(const Node& action) {
    const std::string& verb = action["do"].text;
    if (verb == "group") return std::ranges::all_of(action["actions"].children, is_merged);
    return verb == "accrue" || verb == "drain" || verb == "track" || verb == "tick";
}

class Game {
public:
    explicit Game(Node rules) : rules_(std::move(rules)) { check_goals(); }

    [[nodiscard]] Number get(const std::string& what, const std::string& id, const std::string& since = "") const {
        const auto found = world_.find({what, id, since});
        return found == world_.end() ? Number() : found->second;
    }

    /// `seq` is where the action ended in the real game. False if it is refused.
    bool perform(const Node& action, std::int64_t seq) {
        const World before = world_;
        const std::int64_t time = std::exchange(time_, std::max(time_, number(action["t"])));
        triggered_.clear();
        if (!act(action)) {
            world_ = before;
            time_ = time;
            return false;
        }
        for (const Node& goal : rules_["goal"].children) {
            if (triggered_.contains(goal["id"].text) && !get("goal", goal["id"].text)) complete(goal);
        }
        check_goals();
        remember(seq);
        if (action["do"].text == "checkpoint") checkpoints_[action["name"].text] = seq;
        return true;
    }
    void remember(std::int64_t seq) { moments_[seq] = world_; }

private:
    static std::int64_t number(const Node& node, std::int64_t otherwise = 0) {
        return node.text.empty() ? otherwise : std::stoll(node.text);
    }
    static bool matches(const std::string& id, const std::string& pattern) {
        return pattern.ends_with('*') ? id.starts_with(pattern.substr(0, pattern.size() - 1)) : id == pattern;
    }
    static bool lists(const Node& list, const std::string& id) {
        return std::ranges::any_of(list.children, [&](const Node& one) { return matches(id, one.text); });
    }
    [[nodiscard]] const Node& entry(const std::string& section, const std::string& id) const {
        static const Node none;
        const auto& all = rules_[section].children;
        const auto found = std::ranges::find_if(all, [&](const Node& one) { return matches(id, one["id"].text); });
        return found == all.end() ? none : *found;
    }

    [[nodiscard]] Number quantity(const Node& q) const {
        const std::string& since = q["since"].text;
        const std::string& measure = q["measure"].text;
        if (q.find("currency"))
            return get(measure.empty() ? "balance" : measure, q["currency"].text, since).value_or(0);
        if (q.find("generator"))
            return get(measure.empty() ? "owned" : measure, q["generator"].text, since).value_or(0);
        if (q.find("resets")) return get("resets", q["resets"].text, since).value_or(0);
        if (q.find("value")) return get("value", q["value"].text);
        if (q.find("of")) return std::ranges::count_if(q["of"].children, [&](const Node& c) { return holds(c); });
        if (measure == "time") return time_ - get("time", "", since).value_or(0);
        std::int64_t sum = 0;
        for (const Node& part : q["sum"].children) {
            if (!quantity(part)) return {};
            sum += *quantity(part);
        }
        const std::string what = q.find("flags") ? "flag" : "stat";
        const std::string& id = q[q.find("flags") ? "flags" : "stat"].text;
        if (!id.empty() && !id.ends_with('*') && entry("stat", id).find("combine")) return get("stat", id, since);
        for (const auto& [key, value] : world_)
            sum += key[0] == what && matches(key[1], id) && key[2] == since ? value : 0;
        return sum;
    }

    [[nodiscard]] bool within(Number level, const Node& bounds) const {
        return std::ranges::all_of(bounds.children, [&](const Node& bound) {
            const std::string& is = bound.key;
            if (is != "at_least" && is != "above" && is != "at_most" && is != "below" && is != "exactly") return true;
            const Number other = bound.children.empty() ? number(bound) : quantity(bound);
            if (!level || !other) return false;
            const std::int64_t by = *level - *other * number(bound["times"], 1);
            return is == "at_least"  ? by >= 0
                   : is == "above"   ? by > 0
                   : is == "at_most" ? by <= 0
                   : is == "below"   ? by < 0
                                     : by == 0;
        });
    }

    [[nodiscard]] bool all_hold(const Node& list) const {
        return std::ranges::all_of(list.children, [&](const Node& c) { return holds(c); });
    }

    [[nodiscard]] bool holds(const Node& c) const {
        if (c.find("not")) return !holds(c["not"]);
        if (c.find("all")) return all_hold(c["all"]);
        if (c.find("any")) return std::ranges::any_of(c["any"].children, [&](const Node& one) { return holds(one); });
        if (c.find("condition")) return all_hold(entry("condition", c["condition"].text)["requires"]);
        if (c.find("flag") || c.find("goal")) return get(c.children[0].key, c.children[0].text).has_value();
        return within(quantity(c), c);
    }

    /// Changes a total, and its count since each reset.
    void count(const std::string& what, const std::string& id, std::int64_t more, const std::string& combine = "") {
        std::vector<std::string> starts{""};
        for (const Node& reset : rules_["reset"].children) starts.push_back(reset["id"].text);
        for (const std::string& since : starts) {
            const Number old = get(what, id, since);
            std::int64_t& now = world_[{what, id, since}];
            now = combine.empty()             ? now + more
                  : !old || combine == "last" ? more
                  : combine == "max"          ? std::max(now, more)
                                              : std::min(now, more);
            if (what == "spent") now = std::max<std::int64_t>(now, 0);
        }
    }

    bool move(const std::string& currency, std::int64_t balance, const std::string& total, std::int64_t more) {
        const std::int64_t now = world_[{"balance", currency, ""}] += balance;
        count(total, currency, more);
        return now >= 0 || entry("currency", currency)["debt"].is_true();
    }

    void complete(const Node& goal) {
        world_[{"goal", goal["id"].text, ""}] = 1;
        for (const Node& flag : goal["unlocks"]["flags"].children) world_[{"flag", flag.text, ""}] = 1;
        for (const Node& gift : goal["gives"].children) move(gift.key, number(gift), "earned", number(gift));
    }

    void check_goals() {
        const auto is_due = [&](const Node& goal) {
            return !goal.find("on") && !get("goal", goal["id"].text) && all_hold(goal["requires"]);
        };
        const auto& goals = rules_["goal"].children;
        for (auto due = goals.begin(); (due = std::ranges::find_if(goals, is_due)) != goals.end();) complete(*due);
    }

    void clear(const Node& reset, std::set<std::string>& unlocked) {
        for (const Node& part : reset["includes"].children) clear(entry("reset", part.text), unlocked);
        for (const Node& goal : reset["goals"].children) {
            if (world_.erase({"goal", goal.text, ""}) == 0) continue;
            for (const Node& flag : entry("goal", goal.text)["unlocks"]["flags"].children) unlocked.insert(flag.text);
        }
        const std::map<std::string, std::string> list_for{{"balance", "currencies"},
                                                          {"owned", "generators"},
                                                          {"flag", "flags"},
                                                          {"stat", "stats"},
                                                          {"value", "values"}};
        std::erase_if(world_, [&](const auto& one) {
            const auto& [what, id, since] = one.first;
            return since == reset["id"].text ||
                   (since.empty() && list_for.contains(what) && lists(reset[list_for.at(what)], id));
        });
        world_[{"time", "", reset["id"].text}] = time_;
    }

    bool reset(const Node& rule) {
        if (!all_hold(rule["requires"])) return false;
        count("resets", rule["id"].text, 1);
        std::set<std::string> unlocked;
        clear(rule, unlocked);
        for (const Node& goal : rules_["goal"].children) {
            if (get("goal", goal["id"].text))
                std::erase_if(unlocked, [&](auto& flag) { return lists(goal["unlocks"]["flags"], flag); });
        }
        for (const std::string& flag : unlocked) world_.erase({"flag", flag, ""});
        return true;
    }

    bool rewind(const Node& action) {
        if (action.find("name") && !checkpoints_.contains(action["name"].text)) return false;
        World past = moments_.at(action.find("name") ? checkpoints_.at(action["name"].text) : number(action["seq"]));
        const auto survives = [&](const auto& one) {
            const auto& [what, id, since] = one.first;
            const bool is_money = what == "balance" || what == "earned" || what == "spent";
            return entry(is_money ? "currency" : what, id)["rewind"].text == "false";
        };
        for (const Node& goal : rules_["goal"].children) {
            for (const Node& flag : goal["unlocks"]["flags"].children) {
                if (goal.find("rewind") && get("goal", goal["id"].text) && get("flag", flag.text))
                    past[{"flag", flag.text, ""}] = 1;
            }
        }
        std::erase_if(past, survives);
        std::ranges::copy_if(world_, std::inserter(past, past.end()), survives);
        world_ = past;
        return true;
    }

    bool use(const Node& recipe) {
        bool possible = all_hold(recipe["requires"]);
        for (const Node& price : recipe["takes"].children)
            possible = move(price.key, -number(price), "spent", number(price)) && possible;
        for (const Node& gift : recipe["gives"].children) move(gift.key, number(gift), "earned", number(gift));
        for (const Node& flag : recipe["locks"]["flags"].children) world_.erase({"flag", flag.text, ""});
        return possible;
    }

    bool act(const Node& a) {
        const std::string& verb = a["do"].text;
        const std::string& id = a.children.size() > 1 ? a.children[1].text : verb;
        const std::int64_t size = number(a[a.find("count") ? "count" : "amount"], 1);
        for (const Node& goal : rules_["goal"].children) {
            const Node& on = goal["on"];
            const Node& subject = on[a.children.back().key == "do" ? "" : a.children[1].key];
            const bool has_subject = subject.text.empty() || matches(id, subject.text);
            if (on["do"].text == verb && !is_merged(a) && has_subject && within(size, on) &&
                !get("goal", goal["id"].text) && all_hold(goal["requires"]))
                triggered_.insert(goal["id"].text);
        }
        if (verb == "earn" || verb == "accrue") move(id, size, "earned", size);
        if (verb == "spend" || verb == "drain") return move(id, -size, "spent", size);
        if (verb == "refund") move(id, size, "spent", -size);
        if (verb == "note" || verb == "track") count("stat", id, size, entry("stat", id)["combine"].text);
        if (verb == "flag" || verb == "set") world_.erase({verb == "set" ? "value" : verb, id, ""});
        if (verb == "flag" && a["value"].is_true()) world_[{"flag", id, ""}] = 1;
        if (verb == "set" && !a["value"].text.empty()) world_[{"value", id, ""}] = number(a["value"]);
        if (verb == "buy") count("purchased", id, size);
        if (verb == "buy" || verb == "sell") return (world_[{"owned", id, ""}] += verb == "buy" ? size : -size) >= 0;
        for (std::int64_t left = size; verb == "use" && left > 0; --left) {
            if (!use(entry("recipe", id))) return false;
        }
        if (verb == "reset") return reset(entry("reset", id));
        if (verb == "rewind") return rewind(a);
        return std::ranges::all_of(a["actions"].children, [&](const Node& member) { return act(member); });
    }

    Node rules_;
    World world_;
    std::int64_t time_ = 0;
    std::set<std::string> triggered_;
    std::map<std::int64_t, World> moments_;
    std::map<std::string, std::int64_t> checkpoints_;
};

}  // namespace waymark::test::reference

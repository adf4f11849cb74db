#include "tests/simulation/agreement.hpp"

#include <algorithm>

#include "store/debugger/why.hpp"
#include "store/recovery/recovery.hpp"
#include "store/replay/page.hpp"
#include "tests/simulation/page_reader.hpp"
#include "tests/store/log/support/player.hpp"

namespace waymark::test::simulation {
namespace {

using detail::or_throw;
using detail::State;

bool is_had(const GameState& state, const Thing& thing) {
    return thing.kind == Kind::goal ? state.completed(thing.id) : state.flag(thing.id);
}

bool all_are_met(const Node& requirements) {
    return std::ranges::all_of(requirements.children, [](const Node& line) { return line["met"].is_true(); });
}

class Agreement {
public:
    Agreement(Device& device, Dice& dice)
        : life_(device.life), device_(device), dice_(dice), history_(device.history()), end_(device.last_moment()) {
        for (const Moment* moment = &end_; moment != nullptr; moment = moment->target ? moment->target : moment->parent)
            surviving_.insert(moment);
    }

    void check() {
        life_.expect(digest_of(detail::check_history(*history_).state) == end_.state.digest(),
                     "a replay gives the state that play had", [] { return "the last digest differs"; });
        const Moment& from = end_.any_earlier(dice_);
        const Moment* to = dice_.one_in(3) ? &end_.any_earlier(dice_) : &end_;
        if (to->state.seq() <= from.state.seq()) to = &end_;
        const auto first = state_of(from);
        const auto last = state_of(*to);
        if (!first || !last || first->seq == last->seq) return;

        device_.tell("makes the page of events " + std::to_string(first->seq + 1) + " to " + std::to_string(last->seq));
        const auto made = replay::make_page(*history_, first->seq + 1, *last, UINT32_MAX);
        life_.expect(made.ok(), "the replay page can be made", [&] { return made.error().message; });
        if (made) page_.emplace(made->html);
        if (page_) check_page(from);
        for (int left = 2; left > 0; --left) check_why(from, *first, any_thing(from), true);
        if (to != &end_) return;
        for (int left = 3; left > 0; --left) check_why(end_, *last, any_thing(end_), false);
    }

private:
    /// Under a history limit, closing may have trimmed the save since its last moment.
    [[nodiscard]] bool has_gap() const { return end_.has_gap || history_->missing() > 0; }

    /// Nothing if it lies in a gap.
    std::optional<State> state_of(const Moment& moment) {
        auto state = history_->state_at(moment.state.seq());
        if (!state && has_gap() && state.error().code == ErrorCode::not_found) return std::nullopt;
        life_.expect(digest_of(or_throw(state)) == moment.state.digest(), "a replay gives the state that play had",
                     [&] { return "the digest differs at event " + std::to_string(moment.state.seq()); });
        return std::move(*state);
    }

    static bool is_compared(const Thing& thing) {
        const bool is_plain = thing.kind == Kind::goal || thing.kind == Kind::flag || thing.kind == Kind::currency;
        return is_plain && thing.present && !thing.key.ends_with('*');
    }

    const Thing& any_thing(const Moment& moment) {
        const Role role = dice_.pick<Role>({Role::goal, Role::goal, Role::unlock, Role::content});
        std::vector<const Thing*> found;
        for (const auto& [key, thing] : moment.version->things) {
            if (thing.role == role && is_compared(thing)) found.push_back(&thing);
        }
        return found.empty() ? moment.version->things.at("c0") : *dice_.pick(found);
    }

    void check_page(const Moment& from) {
        for (const auto& [key, thing] : from.version->things) {
            if (!is_compared(thing)) continue;
            const bool agrees = thing.kind == Kind::currency
                                    ? page_->balance(thing.id) == from.state.balance(thing.id).to_string()
                                    : page_->status(thing.kind, thing.id)["has"].is_true() == is_had(from.state, thing);
            life_.expect(agrees, "the page shows the state",
                         [&name = key] { return "it starts with another " + name; });
        }
        for (const Moment* moment = &end_; moment != &from; moment = moment->parent) {
            // The rewind itself may lie in a gap.
            if (moment->action && moment->action->verb == Verb::earn && !has_gap()) check_marking(*moment);
        }
    }

    void check_marking(const Moment& earning) {
        const std::string& key = earning.action->id;
        const bool lasts = end_.version->things.at(key).lasts;
        const auto switched = [&](const Version& version) { return version.things.at(key).lasts != lasts; };
        if (earning.parent->has_rates()) return;
        // Its own event comes before any that it completes, and after the record of a suspension.
        const auto row = page_->undone().find(earning.parent->state.seq() + 1);
        if (row == page_->undone().end() || earning.suspended || std::ranges::any_of(life_.versions, switched)) return;
        life_.expect(
            row->second == (!lasts && !surviving_.contains(&earning)), "the page marks what a rewind undid",
            [&] { return "event " + std::to_string(row->first) + (row->second ? " is marked" : " is not marked"); });
    }

    void check_why(const Moment& moment, const State& state, const Thing& thing, bool starts_page) {
        const auto report = detail::why(*history_, state, std::string(name_of(thing.kind)) + ":" + thing.id);
        life_.expect(report.ok(), "`why` answers", [&] { return report.error().message; });
        if (!report) return;
        const Node& account = report->json["things"].children.at(0);
        const auto answer = [&] {
            std::string text = "why " + thing.id + " at event " + std::to_string(state.seq) + " says:";
            for (const std::string& line : report->lines) text += "\n    " + line;
            return text;
        };
        if (thing.kind == Kind::currency) {
            life_.expect(account["balance"].text == moment.state.balance(thing.id).to_string(), "`why` shows the state",
                         answer);
            return;
        }
        const bool has = is_had(moment.state, thing);
        life_.expect(account["attained"].is_true() == has, "`why` shows the state", answer);
        if (!has) {
            if (thing.kind == Kind::goal)
                life_.expect(gives_cause(account, moment, thing), "`why` gives a cause", answer);
            return;
        }
        if (!page_ || account.find("gained") == nullptr) return;
        const Node& gained = account["gained"]["seq"];
        if (starts_page) {
            const Node& shown = page_->status(thing.kind, thing.id)["gained"];
            // The page names the gap, and `why` the event in it that trimming has noted.
            const bool is_noted = account["gained"]["cause"].text == "gap" && thing.kind == Kind::goal;
            life_.expect(is_noted || shown.text == gained.text, "`why` and the page name the same event",
                         [&] { return "the page names event " + shown.text + ", and " + answer(); });
        } else if (const auto row = page_->undone().find(number_in(gained)); row != page_->undone().end()) {
            life_.expect(!row->second, "what gave a thing that the player has is not marked as undone", answer);
        }
    }

    /// Whether an open goal has something unmet, now and at its closest, or else another reason to be open.
    [[nodiscard]] bool gives_cause(const Node& account, const Moment& moment, const Thing& goal) const {
        if (moment.has_gap || has_gap()) return true;
        if (!moment.version->goals.at(goal.key).on.is(Node::Type::null)) return true;
        // Play that a later rewind brings back is not marked, so then the answer must name the rewind that left it.
        const Node& lost = account["lost"];
        const Seq left_at = &moment != &end_ && lost["cause"].text == "rewind" ? number_in(lost["seq"]) : 0;
        return std::ranges::all_of(account["ways"].children, [&](const Node& way) {
            const Node& closest = way["closest"];
            if (way.find("obstacle") != nullptr) return true;
            if (all_are_met(way["requirements"])) return false;
            if (way.find("taken_back") != nullptr) return true;
            return closest.is(Node::Type::null) || closest["abandoned"].is_true() ||
                   number_in(closest["seq"]) < left_at || !all_are_met(closest["requirements"]);
        });
    }

    Life& life_;
    Device& device_;
    Dice& dice_;
    std::unique_ptr<detail::StoredHistory> history_;
    const Moment& end_;
    /// The moments that no rewind has abandoned.
    std::set<const Moment*> surviving_;
    std::optional<PageReader> page_;
};

}  // namespace

void check_agreement(Device& device, Dice& dice) { Agreement(device, dice).check(); }

}  // namespace waymark::test::simulation

#include <algorithm>
#include <array>
#include <waymark/journey.hpp>

#include "projections/journey/hints/json.hpp"
#include "projections/journey/hints/plan_tracker.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

namespace {

using namespace detail;
using namespace detail::journey;

/// Words the hint for one moment.
class HintWriter {
public:
    HintWriter(PlanTracker& tracker, const State& state, Values values, Budget& budget)
        : tracker_(tracker),
          game_(tracker.problem.game),
          rules_(*state.rules),
          state_(state),
          values_(std::move(values)),
          budget_(budget) {}

    Hint write() {
        if (game_.win != zero_var && values_[game_.win] != 0)
            return {.status = HintStatus::done, .text = "The game is won."};
        hint_.chapter = first_open_chapter();
        const auto begun = std::ranges::find_if(
            rules_.recipes, [&](const RecipeRule& recipe) { return state_.working[recipe.self.ordinal] != 0; });
        if (begun != rules_.recipes.end()) {
            describe_recipe(*begun);
        } else if (game_.win == zero_var) {
            hint_.text = "The game has no ending to head for.";
        } else if (const auto winnable = tracker_.follow(values_, budget_); !winnable) {
            hint_.text = "No way on could be found in time.";
        } else if (*winnable) {
            describe_plan(tracker_.ahead());
        } else {
            hint_.status = HintStatus::stuck;
            hint_.text = "The game can no longer be won from here.";
        }
        return std::move(hint_);
    }

private:
    [[nodiscard]] std::string first_open_chapter() const {
        if (!rules_.chapters) return {};
        const auto open =
            std::ranges::find_if(*rules_.chapters, [&](const Ref& goal) { return state_.goals[goal.ordinal] == 0; });
        return open == rules_.chapters->end() ? std::string() : open->id;
    }

    [[nodiscard]] bool is_new(Ordinal skill) const { return skill != no_ordinal && state_.knowledge[skill] == 0; }

    void teach(Ordinal ordinal) {
        Skill skill = skill_in(state_, ordinal);
        hint_.text += " New to you: " + with_full_stop(skill.name);
        hint_.teach = std::move(skill.id);
        hint_.steps = std::move(skill.steps);
    }

    void describe_recipe(const RecipeRule& recipe) {
        const auto is_it = [&](const Move& move) {
            return move.verb == Verb::use && move.subject == &recipe - rules_.recipes.data();
        };
        const auto works = [&](const Move& move) { return is_it(move) && game_.offers_and_allows(values_, move); };
        const auto move = std::ranges::find_if(game_.moves, works);
        const bool can_finish = move != game_.moves.end();
        if (can_finish && game_.win != zero_var) {
            Values after = values_;
            game_.make(after, *move);
            hint_.fatal = tracker_.can_win(after, budget_) == false && tracker_.can_win(values_, budget_) != false;
        }
        hint_.status = HintStatus::working;
        hint_.topic = HintTopic::recipe;
        if (!rules_.places.empty()) hint_.place = rules_.places[values_[place_var]].self.id;
        hint_.subject = {.verb = Verb::use, .id = recipe.self.id};
        hint_.next = {.verb = can_finish && !hint_.fatal ? Verb::use : Verb::cancel, .id = recipe.self.id};
        const std::string task = sentence(phrase_for(game_, *std::ranges::find_if(game_.moves, is_it)));
        hint_.text = hint_.fatal  ? "Warning: the game cannot be won if you finish this: " + task
                     : can_finish ? "Finish what you began: " + task
                                  : "You cannot finish this just now: " + task;
        if (is_new(recipe.skill.ordinal)) teach(recipe.skill.ordinal);
    }

    void describe_plan(std::span<const MoveId> ahead) {
        const GoalRule& chapter = rules_.goals[tracker_.next_chapter()];
        const auto is_idle = [&](const Move& move) {
            return move.is_assumption() && is_so(game_.variables[move.subject], state_);
        };
        for (; ahead.size() > 1 && is_idle(game_.moves[ahead.front()]); ahead = ahead.subspan(1))
            game_.make(values_, game_.moves[ahead.front()]);
        const Move& first = game_.moves[ahead.front()];
        hint_.status = HintStatus::starting;
        hint_.chapter = chapter.self.id;
        hint_.next = action_for(game_, first, values_, state_);
        for (; !ahead.empty(); ahead = ahead.subspan(1)) {
            const Move& move = game_.moves[ahead.front()];
            const bool explores =
                move.verb == Verb::go && state_.visited[rules_.places[move.subject].self.ordinal] == 0;
            if (explores || is_new(move.skill)) return describe_unknown(ahead, explores);
            game_.make(values_, move);
        }
        hint_.topic = first.is_assumption() ? HintTopic::need : HintTopic::chapter;
        hint_.text = "Your goal: " + with_full_stop(chapter.shown_name());
        if (!first.is_assumption()) return;
        hint_.subject = hint_.next;
        hint_.text += " " + sentence(phrase_for(game_, first));
    }

    /// `values_` is the moment before the first of `ahead`.
    void describe_unknown(std::span<const MoveId> ahead, bool explores) {
        const Move& move = game_.moves[ahead.front()];
        hint_.topic = explores ? HintTopic::place : HintTopic::skill;
        hint_.subject = action_for(game_, move, values_, state_);
        hint_.text = sentence(phrase_for(game_, move));
        if (!rules_.places.empty()) {
            const PlaceRule& place = rules_.places[move.verb == Verb::go ? move.subject : values_[place_var]];
            hint_.place = place.self.id;
            if (move.verb != Verb::go) hint_.text = "At " + place.shown_name() + ": " + hint_.text;
        }
        if (move.verb == Verb::go) name_key(move);
        if (is_new(move.skill)) return teach(move.skill);
        for (const MoveId id : ahead.subspan(1)) {
            const Move& on_arrival = game_.moves[id];
            if (is_new(on_arrival.skill)) {
                hint_.text += " There: " + sentence(phrase_for(game_, on_arrival));
                return teach(on_arrival.skill);
            }
            if (on_arrival.verb == Verb::go) return;
        }
    }

    void name_key(const Move& travel) {
        std::vector<std::string> keys;
        travel.predicate.each_threshold([&](const Predicate& leaf) {
            const std::int32_t item = game_.variables[leaf.var].item;
            if (item < 0 || !travel.predicate.is_monotone() || !leaf.holds(values_) ||
                std::ranges::count(keys, rules_.items[item].shown_name()) > 0)
                return;
            keys.push_back(rules_.items[item].shown_name());
        });
        if (!keys.empty()) hint_.text += " The way there takes " + listed(keys) + ".";
    }

    PlanTracker& tracker_;
    const Model& game_;
    const BoundRules& rules_;
    const State& state_;
    Values values_;
    Budget& budget_;
    Hint hint_;
};

Node id_or_null(const std::string& id) { return id.empty() ? Node() : Node(id); }

}  // namespace

std::string_view name_of(HintStatus status) {
    constexpr std::array<std::string_view, 5> names{"starting", "working", "stuck", "done", "unknown"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(HintTopic topic) {
    constexpr std::array<std::string_view, 6> names{"none", "skill", "place", "chapter", "recipe", "need"};
    return names.at(static_cast<std::size_t>(topic));
}

std::string Hint::to_json() const {
    return detail::to_json(Node::object({{"status", name_of(status)},
                                         {"topic", name_of(topic)},
                                         {"chapter", id_or_null(chapter)},
                                         {"text", text},
                                         {"place", id_or_null(place)},
                                         {"teach", id_or_null(teach)},
                                         {"steps", Node::array(steps)},
                                         {"subject", subject ? node_of(*subject) : Node()},
                                         {"next", next ? node_of(*next) : Node()},
                                         {"fatal", fatal},
                                         {"last_winnable", last_winnable ? Node(*last_winnable) : Node()}}));
}

Guide::Guide(SearchBudget budget) : budget_(std::move(budget)) {}
Guide::Guide(Guide&&) noexcept = default;
Guide& Guide::operator=(Guide&&) noexcept = default;
Guide::~Guide() = default;

Hint Guide::hint(const GameState& state) {
    const State& now = inside(state);
    if (!now.rules) return {.text = "The game has not begun."};
    std::optional<Values> values = tracker_ ? tracker_->problem.game.read(now) : std::nullopt;
    if (!values) {
        tracker_ = std::make_unique<PlanTracker>(now);
        values = tracker_->problem.values;
    }
    Budget budget(budget_);
    return HintWriter(*tracker_, now, std::move(*values), budget).write();
}

}  // namespace waymark

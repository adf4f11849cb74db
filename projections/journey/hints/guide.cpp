#include <algorithm>
#include <waymark/journey.hpp>

#include "projections/journey/hints/obstacle.hpp"
#include "projections/journey/hints/plan_tracker.hpp"
#include "projections/journey/hints/steps.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

namespace {

using namespace detail;
using namespace detail::journey;

using Steps = std::span<const PlanStep>;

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

    /// Teaches the skill of a step, which is made at `values`.
    void teach(PlanStep step, const Values& values) {
        Skill skill = skill_in(state_, move_of(step).skill);
        hint_.text += " New to you: " + with_full_stop(skill.name);
        hint_.teach = std::move(skill.id);
        hint_.details = skill_steps(game_, state_, step, values);
        hint_.steps = texts_of(hint_.details);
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
        const auto id = static_cast<MoveId>(std::ranges::find_if(game_.moves, is_it) - game_.moves.begin());
        const std::string task = sentence(phrase_for(game_, {id}));
        hint_.text = hint_.fatal  ? "Warning: the game cannot be won if you finish this: " + task
                     : can_finish ? "Finish what you began: " + task
                                  : "You cannot finish this just now: " + task;
        hint_.tiers = {"You have begun this: " + task,
                       hint_.fatal  ? "The game cannot be won if you finish it."
                       : can_finish ? "Nothing stands in the way."
                                    : "You cannot finish it just now.",
                       hint_.next->verb == Verb::use ? "Finish it." : "Give it up."};
        if (is_new(recipe.skill.ordinal)) teach({id}, values_);
    }

    [[nodiscard]] const Move& move_of(PlanStep step) const { return game_.moves[step.move]; }

    [[nodiscard]] Values after(Steps steps) const { return game_.after(values_, {steps.begin(), steps.end()}); }

    [[nodiscard]] bool explores(const Move& move) const {
        return move.verb == Verb::go && state_.visited[rules_.places[move.subject].self.ordinal] == 0;
    }

    /// Whether a move leads to where the player is now.
    [[nodiscard]] bool comes_back(const Move& move) const {
        return move.verb == Verb::go && move.subject == values_[place_var];
    }

    /// "At Forge: Make a key."
    [[nodiscard]] std::string instruction(PlanStep step, const Values& values) const {
        const Move& move = move_of(step);
        std::string text = comes_back(move) ? with_full_stop("Go back to " + rules_.places[move.subject].shown_name())
                                            : sentence(phrase_for(game_, step));
        if (rules_.places.empty() || move.is_assumption() || (move.verb == Verb::go && !comes_back(move))) return text;
        return "At " + rules_.places[values[place_var]].shown_name() + ": " + text;
    }

    void describe_plan(Steps ahead) {
        chapter_ = tracker_.next_chapter(values_);
        const GoalRule& chapter = rules_.goals[chapter_];
        const auto is_idle = [&](const Move& move) {
            return move.is_assumption() && is_so(game_.variables[move.subject], state_);
        };
        for (; ahead.size() > 1 && is_idle(move_of(ahead.front())); ahead = ahead.subspan(1))
            game_.make(values_, ahead.front());
        hint_.status = HintStatus::starting;
        hint_.chapter = chapter.self.id;
        hint_.next = action_for(game_, ahead.front(), values_, state_);
        hint_.tiers = {"Your goal: " + with_full_stop(chapter.shown_name()), "", ""};
        const auto unknown = std::ranges::find_if(
            ahead, [&](PlanStep step) { return explores(move_of(step)) || is_new(move_of(step).skill); });
        if (unknown == ahead.end()) return describe_chapter(ahead);
        describe_unknown(ahead, static_cast<std::size_t>(unknown - ahead.begin()));
    }

    void describe_chapter(Steps ahead) {
        const Goal& goal = game_.goals[chapter_];
        std::size_t last = 0;
        for (Values values = after(ahead.first(1)); last + 1 < ahead.size() && values[goal.var] == 0;)
            game_.make(values, ahead[++last]);
        const Obstacle obstacle = find_obstacle(tracker_.problem, values_, ahead.first(last + 1), goal.predicate);
        hint_.needs = obstacle.needs;
        hint_.tiers[1] =
            obstacle.empty() ? "You know the way there." : in_words(obstacle, "It takes ", "Still to do: ");
        name_first_step(ahead.first(last + 1));

        const bool is_assumed = move_of(ahead.front()).is_assumption();
        hint_.topic = is_assumed ? HintTopic::need : HintTopic::chapter;
        hint_.text = hint_.tiers[0];
        if (!is_assumed) return;
        hint_.subject = hint_.next;
        hint_.text += " " + sentence(phrase_for(game_, ahead.front()));
    }

    /// The step at `index` is the first that is new to the player.
    void describe_unknown(Steps ahead, std::size_t index) {
        const Move& move = move_of(ahead[index]);
        const Values then = after(ahead.first(index));
        hint_.topic = explores(move) ? HintTopic::place : HintTopic::skill;
        hint_.subject = action_for(game_, ahead[index], then, state_);
        hint_.text = instruction(ahead[index], then);
        if (!rules_.places.empty())
            hint_.place =
                rules_.places[move.verb == Verb::go && !comes_back(move) ? move.subject : then[place_var]].self.id;

        const Obstacle obstacle = obstacle_before(ahead, index);
        const bool travels = move.verb == Verb::go;
        std::string in_the_way = travels ? in_words(obstacle, "The way there takes ", "The way is shut. To open it: ")
                                         : in_words(obstacle, "It takes ", "Before that: ");
        const bool is_too_soon = travels && obstacle.needs.empty() && strands(ahead[index]);
        if (is_too_soon) in_the_way += in_the_way.empty() ? "You are not ready for it." : " You are not ready for it.";
        hint_.needs = obstacle.needs;
        name_first_step(ahead.first(index + 1));
        const bool is_next =
            std::ranges::all_of(ahead.first(index), [&](PlanStep step) { return move_of(step).verb == Verb::go; });
        hint_.tiers[1] = hint_.text + " " +
                         (!in_the_way.empty() ? in_the_way
                          : is_next           ? "Nothing stands in the way."
                                              : "There is something to do first.");
        if (travels && !in_the_way.empty()) hint_.text += " " + in_the_way;
        if (index > 0 && move_of(ahead.front()).verb != Verb::go && !move_of(ahead.front()).is_assumption()) {
            // The player is standing beside the next thing to do.
            hint_.text = sentence(first_phrase_) + " Later: " + hint_.text;
        } else if (is_too_soon || (travels && !obstacle.needs.empty() && !mentions_first(obstacle))) {
            hint_.text += " First: " + sentence(first_phrase_);
        }

        if (is_new(move.skill)) return teach(ahead[index], then);
        for (std::size_t at = index + 1; at < ahead.size(); ++at) {
            const PlanStep on_arrival = ahead[at];
            if (is_new(move_of(on_arrival).skill)) {
                hint_.text += " There: " + sentence(phrase_for(game_, on_arrival));
                return teach(on_arrival, after(ahead.first(at)));
            }
            if (move_of(on_arrival).verb == Verb::go) return;
        }
    }

    /// Whether the player would plainly be lost if they went there with what they have now.
    [[nodiscard]] bool strands(PlanStep travel) {
        Values there = values_;
        game_.make(there, travel);
        return tracker_.is_dead_end(there);
    }

    /// That of the step at `index`; or, if it is open, of the last door that is still shut on the walk up to it.
    [[nodiscard]] Obstacle obstacle_before(Steps ahead, std::size_t index) const {
        const auto of_step = [&](std::size_t at) {
            return find_obstacle(tracker_.problem, values_, ahead.first(at), move_of(ahead[at]).precondition());
        };
        Obstacle own = of_step(index);
        for (std::size_t at = index; own.needs.empty() && at-- > 0 && move_of(ahead[at]).verb == Verb::go;) {
            if (!move_of(ahead[at]).predicate.holds(values_)) return of_step(at);
        }
        return own;
    }

    /// Fills the last tier with the first of `steps` that gets something, or else with the last.
    void name_first_step(Steps steps) {
        std::size_t index = 0;
        while (index + 1 < steps.size() && move_of(steps[index]).verb == Verb::go) ++index;
        const Values then = after(steps.first(index));
        first_phrase_ = phrase_for(game_, steps[index]);
        hint_.first = action_for(game_, steps[index], then, state_);
        hint_.tiers[2] = instruction(steps[index], then);
    }

    [[nodiscard]] bool mentions_first(const Obstacle& obstacle) const {
        return std::ranges::count(obstacle.deeds, first_phrase_) > 0;
    }

    static std::string in_words(const Obstacle& obstacle, const std::string& takes, const std::string& to_do) {
        std::string text = obstacle.items.empty() ? "" : with_full_stop(takes + listed(obstacle.items));
        if (obstacle.deeds.empty()) return text;
        return text + (text.empty() ? "" : " ") + with_full_stop(to_do + listed(obstacle.deeds));
    }

    PlanTracker& tracker_;
    const Model& game_;
    const BoundRules& rules_;
    const State& state_;
    Values values_;
    Budget& budget_;
    Hint hint_;
    std::size_t chapter_ = 0;
    std::string first_phrase_;
};

}  // namespace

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

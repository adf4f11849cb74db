#include <algorithm>
#include <array>
#include <waymark/journey.hpp>

#include "projections/journey/hints/itinerary.hpp"
#include "projections/journey/hints/json.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

namespace {

using namespace detail;
using namespace detail::journey;

/// Words the hint for one moment.
class Advisor {
public:
    Advisor(Itinerary& itinerary, const State& state, Cells cells, Effort& effort)
        : itinerary_(itinerary),
          game_(itinerary.outset.game),
          rules_(*state.rules),
          state_(state),
          cells_(std::move(cells)),
          effort_(effort) {}

    Hint advise() {
        if (game_.win != zero_cell && cells_[game_.win] != 0)
            return {.status = HintStatus::done, .text = "The game is won."};
        hint_.chapter = first_open_chapter();
        const auto begun = std::ranges::find_if(
            rules_.recipes, [&](const RecipeRule& recipe) { return state_.working[recipe.self.ordinal] != 0; });
        if (begun != rules_.recipes.end()) {
            speak_of_recipe(*begun);
        } else if (game_.win == zero_cell) {
            hint_.text = "The game has no ending to head for.";
        } else if (const auto winnable = itinerary_.follow(cells_, effort_); !winnable) {
            hint_.text = "No way on could be found in time.";
        } else if (*winnable) {
            speak_of_plan(itinerary_.ahead());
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
        hint_.text += " New to you: " + stopped(skill.name);
        hint_.teach = std::move(skill.id);
        hint_.steps = std::move(skill.steps);
    }

    void speak_of_recipe(const RecipeRule& recipe) {
        const auto is_it = [&](const Move& move) {
            return move.verb == Verb::use && move.subject == &recipe - rules_.recipes.data();
        };
        const auto works = [&](const Move& move) { return is_it(move) && game_.offers_and_allows(cells_, move); };
        const auto move = std::ranges::find_if(game_.moves, works);
        const bool can_finish = move != game_.moves.end();
        if (can_finish && game_.win != zero_cell) {
            Cells after = cells_;
            game_.make(after, *move);
            hint_.fatal = itinerary_.can_win(after, effort_) == false && itinerary_.can_win(cells_, effort_) != false;
        }
        hint_.status = HintStatus::working;
        hint_.topic = HintTopic::recipe;
        if (!rules_.places.empty()) hint_.place = rules_.places[cells_[place_cell]].self.id;
        hint_.subject = {.verb = Verb::use, .id = recipe.self.id};
        hint_.next = {.verb = can_finish && !hint_.fatal ? Verb::use : Verb::cancel, .id = recipe.self.id};
        const std::string task = sentence(phrase_for(game_, *std::ranges::find_if(game_.moves, is_it)));
        hint_.text = hint_.fatal  ? "Warning: the game cannot be won if you finish this: " + task
                     : can_finish ? "Finish what you began: " + task
                                  : "You cannot finish this just now: " + task;
        if (is_new(recipe.skill.ordinal)) teach(recipe.skill.ordinal);
    }

    void speak_of_plan(std::span<const MoveId> ahead) {
        const GoalRule& chapter = rules_.goals[itinerary_.next_chapter()];
        const Move& first = game_.moves[ahead.front()];
        hint_.status = HintStatus::starting;
        hint_.chapter = chapter.self.id;
        hint_.next = action_for(game_, first, cells_, state_);
        for (; !ahead.empty(); ahead = ahead.subspan(1)) {
            const Move& move = game_.moves[ahead.front()];
            const bool explores =
                move.verb == Verb::go && state_.visited[rules_.places[move.subject].self.ordinal] == 0;
            if (explores || is_new(move.skill)) return speak_of_news(ahead, explores);
            game_.make(cells_, move);
        }
        hint_.topic = first.is_assumption() ? HintTopic::need : HintTopic::chapter;
        hint_.text = "Your goal: " + stopped(chapter.shown_name());
        if (!first.is_assumption()) return;
        hint_.subject = hint_.next;
        hint_.text += " " + sentence(phrase_for(game_, first));
    }

    /// `cells_` is the moment before the first of `ahead`.
    void speak_of_news(std::span<const MoveId> ahead, bool explores) {
        const Move& move = game_.moves[ahead.front()];
        hint_.topic = explores ? HintTopic::place : HintTopic::skill;
        hint_.subject = action_for(game_, move, cells_, state_);
        hint_.text = sentence(phrase_for(game_, move));
        if (!rules_.places.empty()) {
            const PlaceRule& place = rules_.places[move.verb == Verb::go ? move.subject : cells_[place_cell]];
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

    void name_key(const Move& way) {
        std::vector<std::string> keys;
        way.test.each_threshold([&](const Test& leaf) {
            const std::int32_t item = game_.meanings[leaf.cell].item;
            if (item < 0 || !leaf.holds(cells_) || std::ranges::count(keys, rules_.items[item].shown_name()) > 0)
                return;
            keys.push_back(rules_.items[item].shown_name());
        });
        if (!keys.empty()) hint_.text += " The way there takes " + listed(keys) + ".";
    }

    Itinerary& itinerary_;
    const Model& game_;
    const BoundRules& rules_;
    const State& state_;
    Cells cells_;
    Effort& effort_;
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
    std::optional<Cells> cells = itinerary_ ? itinerary_->outset.game.read(now) : std::nullopt;
    if (!cells) {
        itinerary_ = std::make_unique<Itinerary>(now);
        cells = itinerary_->outset.cells;
    }
    Effort effort(budget_);
    return Advisor(*itinerary_, now, std::move(*cells), effort).advise();
}

}  // namespace waymark

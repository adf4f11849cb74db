#include "projections/journey/hints/obstacle.hpp"

#include <algorithm>

#include "projections/journey/model/words.hpp"

namespace waymark::detail::journey {
namespace {

void add_once(std::vector<std::string>& words, std::string word) {
    if (!word.empty() && std::ranges::count(words, word) == 0) words.push_back(std::move(word));
}

class ObstacleFinder {
public:
    ObstacleFinder(const Problem& problem, const Values& now, std::span<const PlanStep> steps)
        : problem_(problem), game_(problem.game), now_(now), steps_(steps), then_(now) {
        for (const PlanStep step : steps) game_.make(then_, step);
    }

    void add(const Predicate& predicate) {
        using Form = Predicate::Form;
        if (predicate.form == Form::at_least) return add_threshold(predicate);
        if (predicate.form == Form::none) return add_negation(predicate.parts.front());
        if (predicate.form == Form::weighted) return;
        std::ptrdiff_t wanted = predicate.form == Form::all     ? std::ssize(predicate.parts)
                                : predicate.form == Form::count ? predicate.number
                                                                : 1;
        // An alternative that the player has already is the one to name.
        for (const bool is_had : {true, false}) {
            for (const Predicate& part : predicate.parts) {
                if (part.holds(now_) == is_had && part.holds(then_) && wanted-- > 0) add(part);
            }
        }
    }

    Obstacle obstacle;

private:
    void add_threshold(const Predicate& leaf) {
        const VariableInfo& info = game_.variables[leaf.var];
        const bool is_lacking = !leaf.holds(now_);
        if (is_lacking) add_once(obstacle.needs, label_of(game_, problem_.state, leaf.var));
        if (info.is_held()) {
            const std::string& name = problem_.rules().items[info.item].shown_name();
            add_once(obstacle.items, leaf.number == 1 ? name : std::to_string(leaf.number) + " " + name);
        } else if (is_lacking) {
            add_once(obstacle.deeds, deed_for(leaf));
        }
    }

    void add_negation(const Predicate& part) {
        if (part.form != Predicate::Form::at_least || !part.holds(now_)) return;
        const VariableInfo& info = game_.variables[part.var];
        add_once(obstacle.needs, label_of(game_, problem_.state, part.var));
        add_once(obstacle.deeds, info.is_held() ? "get rid of " + problem_.rules().items[info.item].shown_name()
                                                : deed_for(Predicate::unless(part)));
    }

    /// The step that makes a condition true.
    [[nodiscard]] std::string deed_for(const Predicate& predicate) const {
        const VariableInfo& info = game_.variables[predicate.var];
        if (info.measure == Measure::goal) return "complete " + problem_.rules().goal(info.ordinal)->shown_name();
        Values values = now_;
        for (const PlanStep step : steps_) {
            game_.make(values, step);
            if (predicate.holds(values)) return phrase_for(game_, step);
        }
        return {};
    }

    const Problem& problem_;
    const Model& game_;
    const Values& now_;
    std::span<const PlanStep> steps_;
    Values then_;
};

}  // namespace

Obstacle find_obstacle(const Problem& problem, const Values& now, std::span<const PlanStep> steps,
                       const Predicate& predicate) {
    ObstacleFinder finder(problem, now, steps);
    finder.add(predicate);
    return std::move(finder.obstacle);
}

}  // namespace waymark::detail::journey

#include "projections/journey/play/motives.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

constexpr std::size_t none = Motive::none;

/// Which moves rest on which.
class Causes {
public:
    Causes(std::size_t cells, std::size_t moves) : users(moves), makers_(cells) {}

    void read(const Test& test, const Cells& cells, std::size_t user) {
        if (!test.holds(cells)) return;
        for (const Cell cell : {test.cell, test.other}) {
            const std::size_t count = std::min<std::size_t>(makers_[cell].size(), test.number);
            for (std::size_t back = 1; back <= count; ++back) link(makers_[cell].end()[-std::ptrdiff_t(back)], user);
        }
        for (const Test& part : test.parts) {
            read(part, cells, user);
            if (test.form == Test::Form::any && part.holds(cells)) return;
        }
    }

    /// `left` is what the cell holds afterwards.
    void take(Cell cell, std::int32_t left, std::size_t user) {
        for (auto& makers = makers_[cell]; !makers.empty(); makers.pop_back()) {
            link(makers.back(), user);
            if (std::ssize(makers) <= left) return;
        }
    }

    void give(Cell cell, std::size_t maker) { makers_[cell].push_back(maker); }

    std::vector<std::vector<std::size_t>> users;

private:
    void link(std::size_t maker, std::size_t user) {
        if (maker != user && (users[maker].empty() || users[maker].back() != user)) users[maker].push_back(user);
    }

    std::vector<std::vector<std::size_t>> makers_;
};

}  // namespace

std::vector<Motive> find_motives(const Model& game, Cells cells, const Plan& plan, const Marks& headlines) {
    std::vector<Motive> motives(plan.size());
    Causes causes(cells.size(), plan.size());
    for (std::size_t at = 0; at < plan.size(); ++at) {
        const Move& move = game.moves[plan[at]];
        const Cells before = cells;
        causes.read(move.test, cells, at);
        game.make(cells, move);
        for (const Lot& lot : move.takes) causes.take(lot.cell, cells[lot.cell], at);
        for (const Lot& lot : move.gives) {
            if (cells[lot.cell] > before[lot.cell]) causes.give(lot.cell, at);
        }
        for (std::size_t index = 0; index < headlines.size(); ++index) {
            const Goal& goal = game.goals[index];
            if (cells[goal.cell] == before[goal.cell]) continue;
            if (headlines[index] != 0 || !goal.unlocks.empty()) causes.read(goal.test, cells, at);
            if (headlines[index] != 0 && motives[at].completes == none) motives[at].completes = index;
            causes.give(goal.cell, at);
            for (const Cell cell : goal.unlocks) causes.give(cell, at);
        }
    }

    std::vector<std::size_t> fruit(plan.size() + 1, none);  // By move: the later one that completes its goal.
    for (std::size_t at = plan.size(); at-- > 0;) {
        const bool travels = game.moves[plan[at]].verb == Verb::go;
        const std::vector<std::size_t>& users = causes.users[at];
        Motive& motive = motives[at];
        if (motive.completes != none) fruit[at] = at;
        for (const std::size_t user : users) fruit[at] = std::min(fruit[at], fruit[user]);
        if (travels || fruit[at] == none) fruit[at] = std::min(fruit[at], fruit[at + 1]);
        if (fruit[at] != none) motive.goal = motives[fruit[at]].completes;
        if (!travels && !users.empty()) motive.enables = users.front();
        if (!travels || at + 1 == plan.size()) continue;
        const bool goes_on = game.moves[plan[at + 1]].verb == Verb::go && motives[at + 1].completes == none;
        motive.enables = goes_on ? motives[at + 1].enables : at + 1;
    }
    return motives;
}

Marks chapter_marks(const Outset& outset) {
    Marks marks(outset.rules().goals.size());
    for (const Ref& goal : outset.rules().chapters.value_or(std::vector<Ref>{})) marks[outset.goal_index(goal)] = 1;
    if (outset.has_win()) marks[outset.goal_index(outset.rules().win)] = 1;
    return marks;
}

}  // namespace waymark::detail::journey

#pragma once

#include "projections/journey/model/relevance.hpp"

namespace waymark::detail::journey {

/// As a count: any number, like Karp and Miller's omega. As the times of a step: as often as will be needed.
inline constexpr std::int32_t unlimited = var_limit;

/// A polarity analysis for dominance pruning, with the capacity left aside. A variable is sensitive if having more of
/// it may be worse. The others are assets: of two states that agree in all that is sensitive, the one with more assets
/// can do whatever the other can. A step is safe if it leads to such a state, so that a search need not branch on it.
///
/// A door is a sensitive variable of which less is always better, and that only levers set: recipes that do nothing
/// else. A search for a target pulls no lever, and states `agree` whatever their doors.
class Dominance {
public:
    /// With `assets_last`, a variable that can fall or be filled again and again is sensitive too.
    explicit Dominance(const Model& model, bool assets_last = false);
    /// The same analysis, for a model that differs only in goals that no longer complete.
    Dominance(Dominance other, const Model& model) : Dominance(std::move(other)) { model_ = &model; }

    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] bool is_sensitive(Variable var) const { return marks_[var] != 0; }
    [[nodiscard]] bool reads_sensitive(const Predicate& predicate) const;
    [[nodiscard]] bool agree(const Values& one, const Values& other) const;
    /// Whether a sensitive number has run past what its variable can hold.
    [[nodiscard]] bool is_out_of_range(const Values& values) const;

    /// It can bring the target no nearer, in any state.
    [[nodiscard]] bool is_idle(MoveId id) const { return kinds_[id] == MoveClass::idle; }
    [[nodiscard]] bool is_lever(MoveId id) const { return kinds_[id] == MoveClass::lever; }
    [[nodiscard]] bool is_door(Variable var) const { return doors_[var] != 0; }
    /// Its own effects are on assets alone.
    [[nodiscard]] bool is_calm(MoveId id) const { return kinds_[id] == MoveClass::calm; }
    /// For a move other than `go` that can be made: how many times it is safe to. 0 if it is a choice.
    [[nodiscard]] std::int32_t safe_times(const Values& values, MoveId id) const;

    /// By move: it is a `go` that may be open now and shut later.
    [[nodiscard]] Marks unstable_routes() const;
    [[nodiscard]] bool is_read(Variable var) const { return highest_read_[var] > 0; }

    /// Makes a step without completing goals. What is `unlimited` stays so, and what lies about of a sensitive item is
    /// forgotten once the player has all that could ever matter.
    void apply(Values& values, PlanStep step) const;

private:
    enum class MoveClass : std::uint8_t { idle, calm, choice, lever };

    void mark(Variable var);
    void mark(const Predicate& predicate);
    void note_reads(const Predicate& predicate);
    void find_doors(const Relevance& relevance);
    void mark_goal(const Goal& goal, bool assets_last);
    void mark_unlasting(const Move& move);
    [[nodiscard]] bool changes_only_assets(const Move& move) const;
    void find_sole_users();
    [[nodiscard]] std::int32_t user_for(MoveId id) const;

    static constexpr std::int32_t no_user = -1;
    static constexpr std::int32_t many_users = -2;

    const Model* model_;
    Marks marks_;
    /// By variable: the highest threshold that is read; `unlimited` if it is added up. 0 if nothing reads it.
    Values highest_read_;
    Marks can_fall_;
    Marks doors_;
    std::vector<Variable> sensitive_;
    std::vector<MoveClass> kinds_;
    std::vector<std::int32_t> users_;  ///< By variable: the one recipe or drop that takes it, if nothing else needs it.
};

}  // namespace waymark::detail::journey

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Folds events other than adoptions into a state, and takes them all back when it is destroyed. It keeps only what
/// they touch, so a trial costs the same however large the state is. Checkpoints are not taken back.
class Trial {
public:
    explicit Trial(State& state) : state_(state), seq_(state.seq), time_(state.time), format_(state.format) {}
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    /// At the state's time. False as for `apply`.
    [[nodiscard]] bool fold(std::span<const Event> events, const TextTable& texts);
    /// What rates have brought, as far as `event` needs it recorded. `fold` does this itself.
    [[nodiscard]] bool fold_income_before(const Event& event);
    /// Call before folding an event by other means.
    void prepare_for(const Event& event);
    /// Nothing will be taken back.
    void let_stand() { stands_ = true; }

private:
    template <class T>
    void keep(T& part);
    template <class T>
    void keep(std::vector<T>& list, Ordinal ordinal);
    void keep_rate(Kind kind, Ordinal subject);
    void keep_counts(Measure measure, Ordinal subject);
    void keep_what_has_no_ordinal(const Event& event);

    State& state_;
    Seq seq_;
    GameTime time_;
    std::uint32_t format_;
    bool stands_ = false;
    bool has_kept_sharing_ = false;
    std::vector<std::function<void()>> undo_;
    /// A value may be large, and is kept once.
    std::set<Ordinal> kept_values_;
};

}  // namespace waymark::detail

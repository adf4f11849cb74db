#pragma once

#include <functional>
#include <span>
#include <vector>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Folds the events of ordinary actions into a state, and takes them all back when it is destroyed. It keeps only what
/// they touch, so a trial costs the same however large the state is.
class Trial {
public:
    explicit Trial(State& state) : state_(state), seq_(state.seq), format_(state.format) {}
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    /// At the state's time. False as for `apply`.
    [[nodiscard]] bool fold(std::span<const Event> events, const TextTable& texts);
    /// Call before folding an event by other means.
    void prepare_for(const Event& event);

private:
    template <class T>
    void keep(T& part);
    template <class T>
    void keep(std::vector<T>& list, Ordinal ordinal);
    void keep_counts(Measure measure, Ordinal subject);

    State& state_;
    Seq seq_;
    std::uint32_t format_;
    std::vector<std::function<void()>> undo_;
    /// A value may be large, and is kept once.
    std::set<Ordinal> kept_values_;
};

}  // namespace waymark::detail

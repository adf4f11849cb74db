#pragma once

#include <waymark/progress.hpp>

#include "events/event.hpp"

namespace waymark::detail {

/// Calls `visit` with each measure of the event's subject that the event may have raised.
template <class Visitor>
void visit_rises(const Event& event, const Visitor& visit) {
    using enum EventType;
    switch (event.type) {
        case earned:
        case earned_steadily:
        case accrued: visit(Measure::balance); return visit(Measure::earned);
        case currency_started:
        case balance_set: return visit(Measure::balance);
        case earned_set: return visit(Measure::earned);
        case spent:
        case spent_steadily:
        case spent_set: return visit(Measure::spent);
        case bought: visit(Measure::purchased); [[fallthrough]];
        case owned_set: return visit(Measure::owned);
        case refunded: return visit(Measure::balance);
        case drained: return visit(Measure::spent);
        case noted:
        case noted_steadily:
        case stat_taken:
        case tracked: return visit(Measure::stat);
        case flag_set: return visit(Measure::flag);
        case learned: return visit(Measure::knows);
        case value_packed:
        case value_edited:
        case value_set: return visit(Measure::value);
        case goal_completed:
        case goal_granted:
        case goal_taken:
        case goal_imported: return visit(Measure::goal);
        case moved: visit(Measure::at); return visit(Measure::visited);
        case took:
        case produced:
        case item_placed: return visit(Measure::has);
        case installed: return visit(Measure::installed);
        default: return;
    }
}

}  // namespace waymark::detail

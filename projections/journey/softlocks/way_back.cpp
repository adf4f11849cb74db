#include "projections/journey/softlocks/way_back.hpp"

#include "projections/journey/softlocks/invariants.hpp"

namespace waymark::detail::journey {

bool can_surely_walk(const Model& model, std::int32_t from, std::int32_t to, const Predicate& given) {
    Marks reached(model.sites.size());
    std::vector<std::int32_t> queue{from};
    reached[from] = 1;
    for (std::size_t next = 0; next < queue.size() && reached[to] == 0; ++next) {
        for (const MoveId id : model.sites[queue[next]].go_moves) {
            const Move& move = model.moves[id];
            if (reached[move.subject] != 0 || !move.gives.empty() || move.predicate.reads_place() ||
                !entails(given, move.predicate))
                continue;
            reached[move.subject] = 1;
            queue.push_back(move.subject);
        }
    }
    return reached[to] != 0;
}

}  // namespace waymark::detail::journey

#include "store/session/session.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "projections/state/handles.hpp"

namespace waymark::detail {

Session::Session(std::unique_ptr<Journal> journal, Game game, const State& before_opening, MigrationReport report,
                 RepairReport repaired)
    : journal_(std::move(journal)),
      game_(std::move(game)),
      view_(live_view_of(game_.state())),
      report_(std::move(report)),
      repaired_(std::move(repaired)),
      signals_(game_.state(), before_opening, report_.warnings) {}

template <class Deed>
Status Session::act(const Deed& deed) {
    if (!journal_) return Error{ErrorCode::closed, "the save is closed"};
    Status status = journal_->make_room();
    if (status) status = deed();
    if (status) {
        journal_->append(game_.recorded(), game_.open_run());
        if (signals_.has_listeners()) {
            signals_.collect(game_.open_run().events);
            signals_.collect(game_.recorded().events);
        }
        game_.forget_output();
    }
    announce();
    return status;
}

Status Session::transfer(Verb verb, std::string_view currency, Amount amount, const std::string_view& why) {
    return act([&] { return game_.transfer(verb, currency, amount, clock_, why); });
}

Status Session::perform(const Action& action) {
    return act([&] { return game_.perform(action, clock_); });
}

void Session::set_time(GameTime now) {
    clock_ = std::clamp(now, clock_, limits::time);
    announce();
}

void Session::deliver() {
    if (health_changed()) {
        Health now = health();
        if (now.ok() == announced_failing_) {
            announced_failing_ = !now.ok();
            signals_.collect(std::move(now));
        }
    }
    const auto keep_alive = shared_from_this();
    signals_.deliver();
}

Health Session::health() const { return journal_ ? journal_->health() : Health{.durable = game_.state().seq}; }

Status Session::flush() {
    Status status = journal_ ? journal_->flush() : Status{};
    announce();
    return status;
}

Status Session::close() {
    Status status = journal_ ? journal_->close() : Status{};
    if (status) journal_.reset();
    return status;
}

}  // namespace waymark::detail

#include "store/bindings/c/calls.hpp"

namespace waymark::detail::c {
namespace {

/// Puts what a change says of its thing in the members of a notice.
struct NoticeFiller {
    const Change& change;
    waymark_notice& notice;
    std::string& message;

    void operator()(std::uint8_t on) const { notice.on = on; }
    void operator()(double fraction) const { notice.fraction = fraction; }
    void operator()(const Generator& generator) const { notice.generator = to_c(generator); }
    void operator()(const Currency& currency) const {
        notice.currency = to_c(currency);
        notice.balance_before = to_c(change.before);
    }
    void operator()(const std::optional<Amount>& stat) const {
        notice.stat = to_c(stat);
        notice.stat_before = to_c(change.before);
    }
    void operator()(const Holding& item) const {
        notice.carried = item.carried;
        notice.on = item.installed ? 1 : 0;
    }
    void operator()(const Warning& warning) const { message = warning.to_string(); }
    void operator()(const Health& health) const {
        if (!health.failure) return;
        notice.code = static_cast<waymark_code>(health.failure->code);
        message = health.failure->message;
    }
};

}  // namespace

std::size_t listen_to(Save& save, Topic topic, Hear hear) {
    Session& session = Handles::session_of(save);
    std::vector<Change> backlog = session.listen(topic, hear);
    const std::size_t count = backlog.size();
    session.changes().add_first(std::move(backlog));
    return count;
}

const waymark_notice* next_notice(waymark_save& object) {
    // Setting the clock announces a change of health, which a paused game would otherwise never hear of.
    object.save.set_time(object.save.time());
    Changes& changes = Handles::session_of(object.save).changes();
    if (changes.waiting() == 0) return nullptr;
    const Change change = changes.take();
    object.id = changes.id_of(change);
    object.message.clear();
    object.notice = {static_cast<waymark_topic>(change.topic), static_cast<waymark_origin>(change.origin)};
    std::visit(NoticeFiller{change, object.notice, object.message}, change.now);
    object.notice.id = object.id.c_str();
    object.notice.message = object.message.c_str();
    return &object.notice;
}

}  // namespace waymark::detail::c

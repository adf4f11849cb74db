#include "store/bindings/c/notices.hpp"

#include "store/bindings/c/boundary.hpp"

namespace waymark::detail::c {
namespace {

constexpr std::size_t usual_capacity = 4096;

static_assert(static_cast<int>(Origin::opening) == WAYMARK_ORIGIN_OPENING &&
              static_cast<int>(Origin::earlier) == WAYMARK_ORIGIN_EARLIER);
waymark_origin origin_of(const auto& news) { return static_cast<waymark_origin>(news.origin); }

}  // namespace

void Notices::listen(Save& save, Hear hear) {
    const auto toggles = [this](waymark_topic topic) {
        return [this, topic](const Toggle& toggle) {
            push({{.topic = topic, .origin = origin_of(toggle), .on = toggle.on ? 1 : 0}, toggle.id});
        };
    };
    const auto generators = [this](const GeneratorChange& change) {
        push({{.topic = WAYMARK_NOTICE_GENERATOR, .origin = origin_of(change), .generator = to_c(change.now)},
              change.id});
    };
    const auto currencies = [this](const CurrencyChange& change) {
        const waymark_notice first{.topic = WAYMARK_NOTICE_CURRENCY,
                                   .origin = origin_of(change),
                                   .balance_before = to_c(change.balance_before)};
        merge(currencies_[change.id], change.id, first).currency = to_c(change.now);
    };
    const auto stats = [this](const StatChange& change) {
        const waymark_notice first{
            .topic = WAYMARK_NOTICE_STAT, .origin = origin_of(change), .stat_before = to_c(change.before)};
        merge(stats_[change.id], change.id, first).stat = to_c(change.now);
    };
    save.on_currency(currencies, hear);
    save.on_stat(stats, hear);
    save.on_generator(generators, hear);
    save.on_flag(toggles(WAYMARK_NOTICE_FLAG), hear);
    save.on_knowledge(toggles(WAYMARK_NOTICE_KNOWLEDGE), hear);
    save.on_goal(toggles(WAYMARK_NOTICE_GOAL), hear);
    save.on_chapter(toggles(WAYMARK_NOTICE_CHAPTER), hear);
    save.on_warning([this](const Warning& warning) { warn(warning); });
    save.on_health([this](const Health& health) {
        const waymark_code code = health.ok() ? WAYMARK_OK : static_cast<waymark_code>(health.failure->code);
        push({{.topic = WAYMARK_NOTICE_HEALTH, .code = code}, "", health.ok() ? "" : health.failure->message});
    });
    // However much the opening had to tell, it all fits.
    capacity_ = others_.size() + usual_capacity;
}

void Notices::warn(const Warning& warning) {
    push({{.topic = WAYMARK_NOTICE_WARNING}, warning.id, warning.to_string()});
}

waymark_notice& Notices::merge(Merged& merged, const std::string& id, const waymark_notice& first) {
    if (!merged.waiting) {
        merged.held.id = id;
        merged.held.notice = first;
        changed_.push_back(&merged);
        merged.waiting = true;
    }
    merged.held.notice.origin = first.origin;
    return merged.held.notice;
}

void Notices::push(Held held) {
    if (others_.size() == capacity_) {
        others_.pop_front();
        overflowed_ = true;
    }
    others_.push_back(std::move(held));
}

const waymark_notice* Notices::take() {
    if (std::exchange(overflowed_, false)) {
        taken_ = {{.topic = WAYMARK_NOTICE_OVERFLOW}};
    } else if (!changed_.empty()) {
        taken_ = changed_.front()->held;
        changed_.front()->waiting = false;
        changed_.erase(changed_.begin());
    } else if (!others_.empty()) {
        taken_ = std::move(others_.front());
        others_.pop_front();
    } else {
        return nullptr;
    }
    taken_.notice.id = taken_.id.c_str();
    taken_.notice.message = taken_.message.c_str();
    return &taken_.notice;
}

}  // namespace waymark::detail::c

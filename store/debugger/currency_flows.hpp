#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "store/debugger/event_text.hpp"
#include "store/debugger/report.hpp"

namespace waymark::detail {

/// Where one currency came from and went, in bounded memory.
class CurrencyFlows {
public:
    explicit CurrencyFlows(Ordinal currency) : currency_(currency) {}

    /// Call with every event from the first.
    void notice(const DecodedEvent& decoded);
    /// Adds `peak`, `sources`, `sinks`, `largest_falls` and `exact`. Ids are those of `now`.
    void add_to(Report& report, const State& now) const;
    [[nodiscard]] Seq peak_seq() const { return peak_seq_; }

private:
    /// What moved the money, besides the reason given: a generator, a recipe, a reset, or just the event's type.
    struct Channel {
        EventType type = EventType::earned;
        Ordinal ordinal = no_ordinal;
        auto operator<=>(const Channel&) const = default;
    };
    struct Total {
        Amount amount{};
        std::uint64_t events = 0;
    };
    /// One direction's totals. With too many reasons, the smaller ones are merged into `rest`.
    struct Side {
        std::map<std::tuple<Channel, std::string>, Total, std::less<>> totals;
        Total rest;

        void add(Channel channel, std::string_view why, Amount amount);
        void merge_smaller_half();
        [[nodiscard]] Report report(const State& now) const;
    };
    struct Fall {
        Amount amount;
        Amount left;
        Seq seq;
        GameTime time;
        Channel channel;
        std::string why;
    };

    [[nodiscard]] Channel channel_of(const Event& event) const;
    [[nodiscard]] Report falls_report(const State& now) const;
    [[nodiscard]] static std::string describe(Channel channel, std::string_view why, const State& now, Node& json);

    Ordinal currency_;
    Amount balance_{};
    Seq moved_at_ = 0;
    /// The reset, recipe or rewind that the present action began with.
    std::optional<Channel> action_start_;
    Side sources_;
    Side sinks_;
    std::vector<Fall> falls_;
    Amount peak_{};
    Seq peak_seq_ = 0;
    GameTime peak_time_ = 0;
};

}  // namespace waymark::detail

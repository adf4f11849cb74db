#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/moment.hpp"

namespace waymark::detail {

/// Where currencies came from and went, in bounded memory.
class CurrencyFlows {
public:
    struct Entry {
        Amount amount;
        /// The reason, and for a fall the share of the balance that it took.
        std::string text;
        /// Either how many events add up to it, or the one that it is and the balance after that.
        std::uint64_t events = 0;
        Instant when{};
        Amount left{};
        bool is_abandoned = false;
        Node json{};
    };
    using List = std::vector<Entry>;
    /// Each list has the largest first.
    struct Account {
        Entry peak;
        /// Rewinds are among the abandoned ones, so that the others add up to the balance.
        List sources, sinks, abandoned_sources, abandoned_sinks;
        List falls, rises;
        /// By the share of the balance that went. In a game whose numbers grow, an early ruin is no large amount.
        List ruins;
        /// The largest for each reason, and another that took a greater share and most of the balance. They are in the
        /// order of their shares, with purchases last.
        List falls_by_reason;
        /// False if there were too many reasons to keep apart.
        bool is_exact = true;
    };

    /// Of one currency, or all. Single rises and falls are listed from event `from` on.
    CurrencyFlows(Timeline timeline, Ordinal only, Seq from = 0)
        : timeline_(std::move(timeline)), only_(only), from_(from) {}

    /// Call with every event from the first, and with the state after each gap.
    void notice(const DecodedEvent& decoded);
    void resume(const State& state);
    /// Call with the last state, for what its rates have brought since they were recorded.
    void finish(const State& state);

    /// Ids are those of `now`.
    [[nodiscard]] Account account_of(Ordinal currency, const Catalog& now) const;

private:
    /// What moved the money, besides the reason given: a generator, a recipe, a reset, or just the event's type.
    struct Channel {
        /// Nothing for the events of a gap.
        std::optional<EventType> type{};
        Ordinal ordinal = no_ordinal;
        auto operator<=>(const Channel&) const = default;
    };
    struct Move {
        Amount amount{};
        /// Of a fall, and 0 if there was no balance to take it from.
        Amount share{};
        Amount left{};
        Instant when{};
        bool is_abandoned = false;
    };
    struct Total {
        Amount amount{};
        std::uint64_t events = 0;
        Move largest{}, steepest{};
    };
    using Reason = std::tuple<Channel, std::string>;
    /// One direction's totals. With too many reasons, the smaller ones are merged into `rest`.
    struct Side {
        std::map<Reason, Total, std::less<>> totals;
        Total rest;

        Total& add(Channel channel, std::string_view why, const Amount& amount);
        void merge_smaller_half();
        [[nodiscard]] List list(const Catalog& now, bool is_abandoned) const;
    };
    /// The few that are highest in one field, the earliest of equals first.
    struct Ranking {
        Amount Move::* field;
        std::vector<std::pair<Move, Reason>> places{};

        void offer(const Move& move, Channel channel, std::string_view why);
        [[nodiscard]] List list(const Catalog& now) const;
    };
    struct Ledger {
        Move last{}, peak{};
        Side sources, sinks, abandoned_sources, abandoned_sinks;
        Ranking falls{&Move::amount}, rises{&Move::amount}, ruins{&Move::share};
    };

    [[nodiscard]] Channel channel_of(const Event& event) const;
    void add(Ordinal currency, Move move, Channel channel, std::string_view why);
    void note_peaks();
    [[nodiscard]] static Entry entry_of(const Amount& amount, const Reason& reason, const Catalog& now, Node json);
    [[nodiscard]] static Entry entry_of(const Move& move, const Reason& reason, const Catalog& now);

    Timeline timeline_;
    Ordinal only_;
    Seq from_;
    std::map<Ordinal, Ledger> ledgers_;
    /// Those whose balance may be a new peak.
    std::vector<Ledger*> moved_;
    /// The reset, recipe or rewind that the present action began with.
    std::optional<Channel> action_start_;
};

}  // namespace waymark::detail

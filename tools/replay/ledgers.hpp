#pragma once

#include <span>
#include <vector>

#include "store/debugger/currency_flows.hpp"
#include "tools/replay/survey.hpp"

namespace waymark::replay {

/// For each currency, its peak, its largest falls and rises, and its sources and sinks: `lists` in page/data.js.
class Ledgers {
public:
    explicit Ledgers(const Survey& survey);

    void notice(const detail::DecodedEvent& decoded, std::span<const std::size_t> touched);

    /// The events that the lists lead to.
    [[nodiscard]] std::vector<Seq> moments() const;
    /// Adds `lists` to a currency's `Account`.
    void add_lists(detail::Ordinal currency, detail::Node& account) const;

private:
    /// The few events that score highest, the earliest of equals first.
    struct Ranking {
        struct Place {
            Amount score;
            Amount amount;
            Seq seq;
            std::string cause;
        };

        std::size_t most;
        std::vector<Place> places{};

        void offer(Amount score, Amount amount, const detail::DecodedEvent& decoded, std::string_view action);
    };
    struct Ledger {
        detail::CurrencyFlows flows;
        Amount balance{};
        Ranking falls{8}, rises{8};
        /// By the share of the balance that went. In a game whose numbers grow, an early ruin is no large amount.
        Ranking shares{5};
    };

    const Survey& survey_;
    std::vector<Ledger> ledgers_;
    /// "reset ascend", "used forge" or "rewound", while that action lasts.
    std::string action_;
    /// Those that the present action has changed.
    std::vector<Ledger*> moved_;
};

}  // namespace waymark::replay

#pragma once

#include <vector>

#include "store/debugger/currency_flows.hpp"

namespace waymark::replay {

/// `lists` of a currency's `Account` in page/data.js. It adds the events that they lead to to `moments`.
[[nodiscard]] detail::Node lists_of(const detail::CurrencyFlows::Account& account, std::vector<Seq>& moments);

}  // namespace waymark::replay

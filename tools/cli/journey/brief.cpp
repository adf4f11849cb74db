#include "tools/cli/journey/brief.hpp"

namespace waymark::cli {

std::string brief(const Action& action) {
    std::string text = std::string(name_of(action.verb)) + " " + action.id;
    if (action.verb == Verb::earn || action.verb == Verb::spend || action.verb == Verb::note)
        text += " " + action.amount.to_string();
    if (action.verb == Verb::set) text += " " + action.json;
    if (action.verb == Verb::flag && !action.on) text += " false";
    if (action.count != 1) text += " x" + std::to_string(action.count);
    if (action.owned) text += " " + std::to_string(*action.owned);
    return action.via.empty() ? text : text + " via " + action.via;
}

}  // namespace waymark::cli

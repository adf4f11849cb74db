#include <waymark/last_winnable.hpp>

#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "store/log/archive.hpp"
#include "tools/cli/journey/brief.hpp"
#include "tools/cli/journey/search_options.hpp"

namespace waymark::cli {
namespace {

Result<Hint> find_hint(const Arguments& arguments) {
    const auto archive = detail::Archive::open(arguments.path("SAVE"));
    if (!archive) return archive.error();
    auto state = (*archive)->state_at((*archive)->last_seq());
    if (!state) return state.error();
    const Search search(arguments);
    const GameState now = detail::as_game_state(std::move(*state));
    Hint hint = Guide(search.budget()).hint(now);
    for (const std::string& done : arguments.list("--done")) {
        const std::size_t equals = std::min(done.find('='), done.size());
        if (!hint.follow(done) && !hint.follow(done.substr(0, equals), done.substr(std::min(equals + 1, done.size()))))
            return Error{ErrorCode::unknown_id, "the hint has no step " + detail::in_quotes(done)};
    }
    if (hint.status != HintStatus::stuck) return hint;
    const auto last = last_winnable(arguments.path("SAVE"), search.budget());
    if (!last) return last.error();
    hint.last_winnable = *last;
    return hint;
}

int hint(const Arguments& arguments) {
    const auto found = find_hint(arguments);
    if (!found) return fail(found.error());
    if (arguments.json()) {
        print_json(*detail::parse_json(found->to_json()));
        return exit_done;
    }
    print(found->text);
    for (std::size_t index = 0; index < found->steps.size(); ++index) {
        print("  " + std::to_string(index + 1) + ". " + found->steps[index] +
              (found->details[index].done ? " (done)" : ""));
    }
    if (found->next) print("Right now: " + brief(*found->next));
    if (found->last_winnable) {
        print("It could last be won at event " + std::to_string(*found->last_winnable) + ".");
        print("To go back there, record " + Action{.verb = Verb::rewind, .seq = found->last_winnable}.to_json());
    }
    return exit_done;
}

const Registration hint_command({
    "hint",
    Topic::playing,
    "Name the next thing to do that the player does not know",
    with_budget({{"SAVE", "The save", Parameter::Form::path, true},
                 {"--done", "A step of the hint that the player has done, as ID or ID=ITEM",
                  Parameter::Form::several}}),
    {"hint saves/one", "hint saves/one --json --done load=bronze_half"},
    hint,
});

}  // namespace
}  // namespace waymark::cli

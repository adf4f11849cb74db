#include "migrate/rewind.hpp"
#include "projections/journey/last_winnable.hpp"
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
    if (hint.status != HintStatus::stuck) return hint;
    const detail::Past past{**archive, [&](Seq seq) { return (*archive)->state_at(seq); }};
    const auto last = detail::journey::last_winnable(**archive, search.budget(), [&](Seq seq) {
        return detail::state_after_rewind(detail::inside(now), past, seq);
    });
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
        print("  " + std::to_string(index + 1) + ". " + found->steps[index]);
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
    with_budget({{"SAVE", "The save", Parameter::Form::path, true}}),
    {"hint saves/one", "hint saves/one --json"},
    hint,
});

}  // namespace
}  // namespace waymark::cli

#include "store/debugger/fork.hpp"

#include "tools/cli/command.hpp"
#include "tools/cli/moments.hpp"
#include "tools/cli/store_option.hpp"

namespace waymark::cli {
namespace {

int run_fork(const Arguments& arguments) {
    const auto opened = open_at(arguments, "SAVE", "--at");
    if (!opened) return fail(opened.error());
    const detail::State& state = opened->state;
    const std::string folder = arguments.text("NEW");
    if (const Status made = detail::fork(*opened->archive, arguments.path("SAVE"), state.seq, utf8_path(folder),
                                         chosen_store(arguments));
        !made) {
        return fail(made.error());
    }
    return print_report(
        detail::Report{{"Made " + folder + ", which ends at " + detail::moment_text(state.seq, state.time) + "."},
                       detail::Node::object({{"save", folder}, {"seq", state.seq}, {"time", state.time}})},
        arguments);
}

const Registration fork_command({
    "fork",
    Topic::debugging,
    "Make a new save from any moment, to load in the game",
    {save_to_read(),
     {"NEW", "Where the new save goes; nothing but an empty folder may be there", Parameter::Form::path, true},
     moment_option("--at", "The moment at which it ends"),
     store_option()},
    {"fork my.save before-the-bug.save --at 120"},
    run_fork,
});

}  // namespace
}  // namespace waymark::cli

#include "store/debugger/diff.hpp"

#include "tools/cli/moments.hpp"

namespace waymark::cli {
namespace {

int run_diff(const Arguments& arguments) {
    const bool two_saves = arguments.has("OTHER");
    if (!two_saves && !arguments.has("--from")) {
        return fail({ErrorCode::invalid_input, "give a second save, or an earlier moment with --from"});
    }
    const auto first = open_at(arguments, "SAVE", "--from");
    if (!first) return fail(first.error());
    if (two_saves) {
        const auto second = open_at(arguments, "OTHER", "--to");
        if (!second) return fail(second.error());
        return print_report(diff_saves(*first->archive, first->state, *second->archive, second->state), arguments);
    }
    const auto later = state_asked_for(*first->archive, arguments, "--to");
    if (!later) return fail(later.error());
    return print_report(diff_moments(first->state, *later), arguments);
}

const Registration diff_command({
    "diff",
    Topic::debugging,
    "Show what differs between two moments or two saves",
    {save_to_read(),
     {"OTHER", "A second save", Parameter::Form::path},
     moment_option("--from", "The moment of SAVE"),
     moment_option("--to", "The moment to compare it with, of OTHER if given")},
    {"diff my.save --from 120 --to 130", "diff my.save --from 1h", "diff laptop.save desktop.save"},
    run_diff,
});

}  // namespace
}  // namespace waymark::cli

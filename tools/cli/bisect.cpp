#include "store/debugger/bisect.hpp"

#include "tools/cli/moments.hpp"

namespace waymark::cli {
namespace {

int run_bisect(const Arguments& arguments) {
    const auto opened = open_at(arguments, "SAVE", "--after");
    if (!opened) return fail(opened.error());
    const BisectOptions options{arguments.has("--not"), arguments.has("--after") ? opened->state.seq : 0};
    const auto turn = detail::bisect(*opened->archive, arguments.text("CONDITION"), options);
    if (!turn) return fail(turn.error());
    print_report(turn->report, arguments);
    return turn->seq ? exit_done : exit_no;
}

const Registration bisect_command({
    "bisect",
    Topic::debugging,
    "Find the action that first made a condition hold",
    {save_to_read(),
     {"CONDITION", "A condition or a list of them, as in a rules file", Parameter::Form::text, true},
     {"--not", "Find where it stopped holding instead", Parameter::Form::flag},
     moment_option("--after", "Look only after this")},
    {R"(bisect my.save '{ currency = "gold", amount = 1e6 }')",
     R"(bisect my.save '{ currency = "gold", amount = 500 }' --not --after 2h)"},
    run_bisect,
});

}  // namespace
}  // namespace waymark::cli

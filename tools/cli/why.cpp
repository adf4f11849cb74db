#include "store/debugger/why.hpp"

#include "tools/cli/moments.hpp"

namespace waymark::cli {
namespace {

int run_why(const Arguments& arguments) {
    const auto opened = open_at(arguments, "SAVE", "--at");
    if (!opened) return fail(opened.error());
    return print_report(detail::why(*opened->archive, opened->state, arguments.text("ID")), arguments);
}

const Registration why_command({
    "why",
    Topic::debugging,
    "Explain why something is unlocked or locked, or where a currency went",
    {save_to_read(),
     {"ID", "Any id, present or earlier; write KIND:ID to pick one kind", Parameter::Form::text, true},
     moment_option("--at", "The moment to explain")},
    {"why my.save vault", "why my.save currency:gold --at 2h"},
    run_why,
});

}  // namespace
}  // namespace waymark::cli

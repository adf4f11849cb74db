#include "tools/cli/journey/search_options.hpp"

#include <algorithm>
#include <csignal>

namespace waymark::cli {
namespace {

std::atomic<bool> interrupted{false};

void interrupt(int signal) {
    interrupted = true;
    (void)std::signal(signal, SIG_DFL);
}

}  // namespace

std::vector<Parameter> with_budget(std::vector<Parameter> own) {
    const SearchBudget usual;
    own.push_back({"--max-states", "Give up after this many states (" + std::to_string(usual.states) + ")",
                   Parameter::Form::number});
    own.push_back({"--max-memory",
                   "Give up when a search holds this many MB (" + std::to_string(usual.bytes >> 20U) + ")",
                   Parameter::Form::number});
    return own;
}

Search::Search(const Arguments& arguments) : earlier_handler_(std::signal(SIGINT, interrupt)) {
    if (arguments.has("--max-states")) budget_.states = arguments.number("--max-states");
    if (arguments.has("--max-memory")) {
        budget_.bytes = std::min<std::size_t>(arguments.number("--max-memory"), SIZE_MAX >> 20U) << 20U;
    }
    budget_.cancel = &interrupted;
    budget_.on_progress = [this, shown = std::uint64_t{0}](const SearchProgress& progress) mutable {
        constexpr std::uint64_t redraw_every = 20'000;
        if (progress.states / redraw_every != std::exchange(shown, progress.states / redraw_every)) {
            line_.show("States searched", progress.states, 0);
        }
    };
}

bool Search::was_interrupted() { return interrupted; }

Search::~Search() { (void)std::signal(SIGINT, earlier_handler_); }

}  // namespace waymark::cli

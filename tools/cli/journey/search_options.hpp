#pragma once

#include <waymark/journey.hpp>

#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {

/// `own`, followed by the options that set a search's budget.
[[nodiscard]] std::vector<Parameter> with_budget(std::vector<Parameter> own);

/// The budget that the options give. While it lives, searches show their progress and the first Ctrl-C cancels them.
class Search {
public:
    explicit Search(const Arguments& arguments);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search();

    [[nodiscard]] const SearchBudget& budget() const { return budget_; }
    [[nodiscard]] static bool was_interrupted();

private:
    ProgressLine line_;
    SearchBudget budget_;
    void (*earlier_handler_)(int);
};

}  // namespace waymark::cli

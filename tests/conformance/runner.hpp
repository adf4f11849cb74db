#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "projections/text/node.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

using detail::Node;

/// One line of a .steps file, without what it expects.
struct Step {
    std::string call;
    std::vector<std::string> words;
    /// The words as they were written.
    std::string rest;
};

/// Plays steps through one interface. README.md has the calls.
class Runner {
public:
    virtual ~Runner() = default;

    /// The step's result, with `code` and `missing` if it failed.
    virtual Node play(const Step& step) = 0;
    /// Whether results have the true `code` and `missing`, and `changes` is filled.
    [[nodiscard]] virtual bool tells_everything() const { return true; }

    std::multiset<std::string> changes;

protected:
    [[nodiscard]] std::string file(const std::string& name) const { return utf8_of(scratch_ / name); }
    [[nodiscard]] static std::string rules(const std::string& name) { return "tests/conformance/" + name; }

private:
    Scratch scratch_;
};

[[nodiscard]] std::unique_ptr<Runner> cpp_runner();
[[nodiscard]] std::unique_ptr<Runner> c_runner();
[[nodiscard]] std::unique_ptr<Runner> command_runner();

}  // namespace waymark::test

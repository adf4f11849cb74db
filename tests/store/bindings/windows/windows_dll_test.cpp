#include <cstdlib>
#include <stdexcept>
#include <waymark/safekeeping.hpp>
#include <waymark/save.hpp>

#include "tests/support/command.hpp"
#include "tests/support/process.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

// The host plays as fast as it can, so the writer is often in the middle of a commit when it ends.
TEST_CASE("a host that exits, or unloads the DLL, with a save open keeps all its play") {
    const std::string ending = GENERATE("exit", "unload");
    const int milliseconds = GENERATE(0, 60, 110, 125, 140, 155, 170, 185, 200);
    CAPTURE(ending, milliseconds);
    const char* const host = std::getenv("WAYMARK_HOST");
    const char* const library = std::getenv("WAYMARK_LIBRARY");
    if (host == nullptr || library == nullptr) throw std::runtime_error("run this test through ctest");
    const Scratch scratch;
    const Word rules = scratch.write("rules.toml", "game = { id = 'mint' }\ncurrency = [{ id = 'gold' }]");
    const Word save = scratch / "save";
    must(must(Save::open(save, Rules::load(rules), {.store = Store::file})).close());
    const Process::Streams streams{scratch.write("in", ""), scratch.write("out", ""), scratch.write("err", "")};
    REQUIRE(Process({host, library, rules, save, ending, std::to_string(milliseconds)}, streams).wait() == 0);

    CHECK_FALSE(std::filesystem::exists(scratch / "save.wm-tail"));
    CHECK(must(verify(save)).ok());
    CHECK(must(Save::open(save)).state().balance("gold") == std::stoi(read_bytes(streams.out)));
}

#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <iostream>

#include "tests/support/testing.hpp"

namespace {
bool skipped = false;
}  // namespace

void waymark::test::skip(std::string_view reason) {
    std::cout << "skipped: " << reason << '\n';
    skipped = true;
}

int main(int argc, char** argv) {
    const int failures = Catch::Session().run(argc, argv);
    if (failures != 0) return 1;
    return skipped ? 77 : 0;
}

#include <span>

#include "tests/conformance/runner.hpp"

using namespace waymark::test;

namespace {

std::vector<std::string> parts_of(const std::string& text, const std::string& separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return parts;
}

std::string text_at(const Node& result, const std::string& path) {
    const Node* node = &result;
    for (const std::string& key : parts_of(path, ".")) {
        if (!node->is(Node::Type::array)) {
            node = &(*node)[key];
        } else if (key == "count") {
            return std::to_string(node->children.size());
        } else {
            node = &node->children.at(std::stoul(key));
        }
    }
    return node->text;
}

void play_line(Runner& runner, const std::string& line) {
    INFO(line);
    const std::vector<std::string> parts = parts_of(line, " | ");
    const std::vector<std::string> words = parts_of(parts.front(), " ");
    runner.changes.clear();
    const Node result =
        runner.play({words.front(), {words.begin() + 1, words.end()}, parts.front().substr(words.front().size())});
    INFO(to_json(result).substr(0, 1000));
    std::string changes;
    for (const std::string& change : runner.changes) changes += (changes.empty() ? "" : " ") + change;

    CHECK((result.find("code") != nullptr) == mentions(line, " | code="));
    for (const std::string& expected : std::span(parts).subspan(1)) {
        const std::string key = expected.substr(0, expected.find('='));
        if (!runner.tells_everything() && (key == "changes" || key == "code" || key.starts_with("missing."))) continue;
        CHECK(key + "=" + (key == "changes" ? changes : text_at(result, key)) == expected);
    }
}

void play_all(std::unique_ptr<Runner> (*make_runner)()) {
    int lines = 0;
    for (const auto& entry : std::filesystem::directory_iterator("tests/conformance")) {
        if (entry.path().extension() != ".steps") continue;
        const auto runner = make_runner();
        for (const std::string& line : parts_of(read_bytes(entry.path()), "\n")) {
            if (line.empty() || line.starts_with('#')) continue;
            play_line(*runner, line);
            ++lines;
        }
    }
    CHECK(lines > 0);
}

}  // namespace

TEST_CASE("C++ conforms") { play_all(cpp_runner); }
TEST_CASE("C conforms") { play_all(c_runner); }
TEST_CASE("the command conforms") { play_all(command_runner); }

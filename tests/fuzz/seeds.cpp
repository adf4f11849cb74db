// Writes the fuzzers' first inputs, to a folder for each below the one given.
#include <zstd.h>

#include <fstream>
#include <iostream>

#include "events/codec/code_text.hpp"
#include "events/codec/record.hpp"
#include "projections/rules/write.hpp"
#include "store/log/code.hpp"
#include "store/log/record_file.hpp"
#include "store/log/trim.hpp"
#include "tests/store/log/support/player.hpp"

using namespace waymark;
using namespace waymark::detail;

namespace {

class Corpus {
public:
    explicit Corpus(Path root) : root_(std::move(root)) {}

    void add(const char* reader, std::string_view seed) {
        std::filesystem::create_directories(root_ / reader);
        std::ofstream(root_ / reader / ("seed-" + std::to_string(++count_)), std::ios::binary) << seed;
    }

private:
    Path root_;
    int count_ = 0;
};

void add_history(Corpus& corpus, int actions) {
    test::Player player(actions);
    player.play(nullptr, actions);
    const std::string file = player.exported();
    corpus.add("export", file);
    corpus.add("export", file_bytes_of(*trimmed_to(player.history(), 0)));
    const std::string code = encode_code(player.history());
    const std::string packed = payload_of_code(code);
    std::string content(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
    content.resize(ZSTD_decompress(content.data(), content.size(), packed.data(), packed.size()));
    corpus.add("code", code);
    corpus.add("code", content);
    for (std::string_view rest = std::string_view(file).substr(file_header_bytes); !rest.empty();) {
        const Frame frame = *peek_frame(rest);
        if (frame.kind == RecordKind::chunk) corpus.add("chunk", rest.substr(0, frame.size));
        if (frame.kind == RecordKind::snapshot) corpus.add("snapshot", rest.substr(0, frame.size));
        rest.remove_prefix(frame.size);
    }
}

void add_texts(Corpus& corpus) {
    corpus.add("rules", test::quarry_toml);
    corpus.add("rules", rules_to_json(test::quarry_rules()));
    corpus.add("rules", R"(game = { id = "g", version = "2", win = "w" }
world = { start = "a", capacity = 1, skill = "k" }
knowledge = [{ id = "k", steps = ["one"], was = ["j"] }]
currency = [{ id = "c", start = { mantissa = 1.5, exponent = 400 } }]
place = [{ id = "a" }, { id = "b", requires = [{ knows = "k" }] }]
route = [{ from = "a", to = "b", one_way = true, requires = [{ value = "v", at_least = 0x10 }] }]
goal = [{ id = "w", keep = true, requires = [{ any = [{ at = "b" }, { all = [{ visited = "a" }] }] }] }])");
    for (const char* pair :
         {"0 1", "1.5e400 -2.25", "999999999999999999 0.5", "1e9000000000000000 1e-9000000000000000"}) {
        corpus.add("amount", pair);
    }
    corpus.add("action", R"({"do": "earn", "currency": "gold", "amount": {"mantissa": 1.5, "exponent": 400}, "t": 5}
{"do": "accrue", "currency": "gems", "amount": "0.25", "why": "caf\u00e9"}
{"do": "spend", "currency": "gold", "amount": 1e2}
{"do": "buy", "generator": "drill", "count": 2, "cost": {"gold": 3}}
{"do": "generator", "generator": "crane", "owned": 4, "unlocked": true, "available": false}
{"do": "reset", "reset": "sell_up"})");
    corpus.add("action", R"({"do": "set", "key": "k", "value": {"a": [1.0, null, "x"]}}
{"do": "flag", "flag": "chest_1", "value": false}
{"do": "learn", "knowledge": "blasting"})");
    corpus.add("action", R"({"do": "take", "item": "stone", "count": 2}
{"do": "install", "item": "pick"}
{"do": "begin", "recipe": "carve"}
{"do": "use", "recipe": "carve"}
{"do": "go", "place": "hut", "force": true})");
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2) return std::cerr << "usage: fuzz_seeds FOLDER\n", 2;
    Corpus corpus(arguments[1]);
    for (const int actions : {0, 8, 60, 120}) add_history(corpus, actions);
    add_texts(corpus);
}

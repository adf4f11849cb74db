#include "projections/rules/verbs.hpp"
#include "projections/text/parse.hpp"
#include "tests/conformance/runner.hpp"
#include "tests/support/command.hpp"

namespace waymark::test {
namespace {

class CommandRunner : public Runner {
public:
    [[nodiscard]] bool tells_everything() const override { return false; }

    Node play(const Step& step) override {
        const auto& [call, words, rest] = step;
        if (call == "open") return open(words[0], words[1]);
        if (call == "time") return time_ = std::stoll(words[0]), Node::object();
        if (call == "check" || call == "ways") return ask({call, rules(words[0])});
        if (call == "map") return ask({call, rules(words[0]), "-o", file("map.dot")});
        if (call == "import") return ask({call, file(words[0]), file(words[1]), "--store", "file"});
        if (call == "digest") return ask({"state", save_});
        if (call == "currency") return ask({"state", save_})["currencies"][words[0]];
        if (call == "hint" || call == "verify") return ask({call, save_});
        if (call == "copy") return ask({"export", save_, file(words[0]), "--text"});
        if (call == "paste") return ask({"import", file(words[0]), save_, "--rules", rules_});
        if (call == "trim") return ask({call, save_, "--limit", words[0]});
        if (call == "export" && words.size() > 1)
            return ask({call, save_, file(words[0]), "--limit", words[1]})["summary"];
        if (call == "export") return ask({call, save_, file(words[0])})["summary"];
        if (call == "preview") return ask({"migrate", save_, "--rules", rules(words[0]), "--dry-run"});
        if (call == "why" || call == "bisect") return ask({call, save_, rest.substr(1)});
        if (call == "diff") return ask({call, save_, "--from", words[0], "--to", words[1]});
        if (call == "replay") return ask({call, save_, "-o", file("replay.html")});
        if (call == "fork") return ask({call, save_, file(words[1]), "--at", words[0]});
        Node line = line_of(step);
        line.add("t", time_);
        return ask({"record", save_, "--profile", file("profile")}, to_json(line));
    }

private:
    static Node ask(Words words, const std::string& input = {}) {
        words.emplace_back("--json");
        const Outcome outcome = run(words, input);
        return outcome.status == 0 ? must(detail::parse_json(outcome.out)) : Node::object({{"code", outcome.err}});
    }

    /// `record` makes a save, and `migrate` tells what opening one does.
    Node open(const std::string& name, const std::string& rules_name) {
        save_ = file(name);
        rules_ = rules(rules_name);
        time_ = 0;
        if (std::filesystem::exists(utf8_path(save_))) {
            Node migrated = ask({"migrate", save_, "--rules", rules(rules_name)});
            (void)ask({"record", save_, "--profile", file("profile")});
            return migrated;
        }
        Node made =
            ask({"record", save_, "--rules", rules(rules_name), "--store", "file", "--profile", file("profile")});
        made.add("created", std::filesystem::is_regular_file(utf8_path(save_)));
        return made;
    }

    static Node line_of(const Step& step) {
        const auto& [call, words, rest] = step;
        if (call == "perform") return must(detail::parse_json(rest));
        if (call == "redeem")
            return Node::object({{"do", "earn"}, {"currency", words[1]}, {"amount", words[2]}, {"receipt", words[0]}});
        const auto verb = std::ranges::find(detail::verbs, call, &detail::VerbInfo::method);
        REQUIRE(verb != detail::verbs.end());
        Node line = Node::object({{"do", verb->name}});
        if (!words.empty()) line.add(verb->subject, words[0]);
        if (words.size() > 1) line.add(verb->has("count") ? "count" : "amount", must(detail::parse_json(words[1])));
        if (call == "buy") line.add("cost", Node::object({{words[2], words[3]}}));
        return line;
    }

    std::string save_;
    std::string rules_;
    GameTime time_ = 0;
};

}  // namespace

std::unique_ptr<Runner> command_runner() { return std::make_unique<CommandRunner>(); }

}  // namespace waymark::test

#include <waymark/waymark.h>

#include "projections/rules/verbs.hpp"
#include "projections/text/parse.hpp"
#include "store/session/topics.hpp"
#include "tests/conformance/runner.hpp"

namespace waymark::test {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class CRunner : public Runner {
public:
    Node play(const Step& step) override {
        result_ = Node::object();
        report_ = nullptr;
        const waymark_code code = answer(step);
        if (code != WAYMARK_OK)
            result_ = Node::object({{"code", waymark_code_name(code)}, {"missing", tree_of(waymark_error_missing())}});
        if (report_ != nullptr) result_ = tree_of(report_);
        waymark_data_free(report_);
        while (const waymark_notice* notice = save_ ? waymark_poll(save_.get()) : nullptr)
            changes.insert(std::string(detail::topics.at(notice->topic).name) + ":" + notice->id);
        return result_;
    }

private:
    static Node tree_of(const waymark_data* data) {
        std::string json(waymark_data_json(data, nullptr, 0), ' ');
        waymark_data_json(data, json.data(), json.size() + 1);
        return must(detail::parse_json(json));
    }
    static waymark_amount amount(const std::string& text) {
        waymark_amount parsed{};
        REQUIRE(waymark_amount_parse(text.c_str(), &parsed) == WAYMARK_OK);
        return parsed;
    }
    static Node text_of(waymark_amount amount) {
        std::array<char, WAYMARK_AMOUNT_TEXT_SIZE> text{};
        waymark_amount_text(amount, WAYMARK_STYLE_EXACT, text.data(), text.size());
        return text.data();
    }
    static Owned<waymark_rules> load(const std::string& name) {
        waymark_rules* loaded = nullptr;
        REQUIRE(waymark_rules_load(rules(name).c_str(), &loaded) == WAYMARK_OK);
        return {loaded, waymark_rules_free};
    }

    waymark_code open(const std::string& name, const std::string& rules_name) {
        save_.reset();
        path_ = file(name);
        const std::string profile = file("profile");
        const waymark_open_options options{
            .size = sizeof options, .flags = WAYMARK_OPEN_ONE_FILE, .profile = profile.c_str()};
        waymark_save* opened = nullptr;
        const waymark_code code = waymark_open(path_.c_str(), load(rules_name).get(), &options, &opened);
        save_.reset(opened);
        return code != WAYMARK_OK ? code : waymark_migration(opened, &report_);
    }

    std::optional<waymark_code> act(const Step& step) {
        const auto& [call, words, rest] = step;
        if (call == "time") return waymark_set_time(save_.get(), std::stoll(words[0]));
        if (call == "perform") return waymark_perform(save_.get(), rest.c_str());
        if (call == "redeem") {
            const std::string line =
                to_json(Node::object({{"do", "earn"}, {"currency", words[1]}, {"amount", words[2]}}));
            const char* const action = line.c_str();
            return waymark_redeem(save_.get(), words[0].c_str(), &action, 1, nullptr);
        }
        if (call == "buy") {
            const waymark_price price{words[2].c_str(), amount(words[3])};
            return waymark_buy(save_.get(), words[0].c_str(), std::stoll(words[1]), &price, 1);
        }
        const auto row = std::ranges::find(detail::verbs, call, &detail::VerbInfo::method);
        if (row == detail::verbs.end()) return std::nullopt;
        const auto verb = static_cast<waymark_verb>(row->verb);
        const std::string id = words.empty() ? "" : words[0];
        const std::string number = words.size() > 1 ? words[1] : "1";
        if (row->amount_field() == nullptr) return waymark_move(save_.get(), verb, id.c_str(), std::stoll(number));
        waymark_handle subject = 0;
        const auto found = waymark_handle_of(save_.get(), static_cast<waymark_kind>(*row->kind), id.c_str(), &subject);
        return found != WAYMARK_OK ? found : waymark_act(save_.get(), verb, subject, amount(number), nullptr);
    }

    waymark_code ask_history(const Step& step) {
        const auto& [call, words, rest] = step;
        waymark_history* past = nullptr;
        REQUIRE(waymark_history_open(path_.c_str(), &past) == WAYMARK_OK);
        const Owned<waymark_history> owner(past, waymark_history_free);
        if (call == "why") return waymark_history_why(past, words[0].c_str(), &report_);
        if (call == "diff") return waymark_history_diff(past, std::stoull(words[0]), std::stoull(words[1]), &report_);
        if (call == "replay") return waymark_history_replay(past, 0, 0, &report_);
        if (call == "fork")
            return waymark_history_fork(past, std::stoull(words[0]), file(words[1]).c_str(), WAYMARK_STORE_FILE);
        REQUIRE(call == "bisect");
        std::uint64_t seq = 0;
        const waymark_code code = waymark_history_bisect(past, rest.c_str(), 0, 0, &seq);
        result_.add("seq", seq);
        return code;
    }

    waymark_code answer(const Step& step) {
        const auto& [call, words, rest] = step;
        if (call == "open") return open(words[0], words[1]);
        if (call == "check") return waymark_rules_check(nullptr, load(words[0]).get(), &report_);
        if (call == "ways") return waymark_rules_ways(nullptr, load(words[0]).get(), 0, &report_);
        if (call == "map") return waymark_rules_map(nullptr, load(words[0]).get(), nullptr, 0, &report_);
        if (call == "import")
            return waymark_import(file(words[0]).c_str(), file(words[1]).c_str(), nullptr, WAYMARK_KEEP_UNDECIDED,
                                  WAYMARK_STORE_FILE, &report_);
        if (const auto done = act(step)) return *done;
        const waymark_state* state = waymark_save_state(save_.get());
        if (call == "digest") return waymark_state_describe(state, &report_);
        if (call == "hint") return waymark_hint(nullptr, state, &report_);
        if (call == "copy") {
            waymark_data* code = nullptr;
            const waymark_code done = waymark_save_export_code(save_.get(), &code);
            write_bytes(utf8_path(file(words[0])), {waymark_data_text(code), waymark_data_size(code)});
            waymark_data_free(code);
            return done;
        }
        if (call == "paste") {
            const std::string code = read_bytes(utf8_path(file(words[0])));
            return waymark_save_import_bytes(save_.get(), code.data(), code.size(), WAYMARK_KEEP_UNDECIDED, &report_);
        }
        if (call == "trim") return waymark_save_trim(save_.get(), std::stoll(words[0]), &report_);
        if (call == "export" && words.size() > 1)
            return waymark_save_export_small(save_.get(), file(words[0]).c_str(), std::stoll(words[1]), 0, 0, &report_);
        if (call == "export") return waymark_save_export(save_.get(), file(words[0]).c_str(), 0, &report_);
        if (call == "currency") {
            const waymark_currency now = waymark_state_currency(state, words[0].c_str());
            result_ = Node::object(
                {{"balance", text_of(now.balance)}, {"earned", text_of(now.earned)}, {"spent", text_of(now.spent)}});
            return WAYMARK_OK;
        }
        REQUIRE(waymark_flush(save_.get()) == WAYMARK_OK);
        if (call == "verify") return waymark_verify(path_.c_str(), &report_);
        if (call == "preview") return waymark_preview_migration(path_.c_str(), load(words[0]).get(), nullptr, &report_);
        return ask_history(step);
    }

    std::string path_;
    Owned<waymark_save> save_{nullptr, waymark_save_free};
    /// A step's result is one of these.
    waymark_data* report_ = nullptr;
    Node result_;
};

}  // namespace

std::unique_ptr<Runner> c_runner() { return std::make_unique<CRunner>(); }

}  // namespace waymark::test

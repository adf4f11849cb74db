#include <waymark/waymark.hpp>

#include "projections/journey/reports.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/state/handles.hpp"
#include "store/recovery/reports.hpp"
#include "store/replay/reports.hpp"
#include "tests/conformance/runner.hpp"

namespace waymark::test {
namespace {

using detail::or_throw;
using detail::report_of;

class CppRunner : public Runner {
public:
    Node play(const Step& step) override {
        const auto result = detail::guarded([&] { return answer(step); });
        if (result) return *result;
        Node missing = Node::object();
        for (const Shortfall& shortfall : result.error().missing) missing.add(shortfall.id, shortfall.amount);
        return Node::object({{"code", name_of(result.error().code)}, {"missing", missing}});
    }

private:
    static Amount amount(const std::string& text) { return must(Amount::parse(text)); }
    static Rules load(const std::string& name) { return Rules::load(rules(name)); }

    Node open(const std::string& name, const std::string& rules_name) {
        save_.reset();
        path_ = utf8_path(file(name));
        save_ = or_throw(Save::open(path_, load(rules_name),
                                    {.store = Store::file, .profile = Slots(path_.parent_path()).profile_path()}));
        const auto note = [this](const char* topic) {
            return [this, topic](const auto& change) { changes.insert(topic + change.id); };
        };
        save_->on_currency(note("currency:"));
        save_->on_generator(note("generator:"));
        save_->on_flag(note("flag:"));
        save_->on_knowledge(note("knowledge:"));
        save_->on_goal(note("goal:"));
        save_->on_chapter(note("chapter:"));
        save_->on_stat(note("stat:"));
        save_->on_value(note("value:"));
        save_->on_place(note("place:"));
        save_->on_item(note("item:"));
        return report_of(save_->migration());
    }

    std::optional<Status> act(const Step& step) {
        const auto& [call, words, rest] = step;
        if (call == "time") return save_->set_time(std::stoll(words[0]));
        if (call == "buy") return save_->buy(words[0], {{words[2], amount(words[3])}}, std::stoll(words[1]));
        if (call == "redeem")
            return save_->redeem(words[0], {{.verb = Verb::earn, .id = words[1], .amount = amount(words[2])}});
        if (call == "perform") return save_->perform(or_throw(Action::parse(rest)));
        const auto verb = std::ranges::find(detail::verbs, call, &detail::VerbInfo::method);
        if (verb == detail::verbs.end()) return std::nullopt;
        const Amount number = words.size() > 1 ? amount(words[1]) : 1;
        if (!verb->kind) return save_->perform(verb->verb, words.empty() ? "" : words[0]);
        return save_->perform(verb->verb, or_throw(save_->handle(*verb->kind, words[0])), number);
    }

    Node answer(const Step& step) {
        const auto& [call, words, rest] = step;
        if (call == "open") return open(words[0], words[1]);
        if (call == "check")
            return report_of(or_throw(detail::journey::check_loaded(detail::inside(load(words[0])), {})));
        if (call == "ways") return report_of(or_throw(find_ways(load(words[0]))));
        if (call == "map") return report_of(or_throw(draw_map(load(words[0]))));
        if (call == "import")
            return report_of(or_throw(import_save(utf8_path(file(words[0])), utf8_path(file(words[1])))));
        if (const auto done = act(step)) return or_throw(*done), Node::object();
        if (call == "digest") return Node::object({{"digest", save_->state().digest()}});
        if (call == "hint") return report_of(Guide().hint(save_->state()));
        if (call == "copy")
            return write_bytes(utf8_path(file(words[0])), or_throw(save_->export_code())), Node::object();
        if (call == "paste") return report_of(or_throw(save_->import_bytes(read_bytes(utf8_path(file(words[0]))))));
        if (call == "trim") return report_of(or_throw(save_->trim(std::stoull(words[0]))));
        if (call == "export" && words.size() > 1)
            return report_of(or_throw(save_->export_to(utf8_path(file(words[0])), {.limit = std::stoull(words[1])})));
        if (call == "export") return report_of(or_throw(save_->export_to(utf8_path(file(words[0])))));
        if (call == "currency") {
            const Currency now = save_->state().currency(words[0]);
            return Node::object({{"balance", now.balance}, {"earned", now.earned}, {"spent", now.spent}});
        }
        must(save_->flush());
        if (call == "verify") return report_of(or_throw(verify(path_)));
        if (call == "preview") return report_of(or_throw(preview_migration(path_, load(words[0]))));
        const History history = must(History::open(path_));
        if (call == "why") return report_of(or_throw(history.why(words[0])));
        if (call == "diff") return report_of(or_throw(history.diff(std::stoull(words[0]), std::stoull(words[1]))));
        if (call == "bisect") return Node::object({{"seq", or_throw(history.bisect(rest)).value_or(0)}});
        if (call == "replay") return report_of(or_throw(replay_page(history)));
        REQUIRE(call == "fork");
        or_throw(history.fork(std::stoull(words[0]), utf8_path(file(words[1])), Store::file));
        return Node::object();
    }

    std::filesystem::path path_;
    std::optional<Save> save_;
};

}  // namespace

std::unique_ptr<Runner> cpp_runner() { return std::make_unique<CppRunner>(); }

}  // namespace waymark::test

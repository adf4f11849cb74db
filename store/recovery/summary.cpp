#include <climits>

#include "store/recovery/recovery.hpp"
#include "store/recovery/summary_node.hpp"

namespace waymark {

SaveSummary detail::summary_of(const Head& head) {
    const Headline& headline = head.headline;
    const auto as_int = [](std::uint32_t count) { return static_cast<int>(std::min<std::uint32_t>(count, INT_MAX)); };
    return {headline.game_id,
            headline.game_version,
            head.last.seq,
            head.time,
            headline.chapter_id,
            headline.chapter_name,
            as_int(headline.chapters_completed),
            as_int(headline.chapters_total),
            head.written_at,
            hash_text(head.last.hash)};
}

detail::Node detail::summary_node(const SaveSummary& summary) {
    const Node chapter =
        summary.chapter.empty() ? Node() : Node::object({{"id", summary.chapter}, {"name", summary.chapter_name}});
    return Node::object({{"game", Node::object({{"id", summary.game_id}, {"version", summary.game_version}})},
                         {"seq", summary.seq},
                         {"time", summary.play_time},
                         {"chapter", chapter},
                         {"chapters_completed", summary.chapters_completed},
                         {"chapters_total", summary.chapters_total},
                         {"last_played", summary.last_played},
                         {"history_hash", summary.history_hash}});
}

Result<SaveSummary> summarize(const std::filesystem::path& save) {
    using namespace detail;
    return guarded([&] {
        const auto backend = backend_at(save);
        if (backend->holds() != Backend::Holds::save) return summary_of(open_history(save)->head());
        return summary_of(backend->subject().explaining([&] { return backend->head(); }));
    });
}

}  // namespace waymark

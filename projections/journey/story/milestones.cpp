#include "projections/journey/story/milestones.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

constexpr std::size_t least_work = 3;
/// What opening a door, or being asked for by the win, counts as.
constexpr std::size_t worth_of_a_key = 2;
constexpr std::size_t most_chapters = 20;

/// The landmarks that one move brings about, and any others that come at the same point of every run.
struct Stage {
    /// The landmark that stands for each of its moves.
    Milestone milestone;
    std::vector<std::size_t> members{};
    /// By landmark: it comes before, or after.
    Marks needs{};
    Marks enables{};
    bool is_key = false;
    bool is_written = false;
};

class MilestoneChooser {
public:
    MilestoneChooser(const Problem& problem, const Plan& winning, const std::vector<Landmark>& landmarks)
        : game_(problem.game), winning_(winning), landmarks_(landmarks) {}

    std::vector<Milestone> run(const Marks& written) {
        for (std::size_t index = 0; index < landmarks_.size(); ++index) add(index, written);
        join_twins();
        std::vector<Milestone> chosen = choose(least_work);
        for (std::size_t work = least_work + 1; chosen.size() > most_chapters; work += work / 3) {
            std::vector<Milestone> fewer = choose(work);
            // Many errands of one size would all go at once.
            chosen = fewer.size() < most_chapters / 2 ? every_other(chosen) : std::move(fewer);
        }
        return chosen;
    }

private:
    [[nodiscard]] bool wins_by(const Landmark& landmark, Variable goal, Marks& seen) const {
        const auto found = std::ranges::find(game_.goals, goal, &Goal::var);
        if (found == game_.goals.end() || std::exchange(seen[goal], 1) != 0) return false;
        return landmark.is_read_by(game_, found->predicate) ||
               found->predicate.any_threshold([&](const Predicate& leaf) { return wins_by(landmark, leaf.var, seen); });
    }

    /// A region counts as a key where no key has just opened it.
    [[nodiscard]] bool is_key(const Landmark& landmark) const {
        if (!landmark.region.empty())
            return std::ranges::count(landmarks_, game_.moves[winning_[landmark.move].move].subject,
                                      &Landmark::opens) == 0;
        Marks seen(game_.variables.size());
        return landmark.opens != nowhere || wins_by(landmark, game_.win, seen);
    }

    void add(std::size_t index, const Marks& written) {
        const Landmark& landmark = landmarks_[index];
        if (stages_.empty() || stages_.back().milestone.move != landmark.move)
            stages_.push_back({{{&landmark}, landmark.move}, {}, Marks(landmarks_.size()), Marks(landmarks_.size())});
        Stage& stage = stages_.back();
        stage.members.push_back(index);
        stage.is_key = stage.is_key || is_key(landmark);
        stage.is_written = written[landmark.move] != 0;
        for (std::size_t other = 0; other < landmarks_.size(); ++other) {
            stage.needs[other] |= landmark.needs[other];
            stage.enables[other] |= landmarks_[other].needs[index];
        }
    }

    void join_twins() {
        std::vector<Stage> joined;
        for (Stage& stage : stages_) {
            const auto twin = std::ranges::find_if(joined, [&](const Stage& other) {
                return other.needs == stage.needs && other.enables == stage.enables && other.is_key == stage.is_key &&
                       !other.is_written && !stage.is_written;
            });
            if (twin != joined.end()) {
                std::ranges::copy(twin->members, std::back_inserter(stage.members));
                std::ranges::copy(twin->milestone.parts, std::back_inserter(stage.milestone.parts));
                joined.erase(twin);
            }
            joined.push_back(std::move(stage));
        }
        stages_ = std::move(joined);
    }

    [[nodiscard]] std::vector<Milestone> choose(std::size_t enough) const {
        std::vector<const Stage*> chapters;
        std::vector<Milestone> chosen;
        for (const Stage& stage : stages_) {
            if (!stage.is_written && work_of(stage, chapters) + (stage.is_key ? worth_of_a_key : 0) < enough) continue;
            chapters.push_back(&stage);
            if (!stage.is_written) chosen.push_back(stage.milestone);
        }
        return chosen;
    }

    /// Counts its parts, what it needs that the chapters before it did not, and the ingredients to fetch again.
    [[nodiscard]] std::size_t work_of(const Stage& stage, const std::vector<const Stage*>& chapters) const {
        Marks own = stage.needs;
        const auto is_needed = [&](std::size_t index) { return stage.needs[index] != 0; };
        for (const Stage* chapter : chapters) {
            if (std::ranges::none_of(chapter->members, is_needed)) continue;
            for (std::size_t index = 0; index < own.size(); ++index)
                own[index] = own[index] > chapter->needs[index] ? 1 : 0;
        }
        for (const Delta& delta : game_.moves[winning_[stage.milestone.move].move].takes) {
            for (std::size_t index = 0; index < own.size(); ++index) {
                if (is_needed(index) && landmarks_[index].is_read_by(game_, Predicate::at_least(delta.var)))
                    own[index] = 1;
            }
        }
        for (const Stage* chapter : chapters) {
            for (const std::size_t index : chapter->members) own[index] = 0;
        }
        return stage.milestone.parts.size() + static_cast<std::size_t>(std::ranges::count(own, 1));
    }

    static std::vector<Milestone> every_other(const std::vector<Milestone>& all) {
        std::vector<Milestone> half;
        for (std::size_t index = 1; index < all.size(); index += 2) half.push_back(all[index]);
        return half;
    }

    const Model& game_;
    const Plan& winning_;
    const std::vector<Landmark>& landmarks_;
    std::vector<Stage> stages_;
};

}  // namespace

std::vector<Milestone> choose_milestones(const Problem& problem, const Plan& winning,
                                         const std::vector<Landmark>& landmarks, const Marks& written) {
    return MilestoneChooser(problem, winning, landmarks).run(written);
}

}  // namespace waymark::detail::journey

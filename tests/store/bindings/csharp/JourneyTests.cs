using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Waymark;

static partial class Tests
{
    public static void HintsFromAnotherThreadLeadToTheWin()
    {
        using (Save save = Open("hints"))
        using (var guide = new Guide())
        {
            Hint first = guide.Hint(save.State);
            Equal($"{first.Status} {first.Topic} {first.Place} {first.Teach}", "Starting Place shed splicing");
            Equal($"{first.Next.Verb} {first.Next.Id} {first.Subject.Id} {first.Steps.Count}", "take hemp shed 2");
            for (int turn = 0; turn < 20 && !save.State.Completed("cross"); ++turn)
            {
                using (GameState moment = save.State.Copy())
                {
                    Ok(save.Perform(Task.Run(() => guide.Hint(moment)).Result.Next));
                }
            }
            Equal(guide.Hint(save.State).Status, HintStatus.Done);
        }
    }

    public static void AFatalRecipeIsWarnedOfAndTracedBack()
    {
        using (Save save = Open("stuck"))
        using (var guide = new Guide())
        {
            Ok(save.Perform(GameAction.Take("hemp")));
            Ok(save.Perform(GameAction.Begin("burn")));
            Equal(guide.Hint(save.State).Fatal, true);
            long before = save.State.Seq;
            Ok(save.Perform(GameAction.Use("burn")));
            Ok(save.Flush());
            Equal(guide.LastWinnable(Scratch("stuck")), before);
            Equal(Throws<WaymarkException>(() => guide.PlanGhost(save.State)).Code, ErrorCode.NotAllowed);
        }
    }

    public static void AHintFollowsThePlayerThroughItsSteps()
    {
        using (Save save = Open("lesson"))
        using (var guide = new Guide())
        {
            Lesson lesson = guide.Hint(save.State).Follow();
            Equal($"{lesson.Step.Text} at {lesson.Step.Place}", "Tuck them in at shed");
            Equal(lesson.Follow().Step == null, true);
        }
    }

    public static void TheGhostWaitsForTheGameAndNamesARefusal()
    {
        using (Save save = Open("driven"))
        using (var guide = new Guide())
        using (Ghost ghost = guide.PlanGhost(save.State))
        {
            GhostFrame frame = ghost.Follow(guide, save.State);
            while (frame.Current.Detail.Recipe == null)
            {
                Ok(save.Perform(frame.Current.Action));
                frame = ghost.Follow(guide, save.State, StepReport.Done);
            }
            frame = ghost.Follow(guide, save.State, StepReport.Refused, "no fid");
            Equal($"{frame.Status} {frame.Disagreement.Kind} {frame.Disagreement.Move}", "Stuck Refused 2");
        }
    }

    public static void TheGhostWinsAfterACancelledSearch()
    {
        using (Save save = Open("ghost"))
        using (var guide = new Guide())
        {
            Throws<OperationCanceledException>(() => guide.PlanGhost(ferry, null, new CancellationToken(true)));
            using (Ghost ghost = guide.PlanGhost(ferry, new GhostOptions { StepTime = 100 }))
            {
                Equal(ghost.Moves.Single(move => move.Skill == "splicing").Steps.Count, 2);
                Equal(ghost.Advance(25).Fraction, 0.25);
                GhostFrame rest = ghost.Advance(60000);
                foreach (GhostStep step in rest.Due.Where(due => due.Action != null)) Ok(save.Perform(step.Action));
                Equal(rest.Current == null && save.State.Completed("cross"), true);
            }
        }
    }
}

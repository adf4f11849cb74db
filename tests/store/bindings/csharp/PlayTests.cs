using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Waymark;

static partial class Tests
{
    public static void EveryImportedFunctionExists()
    {
        Type native = typeof(Save).Assembly.GetType("Waymark.NativeMethods");
        foreach (var method in native.GetMethods(BindingFlags.Public | BindingFlags.Static)) Marshal.Prelink(method);
        Equal(Save.LibraryVersion.Split('.').Length, 3);
    }

    public static void AmountsAreExactInAnyCulture()
    {
        Equal(((Amount)0.1 + 0.2f).ToString(), "0.3");
        Equal(((Amount)16777217).ToString(), "16777217");
        Equal((Amount)9007199254740993UL - 9007199254740992L, 1);
        Equal((Amount)1.25m, new Amount(125, -2));
        Equal(Amount.Parse("1.5e400") * 2 / new Amount(1, 400), 3);
        Equal((-((Amount)1.15).Pow(2)).Floor(), -2);
        Equal(((Amount)1234).Display() + ((Amount)1234).Display(Round.Up), "1.23K1.24K");
        Equal(new Amount(10, 0).GetHashCode(), new Amount(1, 1).GetHashCode());
        Equal((Amount)2 > 1.5 && (Amount)2 <= 2, true);
        Equal(((Amount)1 / 0).IsValid, false);
        Equal(Amount.TryParse("1,5", out Amount _), false);
    }

    public static void PlayIsThereAfterReopening()
    {
        string digest;
        using (Save save = Open("jeu ☂"))
        {
            Equal(save.Migration.Created, true);
            save.Time = 2500;
            Equal(Throws<WaymarkException>(() => save.Time = long.MaxValue).Code, ErrorCode.TooLarge);
            Ok(save.Accrue("coin", 60));
            Ok(save.Earn("écu", 2, "péage"));
            Ok(save.SetFlag("permit"));
            Ok(save.Buy("stall", 2, new Price("coin", 45), new Price("écu", 0.5)));
            Ok(save.SetGenerator("stall", available: false));
            Ok(save.SetText("name", "Zoë \"🛶\""));
            Ok(save.SetNumber("depth", 1.5));
            Ok(save.Perform(GameAction.Go("far", force: true)));
            Ok(save.Flush());
            Equal(save.Health.Ok && save.DurableSeq == save.State.Seq, true);
            digest = save.State.Digest();
        }
        using (Save save = Save.Open(Scratch("jeu ☂"), null))
        {
            GameState state = save.State;
            Equal(state.Digest(), digest);
            Equal(save.Time, 2500);
            Equal(state.Balance("écu"), 1.5);
            Equal(state.Currency("coin").Spent, 45);
            Generator stall = state.Generator("stall");
            Equal($"{stall.Owned} {stall.Unlocked} {stall.Available}", "2 True False");
            Equal(state.Text("name"), "Zoë \"🛶\"");
            Equal(state.Number("depth"), (Amount)1.5);
            Equal(state.Json("name"), "\"Zoë \\\"🛶\\\"\"");
            Equal(state.ToJson().Contains("\"digest\":\"" + digest + "\""), true);
            Equal(state.Number("name") == null && state.Text("depth") == null && state.Json("none") == null, true);
            Equal(state.Place, "far");
            Equal(state.Lying("bank")["hemp"], 1);
            Equal(state.Chapters().Single().Completed, true);
            Equal(string.Join(" ", state.Ids(Kind.Currency).Select(id => state.Name(Kind.Currency, id))), "coin Écus");
        }
    }

    public static void RefusalsAreValuesAndOtherFailuresThrow()
    {
        using (Save save = Open("refusals"))
        {
            Status status = save.Spend("écu", 2.5);
            Equal(status.Code, ErrorCode.Insufficient);
            Equal(status.Missing["écu"], 2.5);
            Equal(save.Perform(GameAction.Take("a \"\\ b")).Code, ErrorCode.UnknownId);
            Equal(save.Earn(null, 1).Code, ErrorCode.InvalidInput);
            Equal(Throws<WaymarkException>(() => Open("refusals")).Code, ErrorCode.InUse);
            Throws<ArgumentException>(() => save.Earn("coin\0s", 1));
            Ok(save.Close());
            Equal(save.Earn("coin", 1).Code, ErrorCode.Closed);
        }
    }

    public static void ALockedGeneratorShowsItsProgress()
    {
        using (Save save = Open("progress"))
        {
            Ok(save.Earn("coin", 25));
            GoalProgress goal = save.State.UnlockedBy(Kind.Generator, "stall").Single();
            Equal(goal.Fraction, 0.25);
            Equal(goal.Requirements[0].Needed - goal.Requirements[0].Current, 25);
            Equal(save.State.Progress("trade").Requirements[1].Measure, Measure.Flag);
        }
    }

    public static void PollRaisesEventsAndHandlersMayAct()
    {
        using (Save save = Open("events"))
        {
            var heard = new List<string>();
            save.CurrencyChanged += change => heard.Add($"{change.Id} {change.BalanceBefore}>{change.Now.Balance}");
            save.GeneratorChanged += change => heard.Add($"{change.Id} {change.Now.Unlocked} {change.Origin}");
            save.FlagChanged += flag => Ok(save.Earn("écu", 1));
            save.GoalChanged += goal => heard.Add($"{goal.Id} {goal.On}");
            Ok(save.Earn("coin", 20));
            Ok(save.Earn("coin", 40));
            Ok(save.SetFlag("permit"));
            Equal(heard.Count, 0);
            save.Poll();
            Equal(string.Join(", ", heard), "coin 0>60, écu 0>1, trade True, stall True Play");
        }
    }

    public static void AHandlerMayThrowOrDisposeTheSave()
    {
        Save save = Open("handlers");
        GameState state = save.State;
        save.CurrencyChanged += change => throw new FormatException();
        save.FlagChanged += flag => save.Dispose();
        Ok(save.Earn("coin", 60));
        Ok(save.SetFlag("permit"));
        using (GameState copy = state.Copy())
        {
            Throws<FormatException>(save.Poll);
            save.Poll();
            Throws<ObjectDisposedException>(() => save.Earn("coin", 1));
            Throws<ObjectDisposedException>(() => state.Balance("coin"));
            Equal(copy.Balance("coin"), 60);
        }
        Open("handlers").Dispose();
    }

    public static void AForgottenSaveIsClosedByTheCollector()
    {
        // On a thread that ends, so that no stack still points at it.
        var forgetful = new Thread(() => Open("forgotten").Earn("coin", 7));
        forgetful.Start();
        forgetful.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        using (Save save = Open("forgotten")) Equal(save.State.Balance("coin"), 7);
    }

    public static void AFrameMakesNoGarbage()
    {
        using (Save save = Open("frames"))
        {
            Action frame = () =>
            {
                save.Time += 16;
                Ok(save.Accrue("coin", save.State.Balance("écu") + (Amount)2.5 * 0.016f));
                save.Poll();
            };
            frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 1000; ++i) frame();
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }
    }
}

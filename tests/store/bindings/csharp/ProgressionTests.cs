using Waymark;

static partial class Tests
{
    public static void AmountsHaveRootsAndCurves()
    {
        Equal(((Amount)144).Sqrt() + ((Amount)1000).Log10() + ((Amount)16).Pow(0.25), 17);
        Equal(Amount.GeometricCost(10, 2, 1, 2), 60);
        Equal(Amount.MaxAffordable(139, 10, 2, 1), 2);
    }

    public static void BytesComeBackAndProgressIsSignalled()
    {
        string text = "game.id = 'a'\ngoal = [{ id = 'deep', hidden = true, requires = [{ value = 'v', at_least = 8 }] }]";
        using (Rules rules = Rules.Parse(System.Text.Encoding.UTF8.GetBytes(text)))
        using (Save save = Save.Open(":memory:/bytes", rules))
        {
            double fraction = 0;
            save.ProgressChanged += change => fraction = change.Fraction;
            Ok(save.SetBytes("raw", new byte[] { 0, 255 }));
            Equal(System.BitConverter.ToString(save.State.Bytes("raw")), "00-FF");
            Equal(save.State.Bytes("v"), null);
            Ok(save.SetBytes("v", new[] { (byte)'2' }, ValueEncoding.Json));
            save.Poll();
            Equal(fraction, 0.25);
            Equal(save.State.Progress("deep").Hidden, true);
            Equal(((Amount)2e18).Display(Notation.Suffixes), "2Qi");
        }
    }

    public static void RatesAndFramesEarn()
    {
        using (Rules rules = Rules.Load("progression.toml"))
        using (Save save = Save.Open(Scratch("idle"), rules))
        {
            Ok(save.Group(new[] { GameAction.SetRate("gold", 2) }));
            Equal(save.State.Rate("gold"), 2);
            Equal(save.State.TimeUntil("gold", 5), 2500);
            Equal(save.State.Progress(Kind.Reset, "ascend").TimeUntil, 50000);
            Equal(save.State.TimeUntilNextGoal(), null);
            Equal(save.TimeAway(9000, 0), 0);
            save.Time += save.TimeAway(9000, 4000);
            Equal(save.State.Balance("gold"), 8);

            PreparedFrame frame = save.PrepareFrame().Accrue("gold").Track("best");
            Ok(frame.Perform(new[] { 0.5, 3 }, 1000));
            Ok(frame.Perform(new Amount[] { 1, 2 }));
            Equal(save.State.Balance("gold"), 11.5);
            Equal(save.State.Stat("best"), 3);
        }
    }

    public static void AGroupIsWholeAndARewindUndoesIt()
    {
        using (Rules rules = Rules.Load("progression.toml"))
        using (Save save = Save.Open(Scratch("forge"), rules))
        {
            Equal(save.State.Stat("best"), null);
            Ok(save.Track("best", 4));
            Ok(save.Checkpoint("quick"));
            Equal(save.State.Checkpoints()["quick"], save.State.Seq);
            GameAction[] prestige = { GameAction.Note("best", 20), GameAction.Reset("ascend") };
            Equal(save.Group(prestige).Code, ErrorCode.Locked);
            Equal(save.State.Progress("record").Requirements[0].Comparison, Compare.Above);
            Ok(save.Earn("gold", 100));
            Equal(save.State.Progress(Kind.Reset, "ascend").LogFraction, 1);
            Ok(save.Group(prestige));
            Equal(save.State.DataOf("goal", "record"), "{\"steam\":\"ACH\"}");
            save.Poll();

            string heard = "";
            save.StatChanged += stat => heard += $"{stat.Id} {stat.Before} {stat.Now}";
            Ok(save.Rewind("quick"));
            save.Poll();
            Equal(heard, "best 20 4");
        }
    }
}

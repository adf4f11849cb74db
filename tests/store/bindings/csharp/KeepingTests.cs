using System;
using System.IO;
using System.Linq;
using System.Text;
using Waymark;

static partial class Tests
{
    public static void AnOldSaveComesFromMemory()
    {
        var options = new OpenOptions { OldSaveText = "{\"purse\": 12}", OldSaveMap = "old-save-map.toml" };
        using (Save save = Open("decoded", options))
        {
            Equal(save.State.Balance("coin"), new Amount(12, 0));
        }
    }

    public static void AnOldSaveComesAlongAndMeetsNewRules()
    {
        var options = new OpenOptions { OldSave = "old-save.json", OldSaveMap = "old-save-map.toml" };
        using (Save save = Open("old", options))
        {
            Equal(save.Migration.FieldsLeftOut.Single(), "/hat");
            Equal(save.State.Balance("coin"), new Amount(15, 399));
        }
        string easier = File.ReadAllText("rules.toml").Replace(", { flag = \"permit\" }", "");
        using (Rules rules = Rules.Parse(Encoding.UTF8.GetBytes(easier)))
        using (Save save = Save.Open(Scratch("old"), rules))
        {
            Equal(rules.GameId, "ferry");
            Equal(save.Migration.GoalsGained.Single().Name, "Open a stall");
            Origin? origin = null;
            save.GoalChanged += goal => origin = goal.Origin;
            save.Poll();
            Equal(origin, Origin.Opening);
        }
        using (Save save = Open("old")) Equal(save.Migration.GoalsLost.Single().Misses.Single().Id, "permit");
    }

    public static void AOneFileSaveIsRestoredAndKeepsAFork()
    {
        string file = Scratch("one-file"), monday = Scratch("monday");
        using (Save save = Open("one-file", new OpenOptions { OneFile = true, IncomeSyncInterval = System.TimeSpan.Zero }))
        {
            Ok(save.Earn("coin", 7));
            save.ExportTo(monday);
            Ok(save.Earn("coin", 1));
            Equal(save.RescueFile, null);
        }
        Equal(SaveFiles.Import(monday, file, Keep.Restore).Outcome, ImportOutcome.Restored);
        using (Save save = Open("one-file")) Ok(save.Earn("coin", 2));
        using (Save save = Open("monday")) Ok(save.Earn("coin", 3));
        File.Copy(monday, file, true);
        RepairReport report = SaveFiles.Repair(file, shorten: true);
        Equal(report.Gaps.Count, 0);
        SaveFiles.Export(report.Forks.Single().File, monday, overwrite: true);
        using (Save save = Open("monday")) Equal(save.State.Balance("coin"), 9);
    }

    public static void OpeningSaysWhatItTookAndKept()
    {
        string file = Scratch("synced"), backup = Scratch("synced-backup");
        using (Save save = Open("synced", new OpenOptions { OneFile = true })) Ok(save.Earn("coin", 7));
        File.Copy(file, backup);
        using (Save save = Open("synced")) Ok(save.Earn("coin", 1));
        File.Copy(backup, file, true);
        using (Save save = Open("synced")) Equal(File.Exists(save.Repair.PassedOver), true);
        File.Move(file, file + " (conflicted copy)");
        using (Save save = Open("synced")) Equal(File.Exists(save.Repair.Gathered.Single()), true);
        File.Delete(file);
        using (Save save = Open("synced")) Equal(SaveFiles.Summarize(save.Repair.Binned).Seq, save.State.Seq + 2);
    }

    public static void BrokenRulesSayWhere()
    {
        using (Rules rules = Rules.Parse(Encoding.UTF8.GetBytes("\n[game"), "asset"))
        {
            Equal(rules.Status.Message.StartsWith("asset:2", StringComparison.Ordinal), true);
        }
    }

    public static void SlotsAreRenamedDeletedAndRestored()
    {
        var slots = new Slots(Scratch("menu"));
        Ok(slots.Create("one", ferry));
        Ok(slots.SetPicture("one", new byte[] { 1, 2, 3 }));
        Ok(slots.Rename("one", "two"));
        Ok(slots.Remove("two"));
        DeletedSlot deleted = slots.Deleted().Single();
        Equal(File.ReadAllBytes(deleted.Picture).Length, 3);
        Ok(slots.Restore(deleted.Id, "three"));
        Ok(slots.RemoveForever(slots.List().Single().Name));
        Equal(slots.List().Count + slots.Deleted().Count, 0);
        Ok(slots.EmptyBin());
    }

    public static void SavesMoveBetweenSlotsAndAreRepaired()
    {
        var slots = new Slots(Scratch("slots"));
        Ok(slots.Create("première", ferry));
        Ok(slots.Copy("première", "copy"));
        using (Save save = Save.Open(slots.PathOf("première"), ferry))
        {
            save.Time = 9000000000000000;   // More than a TimeSpan holds.
            Ok(save.Earn("coin", 7));
        }
        SaveFiles.Export(slots.PathOf("première"), Scratch("file"));
        Equal(SaveFiles.Compare(Scratch("file"), slots.PathOf("copy")).Relation, Relation.FileAhead);
        Equal(SaveFiles.Import(Scratch("file"), slots.PathOf("copy")).Outcome, ImportOutcome.CaughtUp);
        Ok(slots.Remove("première"));
        SlotInfo slot = slots.List().Single();
        Equal(slot.Problem.Ok, true);
        Equal(slot.Summary.PlayTime, 9000000000000000);

        File.Delete(Directory.GetFiles(slots.PathOf("copy"), "CURRENT", SearchOption.AllDirectories).Single());
        Equal(SaveFiles.Verify(slots.PathOf("copy")).Problems.Any(), true);
        Equal(SaveFiles.Repair(slots.PathOf("copy")).Summary.HistoryHash, slot.Summary.HistoryHash);
    }
}

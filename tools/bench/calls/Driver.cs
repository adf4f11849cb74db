// The driver for C#. Its argument is the native library's folder.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using Waymark;

NativeLoader.Load(args[0]);
using Save save = Open("played"), heard = Open("heard"), rated = Open("rated"), kept = Open("kept");
GameState state = save.State;
string[] values = [File.ReadAllText("value0.json"), File.ReadAllText("value1.json")];
JsonElement plain = JsonDocument.Parse(File.ReadAllText("state.json")).RootElement;
PreparedFrame frame = state.Ids(Kind.Currency).Aggregate(save.PrepareFrame(), (all, id) => all.Accrue(id));
double[] incomes = [.. state.Ids(Kind.Currency).Select(_ => 0.25)];
GameAction[] group = [GameAction.Earn("coin0", 3), GameAction.Spend("coin0", 3), GameAction.Earn("coin0", 3)];
int changes = 0;
heard.CurrencyChanged += _ => ++changes;
rated.SetRate("coin1", 1).ThrowIfFailed();
save.SetNumber("level", 1).ThrowIfFailed();
save.Checkpoint("quick").ThrowIfFailed();

var calls = new Dictionary<string, Func<int, bool>>
{
    ["empty"] = _ => save.Time >= 0,
    ["earn"] = _ => Earn(),
    ["accrue"] = _ => save.Accrue("coin0", 0.25).Ok,
    ["spend"] = _ => save.Spend("coin0", 3).Ok,
    ["buy"] = _ => save.Buy("mine0", new Price("coin0", 3)).Ok,
    ["flag"] = i => save.SetFlag("seen0", i % 2 == 1).Ok,
    ["note"] = _ => save.Note("kills0", 3).Ok,
    ["set_number"] = i => save.SetNumber("level", i).Ok,
    ["set_rate"] = i => rated.SetRate("coin0", i + 1).Ok,
    ["advance"] = _ => (rated.Time += 16) > 0,
    ["frame"] = _ => frame.Perform(incomes).Ok,
    ["group"] = _ => save.Group(group).Ok,
    ["listener"] = _ => { heard.Earn("coin0", 3); heard.Poll(); return changes > 0; },
    ["checkpoint"] = _ => save.Checkpoint("quick").Ok,
    ["rewind"] = _ => Earn() && save.Rewind("quick").Ok,
    ["balance"] = _ => { state.Balance("coin0"); return true; },
    ["owned"] = _ => state.Generator("mine0").Owned > 0,
    ["has_flag"] = _ => state.Flag("seen1"),
    ["get_number"] = _ => state.Number("level").HasValue,
    ["progress"] = _ => Earn() && state.Progress("rich0") != null,
    ["set_value"] = i => save.SetJson("army", values[1 - i % 2]).Ok,
    ["get_value"] = _ => state.Json("army") != null,
    ["state"] = _ => Earn() && state.ToJson() != null,
    ["hint"] = _ => { using var guide = new Guide(); return guide.Hint(kept.State).First != null; },
    ["slots"] = _ => new Slots("slots").List().Count == 5,
    ["export"] = _ => kept.ExportBytes().Length > 0,
    ["code"] = _ => kept.ExportCode().Length > 0,
    ["flush"] = _ => Earn() && save.Flush().Ok,
    ["json_save"] = _ => { File.WriteAllBytes("plain.json", JsonSerializer.SerializeToUtf8Bytes(plain)); return true; },
    ["open"] = _ => { using Save closed = Open("closed"); return closed.Close().Ok; },
    ["json_load"] = _ => { using var read = JsonDocument.Parse(File.ReadAllBytes("state.json")); return true; },
};

foreach (string[] line in File.ReadLines("calls.txt").Select(line => line.Split(' ')))
{
    Func<int, bool> call = calls[line[0]];
    int count = int.Parse(line[1]);
    long start = Stopwatch.GetTimestamp();
    for (int i = 0; i < count; ++i)
        if (!call(i)) throw new InvalidOperationException(line[0] + " failed");
    Console.WriteLine($"{line[0]} {Stopwatch.GetElapsedTime(start).TotalNanoseconds / count}");
    foreach (Save each in new[] { save, heard, rated })
    {
        each.Poll();
        each.Flush().ThrowIfFailed();
    }
}

bool Earn() => save.Earn("coin0", 3).Ok;

static Save Open(string slot)
{
    using Rules rules = Rules.Load("rules.json");
    return Save.Open("slots/" + slot, rules);
}

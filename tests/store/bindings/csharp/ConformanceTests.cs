using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Waymark;

/// <summary>Plays the steps of tests/conformance.</summary>
sealed class Conformance : IDisposable
{
    const string Folder = "../../conformance";
    readonly string scratch;
    readonly List<string> changes = new List<string>();
    readonly Guide guide = new Guide();
    Save save;
    string path;

    Conformance(string scratch) { this.scratch = Directory.CreateDirectory(scratch).FullName; }

    public static int PlayAll(string scratch)
    {
        int played = 0;
        foreach (string file in Directory.GetFiles(Folder, "*.steps"))
        {
            using (var runner = new Conformance(Path.Combine(scratch, Path.GetFileName(file))))
            {
                foreach (string line in File.ReadAllLines(file).Where(line => line.Length > 0 && line[0] != '#'))
                {
                    runner.Play(line);
                    ++played;
                }
            }
        }
        return played;
    }

    public void Dispose()
    {
        save?.Dispose();
        guide.Dispose();
    }

    static string Pascal(string name) => string.Concat(name.Split('_').Select(word => char.ToUpper(word[0]) + word.Substring(1)));
    static Rules Load(string name) => Rules.Load(Path.Combine(Folder, name));
    string FileOf(string name) => Path.Combine(scratch, name);

    void Play(string line)
    {
        string[] parts = line.Split(new[] { " | " }, StringSplitOptions.None);
        string[] words = parts[0].Split(' ');
        changes.Clear();
        object result;
        try { result = Answer(words[0], words.Skip(1).ToArray()); }
        catch (WaymarkException failure) { result = new { failure.Code, Ok = false }; }
        save?.Poll();
        changes.Sort(StringComparer.Ordinal);

        bool failed = Equals(result.GetType().GetProperty("Ok")?.GetValue(result), false);
        if (failed != line.Contains(" | code=")) throw new InvalidOperationException($"{line}: got {result}");
        foreach (string[] pair in parts.Skip(1).Select(part => part.Split(new[] { '=' }, 2)))
        {
            if (pair[0] == "changes" ? string.Join(" ", changes) == pair[1] : Holds(result, pair[0].Split('.'), pair[1])) continue;
            throw new InvalidOperationException($"{line}: {pair[0]} differs; the changes were {string.Join(" ", changes)}");
        }
    }

    static bool Holds(object value, string[] keys, string expected)
    {
        // C# has no parser, so a debugger's answer is searched.
        if (value is Explanation) return ((Explanation)value).Json.Contains($"\"{keys.Last()}\":\"{expected}\"");
        foreach (string key in keys)
        {
            if (value is IList) value = key == "count" ? ((IList)value).Count : ((IList)value)[int.Parse(key)];
            else if (value is IDictionary) value = ((IDictionary)value)[key];
            else if (value is SaveSummary && key == "time") value = ((SaveSummary)value).PlayTime;
            else value = value.GetType().GetProperty(Pascal(key)).GetValue(value);
        }
        if (value is Enum || value is bool) return value.ToString() == Pascal(expected);
        return Convert.ToString(value, CultureInfo.InvariantCulture) == expected;
    }

    MigrationReport Open(string name, string rules)
    {
        save?.Dispose();
        save = null;
        path = FileOf(name);
        save = new Slots(scratch).Open(name, Load(rules), new OpenOptions { OneFile = true });
        save.CurrencyChanged += change => changes.Add("currency:" + change.Id);
        save.GeneratorChanged += change => changes.Add("generator:" + change.Id);
        save.FlagChanged += change => changes.Add("flag:" + change.Id);
        save.KnowledgeChanged += change => changes.Add("knowledge:" + change.Id);
        save.GoalChanged += change => changes.Add("goal:" + change.Id);
        save.ChapterChanged += change => changes.Add("chapter:" + change.Id);
        save.StatChanged += change => changes.Add("stat:" + change.Id);
        save.ValueChanged += change => changes.Add("value:" + change.Id);
        save.PlaceChanged += change => changes.Add("place:" + change.Id);
        save.ItemChanged += change => changes.Add("item:" + change.Id);
        return save.Migration;
    }

    object Answer(string call, string[] words)
    {
        switch (call)
        {
            case "open": return Open(words[0], words[1]);
            case "time": return save.Time = long.Parse(words[0]);
            case "buy": return save.Buy(words[0], long.Parse(words[1]), new Price(words[2], Amount.Parse(words[3])));
            case "redeem": return save.Redeem(words[0], GameAction.Earn(words[1], Amount.Parse(words[2])));
            case "perform": return save.Perform(GameAction.FromJson(string.Join(" ", words)));
            case "digest": return new { Digest = save.State.Digest() };
            case "hint": return guide.Hint(save.State);
            case "check": return guide.Check(Load(words[0]));
            case "ways": return guide.Ways(Load(words[0]));
            case "map": return guide.Map(Load(words[0]));
            case "export":
                if (words.Length == 1) return save.ExportTo(FileOf(words[0]));
                File.WriteAllBytes(FileOf(words[0]), save.ExportBytes(long.Parse(words[1])));
                return SaveFiles.Summarize(FileOf(words[0]));
            case "copy":
                File.WriteAllText(FileOf(words[0]), save.ExportCode());
                return new object();
            case "paste": return save.ImportCode(File.ReadAllText(FileOf(words[0])));
            case "trim": return save.Trim(long.Parse(words[0]));
            case "import": return SaveFiles.Import(FileOf(words[0]), FileOf(words[1]));
            case "verify": return SaveFiles.Verify(Flushed());
            case "preview": return Save.PreviewMigration(Flushed(), Load(words[0]));
            case "why": return Past(past => past.Why(words[0]));
            case "diff": return Past(past => past.Diff(long.Parse(words[0]), long.Parse(words[1])));
            case "bisect": return Past(past => new { Seq = past.Bisect(string.Join(" ", words)) });
            case "replay": return Past(past => past.Replay());
            case "fork": return Past(past => past.Fork(long.Parse(words[0]), FileOf(words[1]), Store.File));
            case "currency":
                Currency now = save.State.Currency(words[0]);
                return new { now.Balance, now.Earned, now.Spent };
        }
        MethodInfo verb = typeof(Save).GetMethod(Pascal(call));
        return verb.Invoke(save, verb.GetParameters().Select((parameter, i) =>
            i >= words.Length ? Type.Missing :
            parameter.ParameterType == typeof(string) ? words[i] :
            parameter.ParameterType == typeof(long) ? long.Parse(words[i]) : (object)Amount.Parse(words[i])).ToArray());
    }

    string Flushed()
    {
        save.Flush().ThrowIfFailed();
        return path;
    }

    object Past(Func<History, object> ask)
    {
        using (History past = History.Open(Flushed())) return ask(past);
    }
}

static partial class Tests
{
    public static void TheConformanceSuitePasses() => Equal(Conformance.PlayAll(Scratch("conformance")) > 0, true);
}

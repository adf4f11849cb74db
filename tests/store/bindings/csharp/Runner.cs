using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using Waymark;

/// <summary>Runs each public method of Tests, in a culture that writes numbers with commas.</summary>
static partial class Tests
{
    static string scratch;
    static Rules ferry;

    static string Scratch(string name) => Path.Combine(scratch, name);
    static Save Open(string name, OpenOptions options = null) => Save.Open(Scratch(name), ferry, options);
    static void Ok(Status status) => status.ThrowIfFailed();

    static void Equal<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new InvalidOperationException($"got {actual}, not {expected}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new InvalidOperationException("no " + typeof(T).Name);
    }

    static int Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        scratch = arguments[0];
        ferry = Rules.Load("rules.toml");
        int failures = 0;
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine("ok " + test.Name);
            }
            catch (TargetInvocationException failure)
            {
                ++failures;
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
            }
        }
        return failures;
    }
}

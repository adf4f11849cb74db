using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using Waymark;

/// <summary>Runs the tests as Godot runs a game: loaded from memory, into a load context of its own.</summary>
static class Host
{
    /// <summary>The arguments are the native library's folder, and a scratch folder.</summary>
    static int Main(string[] arguments)
    {
        using var bytes = new MemoryStream(File.ReadAllBytes(typeof(Host).Assembly.Location));
        Assembly game = new AssemblyLoadContext("game", isCollectible: true).LoadFromStream(bytes);
        return Call(game.GetType(nameof(Host)), nameof(Play), arguments);
    }

    static int Play(string[] arguments)
    {
        if (!IsMissing(() => _ = Save.LibraryVersion) || !IsMissing(() => NativeLoader.Load(arguments[1])))
        {
            Console.WriteLine("FAILED: the library was found without being told where it is");
            return 1;
        }
        NativeLoader.Load(arguments[0]);
        return Call(typeof(Tests), nameof(Main), arguments[1..]);
    }

    static bool IsMissing(Action use)
    {
        try { use(); }
        catch (DllNotFoundException) { return true; }
        return false;
    }

    static int Call(Type type, string method, string[] arguments) =>
        (int)type.GetMethod(method, BindingFlags.NonPublic | BindingFlags.Static).Invoke(null, [arguments]);
}

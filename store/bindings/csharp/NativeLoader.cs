#if NET5_0_OR_GREATER
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Waymark
{
    /// <summary>For hosts such as Godot, which load a game from memory, leaving .NET no folder to search.</summary>
    public static class NativeLoader
    {
        /// <summary>Loads the native library from a folder. Call it before anything else of Waymark.</summary>
        public static void Load(string folder)
        {
            const string name = NativeMethods.Library;
            string file = OperatingSystem.IsWindows() ? name + ".dll"
                : "lib" + name + (OperatingSystem.IsMacOS() ? ".dylib" : ".so");
            IntPtr library = NativeLibrary.Load(Path.GetFullPath(Path.Combine(folder, file)));
            // An assembly has room for only one DllImportResolver, which is left to the game.
            AssemblyLoadContext.GetLoadContext(typeof(NativeLoader).Assembly).ResolvingUnmanagedDll +=
                (assembly, wanted) => wanted == name ? library : IntPtr.Zero;
        }
    }
}
#endif

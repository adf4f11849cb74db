using System;
using System.Runtime.InteropServices;

namespace Waymark
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate int NativeVisitor(ref NativeEvent past, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void NativeMigratorRun(IntPtr context, IntPtr user);

    /// <summary>Ahead-of-time compilers look for this name on a static method that native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { Type = type; }

        public Type Type { get; }
    }
}

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Waymark
{
    internal static class Utf8
    {
        const int MostCached = 1024;
        static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);
        [ThreadStatic] static Dictionary<string, byte[]> cache;

        /// <summary>With the zero at its end. Null stays null, for the library to judge.</summary>
        public static byte[] Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("The text holds a zero character.", nameof(text));
            var bytes = new byte[Strict.GetByteCount(text) + 1];
            Strict.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        /// <summary>The same for text that recurs, so that a frame makes no garbage.</summary>
        public static byte[] Id(string id)
        {
            if (id == null) return null;
            if (cache == null || cache.Count == MostCached) cache = new Dictionary<string, byte[]>();
            if (!cache.TryGetValue(id, out byte[] bytes)) cache[id] = bytes = Text(id);
            return bytes;
        }

        public static string Read(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        /// <summary>From a function that writes as snprintf does.</summary>
        public static string Read(Func<byte[], UIntPtr, UIntPtr> write)
        {
            for (int size = 64; ;)
            {
                var buffer = new byte[size];
                int length = checked((int)write(buffer, (UIntPtr)size).ToUInt64());
                if (length < size) return Encoding.UTF8.GetString(buffer, 0, length);
                size = length + 1;
            }
        }
    }

    /// <summary>What the members of a native struct point to, held in place until this is disposed.</summary>
    internal sealed class PinnedTexts : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Add(string text) => Pin(Utf8.Text(text));

        /// <summary>A list that ends in NULL.</summary>
        public IntPtr AddList(IEnumerable<string> texts)
        {
            var list = new List<IntPtr>();
            foreach (string text in texts) list.Add(Add(text ?? ""));
            list.Add(IntPtr.Zero);
            return Pin(list.ToArray());
        }

        public IntPtr Pin(Array array) => array == null ? IntPtr.Zero : Hold(array, GCHandleType.Pinned).AddrOfPinnedObject();

        /// <summary>For a callback to find the object by.</summary>
        public IntPtr Refer(object target) => GCHandle.ToIntPtr(Hold(target, GCHandleType.Normal));

        GCHandle Hold(object target, GCHandleType type)
        {
            GCHandle held = GCHandle.Alloc(target, type);
            pins.Add(held);
            return held;
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins) pin.Free();
            pins.Clear();
        }
    }
}

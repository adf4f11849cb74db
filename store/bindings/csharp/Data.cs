using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Waymark.NativeMethods;

namespace Waymark
{
    /// <summary>A node of a native report, for as long as it takes to copy it into managed objects.</summary>
    internal struct Data
    {
        readonly IntPtr node;

        public Data(IntPtr node) { this.node = node; }

        /// <summary>Throws if the call failed. Otherwise converts its report and frees it.</summary>
        public static T Take<T>(ErrorCode code, IntPtr root, Func<Data, T> convert)
        {
            Status.Check(code);
            try { return convert(new Data(root)); }
            finally { waymark_data_free(root); }
        }

        public Data this[string key] => new Data(waymark_data_get(node, Utf8.Id(key)));

        public bool IsNull => node == IntPtr.Zero;
        public string Text => Encoding.UTF8.GetString(Bytes());
        public string TextOrNull => waymark_data_size(node) == UIntPtr.Zero ? null : Text;
        public long Integer => waymark_data_integer(node);
        public bool IsTrue => Integer != 0;
        public Amount Amount => waymark_data_amount(node);
        public Status Problem => new Status((ErrorCode)this["code"].Integer, this["message"].Text);

        /// <summary>One save from a device with a wild clock must not keep the others from being listed.</summary>
        public DateTimeOffset Date => DateTimeOffset.FromUnixTimeMilliseconds(
            Math.Max(0, Math.Min(Integer, DateTimeOffset.MaxValue.ToUnixTimeMilliseconds())));

        public byte[] Bytes()
        {
            var bytes = new byte[waymark_data_size(node).ToUInt64()];
            Marshal.Copy(waymark_data_text(node), bytes, 0, bytes.Length);
            return bytes;
        }

        public string Json()
        {
            IntPtr captured = node;
            return Utf8.Read((buffer, size) => waymark_data_json(captured, buffer, size));
        }

        /// <summary>The enumerator with this name, where "file_ahead" is FileAhead.</summary>
        /// <remarks>A name that a later library added becomes -1, which no enumerator has.</remarks>
        public T Named<T>() where T : struct =>
            Enum.TryParse(Text.Replace("_", ""), true, out T known) ? known : (T)Enum.ToObject(typeof(T), -1);

        public IReadOnlyList<T> List<T>(Func<Data, T> convert)
        {
            var list = new T[waymark_data_count(node).ToUInt64()];
            for (int i = 0; i < list.Length; ++i) list[i] = convert(new Data(waymark_data_at(node, (UIntPtr)i)));
            return list;
        }

        public string Key => Utf8.Read(waymark_data_key(node));

        public IReadOnlyDictionary<string, T> Map<T>(Func<Data, T> convert)
        {
            var map = new Dictionary<string, T>();
            foreach (Data member in List(each => each)) map[member.Key] = convert(member);
            return map;
        }
    }
}
